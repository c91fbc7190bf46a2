"""What release 2.0 stored opens whole. That release wrote the files, and they never change."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

import thinwall
from tests.support import FIXTURES
from thinwall.art.scene import Scene
from thinwall.play.saves.saved_games import SavedGames

STORED = FIXTURES / "release-2.0"


def test_a_level_is_written_back_with_every_field():
    level = thinwall.load(STORED / "level.json")
    assert (level.title, len(level.rooms)) == ("The Solemn Priory", 11)
    written = json.loads(thinwall.dumps(level))
    assert written.pop("thinwall").keys() == {"generated_words"}
    assert written == json.loads((STORED / "level.json").read_bytes())


def test_a_theme_paints_a_stored_level_and_a_new_one():
    levels = thinwall.load(STORED / "level.json"), thinwall.generate(recipe=STORED / "recipe.toml")
    with Image.open(STORED / "theme.png") as theme:
        assert [Scene(level).atlas.image.tobytes() for level in levels] == [theme.tobytes()] * 2


def test_a_vault_keeps_its_words_its_marker_and_its_bridge():
    level = thinwall.generate("ferry", recipe=STORED / "recipe.toml")
    vault = level.room_at(level.exit)
    assert (vault.name, vault.size) == ("Ferry of the Ogre", 30)
    assert vault.description.startswith("A plank crosses black water.")
    assert [level.terrain_at(cell) for cell in vault.cells].count("bridge") == 1
    assert [level.room_at(it.at) for it in level.things if it.kind == "ogre"] == [vault]


def test_a_game_opens_where_it_was_left():
    shutil.copytree(STORED / "game", SavedGames().folder / "old")
    game, _ = SavedGames().open(SavedGames().folder / "old")
    walk = game.here.walk
    assert (len(game.visits), game.steps, game.told) == (3, 939, {"padlock", "gate"})
    assert [find.name for find in game.inventory.finds] == ["lantern", "scrap", "charm", "scrap"]
    assert (walk.position, walk.steps, walk.held) == ((33, 27), 62, {"iron", "copper"})
    assert (str(walk.rooms), len(walk.seen), len(walk.opened)) == ("5/17", 459, 7)


@pytest.mark.linux
def test_settings_open_whole(window):
    from thinwall.ui.storage.settings import SettingsFile

    settings = SettingsFile(Path(shutil.copy(STORED / "settings.json", "."))).read()
    stored = json.loads((STORED / "settings.json").read_text())
    assert {name: getattr(settings, name) for name in stored} == stored
