"""A network: layers of units, each fed with the outputs of the layer before."""

from . import TYPE_CHECKING, Number, Rows, Vector, checks
from .units import LinearUnit, Perceptron
from .value import Value, spelled_call
from .weighted import Unit

if TYPE_CHECKING:
    from collections.abc import Sequence


class Network(Value):
    """Any number of hidden layers, then one output unit.

    >>> from perceptron_ref import AND, OR, SUB
    >>> xor = Network([[OR, AND]], SUB)
    >>> xor([1, 0]), xor([1, 1])
    (1, 0)
    """

    __slots__ = FIELDS = ("_layers",)

    def __init__(self, hidden: "Sequence[Sequence[Unit]]", output: Unit) -> None:
        self._layers: tuple[tuple[Unit, ...], ...] = checks.layers(
            hidden, output, Perceptron, LinearUnit
        )

    @property
    def hidden(self) -> "tuple[tuple[Unit, ...], ...]":
        return self._layers[:-1]

    @property
    def output(self) -> Unit:
        return self._layers[-1][0]

    def activations(self, x: Vector) -> Rows:
        """What each layer outputs for x, the output unit last.

        >>> from perceptron_ref import XOR
        >>> XOR.activations([1, 1])
        ((1, 1), (0,))
        """
        outputs = [checks.vector(x, "x")]
        for layer in self._layers:
            outputs.append(tuple([unit(outputs[-1]) for unit in layer]))
        return tuple(outputs[1:])

    def __call__(self, x: Vector) -> Number:
        return self.activations(x)[-1][0]

    def __repr__(self) -> str:
        return spelled_call(self, [list(layer) for layer in self.hidden], self.output)
