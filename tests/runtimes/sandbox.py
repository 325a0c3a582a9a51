"""Import and train as in a grader's sandbox, where little of Python is left."""

import builtins
import sys

import_anything, loaded = builtins.__import__, set(sys.modules)


def import_ours(name, globals=None, locals=None, fromlist=(), level=0):
    importing = (
        (globals or {}).get("__name__", "").startswith(("importlib", "_frozen", "zipimport"))
    )
    if level == 0 and name.split(".")[0] != "perceptron_ref" and not importing:
        raise ImportError(f"{name} is not allowed")
    return import_anything(name, globals, locals, fromlist, level)


builtins.__import__ = import_ours
import perceptron_ref as p  # noqa: E402

del builtins.open, builtins.eval, builtins.exec  # Python's own importer needed exec
table = p.truth_table(p.AND, 2)
print(p.perceptron_rule(*table, seed=1, trace=True).outcome)
print(p.delta_rule(*table, rate=0.5, tolerance=1e-9).outcome)
print(p.truth_table(p.learn_network(*p.truth_table(p.XOR, 2)), 2)[1])
print(sorted({".".join(name.split(".")[:2]) for name in set(sys.modules) - loaded}))
