"""The order of the examples. We shuffle by hand, so that a seed means the same everywhere."""

from . import TYPE_CHECKING, checks

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import TypeVar

    Item = TypeVar("Item")


def orders(items: "Sequence[Item]", seed: "int | None") -> "Iterator[Sequence[Item]]":
    """The items, again and again: as they are, or with a seed freshly shuffled each time.

    The shuffle is Fisher and Yates's. Its random numbers are the top half of a 64-bit linear
    congruential generator with Knuth's MMIX constants.
    """
    while seed is None:
        yield items
    state = checks.whole(seed, "seed")
    while True:
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
            j = (state >> 32) % (i + 1)
            order[i], order[j] = order[j], order[i]
        yield order
