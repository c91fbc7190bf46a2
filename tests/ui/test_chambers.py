"""A chamber in the window, by keys, pointer and gamepad."""

from pathlib import Path

import pytest

import thinwall
from tests.level.test_chambers import chamber
from tests.support import drawn, traced
from thinwall.level.model.kinds import FINDS
from thinwall.play.source import Source
from thinwall.play.walking.guides import Tour

pytestmark = pytest.mark.linux


@pytest.fixture
def player(driver):
    thinwall.save(chamber("@....\n.B..o\n....."), "a.json")
    return driver.open(level=Path("a.json"))


def wait(driver):
    while driver.app.play.guide:
        driver.send("on_update", 1)


def click(driver, cell):
    driver.app.play.world.settle()
    driver.frames()
    canvas = driver.app.services.canvas
    driver.click(
        *(
            (24 * at + 12 - edge) * canvas.zoom
            for at, edge in zip(cell, canvas.camera[:2], strict=True)
        )
    )
    wait(driver)


def test_z_undoes_a_push_and_enter_puts_all_back_which_z_undoes_too(player):
    player.tap("DOWN", "RIGHT")
    once = player.walk.state
    player.tap("RIGHT", "UP", "Z")
    assert player.walk.state == once and [it["x"] for it in traced("pushed")] == [3, 4]
    player.tap("ENTER")
    assert not player.walk.state.moved
    player.tap("Z")
    assert player.walk.state == once and not player.app.history.game.helped


def test_h_shows_a_push_and_again_plays_it_which_is_help(player):
    before = player.cell_picture((2, 1))
    player.tap("H")
    assert player.cell_picture((2, 1)) != before and not player.app.history.game.helped
    for presses in "H", "HH", "HH":
        player.tap(*presses)
        wait(player)
    assert player.app.history.game.helped and traced("solved")[0]["lock"] == "amber"


def test_h_says_when_a_chamber_must_be_put_back_and_does_so(player):
    player.tap("RIGHT", "DOWN", "H")
    assert "cannot be solved" in player.app.services.hud.message
    player.tap("H")
    assert not player.walk.state.moved


def test_a_click_pushes_a_block_that_is_in_line_and_otherwise_walks_up_to_it(player):
    click(player, (2, 1))
    assert not traced("pushed")
    for cell in (1, 1), (2, 1), (3, 1), (4, 1):
        click(player, cell)
    assert len(traced("pushed")) == 3 and traced("solved")


def test_a_gamepads_triggers_undo_and_hint(player):
    pad = player.app.gamepads
    player.tap("DOWN", "RIGHT")
    for value in 0.7, 1, 0:
        pad.on_trigger_motion(None, "righttrigger", value)
    assert player.app.play.advice and len(traced("pushed")) == 1
    pad.on_trigger_motion(None, "lefttrigger", 1)
    assert not player.walk.state.moved


def test_the_view_holds_still_on_a_chamber_and_follows_the_player_again_outside(player):
    def view():
        player.frames(2, seconds=1)
        return player.app.services.canvas.camera

    def middle_cell(camera):
        return (camera.left + camera.right) // 48, (camera.top + camera.bottom) // 48

    whole = view()
    assert middle_cell(whole) == (3, 1)
    for key in "DOWN", "RIGHT", "RIGHT", "RIGHT":
        player.tap(key)
        assert view() == whole
    player.go_to(player.walk.level.exit)
    assert middle_cell(view()) == player.walk.position == (0, 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_message_leaves_a_chambers_pieces_and_portcullis_in_sight(driver, seed):
    driver.open(str(seed), "expedition-1")
    (room,) = driver.walk.level.chambers.values()
    tour = Tour(driver.walk)
    while not driver.walk.chamber:
        driver.app.play.moved(tour.advance())
    driver.frames(10, seconds=0.1)
    bars = next(way for way in driver.walk.level.passages if way.lock == room.lock)
    cells = [*room.floor.intersection(bars.ends), *(thing.at for thing in room.things)]
    driver.app.services.hud.say("H again plays this push, and marks the game as helped.")
    with_message = [driver.cell_picture(cell) for cell in cells]
    driver.quiet()
    assert with_message == [driver.cell_picture(cell) for cell in cells]


def test_the_player_stays_in_view_in_a_chamber_that_is_wider_than_the_window(driver):
    thinwall.save(chamber(f"@{'.' * 59}\n.B..o"), "a.json")
    driver.open(level=Path("a.json")).frames(2, seconds=1)
    assert driver.app.services.canvas.camera.left <= 0


def test_a_chamber_is_saved_as_it_stands(player):
    player.tap("DOWN", "RIGHT")
    assert player.relaunched().walk.state == player.walk.state


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["moss", "1", "2"])
def test_x_and_enter_alone_never_leave_depth_1(driver, seed):
    driver.begin(Source.expedition(seed))
    for _ in range(80):
        driver.tap("X")
        wait(driver)
        driver.tap("ENTER", "ENTER")
    assert len(driver.app.history.game.visits) == 1 and not traced("pushed")
    assert driver.walk.chamber and "yours to work out" in driver.app.services.hud.message


def test_a_chest_asks_which_find_and_a_pick_is_used_by_enter(driver):
    level = drawn("+\n|sSa|b|\n+-+ + +\n|#|a'b|", secrets="s", start=(1, 0))
    thinwall.save(level, "a.json")
    driver.open(level=Path("a.json")).tap("LEFT")
    first, second = driver.walk.offer
    driver.tap("ESCAPE", "ENTER", "DOWN", "ENTER")
    assert driver.walk.inventory.finds == [second] and traced("found")[0]["kind"] == second.name
    driver.walk.inventory.finds.append(FINDS["pick"])
    driver.tap("RIGHT", "RIGHT", "ENTER", "RIGHT")
    driver.frames()
    assert driver.walk.position == (2, 0) and traced("used")[0]["kind"] == "pick"
    assert first != second and not traced("blocked")[1:]


def test_a_pick_is_refused_where_it_could_leave_no_way_back(driver):
    plan = "+\n|a|b>c|\n+ + +1+\n|a1b|d|\n+ +-+'+\n|a a a|"
    thinwall.save(drawn(plan, things=[thinwall.Thing("key", (0, 2), "1")], exit=(1, 2)), "a.json")
    walk = driver.open(level=Path("a.json")).walk
    walk.inventory.finds.append(FINDS["pick"])
    driver.tap("RIGHT", "ENTER", "RIGHT")
    assert walk.position == (0, 0) and FINDS["pick"] in walk.inventory.finds
