"""What makes an object a value: it compares, hashes, copies and pickles by its fields."""

from . import TYPE_CHECKING
from .text import shown

if TYPE_CHECKING:
    from typing import Any


class Value:
    """A subclass names all of its fields in FIELDS."""

    __slots__: "tuple[str, ...]" = ()
    FIELDS: "tuple[str, ...]" = ()

    def _values(self) -> "tuple[Any, ...]":
        return tuple([getattr(self, name) for name in self.FIELDS])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash((type(self), self._values()))

    def __getstate__(self) -> "tuple[None, dict[str, Any]]":
        return None, dict(zip(self.FIELDS, self._values()))


def spelled_call(owner: object, *values: object, **named: object) -> str:
    """A repr in the form of a call to the owner's class."""
    parts = [shown(value) for value in values]
    parts += [f"{name}={shown(value)}" for name, value in named.items()]
    return f"{type(owner).__name__}({', '.join(parts)})"
