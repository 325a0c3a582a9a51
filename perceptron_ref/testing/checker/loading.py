"""Getting at someone's code: the definitions in a script or a notebook, or a running program."""

from __future__ import annotations

import ast
import dis
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .subject import described

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
SCRIPT_ONLY = (ast.For, ast.While, ast.With, ast.Expr)


def load_definitions(
    path: str | os.PathLike[str], names: Iterable[str] | None = None
) -> ModuleType:
    """Run the definitions of a .py or .ipynb file, and the imports and assignments that they use.

    With `names`, only what those need. A line that raises is noted in the module's `load_errors`.
    """
    statements = [node for node in _statements(Path(path)) if not _is_main_block(node)]
    defined = {node.name for node in statements if isinstance(node, DEFINITIONS)}
    statements = [
        node
        for node in statements
        if isinstance(node, DEFINITIONS)
        or _is_setup(node)
        or not isinstance(node, SCRIPT_ONLY)
        and not _bound(node) & defined
    ]
    needed, count = set(defined if names is None else names), -1
    while count < len(needed):
        count = len(needed)
        needed.update(*[_used(node) for node in statements if _bound(node) & needed])

    module = sys.modules["submission"] = ModuleType("submission")
    errors: list[str] = []
    futures = list(filter(_is_future, statements))
    vars(module).update(__file__=os.fspath(path), load_errors=errors)
    for node in statements:
        if _bound(node) & needed or _is_setup(node):
            try:
                code = compile(ast.Module([*futures, node], []), path, "exec", dont_inherit=True)
                exec(code, vars(module))
            except (Exception, SystemExit) as error:
                errors.append(described(error))
    return module


def _statements(path: Path) -> list[ast.stmt]:
    if path.suffix != ".ipynb":
        return ast.parse(path.read_bytes(), path).body
    statements = []
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            for text in (
                source := "".join(cell["source"]),
                re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", source),
            ):
                with suppress(SyntaxError):  # IPython has lines of its own, which start with % or !
                    statements += ast.parse(text, path).body
                    break
    return statements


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


@contextmanager
def running_program(command: str) -> Iterator[Callable[..., Any]]:
    """An epoch function that asks one process, with a line in and a line out for each case.

    In: rows, features, rate and bias; the weights; then each row and its target.
    Out: the weights, then the bias.
    """
    words: Any = shlex.split(command) if os.name == "posix" else command
    process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    source, answers = process.stdin, process.stdout
    assert source and answers

    def epoch(weights: Any, bias: float, inputs: Any, targets: Any, rate: float) -> Any:
        numbers = [len(inputs), len(weights), rate, bias, *weights]
        numbers += [number for x, target in zip(inputs, targets) for number in (*x, target)]
        source.write(" ".join(repr(number).removesuffix(".0") for number in numbers) + "\n")
        source.flush()
        line = answers.readline()
        if not line:
            raise EOFError("the program ended; it must answer every line that it reads")
        *new, last = map(float, line.split())
        return new, last

    try:
        yield epoch
    finally:
        process.kill()
        with suppress(OSError):
            process.communicate()
