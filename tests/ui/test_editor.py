"""The editor's screen, under the events that pyglet would send."""

import time
from pathlib import Path

import pytest

import thinwall
from thinwall.editor.opening import open_file

LEFT, RIGHT, CTRL = 1, 4, 2  # as in pyglet, which cannot be imported before there is a display


class Desk:
    def __init__(self, driver):
        self.driver, self.screen = driver, driver.app.top
        self.until_proven()

    @property
    def level(self):
        return self.screen.document.level

    def until_proven(self):
        self.driver.frames()
        deadline = time.monotonic() + 60
        while self.screen.busy:
            if self.screen.ground.behind:
                self.driver.frames()
            self.driver.wait()
            assert time.monotonic() < deadline
        self.driver.frames()
        return self.screen.verdict

    def point_at(self, cell):
        """As pyglet gives it, with y growing up."""
        area, (x, y), scale = self.screen.area, self.screen.middle, self.screen.scale
        across = area.left + area.width / 2 + (cell[0] + 0.5 - x) * scale
        down = area.top + area.height / 2 + (cell[1] + 0.5 - y) * scale
        return int(across), self.driver.window.height - int(down)

    def hover(self, cell):
        self.driver.send("on_mouse_motion", *self.point_at(cell), 0, 0)
        self.driver.frames()

    def drag(self, first, last, button=LEFT):
        (x0, y0), (x1, y1), send = self.point_at(first), self.point_at(last), self.driver.send
        send("on_mouse_press", x0, y0, button, 0)
        send("on_mouse_drag", x1, y1, x1 - x0, y1 - y0, button, 0)
        send("on_mouse_release", x1, y1, button, 0)
        self.driver.frames()

    def command(self, name):
        self.driver.tap(name, modifiers=CTRL)


@pytest.fixture
def desk(driver):
    thinwall.save(thinwall.generate(1, "halls", (30, 25)), "a.json")
    driver.app.edit(open_file(Path("a.json")))
    return Desk(driver)


@pytest.mark.parametrize("rows", [["Edit this level"], ["Workshop", "Edit it"]])
def test_it_opens_from_the_menu_and_the_workshop_on_the_level_in_hand(driver, rows):
    driver.open("3", size="30x25").tap("F2")
    for row in rows:
        driver.choose(row)
        while driver.screen != "EditorScreen" and driver.app.top.busy:
            driver.frames()
    assert Desk(driver).level == driver.walk.level and driver.app.history.game.helped


def test_a_tools_shape_shows_under_the_pointer_before_the_click(desk):
    desk.driver.tap("B")
    x, y = desk.point_at((0, 0))
    place = x, desk.driver.window.height - y
    desk.hover((9, 0))
    bare = desk.driver.picture().getpixel(place)
    desk.hover((0, 0))
    assert desk.driver.picture().getpixel(place) != bare and not desk.screen.document.unsaved


def test_a_room_that_is_cut_off_is_shown_and_mended_and_all_of_it_is_undone(desk):
    original = desk.level
    desk.driver.tap("R")
    desk.drag((0, 0), (4, 4), RIGHT)
    desk.drag((0, 0), (1, 1))
    verdict = desk.until_proven()
    assert "cut off" in verdict.words and (0, 0) in verdict.ground
    desk.command("E")
    assert desk.driver.screen == "EditorScreen" and "First mend" in desk.driver.app.kit.hud.message
    while verdict.mend:
        desk.driver.tap("M")
        verdict = desk.until_proven()
    assert verdict.playable and desk.level.connected(desk.level.start, (0, 0))
    while desk.screen.document.can_undo:
        desk.command("Z")
    assert desk.level == original


def test_one_key_walks_from_the_pointer_and_one_comes_back(desk):
    middle = desk.level.rooms[-1].centre
    desk.hover(middle)
    desk.driver.tap("ENTER")
    desk.driver.frames()
    assert desk.driver.app.top.walk.position == middle
    desk.driver.tap("ESCAPE")
    assert desk.driver.app.top is desk.screen and not desk.screen.document.unsaved


@pytest.mark.parametrize("first", [["ESCAPE"], []], ids=["after the form", "in the form"])
def test_a_room_is_renamed_given_pasted_notes_and_saved(desk, first):
    driver, room = desk.driver, desk.level.rooms[0]
    driver.tap("A")
    bare = next(
        cell
        for cell in room.cells
        if not desk.level.things_at(cell)
        and cell != desk.level.start
        and not desk.level.passages_at(cell)
    )
    desk.drag(bare, bare)
    driver.type("Lair")
    driver.tap("TAB", "TAB")
    driver.window.set_clipboard_text("Two\r\nlines ≥ 竜")
    desk.command("V")
    driver.tap(*first)
    desk.command("S")
    saved = thinwall.load("a.json").room(room.id)
    assert (saved.name, saved.fields["notes"]) == ("Lair", "Two\nlines ≥ 竜")


def test_saving_over_a_file_that_changed_asks_and_offers_a_copy_first(desk):
    desk.driver.tap("B")
    desk.drag((0, 0), (1, 0))
    Path("a.json").write_text("theirs")
    desk.command("S")
    desk.driver.tap("ENTER")
    (copy,) = set(Path().glob("a*.json")) - {Path("a.json")}
    assert Path("a.json").read_text() == "theirs" and open_file(copy).document.level == desk.level


@pytest.mark.slow
def test_the_ink_page_is_previewed(desk):
    desk.command("P")
    while desk.driver.app.top.busy:
        desk.driver.wait()
    desk.driver.frames()
    light = desk.driver.picture().convert("L").histogram()[200:]
    assert sum(light) > 0.15 * desk.driver.window.width * desk.driver.window.height
