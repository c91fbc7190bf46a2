"""An expedition in the window: stairs, the map, exploring, saving and winning."""

import shlex
import shutil
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES, drawn, key, thinwall_command, traced
from thinwall.play.saves.saved_games import Shelf
from thinwall.play.source import Source

pytestmark = pytest.mark.linux

GAMES = Path("data/thinwall/games")


@pytest.fixture
def game(driver):
    return driver.begin(Source.expedition("17"))


def descend(driver):
    driver.go_to(driver.walk.level.exit)
    driver.tap("ENTER", "ENTER")
    driver.frames()


def explore(driver, presses=1):
    for _ in range(presses):
        driver.tap("X")
        while driver.game.play.guide:
            driver.send("on_update", 1)


def words_on(card):
    return " ".join([card.title, *(" ".join(row) for row in card.rows), *card.footer])


def test_the_goal_stays_up_until_the_player_has_set_off(driver):
    driver.game.open(Source.expedition("17"))
    for _ in range(100):
        driver.send("on_update", 1)
    assert "six depths down" in driver.game.play.notices.banner[1]
    driver.tap("LEFT")
    for _ in range(100):
        driver.send("on_update", 1)
    assert driver.game.play.notices.banner is None


def test_entering_a_room_names_it_and_keys_and_finds_are_on_screen(game):
    corner = 0, 32, 120, 110
    before = game.picture().crop(corner)
    while not game.walk.held:
        entered = set(game.walk.entered)
        explore(game)
        for room in map(game.walk.level.room, game.walk.entered - entered):
            assert room.hallway or game.game.play.notices.banner[0] == room.name
    silver = 220, 228, 244
    assert silver in game.picture().crop(corner).getdata() and silver not in before.getdata()


def test_stairs_lead_back_up_to_the_level_as_it_was_left_and_down_again(game):
    first = game.walk
    game.tap("ENTER")
    assert game.walk is first  # there is nothing above
    descend(game)
    second, held = game.walk, set(first.held)
    assert second.level == thinwall.generate("17@2", "expedition-2")
    explore(game, 3)
    game.go_to(second.level.start)
    assert game.game.play.prompt == "Stairs up. Press Enter."
    game.tap("ENTER")
    assert game.walk is first and first.on_stairs and first.held == held
    game.tap("ENTER", "ENTER")
    assert game.walk is second and second.steps and second.position == second.level.start


def test_enter_on_arriving_does_not_go_back_up(game):
    descend(game)
    second = game.walk
    game.tap("ENTER", "ENTER")
    assert game.walk is second and not game.game.play.prompt


@pytest.mark.parametrize("stage", [1, 6])
def test_each_button_of_a_card_does_what_it_says_and_the_rest_of_it_nothing(driver, stage):
    driver.begin(Source.expedition("17", stage)).go_to((walk := driver.walk).level.exit)

    def click(across, up):
        if driver.screen != "Card":
            driver.tap("ENTER")
        driver.frames()
        place = driver.game.top._place
        driver.click(place.left + round(place.width * across), place.bottom - up)
        driver.finish_loading()
        return driver.screen, driver.walk is walk

    assert click(0.3, 120) == ("Card", True)
    assert click(0.75, 30) == ("PlayScreen", True)
    assert click(0.25, 30) == ("PlayScreen", False)


def test_tab_keeps_what_was_done_in_each_style_and_comes_round_to_the_expedition(game):
    descend(game)
    walks = []
    for _ in STYLES:
        walks.append(game.walk)
        game.tap("TAB")
    for walk in walks:
        assert game.walk is walk
        game.tap("TAB")
    assert game.game.journey.current.source.stage == 2


@pytest.mark.slow
def test_c_and_e_give_exactly_the_level_on_screen_at_every_depth(game):
    for stage in range(1, 7):
        game.begin(Source.expedition(f"17@{stage}" if stage > 1 else "17", stage)).tap("C")
        words = shlex.split(traced("copied")[-1]["command"])
        done = thinwall_command("export", *words[words.index("play") + 1 :], "-o", f"{stage}.json")
        assert done.returncode == 0 and thinwall.load(f"{stage}.json") == game.walk.level
    game.tap("E")
    while game.game.exporter.queue:
        game.frames()
    folder = Path(traced("exported")[0]["folder"])
    assert thinwall.load(folder / f"{folder.name}.json") == game.walk.level


