import re
from itertools import groupby, product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

import thinwall
from tests.support import (
    FIXTURES,
    STYLES,
    assert_one_line,
    drawn,
    level_of,
    thinwall_command,
    traced,
)
from thinwall.command.options import source_from_options

pytestmark = pytest.mark.linux


def state(walk):
    return walk.level, walk.position, walk.steps, set(walk.seen), set(walk.opened)


def test_backspace_returns_to_the_level_before_as_it_was_left(driver):
    driver.open().go_to(driver.walk.level.exit)
    before, minimap = state(driver.walk), (1080, 45, 1265, 210)
    driver.tap("R")
    driver.frames()
    assert driver.walk.level.seed != "3"
    driver.tap("BACKSPACE")
    driver.frames()
    assert state(driver.walk) == before
    assert [event["seed"] for event in traced("level")][::2] == ["3", "3"]
    assert (255, 230, 64) not in driver.picture().crop(minimap).getdata()  # the player hides it
    driver.go_to(driver.walk.level.start)
    assert (255, 230, 64) in driver.picture().crop(minimap).getdata()  # the stairs


def test_only_so_many_levels_are_remembered(driver):
    driver.open(size="8x8").tap(*"R" * 40)
    assert len(driver.app.history.stops) == 30


def test_tab_goes_through_the_styles_but_alt_tab_does_not(driver):
    from pyglet.window import key

    driver.open().tap("TAB", modifiers=key.MOD_ALT)
    seen = []
    for _ in STYLES:
        seen.append((driver.walk.level.style, driver.walk.level.seed))
        driver.tap("TAB")
    assert seen == [(style, "3") for style in STYLES]


def test_stairs_show_a_summary_and_lead_to_the_next_depth(driver):
    driver.open().tap("ENTER")
    assert driver.screen == "PlayScreen"
    driver.go_to(driver.walk.level.exit)
    driver.tap("ENTER")
    assert driver.screen == "Card"
    driver.tap("ESCAPE")
    assert (driver.screen, driver.walk.level.seed) == ("PlayScreen", "3")
    driver.tap("ENTER", "ENTER")
    assert driver.walk.level == thinwall.generate("3@2")


def test_enter_takes_a_gate(driver):
    driver.open(level=FIXTURES / "level-v1.json").go_to((6, 3))
    driver.tap("ENTER")
    assert driver.walk.position == (3, 5)


def test_a_click_walks_to_a_seen_cell_only(driver):
    x, y = driver.open(level=FIXTURES / "level-v1.json").walk.position
    for right, down in ((7, 0), (0, 2)):
        driver.send("on_mouse_press", 640 + 48 * right, 360 - 48 * down, 1, 0)
        driver.frames(10)
    assert (driver.walk.position, driver.walk.steps) == ((x, y + 2), 2)


def test_any_key_stops_the_tour_and_does_nothing_else(driver):
    driver.open().tap("T")
    driver.frames(10)
    steps = driver.walk.steps
    driver.tap("R")
    driver.frames(5)
    assert driver.walk.steps == steps > 0 and driver.walk.level.seed == "3"


def test_the_tour_shows_its_route_and_ticks_rooms_off(driver):
    from thinwall.arcade.sprites import textures_of
    from thinwall.art.theme.sheet import Tile

    driver.open().tap("T")
    driver.frames(2)
    world = driver.app.play.world
    shown = {sprite.texture for sprite in world.trails.sprites if sprite.visible}
    assert shown >= {
        textures_of(world.scene.atlas, 24)[tile] for tile in (Tile.FOOTPRINT, Tile.TICK)
    }


@pytest.mark.slow
def test_watching_the_building_steps_both_ways_and_changes_nothing(driver):
    driver.open().tap("RIGHT")
    before = state(driver.walk)
    driver.tap("B", "RIGHT", "RIGHT", "RIGHT")
    driver.frames(10)
    third, replay = driver.picture(), driver.app.top.replay
    assert replay.done == 4 and replay.layout().passages == ()
    driver.tap("SPACE")
    driver.frames(40, seconds=0.1)
    assert replay.done > 8 and driver.picture() != third
    driver.tap(*["LEFT"] * (replay.done - 4))
    driver.frames(10)
    assert driver.picture() == third
    driver.tap("ESCAPE")
    assert driver.screen == "PlayScreen" and state(driver.walk) == before


def test_b_shows_a_stored_level_being_built_or_says_why_it_cannot(driver, monkeypatch):
    said = []
    monkeypatch.setattr(
        driver.app.services.hud, "say", lambda message, seconds: said.append(message)
    )
    thinwall.save(thinwall.generate(1, "halls", (20, 20)), "a.json")
    driver.open(level=Path("a.json")).tap("B")
    assert driver.screen == "BuildScreen" and "cannot" not in said[-1]
    driver.open(level=FIXTURES / "level-v1.json").tap("B")
    assert driver.screen == "PlayScreen" and "cannot be shown" in said[-1]


