import json
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES


@pytest.fixture
def edited():
    """Return a function that loads the small fixture level, after a change to its file."""

    def edited(change=lambda file: None):
        file = json.loads((FIXTURES / "level-v1-contents.json").read_text())
        change(file)
        Path("edited.json").write_text(json.dumps(file))
        return thinwall.load("edited.json")

    return edited
