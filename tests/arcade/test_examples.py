"""The two examples are played, and one is frozen."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.linux

EXAMPLES = ROOT / "docs/examples"


@pytest.fixture
def action(window, monkeypatch):
    """Start the action game on a fixed level, and return the example's global names."""
    import thinwall

    level = thinwall.generate("moss", hallway_width=2, recipe={"furniture": 0})
    monkeypatch.setattr("thinwall.generate", lambda **_: level)
    monkeypatch.setattr("random.sample", lambda cells, count: cells[:count])
    names = runpy.run_path(str(EXAMPLES / "action.py"))
    window.show_view(names["Game"](names["new_cavern"]()))
    return names


def play(window, seconds):
    for _ in range(round(seconds * 60)):
        window.current_view.on_update(1 / 60)
    window.current_view.on_draw()


def test_in_the_action_game_chasers_hurt_and_a_bullet_and_a_bomb_kill(action, window):
    from arcade import key

    game = window.current_view
    x, y = game.player.position
    game.chasers[0].position, game.chasers[1].position = (x + 40, y), (x, y + 40)
    play(window, 0)
    game.on_mouse_press(window.width, window.height // 2, 1, 0)
    play(window, 0.5)
    assert len(game.chasers) == 24 and not game.bullets and game.life < 100
    game.on_key_press(key.SPACE, 0)
    play(window, 1.3)
    assert len(game.chasers) < 24 and not game.bombs


def test_the_action_game_takes_a_key_and_is_saved_and_loaded(action, window):
    from arcade import key

    game = window.current_view
    found = next(thing for thing in game.cavern.draft.level.things if thing.kind == "key")
    game.player.position = game.cavern.to_world(found.at)
    play(window, 0.1)
    for symbol in key.F5, key.F9:
        game.on_key_press(symbol, 0)
    loaded = window.current_view
    assert loaded is not game and loaded.keys == [found.opens]
    assert loaded.player.position == game.player.position
    assert not loaded.cavern.draft.things_at(found.at)


@pytest.mark.slow
def test_a_game_is_frozen_with_no_flags_and_draws_its_first_frame(display):
    subprocess.run([sys.executable, "-m", "PyInstaller", EXAMPLES / "walk.py"], check=True)
    subprocess.run([Path("dist/walk/walk")], env=os.environ | {"ARCADE_TEST": "1"}, check=True)
