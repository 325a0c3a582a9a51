"""Fit the salary line, and then ask for most of the stock 2 MB heap in one piece."""

import sys

from perceptron_ref import delta_rule

years, salaries = [[5], [3], [8], [1.4], [10.1]], [5500, 2300, 7600, 1800, 11400]
run = delta_rule(years, salaries, rate=0.001, max_epochs=int(sys.argv[1]))
print(len(bytearray(500_000)))

from perceptron_ref.display import plot_history  # noqa: E402

print(run.epochs, str(plot_history(run))[:4])
