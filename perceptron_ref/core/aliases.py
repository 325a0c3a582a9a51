"""Names for annotations. They are strings because MicroPython has no `typing`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence  # noqa: F401
    from fractions import Fraction  # noqa: F401
    from typing import TypeAlias

Number: "TypeAlias" = "float | Fraction"  # to a type checker, an int is a float too
Vector: "TypeAlias" = "Sequence[Number]"
Matrix: "TypeAlias" = "Sequence[Vector]"  # a sequence of rows
Numbers: "TypeAlias" = "tuple[Number, ...]"  # a vector, as we return it
Rows: "TypeAlias" = "tuple[Numbers, ...]"  # a matrix, as we return it
Examples: "TypeAlias" = "Sequence[tuple[Numbers, Number]]"  # (x, target) pairs
