"""An expedition in the window: stairs, the map, exploring, saving and winning."""

import shlex
import shutil
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES, drawn, key, thinwall_command, traced
from thinwall.level.model.kinds import FINDS
from thinwall.play.saves.saved_games import SavedGames
from thinwall.play.score import gold_of
from thinwall.play.source import Source

pytestmark = pytest.mark.linux

GAMES = Path("data/thinwall/games")


@pytest.fixture
def player(driver):
    return driver.begin(Source.expedition("17"))


def descend(driver):
    driver.go_to(driver.walk.level.exit)
    driver.tap("ENTER", "ENTER")
    driver.frames()


def explore(driver, presses=1):
    for _ in range(presses):
        driver.tap("X")
        while driver.app.play.guide:
            driver.send("on_update", 1)


def words_on(card):
    return " ".join([card.title, *(" ".join(row) for row in card.rows), *card.footer])


def test_the_goal_stays_up_until_the_player_has_set_off(driver):
    driver.app.open(Source.expedition("17"))
    for _ in range(100):
        driver.send("on_update", 1)
    assert "six depths down" in driver.app.services.hud.message
    driver.tap("LEFT", "RIGHT")
    for _ in range(100):
        driver.send("on_update", 1)
    assert not driver.app.services.hud.message


def test_the_top_bar_names_the_room_and_a_key_is_on_show_while_it_is_of_use(driver, monkeypatch):
    from thinwall.ui.layers.notices import carried_marks

    player, named = driver.open("17"), []
    monkeypatch.setattr(player.app.services.hud, "draw", lambda _, name, *more: named.append(name))
    while not (keys := [it for it in player.walk.taken if it.kind == "key"]):
        explore(player)
        player.frames()
        assert named[-1] == player.walk.room.name
    assert [mark.lock for mark in carried_marks(player.walk)] == [keys[0].opens]
    for way in player.walk.level.passages:
        for cell in way.ends if way.lock == keys[0].opens else ():
            player.go_to(cell)
    assert keys[0].opens not in [mark.lock for mark in carried_marks(player.walk)]


def test_only_one_message_shows_at_a_time(driver, monkeypatch):
    driver.app.open(Source.expedition("17"))
    driver.tap("R")
    shown, show = set(), driver.app.services.panels.show

    def note(name, *more, **options):
        shown.add(name)
        return show(name, *more, **options)

    monkeypatch.setattr(driver.app.services.panels, "show", note)
    met = set()
    for _ in range(6):
        shown.clear()
        driver.frames()
        met.add(tuple(shown & {"hint", "message"}))
        explore(driver)
        driver.app.services.hud.forget()
    assert {("hint",), ("message",)} <= met <= {(), ("hint",), ("message",)}


@pytest.mark.parametrize("size", [(1280, 720), (1152, 648), (1600, 900)])
def test_each_text_size_differs(driver, size):
    driver.open().resize(*size)
    heights = []
    for name in "small", "normal", "large", "largest":
        driver.app.handle(driver.app.storage.settings.but(text_size=name))
        lettering = driver.app.services.panels.lettering
        heights.append(lettering.size * lettering.scale)
    assert heights == sorted(set(heights))


def test_the_calm_setting_puts_out_the_stakes_at_once(driver):
    driver.begin(Source.expedition("17@2", 2))
    assert driver.walk.stakes
    driver.tap("F2")
    driver.choose("Settings", "Calm")
    driver.frames()
    assert not driver.walk.stakes and driver.app.history.game.calm


def test_stairs_lead_back_up_to_the_level_as_it_was_left_and_down_again(player):
    first = player.walk
    player.tap("ENTER")
    assert player.walk is first  # there is nothing above
    descend(player)
    second, held = player.walk, set(first.held)
    assert second.level == thinwall.generate("17@2", "expedition-2")
    explore(player, 3)
    player.go_to(second.level.start)
    assert player.app.play.prompt == "Stairs up. Press Enter."
    player.tap("ENTER")
    assert player.walk is first and first.on_stairs and first.held == held
    player.tap("ENTER", "ENTER")
    assert player.walk is second and second.steps and second.position == second.level.start


