"""Our time beside each rival's, from one run."""

from functools import partial

from pytest import approx

from perceptron_ref import delta_rule, perceptron_rule
from perceptron_ref.estimators import DeltaRuleRegressor, PerceptronClassifier
from perceptron_ref.proofs import separability

from ..support import DATA, EXAMPLES, labelled
from . import rivals
from .measure import best_times, data, duration, process, ratio
from .rivals import EPOCHS, RATE

RULES = {
    "`perceptron_rule`": (
        partial(perceptron_rule, max_epochs=EPOCHS),
        {
            "river": rivals.river_perceptron,
            "mlxtend": rivals.mlxtend_perceptron,
            "numpy, row by row": rivals.numpy_rows_and_targets,
            "the same, with the targets left in a list": rivals.numpy_rows,
            "bare loop": rivals.bare_perceptron,
            "scikit-learn": rivals.sklearn_perceptron,
        },
    ),
    "`delta_rule`, full batch": (
        partial(delta_rule, rate=RATE, max_epochs=EPOCHS),
        {"bare loop": rivals.bare_batch, "numpy": rivals.numpy_batch},
    ),
    "`delta_rule`, incremental": (
        partial(delta_rule, rate=RATE, max_epochs=EPOCHS, batch_size=1),
        {
            "bare loop": rivals.bare_incremental,
            "river": rivals.river_regression,
            "river, finding each epoch's loss too": rivals.river_regression_with_loss,
            "scikit-learn": rivals.sklearn_incremental,
        },
    ),
}


def table():
    yield "Work", "Our time", "Beside", "We are"
    for name, (rule, others) in RULES.items():
        times = []
        for features in (4, 16, 64):
            inputs, labels, amounts = data(1000, features)
            case = inputs, labels if "perceptron" in name else amounts
            run = rule(*case)
            assert run.epochs == EPOCHS
            for other in others.values():  # those that return weights must have done our work
                assert other(*case) in (None, approx(list(run.unit.augmented())))
            times.append(best_times(*[partial(work, *case) for work in [rule, *others.values()]]))
        for i, other in enumerate(others, 1):
            ours = ", ".join(duration(each[0]) for each in times)
            work = (name, ours) if i == 1 else ("", "")
            yield *work, other, ", ".join(ratio(each[0], each[i]) for each in times)

    inputs, labels, _ = data(1000, 16)
    works = [PerceptronClassifier(EPOCHS).fit, rivals.river_scaled_perceptron]
    ours, river = best_times(*[partial(work, inputs, labels) for work in works])
    yield "`PerceptronClassifier`, 1,000 × 16", duration(ours), "river, scaled", ratio(ours, river)

    inputs, _, amounts = data(20_000, 8)
    works = [DeltaRuleRegressor().fit, rivals.river_scaled_regression, rivals.numpy_lstsq]
    ours, river, lstsq = best_times(*[partial(work, inputs, amounts) for work in works], rounds=5)
    yield (
        "`DeltaRuleRegressor`, 20,000 × 8",
        duration(ours),
        "river, scaled, five passes",
        ratio(ours, river),
    )
    yield "", "", "numpy's `lstsq`", ratio(ours, lstsq)

    commands = [["-m", "perceptron_ref", "fit"], ["-c", rivals.SKLEARN_SCRIPT]]
    runs = [[process(*command, EXAMPLES / "iris.csv") for command in commands] for _ in range(5)]
    (ours, our_memory), (theirs, their_memory) = (min(each) for each in zip(*runs))
    verdict = f"{ratio(ours, theirs)}, {ratio(our_memory, their_memory, 'smaller', 'larger')}"
    yield (
        "`fit` on iris, the whole process",
        f"{duration(ours)}, {our_memory:.0f} MB",
        "a scikit-learn script",
        verdict,
    )

    if (DATA / "sonar.csv").exists():
        inputs, labels = labelled("sonar.csv")
        case = inputs, [label == "M" for label in labels]
        verdict, bound, rule = best_times(
            lambda: separability(*case),
            lambda: separability(*case).mistake_bound,
            lambda: perceptron_rule(*case, max_epochs=10_000),
            rounds=3,
        )
        yield (
            "`separability` on sonar",
            duration(verdict),
            "10,000 epochs of our rule",
            ratio(verdict, rule),
        )
        yield "the same, with `.mistake_bound`", duration(bound), "the same", ratio(bound, rule)
