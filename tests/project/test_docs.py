"""The docs' examples run, their pictures are current, and their links lead somewhere."""

import ast
import builtins
import doctest
import importlib
import os
import re
import shlex
import shutil

import pytest

from perceptron_ref.testing.checker.bugs import BUGS
from perceptron_ref.testing.checker.names import NAMES, is_named

from ..support import EXAMPLES, ROOT

DOCS = ROOT / "docs"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]}


def blocks(page):
    return re.findall(
        r"^```(pycon|python|console)\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_draw_the_committed_pictures(page, cli, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    names, failures = {"__name__": "docs"}, []
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            code = code.replace("\n\n", "\n<BLANKLINE>\n")
            test = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            doctest.DocTestRunner(optionflags=FLAGS).run(
                test, out=failures.append, clear_globs=False
            )
            names = test.globs
        else:
            for command, expected in re.findall(
                r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", code, re.MULTILINE
            ):
                _, arguments = re.split("python3 -m perceptron_ref|perceptron-ref", command)
                _, out, err = cli(*shlex.split(arguments))
                assert doctest.OutputChecker().check_output(expected, out + err, FLAGS), out + err
    assert not failures, "".join(failures)
    for name in [name for name in names if name.startswith("test_")]:
        names[name]()

    shown = re.findall(r"\(pictures/(.*?)\)", PAGES[page])
    drawn = {name: (tmp_path / name).read_bytes() for name in shown}
    for name, picture in drawn.items():
        if os.environ.get("PERCEPTRON_REF_REDRAW"):
            (DOCS / "pictures" / name).write_bytes(picture)
        assert (DOCS / "pictures" / name).read_bytes() == picture, name


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_reader_who_types_only_the_prompted_lines_meets_no_unknown_name(page):
    typed = [code for language, code in blocks(page) if language == "pycon"]
    examples = doctest.DocTestParser().get_examples("\n".join(typed))
    known = set(dir(builtins))
    for example in examples:
        nodes = list(ast.walk(ast.parse(example.source)))
        for node in nodes:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                exec(ast.unparse(node), imported := {})
                known |= set(imported)
            elif isinstance(getattr(node, "ctx", None), ast.Store) and isinstance(node, ast.Name):
                known.add(node.id)
            known |= {getattr(node, "name", None), getattr(node, "arg", None)}
        assert {node.id for node in nodes if isinstance(node, ast.Name)} <= known, example.source


def test_every_picture_is_shown():
    shown = set(re.findall(r"\(pictures/(.*?)\)", "".join(PAGES.values())))
    assert {path.name for path in DOCS.glob("pictures/*")} == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", PAGES[target].lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def functions(source):
    """Each function's arguments and statements, without annotations and docstring."""
    return {
        node.name: (
            [argument.arg for argument in node.args.args],
            [ast.dump(line) for line in node.body[bool(ast.get_docstring(node)) :]],
        )
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
    }


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", DOCS / "tutorial.md", DOCS / "beyond.md"], ids=lambda p: p.name
)
def test_quoted_source_is_the_real_source(page):
    real = {}
    for file in ["lesson.py", "extensions/*.py"]:
        for path in (ROOT / "perceptron_ref").glob(file):
            real.update(functions(path.read_text("utf-8")))
    quoted = functions("".join(code for language, code in blocks(page) if language == "python"))
    assert quoted
    assert quoted == {name: real[name] for name in quoted}


def test_every_public_name_and_cause_is_documented():
    names = {name for name, bug in BUGS.items() if bug.advice}
    for layer in [
        "",
        ".extensions",
        ".data",
        ".exercises",
        ".estimators",
        ".proofs",
        ".display",
        ".testing",
        ".testing.strategies",
    ]:
        names |= set(importlib.import_module("perceptron_ref" + layer).__all__)
    everything = "\n".join(PAGES.values())
    assert [n for n in names if not re.search(f"[`\n]{re.escape(n)}[`(]", everything)] == []


def test_the_usual_names_are_those_that_the_checker_knows():
    table = PAGES[DOCS / "testing.md"].split("### The usual names")[1].split("###")[0]
    rows = re.findall(r"^\| ([\w ]+) \| (`.*?) \|(.*)\|$", table, re.MULTILINE)
    assert len(rows) == 9
    for role, *choices in rows:
        roles = [role.lower()] if role.lower() in NAMES else NAMES
        for choice, names in enumerate(choices):
            for name in re.findall("`(.*?)`", names):
                assert any(is_named(name, each, choice) for each in roles), name
