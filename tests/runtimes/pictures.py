"""Print one of every table and picture. Any runtime must print the same."""

from perceptron_ref import AND, XOR, delta_rule, perceptron_rule, truth_table
from perceptron_ref.display import plot_boundary, plot_fit, plot_history, plot_network, trace_table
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
