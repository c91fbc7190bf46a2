"""The editor's screen, under the events that pyglet would send."""

import re
import time
from pathlib import Path

import pytest

import thinwall
from thinwall.common.errors import MachineError
from thinwall.editor import work_files
from thinwall.editor.opening import open_file, open_level
from thinwall.editor.writing import write

# As in pyglet, which cannot be imported before there is a display.
LEFT, RIGHT, SHIFT, CTRL = 1, 4, 1, 2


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


def test_the_panels_can_be_clicked_when_the_editor_is_opened_again(desk):
    desk.driver.app.edit(open_level(desk.level))
    desk.driver.frames()
    again = Desk(desk.driver)
    desk.driver.app.edit(open_level(again.level))
    _, side, _ = Desk(desk.driver).screen._bars
    assert any(map(side.item_at, list(side.place.cells())[::97]))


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
    assert (
        desk.driver.screen == "EditorScreen"
        and "First mend" in desk.driver.app.services.hud.message
    )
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


@pytest.mark.parametrize("first", [["ESCAPE", "ENTER"], []], ids=["after the form", "in the form"])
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


def draw_something(desk):
    desk.driver.tap("B")
    desk.drag((0, 0), (1, 0))
    desk.until_proven()


def test_work_is_discarded_only_when_the_user_says_so(desk):
    draw_something(desk)
    desk.driver.tap("ESCAPE")
    assert len(work_files.unsaved_work()) == 1
    desk.driver.choose("Leave, and discard")
    assert work_files.unsaved_work() == [] and desk.screen not in desk.driver.app.screens


def test_other_unsaved_work_can_be_discarded_from_its_list(desk):
    work_files.keep(work_files.folder() / "old.json", desk.level, None)
    desk.driver.tap("F2")
    desk.driver.choose("Unsaved work", desk.level.title, "Discard it")
    assert work_files.unsaved_work() == []


@pytest.mark.parametrize("leaving", ["keep", "close", "switch"])
def test_the_editor_stays_open_while_its_work_cannot_be_kept(driver, leaving):
    Path("data").write_text("a file, where the folder of work should be")
    driver.app.edit(open_level(thinwall.generate(1, "halls", (30, 25))))
    draw_something(desk := Desk(driver))
    if leaving == "close":
        driver.send("on_close")
    else:
        driver.tap("ESCAPE" if leaving == "keep" else "F2")
    driver.choose("New, on bare rock" if leaving == "switch" else "Leave, and keep")
    assert desk.screen in driver.app.screens and "cannot be kept" in driver.app.services.hud.message
    with pytest.raises(MachineError, match="could not be kept"):  # as after a signal
        driver.app.finish_saving()
    Path("data").unlink()


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("A" * 70 + " version 2", "Documents/Thinwall/" + "A" * 70 + " version 2.json"),
        ("Who? Me: 2.0.JSON", "Documents/Thinwall/Who- Me- 2.0.json"),
        ("गुफा", "Documents/Thinwall/गुफा.json"),
        ("{here}/mine", "mine.json"),
    ],
)
def test_save_as_takes_a_whole_name_or_a_path(desk, typed, path):
    desk.driver.tap("S", modifiers=CTRL | SHIFT)
    desk.driver.app.top.text = typed.format(here=Path.cwd())
    desk.driver.tap("ENTER")
    assert thinwall.load(path) == desk.level


def test_what_a_smaller_map_would_lose_shows_first(desk):
    driver = desk.driver
    room = min(desk.level.rooms, key=lambda room: room.ground.box.bottom)
    write(desk.screen.document, room, {"Notes": "Mine."})
    x, y = desk.point_at((desk.level.width - 2, 0))
    place = x, driver.window.height - y
    driver.tap("F2")
    driver.choose("Resize")
    before = driver.picture().getpixel(place)
    driver.find("North").tap(*["LEFT"] * 9)
    assert driver.picture().getpixel(place)[0] > before[0] + 40
    assert re.fullmatch(r"Loses \d+ rooms?, \d+ things, 1 note", driver.app.top.footer)


@pytest.mark.parametrize(("answer", "kept"), [("Keep", True), ("Discard", False)])
@pytest.mark.parametrize("form", ["words", "label"])
def test_esc_asks_in_every_form_before_words_are_lost(desk, form, answer, kept):
    driver, cell = desk.driver, desk.screen.document.draft.free_cells(desk.level.rooms[1])[0]
    driver.tap("A" if form == "words" else "P")
    if form == "label":
        desk.screen.session.tool.kind.value = "marker"
    desk.drag(cell, cell)
    driver.type("Wyrm")
    driver.app.top.close()  # as after a pause in the typing
    driver.tap("ESCAPE")
    driver.choose(answer)
    assert driver.app.top is desk.screen and ("Wyrm" in thinwall.dumps(desk.level)) == kept
