"""Data that lines separate perfectly, in the shapes that a plain perceptron finds hard."""

import bisect
import random


def bands(values, cuts):
    return [[x] for x in values], [bisect.bisect(cuts, x) for x in values]


def labelled_by(rule, inputs):
    return inputs, [rule(*x) for x in inputs]


def easy_sets(seed):
    rng = random.Random(seed)

    def gaussian(rows, width):
        return [[rng.gauss(0, 1) for _ in range(width)] for _ in range(rows)]

    def spoiled(data, column, value):
        """One cell is far out, on the side that keeps its row's label."""
        inputs, labels = data
        inputs[labels.index(value > 0)][column] = value
        return inputs, labels

    def visits(duration):
        starts = [1.7e9 + rng.randrange(30_000_000) for _ in range(400)]
        return [[start, start + duration()] for start in starts]

    tails = sorted(rng.lognormvariate(0, 3) for _ in range(500))
    pairs = [[100 * i, 100 * i + (-1) ** (i + 1)] for i in range(1, 7)]
    parts = [(rng.uniform(0, 1000), rng.uniform(0, 1000)) for _ in range(300)]
    scores = gaussian(400, 3)
    return {
        "grades": bands(range(50, 100), [60, 70, 80, 90]),
        "five bands": bands(range(1000), [200, 400, 600, 800]),
        "seven bands of ten": bands(range(70), range(10, 70, 10)),
        "ten bands": bands(range(500), range(50, 500, 50)),
        "uneven bands": bands(range(200), sorted(rng.sample(range(8, 200, 8), 4))),
        "bands of a sum": (scores, [bisect.bisect([-1.5, -0.5, 0.5, 1.5], sum(x)) for x in scores]),
        "bands and noise": labelled_by(
            lambda a, b: a // 25, [[i, rng.gauss(0, 1)] for i in range(100)]
        ),
        "bands and a far row": bands([*range(60), 99999], [20, 40]),
        "ages and a far row": bands([*range(21, 60), 99999], [41]),
        "five rows, one far": bands([1, 2, 3, 4, 9999], [3]),
        "a far cell": spoiled(labelled_by(lambda a, b: a + b > 0, gaussian(500, 2)), 0, -9999),
        "a far cell among eight": spoiled(
            labelled_by(lambda *x: sum(x) > 0, gaussian(300, 8)), 3, 1e9
        ),
        "heavy tail": bands(tails, [tails[250]]),
        "heavy tail, cut high": bands(tails, [tails[425]]),
        "heavy tail, cut low": bands(tails, [tails[75]]),
        "heavy tail in three": bands(tails, [tails[167], tails[333]]),
        "two heavy tails": labelled_by(
            lambda a, b: a > b, [[rng.lognormvariate(0, 3) for _ in "ab"] for _ in range(400)]
        ),
        "cauchy": labelled_by(
            lambda a, b: a - b > 1, [[a / b, c / d] for a, b, c, d in gaussian(400, 4)]
        ),
        "which is larger": labelled_by(lambda a, b: a > b, pairs),
        "durations": labelled_by(lambda a, b: b - a > 1800, visits(lambda: rng.randrange(3600))),
        "three durations": labelled_by(
            lambda a, b: int(b - a) // 1200, visits(lambda: rng.randrange(3600))
        ),
        "heavy durations": labelled_by(
            lambda a, b: b - a > 60, visits(lambda: 60 * rng.lognormvariate(0, 2))
        ),
        "durations and a far cell": spoiled(
            labelled_by(lambda a, b: b - a > 1800, visits(lambda: rng.randrange(3600))), 1, -9999
        ),
        "a total and its parts": labelled_by(
            lambda a, b, c: c > a + b, [[a, b, a + b + rng.uniform(-5, 5)] for a, b in parts]
        ),
        "close columns": labelled_by(
            lambda a, b, c: a > b, [[a, a + b / 8, c] for a, b, c in gaussian(300, 3)]
        ),
    }


def three_flags(seed):
    rng = random.Random(seed)
    rows = [[int(rng.random() < 0.2) for _ in range(20)] for _ in range(2000)]
    return labelled_by(lambda a, b, c, *rest: a & b & c, rows)


def one_in_a_hundred(seed):
    """A normal sum is above 2.33 once in a hundred rows. No row is within 0.05 of that."""
    rng, rows = random.Random(seed), []
    while len(rows) < 3000:
        x = [rng.gauss(0, 1) for _ in range(40)]
        rows += [x] * (abs(sum(x) / 40**0.5 - 2.33) > 0.05)
    return labelled_by(lambda *x: int(sum(x) / 40**0.5 > 2.33), rows)


def rare_among_three(seed):
    rng = random.Random(seed)
    rows = [[rng.gauss(0, 1) for _ in range(5)] for _ in range(2000)]
    return labelled_by(lambda a, *rest: 1 if a > 2.5 else 2 * (a > 0), rows)


def noisy_durations(seed, rows=800):
    """28% of the labels are flipped, so no model can expect more than 0.72."""
    rng = random.Random(seed)
    starts = [1.7e9 + rng.randrange(30_000_000) for _ in range(rows)]
    visits = [[start, start + rng.randrange(3600)] for start in starts]
    return labelled_by(lambda a, b: (b - a > 1800) != (rng.random() < 0.28), visits)
