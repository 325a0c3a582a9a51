"""Arguments in, exit status out: 0 for done, 1 for a verdict of no, 2 for bad input."""

from __future__ import annotations

import argparse
import errno
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from .terminal import remark

RULES = [
    "perceptron",
    "delta",
    "pocket",
    "averaged",
    "multiclass",
    "kernel",
    "sigmoid",
    "normalized",
]


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # With a width, argparse need not import shutil to find one.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=80), **options)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # -1/2 and -1,2 are not options

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """With no arguments, take the process's own and exit, since a zipapp ignores what we return."""
    if arguments is None:
        sys.exit(main(sys.argv[1:]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal gets what it can show. A file or a pipe gets UTF-8, whatever the locale.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        if sys.stdout is None:
            raise ValueError("standard output is closed")
        options = _parsed(arguments)
        command = importlib.import_module(f".{options.command or 'tour'}", __package__)
        status: int = command.run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        if not error.filename:
            _drop_the_output()
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows's closed pipe
                return 141
    except MemoryError:
        message = "ran out of memory; use fewer rows or columns, or a machine with more"
    except (ValueError, OverflowError) as error:
        message = str(error)
    with suppress(OSError):
        remark([f"perceptron-ref: {message}"])
    return 2


def _drop_the_output() -> None:
    """If it cannot be written, Python must not try again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parsed(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if options.command == "check" and not any(word.startswith("-") for word in rest):
        options.files += rest  # argparse misses optional files that follow an option
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return options


def _parser() -> Parser:
    parser = Parser(
        prog="perceptron-ref",
        description="The perceptron and the delta rule. With no command, it gives a tour.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary)

    a_file = "a table of examples, or - for standard input"
    any_data = "a file, a gate (NAND) or a truth table's outputs (0110)"

    fit = command("fit", "learn a model from a data file")
    add = fit.add_argument
    add("data", metavar="FILE", help=a_file)
    add("--task", choices=["classify", "regress"], help="default: chosen from the target")
    add("--save", metavar="MODEL", help="write the model, for predict")
    add("--plot", metavar="SVG", help="draw the model over the data")
    add("--json", action="store_true", help="print the report as one JSON object")
    _data_options(fit)

    predict = command("predict", "print a file's rows as CSV, with a saved model's predictions")
    predict.add_argument("model", metavar="MODEL", help="a file from fit --save, or -")
    predict.add_argument("data", metavar="FILE", help=a_file)
    _data_options(predict, columns=False)

    trace = command("trace", "work a rule step by step, in exact arithmetic, as a table")
    add = trace.add_argument
    add("data", metavar="DATA", help=any_data)
    add("--rule", choices=RULES, help="default: perceptron for classes, and delta for amounts")
    add("--weights", "--start", nargs="+", metavar="W", help="the first weights; default: zeros")
    offset = trace.add_mutually_exclusive_group().add_argument
    offset("--threshold", help="the first threshold; default: 0")
    offset("--bias", help="the first bias, which is minus the threshold")
    add("--degree", type=int, metavar="N", help="kernel rule: use (u.v + 1)^N; default: u.v")
    add("--loss", choices=["squared", "log"], help="sigmoid rule: log gives logistic regression")
    add("--epochs", type=int, metavar="N", help="the most; default: 1000, or 10 for a delta rule")
    add("--seed", type=int, metavar="N", help="shuffle each epoch; default: keep the order")
    add("--float", action="store_true", help="compute in floats, and print all their digits")
    add("--expect", nargs="+", metavar="W", help="last weights and bias: which options end there?")
    add("--blank", action="store_true", help="leave out the answers, to make a worksheet")
    add("--full", action="store_true", help="show every step of a long run")
    add("--plot", metavar="SVG", help="draw the moving boundary, or the fitted line")
    add("--plot-history", metavar="SVG", help="draw the updates or the loss by epoch")
    _table_options(trace)
    _data_options(trace)

    exercises = command("exercises", "print problems to work by hand, or their answers")
    add = exercises.add_argument
    add("rule", choices=["perceptron", "delta"])
    add("--count", type=int, default=1, metavar="N", help="how many; default: 1")
    add("--seed", type=int, default=0, metavar="N", help="which ones; default: 0")
    add("--epochs", type=int, metavar="N", help="equal work: each takes N epochs, at one rate")
    add("--exam", action="store_true", help="LaTeX, with a page and a name line for each student")
    add("--key", action="store_true", help="print the answers")
    _table_options(exercises)

    separable = command("separable", "prove that a line separates the classes, or that none does")
    separable.add_argument("data", metavar="DATA", help=any_data)
    separable.add_argument("--plot", metavar="SVG", help="draw the line, or a table's network")
    origin = ["--through-origin", "--fixed-threshold", "--fixed-bias"]
    separable.add_argument(*origin, action="store_true", help="the line must have a bias of 0")
    _data_options(separable)
    for each in (trace, separable):
        each.add_argument("--positive", metavar="LABEL", help="the class to take as 1")

    check = command("check", "run people's code, with no sandbox, and test its learning rule")
    add = check.add_argument
    add("rule", choices=["perceptron", "delta"])
    add("files", nargs="*", metavar="FILE", help=".py or .ipynb files, or folders of them")
    subject = check.add_mutually_exclusive_group().add_argument
    subject("--function", metavar="NAME", help="or a class; default: epoch, or the file's class")
    subject("--adapter", metavar="FILE", help="its epoch(module, ...) calls each submission")
    subject("--program", metavar="COMMAND", help="a program in any language, in place of files")
    add("--require", metavar="CONVENTION", help="the only one that may pass, as a report names it")
    add("--tolerance", type=float, default=1e-6, help="default: 1e-6")
    add("--timeout", type=float, default=10, metavar="SECONDS", help="for each file; default: 10")
    add("--json", action="store_true", help="print a line of JSON for each file")

    vectors = command("vectors", "print test cases with their answers, for any language")
    vectors.add_argument("rule", choices=["perceptron", "delta"])
    vectors.add_argument(
        "--require", required=True, metavar="CONVENTION", help="such as 'fires at >='"
    )
    for add in (check.add_argument, vectors.add_argument):
        add("--labels", type=labels, metavar="0,1", help="or -1,1; default: 0,1")
        add("--features", type=int, metavar="N", help="the code takes only this many")
        add(
            "--fixed-threshold", "--fixed-bias", action="store_true", help="the bias is not learned"
        )
    return parser


def labels(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


def _table_options(command: Parser) -> None:
    add = command.add_argument_group("the book's conventions").add_argument
    add("--rate", help="such as 0.1 or 1/3")
    add("--fixed-threshold", "--fixed-bias", action="store_true", help="do not learn it")
    add("--strict", action="store_true", help="fire at >, not at >=")
    add("--margin", help="a net must be beyond this, on the right side, to count as correct")
    add("--bipolar", action="store_true", help="write the two classes as -1 and 1")
    forms = ["target", "difference", "mean", "sum"]
    add("--form", choices=forms, help="of a perceptron's step for -1 and 1, or of a batch's step")
    add("--batch-size", type=int, metavar="N", help="delta rule; 1 is incremental; default: all")

    add = command.add_argument_group("the table").add_argument
    add("--style", choices=["text", "markdown", "latex", "csv"], default="text")
    add("--standalone", action="store_true", help="a whole LaTeX document")
    add("--columns", nargs="+", metavar="NAME", help="headings, or groups like inputs and weights")
    add("--only-updates", action="store_true", help="leave out the rows that change nothing")
    add("--decimals", type=int, metavar="N", help="round every figure to this many places")


def _data_options(command: Parser, columns: bool = True) -> None:
    add = command.add_argument_group("reading a file").add_argument
    if columns:
        several: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "COLUMN"}
        add("--target", metavar="COLUMN", help="a name, or a position from 1; default: the last")
        add(
            "--features",
            help="use only these; default: all other numbers and categories",
            **several,
        )
        add("--drop", help="leave these out", **several)
        add("--categories", help="their values are names, even if they are digits", **several)
        add("--gaps", choices=["skip", "fill"], help="what to do with rows that lack a value")
        add("--totals", choices=["skip", "keep"], help="rows that look like totals or statistics")
    add("--missing", nargs="+", action="extend", metavar="MARK", help="what marks a gap: -999")
    add("--dates", metavar="FORMAT", help="such as %%d/%%m/%%Y; default: as 2024-12-31")
    add("--skip-lines", type=int, default=0, metavar="N", help="the length of a preamble")
    add("--separator", metavar="CHARACTER", help="or tab, or space; default: found from the file")
    add("--encoding", default="utf-8", help="such as gbk, cp1252 or utf-16; default: utf-8")
    add("--decimal", choices=["point", "comma"], help="the decimal mark; the other groups digits")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a line names the columns")
