"""The classifier's later stages run where they help, and only there."""

import math
import random

import pytest

from perceptron_ref.estimators import PerceptronClassifier
from perceptron_ref.estimators.separator import bits

from .easy_data import bands, noisy_durations, one_in_a_hundred, rare_among_three, three_flags


@pytest.mark.parametrize(
    ("make", "share"),
    [
        (three_flags, 1),
        (rare_among_three, 0.9),
        pytest.param(one_in_a_hundred, 0.9, marks=pytest.mark.slow),
        (lambda seed: bands(range(5000), [4990]), 0.8),
        pytest.param(lambda seed: bands(range(50_000), [49_990]), 0.8, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_rare_class_is_found(make, share, seed):
    inputs, labels = make(seed)
    predicted = PerceptronClassifier(seed=seed).fit(inputs, labels).predict(inputs)
    found = [guess for guess, label in zip(predicted, labels) if label == 1]
    assert found.count(1) >= share * len(found) > 0
    assert sum(guess != label for guess, label in zip(predicted, labels)) <= len(labels) / 200


@pytest.mark.parametrize("seed", range(2))
def test_a_difference_is_found_under_wrong_labels(seed):
    model = PerceptronClassifier().fit(*noisy_durations(seed))
    assert model.score(*noisy_durations(99, 5000)) >= 0.68


def test_fifty_ordered_classes():
    data = bands(range(300), range(6, 300, 6))
    assert PerceptronClassifier().fit(*data).score(*data) >= 0.98


def test_a_few_labels_at_random_are_not_chased():
    rng = random.Random(0)
    rows = [[rng.gauss(0, 1) for _ in range(40)] for _ in range(1300)]
    model = PerceptronClassifier().fit(rows[:300], [1] * 3 + [0] * 297)
    assert model.predict(rows[300:]).count(1) <= 10


@pytest.mark.parametrize(("mistakes", "counted"), [(0, 0), (7, 7), (20, 20), (29, 20)])
def test_the_bits_that_name_the_mistakes(mistakes, counted):
    assert bits(mistakes, 30, 3) == pytest.approx(math.log2(math.comb(30, counted)) + counted)