def test_c_writes_the_level_out_once_if_no_options_would_give_it(driver):
    shutil.copy(FIXTURES / "level-v1.json", "a.json")
    driver.open(level=Path("a.json"))
    Path("a.json").unlink()
    driver.tap("C", "C")
    (command,) = {event["command"] for event in traced("copied")}
    assert thinwall.load(shlex.split(command)[-1]) == driver.walk.level


@pytest.mark.parametrize(
    "keys, helped", [("MMXVC", False), ("MG", True), ("G", True), ("T", True), ("B", True)]
)
def test_g_t_and_b_mark_the_game_as_helped(game, keys, helped):
    game.tap(*keys)
    assert game.game.journey.adventure.helped is helped


def test_taking_the_relic_wins_and_the_card_sums_up_every_depth(game):
    for _ in range(5):
        descend(game)
    game.go_to(game.walk.level.exit)
    visits = game.game.journey.adventure.visits
    steps, par = (
        sum(it.walk.steps for it in visits),
        sum(len(it.walk.level.solution()) - 1 for it in visits),
    )
    words = words_on(game.game.top.contents)
    assert f"In all {steps} {par} " in words and "Seed 17." in words and "Unaided" in words
    assert all(visit.walk.level.title in words for visit in visits) and len(traced("won")) == 1
    game.tap("UP", "X")
    assert game.screen == "Card" and game.walk.on_stairs
    game.tap("ESCAPE", "ENTER", "ENTER")
    assert game.game.journey.current.source.stage == 1 and game.walk.level.seed != "17"


def test_the_map_shows_only_what_has_been_seen_until_g(game):
    level = game.walk.level
    game.tap("M")
    assert {pin.title for pin in game.game.top.pins} >= {"you", "stairs up", "unexplored"}
    assert not {pin.title for pin in game.game.top.pins} & {"key", "stairs down", "secret door"}
    assert [name for _, name in game.game.top.names] == [level.room_at(level.start).name]
    game.tap("G")
    assert {pin.title for pin in game.game.top.pins} >= {"key", "stairs down", "secret door"}
    game.tap("G")
    assert not game.game.top.revealed


@pytest.mark.parametrize("screen", ["", "M", "V", "MV"])
def test_nothing_unseen_changes_a_pixel(driver, screen):
    shown = "+-+-+-+-+-+\n|a a a{}\n+ + + +{}\n|a a aD{}\n+-+-+-+-+-+"
    levels = (
        drawn(shown.format("|b b|", "-+ +", "c'b|"), start=(1, 0), exit=(0, 0)),
        drawn(shown.format("|#|#|", "-+-+", "c ~|"), start=(1, 0), exit=(0, 0)),
    )
    pictures = []
    for number, level in enumerate(levels):
        thinwall.save(level, f"{number}.json")
        driver.open(level=Path(f"{number}.json")).tap(*screen)
        driver.quiet()
        driver.frames(4, seconds=0)
        # Beside the door, the edge of a plan's cell shows the colour of the room that it leads to.
        pictures.append(driver.picture().crop((0, 31, 1280, 689 if "V" not in screen else 345)))
        driver.game.look = driver.game.look._replace(view="painted")
    different = sum(a != b for a, b in zip(*(it.getdata() for it in pictures), strict=True))
    assert different == 0 if "V" not in screen else different < 200


def on_map(driver, cell):
    size, camera = driver.game.top.cell_size, driver.game.kit.canvas.camera
    return int((cell[0] + 0.5) * size - camera.left), int((cell[1] + 0.5) * size - camera.top)


def test_a_click_on_the_map_travels_but_a_drag_or_a_click_in_the_dark_does_not(game):
    explore(game, 3)
    start, steps = game.walk.level.start, game.walk.steps
    game.tap("M")
    game.frames()
    game.click(20, 40)
    assert game.screen == "MapScreen" and "no way there" in game.game.kit.hud.message
    x, y = on_map(game, start)
    game.send("on_mouse_press", x, 720 - y, 1, 0)
    game.send("on_mouse_drag", x + 30, 720 - y, 30, 0, 1, 0)
    game.send("on_mouse_release", x + 30, 720 - y, 1, 0)
    game.frames()
    assert (game.screen, game.walk.steps) == ("MapScreen", steps)
    game.click(*on_map(game, start))
    while game.game.play.guide:
        game.send("on_update", 1)
    assert (game.screen, game.walk.position) == ("PlayScreen", start)


