"""Dropping on the window from another program, with a real pointer."""

import sys
from pathlib import Path

import pytest

import thinwall
from tests.desktop import Player, virtual_display

pytestmark = [pytest.mark.linux, pytest.mark.slow]


def test_a_dropped_file_is_opened_and_a_dropped_text_is_not():
    thinwall.save(thinwall.generate("dropped", size=(20, 20)), path := Path("my tömb.json"))
    with virtual_display() as display:
        player = Player(Path(sys.executable).with_name("thinwall"), display, "--seed", "first")
        player.drop("DND_Text", "some words")
        player.drop("DND_Files", path.absolute())
        assert player.wait_for("level", 2)["seed"] == "dropped"
        assert player.quit()[0] == 0
