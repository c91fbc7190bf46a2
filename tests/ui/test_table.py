"""The table's two windows."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from PIL import Image, ImageStat

import thinwall
from tests.support import without_secrets
from tests.ui.test_editor import RIGHT, Desk
from thinwall.table.saved_evenings import SavedEvening, evening_on


class Table(Desk):
    def __init__(self, driver, saved):
        driver.app.run_table(saved)
        self.driver, self.screen, self.evening = driver, driver.app.top, saved.evening
        driver.frames()

    def players_picture(self):
        """Return what the players' window shows, read from that window itself."""
        from pyglet import gl

        players = self.screen.players
        self.driver.frames()
        while players.busy:
            self.driver.wait()
        window, flip = players.window.window, players.window.window.flip
        data = (gl.GLubyte * (4 * window.width * window.height))()

        def read():
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
            gl.glReadPixels(0, 0, *window.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)

        window.flip, players.window.is_stale = read, True
        self.driver.wait()
        window.flip = flip
        return Image.frombytes("RGBA", window.size, bytes(data)).convert("RGB")

    def leave(self):
        self.driver.app.keep(self.driver.app.screens.index(self.screen))


@pytest.fixture
def table(driver):
    table = Table(driver.open(), evening_on(thinwall.generate("mill", "one-shot")))
    yield table
    driver.app.keep(1)


def test_dragging_a_hero_reveals_what_they_see(table):
    hero, room = table.evening.state.party[0], table.evening.level.rooms[3]
    before = table.players_picture()
    table.drag(hero.at, room.centre)
    assert room.centre in table.evening.players_scene.seen and table.players_picture() != before
    table.command("Z")
    assert table.players_picture() == before


def test_the_game_masters_map_is_darker_where_the_players_have_not_been_shown_it(table):
    cell = table.evening.level.rooms[3].centre

    def brightness():
        table.hover(cell)
        table.driver.frames()
        while table.screen.busy:
            table.driver.frames()
        area = table.screen.area
        return sum(ImageStat.Stat(table.driver.window.screenshot().crop(area)).sum)

    veiled = brightness()
    table.evening.toggle_room(cell)
    assert brightness() > veiled
    table.command("Z")
    assert brightness() == veiled


def test_the_key_is_that_of_the_room_under_the_pointer(table):
    room = table.evening.level.rooms[2]
    table.hover(room.centre)
    assert table.screen.key_panel._entries()[0].heading == f"{room.id}. {room.name}"


def test_the_right_button_measures_and_points_for_the_players_too(table):
    x, y = table.evening.level.start
    before = table.players_picture()
    table.drag((x, y), (x + 4, y + 2), RIGHT)
    assert table.screen.gestures.length == "20 ft" and table.players_picture() != before
    table.hover((x, y + 2))
    table.driver.tap("SPACE")
    assert table.screen.gestures.pointed == (x, y + 2)
    table.driver.frames(40, seconds=0.1)
    assert table.players_picture() == before


def test_at_one_inch_a_square_is_an_inch_and_the_view_stays_put(table):
    players, app = table.screen.players, table.driver.app
    app.handle(app.storage.settings.but(screen_inches=32))
    players.toggle_inch()
    table.players_picture()
    screen = players.window.window.screen
    assert players.view.scale == pytest.approx((screen.width**2 + screen.height**2) ** 0.5 / 32)
    before = players.cells_in_view
    table.evening.gather_party(table.evening.level.exit)
    table.players_picture()
    assert players.cells_in_view == before


def test_closing_the_players_window_loses_nothing(table):
    table.evening.gather_party(table.evening.level.exit)
    before, players = table.players_picture(), table.screen.players
    players.window.on_close()
    table.driver.frames()
    assert not players.is_open and table.driver.screen == "TableScreen"
    players.toggle_window()
    assert table.players_picture() == before


@pytest.mark.parametrize("ink", [False, True])
@pytest.mark.parametrize("style", ["caverns", "halls"])
def test_twins_that_differ_in_secrets_story_and_notes_show_the_players_the_same(driver, style, ink):
    recipe = {"base": style, "nests": 0.6, "hollows": 1, "shortcuts": 0}
    levels = (thinwall.generate(seed, size=(36, 30), recipe=recipe) for seed in count())
    level = next(it for it in levels if it.scenery.secret)
    draft = thinwall.edit(level)
    draft.place("ogre", level.room_at(level.start).centre, notes="He lies.")
    bare = without_secrets(level).with_story(None)
    bare = replace(bare, title="", things=tuple(it for it in bare.things if not it.traits.carried))
    driver.open()
    frames = []
    for number, twin in enumerate((draft.level, bare)):
        table = Table(driver, SavedEvening(Path(str(number)), twin))
        if ink:
            table.screen.players.toggle_ink()
        frames.append([table.screen.players.window.window.caption, table.players_picture()])
        for room in (it for it in bare.rooms if it.ordinary):
            table.evening.gather_party(room.centre)
            if not table.evening.is_revealed(room.id):
                table.evening.toggle_room(room.centre)
            frames[-1].append(table.players_picture())
        table.leave()
    assert frames[0] == frames[1] and frames[0][0] == "Thinwall table"
    assert frames[0][1] != frames[0][-1]


def test_the_table_opens_from_the_menu_and_the_editor_and_is_left_by_its_menu(driver):
    driver.open("3", size="30x25").tap("F2")
    driver.choose("Run it at the table")
    assert driver.screen == "TableScreen" and driver.app.history.game.helped
    driver.tap("ESCAPE")
    driver.choose("Leave the table")
    driver.tap("F2")
    driver.choose("Edit this level")
    driver.app.handle(driver.app.top._open_table())
    assert driver.screen == "TableScreen"
    driver.app.keep(1)


def test_a_dropped_file_is_played_edited_or_run_as_the_screen_calls_for(driver):
    level = thinwall.generate(5, "halls", (30, 25))
    thinwall.save(level, "a.json")
    Path("b.json").write_text("{}")
    driver.open().send("on_file_drop", 0, 0, ["b.json"])
    assert "b.json" in driver.app.services.hud.message
    driver.send("on_file_drop", 0, 0, ["a.json"])
    assert driver.walk.level == level and driver.window._file_drops
    driver.open().tap("F2")
    driver.choose("Edit this level")
    driver.send("on_file_drop", 0, 0, ["a.json"])
    assert driver.app.top.document.level == level
    driver.app.run_table(evening_on(thinwall.generate(6, "halls", (30, 25))))
    driver.send("on_file_drop", 0, 0, ["a.json"])
    assert driver.app.top.evening.level == level
    driver.app.keep(1)
