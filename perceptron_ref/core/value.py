"""What makes an object a value: it compares, hashes, copies and pickles by its fields."""

from . import TYPE_CHECKING
from .text import shown

if TYPE_CHECKING:
    from typing import Any


class Value:
    """A subclass names all of its fields in `__slots__`."""

    __slots__: "tuple[str, ...]" = ()

    def _fields(self) -> "tuple[Any, ...]":
        return tuple([getattr(self, name) for name in self.__slots__])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __getstate__(self) -> "tuple[None, dict[str, Any]]":
        return None, dict(zip(self.__slots__, self._fields()))

    def _repr(self, *values: object, **named: object) -> str:
        parts = [shown(value) for value in values]
        parts += [f"{name}={shown(value)}" for name, value in named.items()]
        return f"{type(self).__name__}({', '.join(parts)})"
