"""The exercises command."""

from __future__ import annotations

from argparse import Namespace

from ..exercises import exercises
from .problem import number, refuse_foreign_options
from .progress import progress
from .trace import show, table_of


def run(options: Namespace) -> int:
    refuse_foreign_options(options.rule, options)
    with progress("Making problems"):
        runs = exercises(
            options.rule,
            options.count,
            epochs=options.epochs,
            seed=options.seed,
            rate=None if options.rate is None else number(options.rate, "--rate"),
            learn_bias=not options.fixed_threshold,
            bipolar=options.bipolar,
            form=options.form,
            strict=options.strict,
            margin=None if options.margin is None else number(options.margin, "--margin"),
            batch_size=options.batch_size,
        )
    show(table_of(runs, options, blank=not options.key, exam=options.exam))
    return 0
