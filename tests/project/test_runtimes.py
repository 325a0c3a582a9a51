"""The same code, and the same bits, wherever Python runs. `runtimes/install` gets the runtimes."""

import ast
import functools
import http.server
import json
import os
import re
import shutil
import sys
import tarfile
import threading
from pathlib import Path

import pytest

from perceptron_ref import __version__
from perceptron_ref.estimators import PerceptronClassifier, load_model, save_model

from ..support import ROOT, installed, output, peer

SCRIPTS = ROOT / "tests" / "runtimes"
PACKAGE = ROOT / "perceptron_ref"
RUNTIMES = [f"python3.{minor}" for minor in range(9, 15)] + ["pypy3.9", "pyodide", "micropython"]
SANDBOX = "converged\nconverged\n(0, 1, 1, 0)\n"
SANDBOX += "['perceptron_ref', 'perceptron_ref.core', 'perceptron_ref.lesson']\n"


def copy_of_package(folder):
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(PACKAGE, folder / "perceptron_ref", ignore=ignore)


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """What a clone holds that a build needs."""
    installed("python3.9", "bin/python")  # a build downloads its backend, so it is not for everyone
    folder = tmp_path_factory.mktemp("source")
    copy_of_package(folder)
    for name in ["README.md", "MANIFEST.in", "setup.cfg", "pyproject.toml"]:
        shutil.copy(ROOT / name, folder)
    for name in ["docs", "tests"]:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


@pytest.fixture(scope="session")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "pip", "wheel", "-q", "--wheel-dir", folder, source)
    (only,) = folder.iterdir()  # a dependency would bring a second wheel
    return only


@pytest.fixture
def run_on(request):
    def run(runtime, script):
        if runtime == "pyodide":
            modules, wheel = installed(runtime, "node_modules"), request.getfixturevalue("wheel")
            return output(
                "node", SCRIPTS / "pyodide.cjs", wheel, SCRIPTS / script, NODE_PATH=modules
            )
        python = sys.executable if runtime == "this" else installed(runtime, f"bin/{runtime}")
        return output(python, SCRIPTS / script, PYTHONPATH=ROOT, MICROPYPATH=ROOT)

    return run


@pytest.mark.parametrize("runtime", ["this", *RUNTIMES])
def test_every_runtime_gives_the_pinned_bits(run_on, runtime):
    assert run_on(runtime, "conformance.py") == (SCRIPTS / "conformance.txt").read_text()


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_every_runtime_draws_the_same(run_on, runtime):
    assert run_on(runtime, "pictures.py") == run_on("this", "pictures.py")


@pytest.mark.parametrize("runtime", RUNTIMES[:-1])
def test_the_other_layers_run_on_all_but_micropython(run_on, runtime):
    assert run_on(runtime, "other_layers.py") == run_on("this", "other_layers.py")


@pytest.mark.parametrize(
    ("compiled", "heap", "epochs"), [(False, "128K", 1000), (True, "76K", 100)]
)
def test_a_small_heap_is_enough(tmp_path, compiled, heap, epochs):
    micropython = installed("micropython", "bin/micropython")
    package = copy_of_package(tmp_path / ".micropython" / "lib")
    for file in [*package.glob("*.py"), *package.glob("core/*.py")] * compiled:
        output(micropython.with_name("mpy-cross"), file.name, cwd=file.parent)
        file.unlink()
    command = [micropython, "-X", f"heapsize={heap}", SCRIPTS / "small_heap.py", epochs]
    assert output(*command, cwd=tmp_path, HOME=tmp_path) == f"converged\n{epochs}\n"


def test_the_estimators_fit_in_160k():
    command = [installed("micropython", "bin/micropython"), "-X", "heapsize=160K"]
    assert output(*command, SCRIPTS / "estimators_heap.py", MICROPYPATH=ROOT) == "1095\n[0, 1]\n"


@pytest.mark.parametrize("epochs", [1000, 3000])
def test_a_run_leaves_micropythons_heap_in_one_piece(epochs):
    command = [installed("micropython", "bin/micropython"), SCRIPTS / "whole_heap.py", epochs]
    assert output(*command, MICROPYPATH=ROOT) == f"500000\n{epochs} <svg\n"


def test_a_model_goes_from_a_desktop_to_micropython_and_back(tmp_path):
    save_model(PerceptronClassifier().fit([[1], [2], [8]], ["low", "low", "高"]), tmp_path / "a")
    code = "from perceptron_ref.estimators import *; m = load_model('a'); save_model(m, 'b')"
    command = [
        installed("micropython", "bin/micropython"),
        "-c",
        code + "; print(*m.predict([[9]]))",
    ]
    assert output(*command, cwd=tmp_path, MICROPYPATH=ROOT) == "高\n"
    assert load_model(tmp_path / "b").predict([[0], [9]]) == ["low", "高"]


def sandboxed(place, cwd):
    code = (
        f"import sys; sys.path.insert(0, {str(place)!r})\n" + (SCRIPTS / "sandbox.py").read_text()
    )
    return output(sys.executable, "-I", "-S", "-c", code, cwd=cwd)


