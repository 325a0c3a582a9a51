"""Use the layers that need the standard library. Any runtime but MicroPython must agree."""

from perceptron_ref.cli.main import main
from perceptron_ref.proofs import critical_rate
from perceptron_ref.testing import check_delta_rule

print(round(critical_rate([[5], [3], [8], [1.4], [10.1]]), 10))
print(check_delta_rule(lambda weights, bias, *rest: (weights, bias)))
for command in ["", "separable AND", "trace XOR", "fit docs/examples/iris.csv"]:
    print(main(command.split()))
