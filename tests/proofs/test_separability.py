import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_ref import perceptron_rule
from perceptron_ref.proofs import hull, separability
from perceptron_ref.testing.strategies import inseparable_sets, separable_sets

from ..support import CORNERS, all_tables, labelled

TINY = Fraction(1, 10**30)


def decided(inputs, targets):
    """The verdict, once its certificate has been verified without the package's help."""
    verdict = separability(inputs, targets)
    rows = [[Fraction(str(item)) for item in x] for x in inputs]
    if verdict.separable:
        assert verdict.witness is None
        assert {type(weight) for weight in verdict.unit.augmented()} == {int}
        for x, target in zip(rows, targets):
            net = sum(w * item for w, item in zip(verdict.unit.weights, x)) + verdict.unit.bias
            assert net > 0 if target else net < 0
    else:
        assert verdict.unit is verdict.mistake_bound is None
        assert len(verdict.witness) == len(rows)
        assert all(type(share) is Fraction and share >= 0 for share in verdict.witness)
        means = []
        for side in (0, 1):
            mix = [(s, x) for s, x, t in zip(verdict.witness, rows, targets) if t == side and s]
            assert sum(share for share, _ in mix) == 1
            means.append([sum(s * x[j] for s, x in mix) for j in range(len(rows[0]))])
        assert means[0] == means[1]
    assert bool(verdict) is verdict.separable
    return verdict


@pytest.mark.parametrize(
    ("n", "count"), [(1, 4), (2, 14), (3, 104), pytest.param(4, 1882, marks=pytest.mark.slow)]
)
def test_the_count_of_threshold_functions_is_oeis_a000609(n, count):
    assert sum(decided(*table).separable for table in all_tables(n)) == count


@given(separable_sets())
def test_the_bound_is_at_least_the_updates_and_at_most_any_other_units_bound(case):
    bound = decided(case.inputs, case.targets).mistake_bound
    run = perceptron_rule(case.inputs, case.targets, max_epochs=int(bound) + 1)
    assert run.outcome == "converged"
    radius_squared = max(sum(item**2 for item in x) + 1 for x in case.inputs)
    theirs = radius_squared * sum(w**2 for w in case.unit.augmented()) / case.margin**2
    assert run.updates <= bound <= theirs


@given(st.booleans().flatmap(lambda exact: inseparable_sets(exact=exact)))
def test_crossing_points_are_not_separable(case):
    assert not decided(*case)


@pytest.mark.parametrize(
    ("inputs", "targets", "bound"),
    [
        (CORNERS, [0, 0, 0, 1], 51),  # R² = 3, and (2, 2, -3) has γ² = 1/17
        (CORNERS, [0, 1, 1, 1], 27),  # (2, 2, -1) has γ² = 1/9
        (CORNERS, [1, 1, 1, 1], 3),  # (0, 0, 1) has γ = 1
        ([[-0.5], [0.5]], [0, 1], 5),  # R² = 5/4, and (1, 0) has γ = 1/2
        ([[0], [TINY]], [0, 1], (1 + TINY**2) * (4 / TINY**2 + 1)),  # (2/TINY, -1)
    ],
)
def test_bounds_worked_by_hand(inputs, targets, bound):
    assert separability(inputs, targets).mistake_bound == bound


@pytest.mark.parametrize(
    ("inputs", "targets", "separable"),
    [
        ([[0], [1], [1 + TINY], [2]], [0, 0, 1, 1], True),
        ([[0], [1], [1 - TINY], [2]], [0, 0, 1, 1], False),
        ([[0, 0], [2, 2], [1, 1 + TINY], [0, 2]], [0, 0, 1, 1], True),
        ([[0, 0], [2, 2], [1, 1 - TINY], [0, 2]], [0, 0, 1, 1], False),
        ([[0.1, 0.1], [0.5, 0.3], [0.3, 0.2]], [0, 0, 1], False),  # a midpoint only in decimals
        ([[1e308, 5e-324], [-1e308, 0], [1e308, 0]], [1, 0, 0], True),
        ([[10**400], [10**400 + 1]], [1, 0], True),
        ([[1, 2], [3, 4], [1, 2]], [0, 0, 1], False),
        ([[7], [7]], [0, 1], False),
        ([[7, 1], [7, 2]], [0, 1], True),
        ([[0], [1]], [0, 0], True),
        ([[0]], [1], True),
    ],
)
def test_where_floats_fail(inputs, targets, separable):
    assert decided(inputs, targets).separable == separable


@given(st.lists(st.tuples(*[st.integers(-3, 3)] * 3), min_size=1, max_size=8), st.data())
def test_the_exact_search_ends_at_the_nearest_point_from_any_suggestion(points, data):
    points = [(*point, 1) if i % 2 else (*point, -1) for i, point in enumerate(points)]
    chosen = data.draw(st.lists(st.sampled_from(range(len(points))), min_size=1, unique=True))
    assert_nearest(points, hull._search(points, chosen, Fraction(1)))


def assert_nearest(points, mix):
    assert sum(mix.values()) == 1
    assert min(mix.values()) > 0
    x = [sum(share * points[i][j] for i, share in mix.items()) for j in range(len(points[0]))]
    assert all(sum(a * (b - a) for a, b in zip(x, point)) >= 0 for point in points)