@pytest.mark.slow
def test_each_view_and_zoom_looks_different(driver):
    driver.open()
    pictures = []
    for name in ("V", "V", "V", "EQUAL", "M", "V", "NUM_ADD", "LEFT", "F1"):
        driver.tap(name)
        driver.frames(8, seconds=0)
        pictures.append(driver.picture().crop((0, 40, 1280, 620)).tobytes())
    assert len(set(pictures)) == len(pictures)


def test_a_large_level_shows_progress_and_can_be_cancelled(driver):
    driver.open().app.open(source_from_options("1", None, None, "1024x1024"))
    early = driver.picture()
    driver.send("on_key_press", ord("m"), 0)
    driver.frames(2)
    assert driver.screen == "LoadingScreen" and driver.picture() != early
    driver.tap("ESCAPE")
    assert driver.screen == "PlayScreen" and driver.walk.level.width == 64


def test_the_map_fits_even_the_largest_level_in_the_window(driver):
    driver.open(size="8x1024")
    driver.tap("G")
    driver.frames()
    camera = driver.app.services.canvas.camera
    assert camera.top < 0 and camera.bottom > 1024 * driver.app.top.cell_size


def test_a_gamepad_walks_and_presses_buttons(driver):
    from pyglet.input import Controller
    from pyglet.math import Vec2

    class Pad(Controller):
        def __init__(self):
            pass

        def open(self):
            pass

    pad = Pad()
    driver.open(level=FIXTURES / "level-v1.json").app.gamepads.on_connect(pad)
    for push in (0.7, 0.55, 0.65, 0):  # a trembling stick is one press
        pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0, -push))
    for push in (-1, 0):
        pad.dispatch_event("on_dpad_motion", pad, Vec2(0, push))
    driver.frames(10)
    assert [(event["x"], event["y"]) for event in traced("move")] == [(0, 1), (0, 2)]
    pad.dispatch_event("on_button_press", pad, "x")
    assert driver.screen == "MapScreen"


def test_sounds_play_until_muted_and_a_lost_device_is_survived(driver, monkeypatch):
    from pyglet import media

    played = []

    def play(sound):
        played.append(sound.duration)
        if len(played) == 2:
            raise OSError("unplugged")
        return SimpleNamespace()

    monkeypatch.setattr(media.Source, "play", play)
    driver.open(level=FIXTURES / "level-v1.json").app.services.sounds.working = True
    driver.tap("N", "RIGHT", "N", "RIGHT", "UP", "RIGHT")
    assert len(played) == 2 and driver.walk.position == (3, 0)


@pytest.mark.slow
def test_thousands_of_random_events_never_crash_or_cross_a_wall(driver, monkeypatch):
    import arcade
    from pyglet.window import key

    from thinwall.play.trace import Trace
    from thinwall.ui.input.keys import Action

    monkeypatch.setattr(arcade, "exit", lambda: None)
    stood, checked = {}, []

    def check_move(trace, walk, move):
        before, level = stood.get(walk, walk.level.start), walk.level
        if move.gate:
            assert level.gate_at(before).beyond(before) == walk.position
        else:
            assert level.can_step(before, walk.position) if move.moved else before == walk.position
        stood[walk] = walk.position
        checked.append(move)

    monkeypatch.setattr(Trace, "move", check_move)
    seeds = iter(range(10_000))
    monkeypatch.setattr("thinwall.generation.recipes.request.fresh_seed", lambda: str(next(seeds)))
    rng, screens = Random(1), set()
    walking = [key.UP, key.DOWN, key.LEFT, key.RIGHT, key.W, key.NUM_4, key.NUM_DOWN, key.ENTER]
    others = [*map(ord, "rtmvbcnxg +-"), key.TAB, key.BACKSPACE, key.F1, key.F2, *[key.ESCAPE] * 8]
    monkeypatch.setattr(driver.app.exporter, "ask", lambda level: None)
    monkeypatch.setattr(driver.window, "set_fullscreen", lambda on: None)
    monkeypatch.setattr("thinwall.ui.screens.workshop._SIDES", (8, 20, 30))
    menus = [["Workshop"], ["Settings"], ["Settings", "Keys"], ["Play a seed"], ["Recent games"]]
    driver.open(size="30x24")
    for _ in range(8000):
        x, y = rng.randrange(driver.window.width), rng.randrange(driver.window.height)
        match rng.choices(range(14), (40, 30, 8, 4, 2, 2, 0.3, 1, 14, 3, 3, 3, 0.7, 0.5))[0]:
            case 0:
                driver.send("on_key_press", rng.choice(walking), 0)
            case 1:
                driver.send("on_key_release", rng.choice(walking), 0)
            case 2:
                driver.send("on_key_press", rng.choice(others), 0)
            case 3:
                driver.send("on_mouse_press", x, y, 1, 0)
            case 4:
                driver.send("on_mouse_drag", x, y, x - 400, y - 300, 1, 0)
            case 5:
                driver.send("on_mouse_scroll", x, y, 0, rng.choice((-1, 1)))
            case 6:
                driver.resize(rng.choice((1, 333, 640, 1001)), rng.choice((1, 201, 480, 603)))
            case 7:
                driver.send("on_deactivate")
            case 8:
                driver.frames(seconds=rng.choice((0, 0.016, 0.3)))
            case 9:
                driver.send("on_mouse_release", x, y, 1, 0)
            case 10:
                driver.send("on_mouse_motion", x, y, 1, 1)
            case 11:
                driver.send("on_text", rng.choice("a /\\\r洞🦇"))
            case 12 if driver.screen == "PlayScreen":
                driver.app.handle(Action.MENU)
                driver.choose(*rng.choice(menus))
            case 13 if driver.screen == "PlayScreen":  # random steps would seldom get there
                driver.walk.stand(driver.walk.level.exit)
                stood[driver.walk] = driver.walk.position
                driver.send("on_key_press", key.ENTER, 0)
        screens.add(driver.screen)
        assert driver.walk.position == stood.setdefault(driver.walk, driver.walk.position)
    assert screens >= {
        *("PlayScreen", "MapScreen", "BuildScreen", "Card", "Choices"),
        *("WorkshopScreen", "SettingsScreen", "KeysScreen", "TypingScreen"),
    }
    assert len(checked) > 500


