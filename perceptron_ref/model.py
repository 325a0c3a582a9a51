"""A trained model: raw values in, and it goes on learning."""

# Copy it with lesson.py. Its record is the dict in a model file. It learns by the normalized rule:
#
#     w ← w + rate · error · z / ‖z‖²,  where z is (x - centres) / spreads, and then a last 1

from .lesson import add_scaled, dot


class Model:
    def __init__(self, record: "Any") -> None:
        if record["format_version"] != 3:
            raise ValueError("not format 3: use load_model, then save_model")
        self.record = record
        self.classes, self.centres = record.get("classes"), record["centres"]
        self.coef = record["coef"] if self.classes else [record["coef"]]  # a row for each unit

    def predict(self, row: "Any") -> "Any":
        return self.answer(self.nets(inputs(self.record["sources"], row)))

    def learn(self, row: "Any", target: "Any", rate: "Any" = None) -> None:
        self.correct(inputs(self.record["sources"], row), target, rate)

    def nets(self, x: "Any") -> "Any":
        units = zip(self.coef, self.record["nets_at_centres"])
        return [finite("the net", dot_from(self.centres, w, x) + net) for w, net in units]

    def answer(self, nets: "Any") -> "Any":
        if len(nets) > 1:
            return self.classes[nets.index(max(nets))]
        if self.classes:  # two classes share one unit
            return self.classes[-1 if nets[0] > 0 else 0]
        return nets[0]

    # Pairs of a unit and its error. For classes, the error is what the lead lacks of the margin.
    def errors(self, nets: "Any", target: "Any") -> "Any":
        column, margin = self.record["target"], self.record.get("margin")
        if not self.classes:
            return [(0, finite(column, target) - nets[0])]
        right = place(column, target, self.classes)
        if len(nets) == 1:
            return [(0, max(0, margin - nets[0]) if right else min(0, -margin - nets[0]))]
        rival = max(range(len(nets)), key=lambda unit: (unit != right, nets[unit]))
        half = max(0, margin - (nets[right] - nets[rival])) / 2
        return [(right, half), (rival, -half)]

    # The record changes only at the end, so bad input changes nothing.
    def correct(self, x: "Any", target: "Any", rate: "Any" = None) -> None:
        record, classes, centres = self.record, self.classes, self.centres
        if rate is None:
            rate = 0.03 if classes else 0.02
        if not 0 < rate < 2:
            raise ValueError("rate: must be between 0 and 2")
        spreads = record["spreads"]
        if not spreads:
            raise ValueError("an old model has no spreads: to learn, fit again")
        errors = self.errors(self.nets(x), target)
        if classes == [target]:  # with one class, there is nothing to learn
            return
        if 0 in spreads:
            spreads = list(map(spread_of, x, centres, spreads))
        if errors[0][1]:
            z = [s and (value - centre) / s for value, centre, s in zip(x, centres, spreads)]
            pull = [s and value / s for value, s in zip(z, spreads)]  # coef is w / spreads
            coef, nets = list(self.coef), list(record["nets_at_centres"])
            for unit, error in errors:
                step = rate * error / (dot(z, z) + 1)
                coef[unit] = add_scaled(coef[unit], step, pull)
                nets[unit] += step
            at_0 = [finite("the step", net - dot(w, centres)) for w, net in zip(coef, nets)]
            self.coef, record["nets_at_centres"] = coef, nets
            record["coef"], record["intercept"] = (coef, at_0) if classes else (coef[0], at_0[0])
        record["spreads"] = spreads


# w · (x - centres). Counted from 0, a large x would lose its last digits.
def dot_from(centres: "Any", w: "Any", x: "Any") -> "Any":
    total = 0.0
    for i in range(len(w)):
        total += w[i] * (x[i] - centres[i])
    return total


# A constant column has spread 0, until a value differs from it by more than rounding.
def spread_of(value: "Any", centre: "Any", spread: "Any") -> "Any":
    distance = abs(value - centre)
    return spread or (distance if distance > min(0.5, abs(centre) / 1e6) else 0)


# A row is a dict by column, or a list in the order of the sources.
def inputs(sources: "Any", row: "Any") -> "Any":
    if isinstance(row, dict):
        row = [row.get(source["column"], "(absent)") for source in sources]
    if len(row) != len(sources):
        raise ValueError(f"the row must have the columns {[s['column'] for s in sources]}")
    x: Any = []
    for source, value in zip(sources, row):
        if value is None:  # a gap
            value = source.get("fill")
        x += flags(source, value) if "values" in source else [finite(source["column"], value)]
    return x


# A category becomes 0s, with a 1 in its value's place. Two values need only the second flag.
def flags(source: "Any", value: "Any") -> "Any":
    found = [0] * len(source["values"])
    found[place(source["column"], value, source["values"])] = 1
    return found[1:] if len(found) == 2 else found


def place(column: "Any", value: "Any", known: "Any") -> "Any":
    if value not in known:
        raise ValueError(f"{column}: {value!r} is not among {known}")
    return known.index(value)


def finite(column: "Any", value: "Any") -> "Any":
    try:
        if value * 0.0 == 0:  # inf and nan give nan
            return value
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"{column}: {value!r} is not a finite number")


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
