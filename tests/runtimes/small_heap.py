"""Learn AND and the salary line, for as many epochs as the argument says."""

import sys

from perceptron_ref import AND, delta_rule, perceptron_rule, truth_table

print(perceptron_rule(*truth_table(AND, 2)).outcome)
years, salaries = [[5], [3], [8], [1.4], [10.1]], [5500, 2300, 7600, 1800, 11400]
print(delta_rule(years, salaries, rate=0.01, max_epochs=int(sys.argv[1])).epochs)
