import csv
import io
import json
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

from perceptron_ref.cli.main import main

# The same examples on every run. `--hypothesis-profile=thorough` looks further, at random.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=1200
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in a fresh folder. `data` is written to data.csv first."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, data=None):
        if data is not None:
            (tmp_path / "data.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return run


class Result(namedtuple("Result", "status out err")):
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def rows(self):
        assert self.status == 0, self.err
        return list(csv.reader(io.StringIO(self.out)))

    def refusal(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err
