import pytest

from perceptron_ref.data import read_examples, read_inputs


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "data.csv").write_bytes(text.encode())
        return read_examples(tmp_path / "data.csv", **options)

    return read


@pytest.fixture
def reread(tmp_path):
    """The inputs of another file, by the recipe of these examples."""

    def reread(data, text, **options):
        (tmp_path / "new.csv").write_bytes(text.encode())
        parts = read_inputs(tmp_path / "new.csv", data.recipe, **options)
        return [x for part in parts for x in part.inputs]

    return reread
