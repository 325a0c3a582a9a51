"""Does a class's predict follow its own weights?"""

from __future__ import annotations

from ...lesson import dot
from .cases import Case
from .records import Observer, Record

# Each bug, with what the bias counts in its net, and the side that it calls positive.
FAULTS = {"bias left out of predict": (0, 1), "predict answers the wrong side": (1, -1)}


def fault_of_predict(observer: Observer) -> tuple[str, Case] | None:
    """Only a bug that we can name counts, since predict may answer in many right ways."""
    ask = observer.binding.predictions
    if not ask:
        return None
    some = [case for case in observer.fair(8) if 5 <= len(case.inputs) > len(case.weights) + 1]
    some = [case for case in some[::8] if not observer.record(case, later=1).crash]
    records = observer.records(some, later=1)
    ways = list(zip(*[ask(case, observer.unseen + 2) for case in some]))
    ways = [way for way in ways if all(len(a) == len(c.inputs) for a, c in zip(way, some))]

    def fits(record: Record, said: list[float], bias: int, side: int, cut: float | None) -> bool:
        """As nets, or as classes that part at the cut."""
        nets = [side * (dot(record.end, (*x, bias)) - (cut or 0)) for x in record.case.inputs]
        if cut is None:
            return observer.close(said, nets, 80)
        return all(abs(net) < 1e-4 or (y > 0) == (net > 0) for y, net in zip(said, nets))

    def misses(bias: int, side: int) -> list[Record]:
        found = (
            [r for r, said in zip(records, way) if not fits(r, said, bias, side, cut)]
            for way in ways
            for cut in (None, 0, 0.5)
        )
        return min(found, key=len, default=[])

    wrong = misses(1, 1)
    return next(
        ((name, wrong[0].case) for name in FAULTS if wrong and not misses(*FAULTS[name])), None
    )
