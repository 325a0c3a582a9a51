"""The separable command."""

from __future__ import annotations

from argparse import Namespace
from itertools import compress

from .. import learn_network
from ..data.wording import some, spoken
from ..proofs import separability
from .examples import binary, examples_named, positives
from .files import check_outputs
from .progress import progress
from .terminal import say


def run(options: Namespace) -> int:
    check_outputs(options.data, options.plot)
    with progress("Reading"):
        data = examples_named(options, "classify")
    names, labels = [spoken(name) for name in data.features], positives(data, options.positive)
    if options.plot and len(labels) > 1:
        raise ValueError("--plot draws one class against the rest; name it with --positive")
    if data.lines:
        say([*data.notes, f"Features: {some(names)}", f"Target: {spoken(data.target)}"])

    status = 0
    for number, label in enumerate(labels, 1):
        targets, said = binary(data, label)
        with progress(f"Proof {number} of {len(labels)}"):
            verdict = separability(data.inputs, targets, learn_bias=not options.through_origin)
            evidence = str(verdict)
        say([""] * (number > 1) + said + evidence.splitlines())
        if verdict.witness:
            status = 1
            lines = list(compress(data.lines, verdict.witness))
            say(
                [f"Those points are on line{'s' * (len(lines) > 1)} {some(lines, len(lines))}."]
                if lines
                else []
            )

    if not options.plot:
        return status
    from .. import display  # it is large, so only a picture waits for it

    if verdict.unit:
        display.plot_boundary(verdict.unit, data.inputs, targets, names=names).save(options.plot)
    elif options.through_origin:
        display.plot_boundary(None, data.inputs, targets, names=names).save(options.plot)
    else:
        try:
            network = learn_network(data.inputs, targets)
        except ValueError:
            print("No picture: there is no line to draw, and no network for this as a truth table.")
        else:
            title = "A network that learns it"
            display.plot_network(network, title=title, names=names).save(options.plot)
    return status
