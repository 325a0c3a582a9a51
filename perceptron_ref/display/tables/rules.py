"""What each rule's table says and shows."""

from ...core import TYPE_CHECKING
from . import columns, sentences

if TYPE_CHECKING:
    from collections.abc import Callable

    from ...core.run import Run


class Rule:
    """A descent's history is its loss. Any other rule's is its updates."""

    def __init__(
        self,
        title: str,
        sentences: "Callable[[Run, sentences.Figure], list[str]]",
        columns: "Callable[[Run, list[str]], list[columns.Column]]",
        is_descent: bool = False,
    ) -> None:
        self.title, self.sentences, self.columns = title + " rule", sentences, columns
        self.is_descent = is_descent


RULES = {
    "perceptron": Rule("Perceptron", sentences.of_perceptron, columns.of_perceptron),
    "pocket": Rule("Pocket", sentences.of_pocket, columns.of_pocket),
    "averaged": Rule("Averaged perceptron", sentences.of_averaged, columns.of_averaged),
    "multiclass": Rule("Multi-class", sentences.of_multiclass, columns.of_multiclass),
    "kernel": Rule("Kernel", sentences.of_kernel, columns.of_kernel),
    "delta": Rule("Delta", sentences.of_delta, columns.of_delta, is_descent=True),
    "sigmoid": Rule("Sigmoid delta", sentences.of_sigmoid, columns.of_sigmoid, is_descent=True),
    "normalized": Rule(
        "Normalized delta", sentences.of_normalized, columns.of_normalized, is_descent=True
    ),
}