def test_enter_on_arriving_does_not_go_back_up(player):
    descend(player)
    second = player.walk
    player.tap("ENTER", "ENTER")
    assert player.walk is second and not player.app.play.prompt


@pytest.mark.parametrize("stage", [1, 6])
@pytest.mark.slow
def test_each_button_of_a_card_does_what_it_says_and_the_rest_of_it_nothing(driver, stage):
    driver.begin(Source.expedition("17", stage)).go_to((walk := driver.walk).level.exit)

    def click(across, up):
        if driver.screen != "Card":
            driver.tap("ENTER")
        driver.frames()
        place = driver.app.top._place
        driver.click(place.left + round(place.width * across), place.bottom - up)
        driver.finish_loading()
        return driver.screen, driver.walk is walk

    assert click(0.3, 120) == ("Card", True)
    assert click(0.75, 30) == ("PlayScreen", True)
    assert click(0.25, 30) == ("PlayScreen", False)


def test_tab_keeps_what_was_done_in_each_style_and_comes_round_to_the_expedition(player):
    descend(player)
    walks = []
    for _ in STYLES:
        walks.append(player.walk)
        player.tap("TAB")
    for walk in walks:
        assert player.walk is walk
        player.tap("TAB")
    assert player.app.history.current.source.stage == 2


@pytest.mark.slow
def test_c_and_e_give_exactly_the_level_on_screen_at_every_depth(player):
    for stage in range(1, 7):
        player.begin(Source.expedition(f"17@{stage}" if stage > 1 else "17", stage)).tap("C")
        words = shlex.split(traced("copied")[-1]["command"])
        done = thinwall_command("export", *words[words.index("play") + 1 :], "-o", f"{stage}.json")
        assert done.returncode == 0 and thinwall.load(f"{stage}.json") == player.walk.level
    player.tap("E")
    player.until_exported()
    folder = Path(traced("exported")[0]["folder"])
    assert thinwall.load(folder / f"{folder.name}.json") == player.walk.level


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
def test_g_t_and_b_mark_the_game_as_helped(player, keys, helped):
    player.tap(*keys)
    assert player.app.history.game.helped is helped


@pytest.mark.slow
def test_taking_the_relic_wins_and_the_card_sums_up_every_depth(player):
    for _ in range(5):
        descend(player)
    player.app.history.game.inventory.finds.append(FINDS["purse"])
    player.go_to(player.walk.level.exit)
    rows = player.app.top.contents.rows
    assert rows[-1][rows[0].index("Gold")] == str(gold_of(player.app.history.game))
    visits = player.app.history.game.visits
    steps, par = (
        sum(it.walk.steps for it in visits),
        sum(len(it.walk.level.solution()) - 1 for it in visits),
    )
    words = words_on(player.app.top.contents)
    assert f"In all {steps} {par} " in words and "Seed 17." in words and "Unaided" in words
    assert all(visit.walk.level.title in words for visit in visits) and len(traced("won")) == 1
    player.tap("UP", "X")
    assert player.screen == "Card" and player.walk.on_stairs
    player.tap("ESCAPE", "ENTER", "ENTER")
    assert player.app.history.current.source.stage == 1 and player.walk.level.seed != "17"


def test_the_map_shows_only_what_has_been_seen_until_g(player):
    level = player.walk.level
    player.tap("M")
    assert {pin.title for pin in player.app.top.pins} >= {"you", "stairs up", "unexplored"}
    assert not {pin.title for pin in player.app.top.pins} & {"key", "stairs down", "secret door"}
    assert [name for _, name in player.app.top.names] == [level.room_at(level.start).name]
    player.tap("G")
    assert {pin.title for pin in player.app.top.pins} >= {"key", "stairs down", "secret door"}
    player.tap("G")
    assert not player.app.top.revealed


@pytest.mark.parametrize("screen", ["", "M", "V", "MV"])
@pytest.mark.slow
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
        driver.app.look = driver.app.look._replace(view="painted")
    different = sum(a != b for a, b in zip(*(it.getdata() for it in pictures), strict=True))
    assert different == 0 if "V" not in screen else different < 200


def on_map(driver, cell):
    size, camera = driver.app.top.cell_size, driver.app.services.canvas.camera
    return int((cell[0] + 0.5) * size - camera.left), int((cell[1] + 0.5) * size - camera.top)


