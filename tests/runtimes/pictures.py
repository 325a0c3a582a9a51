"""Print one of every table and picture. Any runtime must print the same."""

from perceptron_ref import AND, XOR, delta_rule, extensions, perceptron_rule, truth_table
from perceptron_ref.display import (
    plot_boundary,
    plot_fit,
    plot_history,
    plot_loss,
    plot_network,
    plot_steps,
    trace_table,
)
from perceptron_ref.estimators import PerceptronClassifier

years, salaries = [[5], [3], [8], [1.4], [10.1]], [5500, 2300, 7600, 1800, 11400]
corners, targets = truth_table(AND, 2)
gate = perceptron_rule(corners, targets, trace=True)
line = delta_rule(years, salaries, rate=0.01, max_epochs=9, trace=True)
labels = ["a<b & 是", "b", "c", "c"]

for style in ["text", "markdown", "latex", "csv"]:
    print(trace_table(gate, style, names=labels[:2]))
    print(trace_table(line, style))
print(plot_boundary(gate, corners, targets))
print(plot_boundary(XOR, *truth_table(XOR, 2)))
print(plot_boundary(PerceptronClassifier().fit(corners, labels), corners, labels))
print(plot_fit(line, years, salaries))
print(plot_history(gate))
print(plot_history(line))
print(plot_network(XOR))
print(plot_steps(gate, corners, targets))
print(plot_loss(line, years, salaries))
print(trace_table(line, "latex", decimals=2, standalone=True))
for name in sorted(extensions.__all__):
    run = getattr(extensions, name)(corners, [1, -1, -1, -1], max_epochs=2, trace=True)
    print(trace_table(run, decimals=4))
    print(plot_boundary(run, corners, [1, -1, -1, -1]))
