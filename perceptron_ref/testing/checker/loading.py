"""Running the definitions in a script or a notebook, and no more of it than they need."""

from __future__ import annotations

import ast
import dis
import json
import os
import re
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from .calls import described

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
SCRIPT_ONLY = (ast.For, ast.While, ast.With, ast.Expr)
# IPython's own lines: !ls, x = %timeit f(), f?, and pip install with no mark.
IPYTHON = re.compile(r"(\s*)(([\w, ]+=\s*)?[%!?]|[\w.*]+\?\??\s*$|(pip|conda|cd|ls) )")
NOT_PYTHON = re.compile(r"\s*%%(?!(time|timeit|capture|prun)\b)")  # such as %%writefile


class Source(NamedTuple):
    statements: list[ast.stmt]
    broken: dict[str, SyntaxError]  # definitions whose last draft is in a cell that does not parse
    unread: set[str]  # names that IPython's lines, or such cells, may set; * is any


def load_definitions(
    path: str | os.PathLike[str], names: Iterable[str] | None = None
) -> ModuleType:
    """Run the definitions of a .py or .ipynb file, and the imports and assignments that they use.

    With `names`, only what those need. A line that raises is noted in the module's `load_errors`.
    """
    source = source_of(Path(path))
    statements = [node for node in source.statements if not _is_main_block(node)]
    defined = {node.name for node in statements if isinstance(node, DEFINITIONS)}
    statements = [
        node
        for node in statements
        if isinstance(node, DEFINITIONS)
        or _is_setup(node)
        or not isinstance(node, SCRIPT_ONLY)
        and not _bound(node) & defined
    ]
    needed, count = {*defined, *source.broken} if names is None else set(names), -1
    while count < len(needed):
        count = len(needed)
        needed.update(*[_used(node) for node in statements if _bound(node) & needed])
    for name in source.broken.keys() & needed:
        raise source.broken[name]

    module = sys.modules["submission"] = ModuleType("submission")
    errors: list[str] = []
    futures = list(filter(_is_future, statements))
    skipped = source.unread.union(*map(_may_set, source.statements))
    vars(module).update(__file__=os.fspath(path), load_errors=errors, load_skipped=skipped)
    for node in statements:
        if _bound(node) & needed or _is_setup(node):
            try:
                code = compile(ast.Module([*futures, node], []), path, "exec", dont_inherit=True)
                exec(code, vars(module))
            except (Exception, SystemExit) as error:
                errors.append(described(error))
    if not errors:
        skipped -= {"*"} - source.unread  # each import * has run
    return module


def source_of(path: Path) -> Source:
    if path.suffix != ".ipynb":
        return Source(ast.parse(path.read_bytes(), path).body, {}, set())
    source = Source([], {}, {"display", "get_ipython", "In", "Out"})
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        text = textwrap.dedent("".join(cell["source"]))
        if cell["cell_type"] != "code" or NOT_PYTHON.match(text):
            continue
        names = re.findall(r"(?m)^(?:def|class) +(\w+)", text)
        try:
            source.statements.extend(
                _cell(text.split("\n"), f"{path}, cell {number}", source.unread)
            )
            for name in names:
                source.broken.pop(name, None)
        except SyntaxError as error:
            source.broken.update(dict.fromkeys(names, error))
            source.unread.update(re.findall(r"\w+|\*$", text, re.MULTILINE))
    return source


def _cell(lines: list[str], place: str, unread: set[str]) -> list[ast.stmt]:
    """Where Python stops at a line of IPython's, we put `pass` and try again."""
    while True:
        try:
            return ast.parse("\n".join(lines), place).body
        except SyntaxError as error:
            first = last = min(error.lineno or 1, len(lines)) - 1
            while first and lines[first - 1].endswith("\\"):
                first -= 1
            while lines[last].endswith("\\") and lines[last + 1 :]:
                last += 1
            if not (match := IPYTHON.match(lines[first])):
                raise
            unread.update(re.findall(r"\w+", lines[first]))
            unread.update("*" if re.search("%(run|pylab|load|store)\\b", lines[first]) else "")
            lines[first : last + 1] = [match[1] + "pass"] + [""] * (last - first)


def _may_set(statement: ast.stmt) -> set[str]:
    """The global names that it could set, if it ran."""
    inside = [node for node in ast.walk(statement) if isinstance(node, ast.Global)]
    return _bound(statement).union(*[node.names for node in inside])


def _is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in ast.unparse(node.test) and not node.orelse


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _is_setup(node: ast.stmt) -> bool:
    """Lines that imports may depend on, and imports whose names we cannot know."""
    text = ast.unparse(node) if isinstance(node, (ast.Import, ast.ImportFrom, ast.Expr)) else ""
    return (
        text.startswith("sys.path.")
        or text.endswith("import *")
        or text in ("import sys", "import os")
    )


def _bound(node: ast.AST) -> set[str]:
    """The names that a statement binds, or whose attributes or items it sets."""
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).split(".")[0]}
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    return set().union(*map(_bound, ast.iter_child_nodes(node)))


def _used(node: ast.stmt) -> set[str]:
    def in_code(code: CodeType) -> set[str]:
        loads = [i for i in dis.get_instructions(code) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
        inner = [in_code(each) for each in code.co_consts if isinstance(each, CodeType)]
        return {load.argval for load in loads}.union(*inner)

    return in_code(compile(ast.Module([node], []), "submission", "exec", dont_inherit=True))