@pytest.mark.parametrize("seed", range(60))
def test_the_exact_search_needs_no_help_in_six_dimensions(seed):
    rng = random.Random(seed)
    points = [[rng.randint(-9, 9) for _ in range(5)] + [rng.randint(1, 3)] for _ in range(25)]
    assert_nearest(points, hull._search(points, [0], Fraction(1)))


def test_the_exact_search_starts_afresh_from_dependent_suggestions():
    points = [(2, 1), (4, 1), (6, 1), (-2, 1)]
    assert_nearest(points, hull._search(points, [0, 1, 2], Fraction(1)))


def test_decimals_find_the_points_where_floats_cannot():
    # Seen from so far off, the points are one to a float. The last two are the nearest.
    points = [(10**40 + 5, 0), (10**40, 3), (10**40, -3)]
    floats, decimals, fractions = (set(mix) for mix, _ in hull.nearest(points))
    assert floats != decimals == fractions == {1, 2}


def test_a_shifted_column_needs_no_more_than_floats(monkeypatch):
    monkeypatch.setattr(hull, "Decimal", None)
    assert decided([[10**30 + a, b] for a, b in CORNERS], [0, 0, 0, 1]).unit.weights == (2, 2)


def test_long_evidence_takes_a_line_for_each_point():
    a, b, c = 10**14, 3 * 10**14, Fraction(1, 3**70)
    assert str(
        separability([[a, a], [0, 0], [b, 0], [0, b]], [1, 0, 0, 0]).witness
    ).splitlines() == [
        "the weighted mean",
        "    1/3*(0,0)",
        f"  + 1/3*({b},0)",
        f"  + 1/3*(0,{b})",
        f"is also the point ({a},{a}), so the point ({a},{a}) would have to be on both sides "
        "of the line",
    ]
    assert f"(0,{b})\nso the" in str(separability([[a, a], [0, 0], [b, 0], [0, b]], [0, 1, 1, 1]))
    same = [[c, Fraction(1, 3**60), 0.12345678901234]] * 2
    assert str(separability(same, [0, 1]).witness) == (
        f"the point (~3.99496e-34,1/{3**60},0.12345678901234) is in both classes"
    )


def test_the_verdict_in_words():
    assert str(separability(CORNERS, [0, 1, 1, 0])) == (
        "Not separable: the midpoint of (0,0) and (1,1) is also the midpoint of (0,1) and (1,0), "
        "so the point (0.5,0.5) would have to be on both sides of the line."
    )
    verdict = pickle.loads(pickle.dumps(separability([[0], [1], [3]], [1, 0, 1])))
    assert "the point (1) is also the weighted mean 2/3*(0) + 1/3*(3), so" in str(verdict)
    assert repr(verdict) == str(verdict)
    assert str(separability(CORNERS, [0, 0, 0, 1])) == (
        "Separable: Perceptron((2, 2), threshold=3) makes no mistake. "
        "From zero weights, the perceptron rule needs at most 51 updates.\n"
        "That bound is radius^2 / margin^2, where radius^2 = 3 and margin^2 = 1/17."
    )


@given(
    st.lists(
        st.tuples(st.tuples(*[st.integers(-3, 3)] * 2), st.sampled_from([-1, 1])),
        min_size=1,
        max_size=5,
    )
)
def test_a_verdict_through_the_origin_carries_its_proof(examples):
    verdict = separability(*zip(*examples), learn_bias=False)
    assert verdict.radius_squared == max(a * a + b * b for (a, b), _ in examples)
    if verdict:
        (v, w), nets = verdict.unit.weights, [t * verdict.unit.net(x) for x, t in examples]
        assert (verdict.unit.bias, min(nets) > 0) == (0, True)
        assert verdict.margin_squared >= Fraction(min(nets) ** 2, v * v + w * w)
        assert [verdict.unit(x) for x, _ in examples] == [t for _, t in examples]
    else:
        assert (sum(verdict.witness), min(verdict.witness) >= 0) == (1, True)
        assert not any(
            sum(s * t * x[j] for s, (x, t) in zip(verdict.witness, examples)) for j in (0, 1)
        )
        assert "origin" in str(verdict)


def test_a_margin_through_the_origin_by_hand():
    verdict = separability([[0.3, 0.4], [-0.3, 0.4]], [1, -1], learn_bias=False)  # along (1, 0)
    assert (verdict.margin_squared, verdict.radius_squared) == (Fraction(9, 100), Fraction(1, 4))


def test_the_targets_must_be_0_or_1():
    with pytest.raises(ValueError, match="row 1: 2 is not 0 or 1"):
        separability([[0], [1]], [0, 2])


@pytest.mark.parametrize(
    ("name", "first", "positive", "separable"),
    [
        ("iris.csv", 0, "setosa", True),
        ("iris.csv", 50, "virginica", False),
        ("banknote_authentication.csv", 0, "1", False),
        ("ionosphere.csv", 0, "g", False),
    ],
)
def test_outside_data(name, first, positive, separable):
    inputs, labels = labelled(name)
    targets = [label == positive for label in labels]
    assert decided(inputs[first:], targets[first:]).separable == separable


@pytest.mark.slow
@pytest.mark.parametrize("shift", [0, 10**6])
def test_sonar_is_separable_with_modest_weights(shift):
    inputs, labels = labelled("sonar.csv")
    inputs = [[round(item + shift, 4) for item in x] for x in inputs]
    unit = decided(inputs, [label == "M" for label in labels]).unit
    assert max(map(abs, unit.weights)) < 10**5