def test_pointing_at_a_cell_previews_the_route_that_a_click_takes(driver):
    thinwall.save(drawn("+\n|a a a a1b|", things=[key("1", 2, 0)]), "a.json")
    driver.open(level=Path("a.json"))
    bare = driver.cell_picture((1, 0))
    driver.send("on_mouse_motion", 640 + 2 * 48, 360, 1, 0)
    driver.frames(seconds=0)
    assert driver.game.play.preview == [(1, 0), (2, 0)] and driver.cell_picture((1, 0)) != bare
    driver.send("on_mouse_leave", 0, 0)
    driver.frames(seconds=0)
    assert driver.cell_picture((1, 0)) == bare


def test_the_game_is_saved_as_it_goes_and_the_next_launch_continues_it(game):
    descend(game)
    explore(game, 2)
    game.until_saved()
    again = game.relaunched()
    assert (again.walk.level, again.walk.position) == (game.walk.level, game.walk.position)
    assert again.game.journey.current.above.walk.on_stairs


def test_r_never_costs_an_expedition(game):
    explore(game, 2)
    first = game.walk
    game.tap("R", "R", "R")
    again = game.relaunched()
    assert again.walk.level == game.walk.level
    again.tap("F2")
    again.choose("Recent games", "17, depth 1")
    assert (again.screen, again.walk.level, again.walk.steps) == (
        "PlayScreen",
        first.level,
        first.steps,
    )


@pytest.mark.parametrize("key", ["R", "TAB"])
def test_r_and_tab_say_how_to_get_back_and_that_works_after_a_restart(game, key):
    descend(game)
    assert "Backspace" not in game.game.kit.hud.message
    explore(game)
    first, second = (visit.walk for visit in game.game.journey.adventure.visits)
    for _ in range(2):
        game.tap(key)
        assert "Backspace goes back" in game.game.kit.hud.message
    again = game.relaunched().relaunched()
    for _ in range(2):
        if again.walk.level != second.level:
            again.tap("BACKSPACE")
    assert (again.walk.level, again.walk.position) == (second.level, second.position)
    again = again.relaunched()
    again.tap("BACKSPACE")
    assert again.walk.level == first.level
    again.tap("BACKSPACE")
    assert "no level before" in again.game.kit.hud.message


def test_a_game_that_was_won_is_not_continued(driver):
    driver.begin(Source.expedition("1", 6)).go_to(driver.walk.level.exit)
    assert driver.relaunched().game.journey.current.source.stage == 1
    assert any(game.summary.won for game in Shelf().recent()[0])


def test_a_damaged_game_is_set_aside_with_a_message_and_a_new_one_starts(driver):
    (GAMES / "old").mkdir(parents=True)
    (GAMES / "old/game.json").write_text("{")
    again = driver.relaunched()
    assert again.screen == "PlayScreen" and "damaged, and is kept in" in again.game.kit.hud.message


def test_with_nowhere_to_write_it_says_so_once_and_plays_on(driver, capsys):
    Path("data").write_text("in the way")
    driver.begin(Source.expedition("17"))
    for _ in range(2):
        explore(driver)
        driver.until_saved()
    assert driver.walk.steps and not traced("saved")
    assert capsys.readouterr().err.count("cannot be saved") == 1


@pytest.mark.slow
def test_a_tour_leaves_saves_and_settings_alone(display):
    shutil.copytree(FIXTURES / "game-v1", GAMES / "old")
    (settings := Path("config/thinwall/settings.json")).parent.mkdir(parents=True)
    settings.write_text("{")
    before = {path: path.stat().st_mtime_ns for path in Path().glob("[dc]*/**/*")}
    done = thinwall_command("--tour", "--trace", "trace.jsonl")
    assert (done.returncode, done.stderr) == (0, "") and traced("level")[0]["seed"] != "17@2"
    assert {path: path.stat().st_mtime_ns for path in Path().glob("[dc]*/**/*")} == before
