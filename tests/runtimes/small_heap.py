"""Learn AND and the salary line, for as many epochs as the argument says."""

import gc
import sys

gc.threshold(2048)  # collect often, so that the free memory stays in one piece

from perceptron_ref import AND, delta_rule, perceptron_rule, truth_table  # noqa: E402

print(perceptron_rule(*truth_table(AND, 2)).outcome)
years, salaries = [[5], [3], [8], [1.4], [10.1]], [5500, 2300, 7600, 1800, 11400]
print(delta_rule(years, salaries, rate=0.01, max_epochs=int(sys.argv[1])).epochs)