def test_a_click_on_the_map_travels_but_a_drag_or_a_click_in_the_dark_does_not(player):
    explore(player, 3)
    start, steps = player.walk.level.start, player.walk.steps
    player.tap("M")
    player.frames()
    player.click(20, 40)
    assert player.screen == "MapScreen" and "no way there" in player.app.services.hud.message
    x, y = on_map(player, start)
    player.send("on_mouse_press", x, 720 - y, 1, 0)
    player.send("on_mouse_drag", x + 30, 720 - y, 30, 0, 1, 0)
    player.send("on_mouse_release", x + 30, 720 - y, 1, 0)
    player.frames()
    assert (player.screen, player.walk.steps) == ("MapScreen", steps)
    player.click(*on_map(player, start))
    while player.app.play.guide:
        player.send("on_update", 1)
    assert (player.screen, player.walk.position) == ("PlayScreen", start)


def test_pointing_at_a_cell_previews_the_route_that_a_click_takes(driver):
    thinwall.save(drawn("+\n|a a a a1b|", things=[key("1", 2, 0)]), "a.json")
    driver.open(level=Path("a.json"))
    bare = driver.cell_picture((1, 0))
    driver.send("on_mouse_motion", 640 + 2 * 48, 360, 1, 0)
    driver.frames(seconds=0)
    assert driver.app.play.preview == [(1, 0), (2, 0)] and driver.cell_picture((1, 0)) != bare
    driver.send("on_mouse_leave", 0, 0)
    driver.frames(seconds=0)
    assert driver.cell_picture((1, 0)) == bare


def test_the_game_is_saved_as_it_goes_and_the_next_launch_continues_it(player):
    descend(player)
    explore(player, 2)
    player.until_saved()
    again = player.relaunched()
    assert (again.walk.level, again.walk.position) == (player.walk.level, player.walk.position)
    assert again.app.history.current.above.walk.on_stairs


def test_r_never_costs_an_expedition(player):
    explore(player, 2)
    first = player.walk
    player.tap("R", "R", "R")
    again = player.relaunched()
    assert again.walk.level == player.walk.level
    again.tap("F2")
    again.choose("Recent games", "17, depth 1")
    assert (again.screen, again.walk.level, again.walk.steps) == (
        "PlayScreen",
        first.level,
        first.steps,
    )


@pytest.mark.parametrize("key", ["R", "TAB"])
@pytest.mark.slow
def test_r_and_tab_say_how_to_get_back_and_that_works_after_a_restart(player, key):
    descend(player)
    assert "Backspace" not in player.app.services.hud.message
    explore(player)
    first, second = (visit.walk for visit in player.app.history.game.visits)
    for _ in range(2):
        player.tap(key)
        assert "Backspace goes back" in player.app.services.hud.message
    again = player.relaunched().relaunched()
    for _ in range(2):
        if again.walk.level != second.level:
            again.tap("BACKSPACE")
    assert (again.walk.level, again.walk.position) == (second.level, second.position)
    again = again.relaunched()
    again.tap("BACKSPACE")
    assert again.walk.level == first.level
    again.tap("BACKSPACE")
    assert "no level before" in again.app.services.hud.message


def test_a_game_that_was_won_is_not_continued(driver):
    driver.begin(Source.expedition("1", 6)).go_to(driver.walk.level.exit)
    assert driver.relaunched().app.history.current.source.stage == 1
    assert any(player.summary.won for player in SavedGames().recent()[0])


def test_a_damaged_game_is_set_aside_with_a_message_and_a_new_one_starts(driver):
    (GAMES / "old").mkdir(parents=True)
    (GAMES / "old/game.json").write_text("{")
    again = driver.relaunched()
    assert (
        again.screen == "PlayScreen" and "damaged, and is kept in" in again.app.services.hud.message
    )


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
    done = thinwall_command("--tour", "--seed", "1", "--trace", "trace.jsonl")
    assert (done.returncode, done.stderr) == (0, "") and traced("level")[0]["seed"] != "17@2"
    assert {path: path.stat().st_mtime_ns for path in Path().glob("[dc]*/**/*")} == before
