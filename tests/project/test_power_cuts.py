"""What a board has learned survives a bad reading, and a power cut at any moment."""

import os
import re
from pathlib import Path

import pytest

from perceptron_ref import saving

from ..support import ROOT

RECIPES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/runtimes.md").read_text("utf-8"), re.S)
READINGS = [(raw, raw / 64 - 10) for raw in [i * 997 % 4096 for i in range(1000)]]


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["rename", "replace", "remove"]:  # FAT and Windows each have their own
        monkeypatch.delattr(os, name)
    exec(RECIPES[0], names := {})
    return names


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), 1e300])
def test_a_bad_reading_is_passed_over(recipe, bad):
    recipe["learn"]([(bad, 20), (100, bad), *READINGS, (bad, 20), *READINGS])
    assert recipe["learn"]([]) == pytest.approx([32, 22])


def test_a_cut_at_any_byte_leaves_the_last_whole_save(recipe, tmp_path):
    for number in range(1, 5):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        recipe["save"]([number])
        (path,) = [path for path in tmp_path.iterdir() if path.read_bytes() != before.get(path)]
        whole = path.read_bytes()
        for size in range(len(whole)):
            path.write_bytes(whole[:size])
            assert recipe["load"]([0]) == [number - 1]
        recipe["save"]([number])  # after the restart, it must write over the broken file
        assert path.read_bytes() == whole
        assert recipe["load"]([0]) == [number]


@pytest.mark.parametrize("deletes", [True, False])
def test_on_a_board_a_draft_stays_if_it_is_the_only_copy(tmp_path, monkeypatch, deletes):
    def failing_rename(draft, target):
        if deletes:
            os.remove(target)
        raise OSError(5, "I/O error")

    def files():
        return {path.name: path.read_text() for path in tmp_path.iterdir()}

    monkeypatch.setattr(saving, "HAS_FULL_OS", False)
    saving.write_whole(tmp_path / "a", "old")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="I/O"):
        patch.setattr(os, "rename", failing_rename)
        saving.write_whole(tmp_path / "a", "new")
    assert files() == ({"a.draft": "new\n"} if deletes else {"a": "old\n"})

    def full_disk(path, mode):
        Path(path).write_bytes(b"")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(saving, "open", full_disk, raising=False)
    with pytest.raises(OSError):  # the next save fails as it writes
        saving.write_whole(tmp_path / "a", "newer")
    assert files() == {"a": "new\n" if deletes else "old\n"}