def test_a_read_only_copy_trains_in_a_sandbox(tmp_path):
    paths = [copy_of_package(tmp_path), *tmp_path.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        assert sandboxed(tmp_path, tmp_path) == SANDBOX
    finally:
        for path in paths:
            path.chmod(0o755)


def test_a_wheel_on_the_path_is_enough(wheel, tmp_path):
    assert sandboxed(wheel, tmp_path).startswith(SANDBOX.split("[")[0])


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere_it_gives_the_tour_and_fits(origin, source, wheel, tmp_path):
    if origin == "git":
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        output("git", "init", "-q", cwd=source)
        output(
            "git", "add", "perceptron_ref", "README.md", "setup.cfg", "pyproject.toml", cwd=source
        )
        output("git", *identity, "commit", "-qm", "test", cwd=source)
    output(sys.executable, "-m", "venv", tmp_path)
    output(
        tmp_path / "bin/pip",
        "install",
        "-q",
        wheel if origin == "wheel" else f"git+{source.as_uri()}",
    )
    assert list(tmp_path.glob("lib/python*/site-packages/perceptron_ref/py.typed"))
    assert "half-plane" in output(tmp_path / "bin/python", "-m", "perceptron_ref", cwd=tmp_path)
    salary = ROOT / "docs/examples/salary.csv"
    assert "1095.43" in output(tmp_path / "bin/perceptron-ref", "fit", salary, cwd=tmp_path)


def test_the_sdist_has_all_that_its_tests_need(source, tmp_path):
    output(
        peer("uv").find_uv_bin(),
        "build",
        "-q",
        "--sdist",
        "-p",
        sys.executable,
        "-o",
        tmp_path,
        source,
    )
    with tarfile.open(tmp_path / f"perceptron_ref-{__version__}.tar.gz") as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    files = [file for part in ("tests", "docs") for file in (source / part).rglob("*")]
    assert {file.relative_to(source).as_posix() for file in files} <= packed


def test_uv_runs_it_in_a_clone(source, tmp_path):
    clone = shutil.copytree(source, tmp_path / "clone")
    command = [
        peer("uv").find_uv_bin(),
        "run",
        "-q",
        "-p",
        sys.executable,
        "perceptron-ref",
        "--version",
    ]
    assert output(*command, cwd=clone) == f"perceptron-ref {__version__}\n"


def test_a_board_gets_the_layers_that_it_can_run_and_no_other(tmp_path):
    urls = json.loads((PACKAGE / "package.json").read_text())["urls"]
    files = [
        f
        for layer in ["__init__", *SMALL]
        for f in [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    ]
    assert sorted(urls) == sorted(
        [f.relative_to(ROOT).as_posix(), f.relative_to(PACKAGE).as_posix()] for f in files
    )

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=PACKAGE)
    micropython = installed("micropython", "bin/micropython")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/package.json"
        try:
            output(micropython, "-m", "mip", "install", "--target", tmp_path, url)
        finally:
            server.shutdown()
    expected = (SCRIPTS / "conformance.txt").read_text()
    assert (
        output(micropython, SCRIPTS / "conformance.py", cwd=tmp_path, MICROPYPATH=tmp_path)
        == expected
    )


CALLED_BY_SKLEARN = ("__sklearn_tags__", "get_metadata_routing")


def imports(node, module):
    """What a module imports when it runs, with the package's own layers as .core and so on."""
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        return
    if isinstance(node, ast.FunctionDef) and node.name in CALLED_BY_SKLEARN:
        return
    if isinstance(node, ast.Import):
        yield from (alias.name.split(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.level == 0:
        yield node.module.split(".")[0]
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            top = [*module[: -node.level], *(node.module or alias.name).split(".")][0]
            yield "." + (top if {top, f"{top}.py"} & set(os.listdir(PACKAGE)) else "core")
    for child in ast.iter_child_nodes(node):
        yield from imports(child, module)


SMALL = {
    "lesson": "",
    "core": ".lesson",
    "saving": "os",
    "quoting": "",
    "model": ".lesson",
    "extensions": ".core math",
}
SMALL.update(
    estimators=".extensions .model .saving json sys", display=".extensions .quoting .saving"
)
LAYERS = {**SMALL, "proofs": ".core", "testing": ".core", "data": ".model", "exercises": ".core"}
LAYERS["cli"] = " ".join("." + layer for layer in LAYERS)


def below(layer):
    """A layer may import those on its line, and whatever they may."""
    named = set(LAYERS[layer].split())
    return named.union(*[below(name[1:]) for name in named if name[0] == "."])


@pytest.mark.parametrize("layer", LAYERS)
def test_the_layers_import_only_what_they_may(layer):
    allowed = {f".{layer}", *below(layer)}
    if layer not in SMALL:
        library = Path(os.__file__).parent.iterdir()
        allowed |= {path.stem for path in library} | set(sys.builtin_module_names)
        allowed |= {"math", "unicodedata"}
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    assert files
    for file in files:
        tree = ast.parse(file.read_text("utf-8"))
        extra = {"hypothesis"} if file.name == "strategies.py" else set()
        assert set(imports(tree, file.relative_to(PACKAGE).parts)) - allowed == extra, file
        # MicroPython 1.22 cannot join two f-strings without a +.
        assert layer not in SMALL or not re.search(r'f"[^\n]*"\n\s+f"', file.read_text("utf-8")), (
            file
        )
        for node in ast.walk(tree):
            assert layer == "cli" or getattr(node, "id", "") != "print", file
            assert layer not in ("core", "extensions") or not (
                isinstance(node, ast.Call) and len(node.args) > 7
            ), file
            if isinstance(node, ast.ImportFrom) and node.level > 1:
                assert not [a for a in node.names if a.name[0] == "_" != a.name[-1]], file


def test_micropython_prints_an_int_beyond_a_float():
    script = "from perceptron_ref.core.text import figure; print(figure(-3 * 10**400))"
    assert output(installed("micropython", "bin/micropython"), "-c", script) == "~-3e+400\n"