@pytest.mark.slow
def test_e_r_e_exports_both_levels_and_says_what_is_still_to_come(driver, monkeypatch):
    said = []
    monkeypatch.setattr(
        driver.app.services.hud, "say", lambda message, seconds: said.append(message)
    )
    first = driver.open(size="12x12").walk.level
    driver.tap("E", "E", "R", "E")
    driver.until_exported()
    folders = [Path(event["folder"]) for event in traced("exported")]
    levels = [thinwall.load(next(folder.glob("*.json"))) for folder in folders]
    assert levels == [first, driver.walk.level]
    assert [text for text, _ in groupby(re.sub(r" \d+%", "", it) for it in said)][-3:] == [
        "Exporting 2 levels...",
        f"Exported to {folders[0]}\nExporting 1 more level...",
        f"Exported to {folders[1]}",
    ]


DOORS = """
    +-+-+-+-+-+-+-+
    |s|a a a a aDb|
    + + + + + + + +
    |sSa a a a a|b|
    +-+-+-+-+-+-+-+
"""


@pytest.mark.parametrize(
    "start, point, end",
    [
        ((3, 1), (5.8, 0.5), (6, 0)),
        ((5, 0), (5.8, 0.5), (6, 0)),
        ((3, 1), (5.5, 0.5), (5, 0)),
        ((3, 1), (0.9, 1.5), (0, 1)),
    ],
)
def test_a_click_on_a_door_or_a_crack_walks_there_and_opens_it(driver, start, point, end):
    thinwall.save(drawn(DOORS, secrets="s", start=start), "a.json")
    driver.open(level=Path("a.json"))
    x, y = (48 * (part - here - 0.5) for part, here in zip(point, start, strict=True))
    driver.send("on_mouse_press", 640 + x, 360 - y, 1, 0)
    driver.frames(15)
    assert driver.walk.position == end


def test_a_click_on_a_bar_a_message_or_the_minimap_walks_nowhere(driver):
    room = dict.fromkeys(product(range(31), range(21)), "a")
    thinwall.save(level_of(room, start=(15, 10)), "a.json")
    driver.open(level=Path("a.json")).walk.seen.update(room)
    driver.tap("V")
    driver.frames()
    for x, y in ((1000, 10), (640, 710), (640, 60), (1230, 650)):
        driver.send("on_mouse_press", x, y, 1, 0)
        assert not driver.app.play.guide
    assert driver.screen == "MapScreen"
    driver.tap("M")
    driver.frames()
    driver.send("on_mouse_press", 1100, 650, 1, 0)
    assert driver.app.play.guide


def test_a_level_that_cannot_be_made_is_said_and_the_last_one_stays(driver, monkeypatch):
    said = []
    Path("r.toml").write_text('vaults = ["throne-room"]')
    driver.open()
    monkeypatch.setattr(
        driver.app.services.hud, "say", lambda message, seconds: said.append(message)
    )
    driver.app.open(source_from_options("1", None, Path("r.toml"), "9x9"))
    assert driver.walk.level.seed == "3" and "does not fit" in said[0]


@pytest.mark.parametrize("size", ["9x9", "1024x8"])
@pytest.mark.slow
def test_if_the_first_level_cannot_be_made_the_game_ends_with_the_reason(display, size):
    Path("r.toml").write_text('vaults = ["throne-room"]')
    done = thinwall_command("--recipe", "r.toml", "--size", size, "--screenshot", "a.png")
    assert_one_line(done, 2, "does not fit")
