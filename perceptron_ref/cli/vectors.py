"""The vectors command."""

from __future__ import annotations

from argparse import Namespace

from ..testing.checker.programs import PROTOCOL, line_in, line_of, reference_cases


def run(options: Namespace) -> int:
    terms = {"labels": options.labels, "features": options.features}
    learn_bias = not options.fixed_threshold
    cases = list(reference_cases(options.rule, options.require, learn_bias=learn_bias, **terms))
    bias = "" if learn_bias else ", with a fixed bias"
    print(f"# {len(cases)} cases of the {options.rule} rule ({options.require}){bias}.")
    print("# Each has two lines of numbers: the line in, and then the right line out.")
    print("\n".join(f"# {line}" for line in PROTOCOL.splitlines()))
    print("# For every 8 rows, allow 1e-6 (1e-3 in 16.16 fixed point), absolute or relative.")
    for case, weights, last in cases:
        print(line_in(*case), line_of([*weights, last]), sep="\n")
    return 0
