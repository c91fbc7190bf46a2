"""The menu, the workshop and the settings."""

import json
import re
import shlex
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from PIL import ImageStat

import thinwall
from tests.support import FIXTURES, drawn, traced
from thinwall.play.source import Source

pytestmark = pytest.mark.linux

SETTINGS = Path("config/thinwall/settings.json")


@pytest.fixture
def menu(driver):
    driver.begin(Source.expedition("17")).tap("F2")
    return driver


def row_place(driver, label):
    """Return the pixel at the right end of the menu row with this label."""
    driver.frames()
    screen = driver.app.top
    number = next(n for n, row in enumerate(screen.rows()) if row.label.startswith(label))
    return screen.place.right - 18, screen.place.top + 68 + 30 * number + 15


def test_a_click_on_the_bar_opens_the_menu_and_clicks_work_in_it(driver):
    driver.open().click(200, 705)
    driver.click(*row_place(driver, "Today"))
    assert driver.walk.level == thinwall.generate(date.today().isoformat(), "expedition-1")
    assert driver.app.history.current.source.stage == 1
    driver.tap("F2")
    driver.frames()
    driver.click(5, 300)
    assert driver.screen == "PlayScreen"


def test_the_gamepad_opens_the_menu_and_works_it(driver):
    from pyglet.math import Vec2

    pads = driver.open().app.gamepads
    pads.on_button_press(None, "start")
    for push in (-1, 0):
        pads.on_dpad_motion(None, Vec2(0, push))
    pads.on_button_press(None, "a")
    driver.finish_loading()
    assert driver.app.history.current.source.stage == 1


def test_a_seed_is_typed_or_pasted_and_its_letters_do_nothing_else(menu):
    from pyglet.window import key

    menu.choose("Play a seed")
    menu.send("on_text", "\r")
    menu.tap("ENTER")
    menu.type("Red Mt wq")
    menu.send("on_text_motion", key.MOTION_BACKSPACE)
    menu.window.set_clipboard_text(" 洞窟\r\n")
    menu.tap("V", modifiers=key.MOD_CTRL)
    menu.tap("ENTER")
    assert menu.walk.level == thinwall.generate("red mt w洞窟", "expedition-1")


def settled(driver):
    driver.frames()
    while driver.app.top.busy:
        driver.frames()
    return driver.app.top.level


def test_the_workshop_redraws_as_dials_move_and_walks_that_very_level(menu):
    menu.choose("Workshop")
    assert settled(menu) == menu.walk.level
    before = menu.picture().crop((480, 40, 1280, 680))
    menu.find("Style").tap("RIGHT", "RIGHT", "RIGHT")
    menu.find("Width").tap("LEFT", "LEFT")
    menu.find("Rooms").tap(*["RIGHT"] * 7)
    menu.find("Keys").tap("LEFT")
    menu.click(*row_place(menu, "Water"))
    recipe = {"base": "halls", "name": "halls", "keys": [2, 2], "lakes": 1}
    wanted = thinwall.generate("17", recipe=recipe, size=(48, 56), rooms=7)
    assert settled(menu) == wanted and menu.picture().crop((480, 40, 1280, 680)) != before
    menu.choose("Walk it")
    menu.tap("C")
    assert (
        menu.walk.level == wanted == thinwall.load(shlex.split(traced("copied")[0]["command"])[-1])
    )


def test_every_dial_of_the_workshop_changes_the_request(menu):
    menu.choose("Workshop")
    workshop = menu.app.top
    for number in range(4, len(workshop.rows())):
        before, row = workshop.request, workshop.rows()[number]
        row.turn(row.place - 1 if row.place else 1)
        assert workshop.request != before, row.label
    assert thinwall.verify(settled(menu)) == []


def test_a_saved_recipe_gives_the_same_level_and_is_among_the_styles_next_time(menu):
    menu.choose("Workshop")
    for _ in range(2):
        menu.find("Lava").tap("RIGHT")
        menu.choose("Save the recipe")
        menu.type("../My pit")
        menu.tap("ENTER")
    first, second = (Path(f"Documents/Thinwall/My pit{end}.toml") for end in ("", "-2"))
    assert (
        thinwall.generate("17", recipe=second) == settled(menu)
        and "lava = 0.01" in first.read_text()
    )
    menu.tap("ESCAPE")
    menu.choose("Workshop")
    menu.find("Style").tap("LEFT")
    assert menu.app.top.request.recipe.name == "../My pit"


@pytest.mark.slow
def test_what_the_workshop_exports_can_be_opened_from_the_menu(menu):
    menu.choose("Workshop")
    menu.find("Width").tap(*["LEFT"] * 8)
    level = settled(menu)
    menu.choose("Export it", "For all")
    menu.until_exported()
    menu.tap("ESCAPE")
    menu.choose("Leave", "Open an exported level", level.title.replace(" ", "-"))
    assert menu.walk.level == level


def test_the_workshop_opens_on_the_stored_level_itself_and_with_its_recipe(driver):
    level = thinwall.generate(1, recipe={"base": "halls", "rooms": 3}, size=(30, 25))
    thinwall.save(edited := replace(level, title="Mine"), "a.json")
    driver.open(level=Path("a.json")).tap("F2")
    driver.choose("Workshop")
    assert settled(driver) == edited
    driver.find("Rooms").tap("RIGHT")
    assert sum(room.ordinary for room in settled(driver).rooms) == 4
    driver.tap("LEFT")
    driver.choose("Walk it")
    assert driver.walk.level == edited


def test_the_workshop_shows_the_levels_secrets_and_so_counts_as_help(menu):
    assert not menu.app.history.game.helped
    menu.choose("Workshop")
    assert menu.app.history.game.helped


def test_leaving_the_workshop_asks_first_once_a_dial_has_moved(menu):
    menu.choose("Workshop")
    menu.find("Lava").tap("RIGHT", "ESCAPE", "ESCAPE")
    assert menu.app.top.request.recipe.lava == 0.01
    menu.tap("ESCAPE")
    menu.choose("Leave", "Workshop")
    menu.tap("ESCAPE")
    assert menu.app.top.title == "Thinwall"


def test_the_workshop_says_why_a_level_cannot_be_made(driver):
    Path("r.toml").write_text('vaults = ["throne-room"]')
    from thinwall.command.options import source_from_options

    driver.begin(source_from_options("1", recipe=Path("r.toml"))).tap("F2")
    driver.choose("Workshop")
    driver.find("Width").tap(*["LEFT"] * 12)
    assert settled(driver) is None and "does not fit" in driver.app.top.prompt


def test_settings_take_effect_and_are_remembered(menu):
    def brightness():
        menu.app.play.draw(menu.app.look)
        return ImageStat.Stat(menu.window.screenshot().crop((0, 200, 380, 500))).mean[0]

    menu.choose("Settings")
    dim, bar = brightness(), menu.app.services.hud.bar
    menu.find("Volume").tap("LEFT", "LEFT")
    menu.find("Brightness").tap(*["RIGHT"] * 5)
    assert brightness() > 1.2 * dim
    menu.choose("Text size", "Reduced motion", "Keys", "Explore")
    menu.tap("M")
    assert (
        menu.app.services.hud.message
        == 'M was in use, so "the map of what you have seen" is now X.'
    )
    app = menu.relaunched().app
    assert (app.services.sounds.volume, app.look.brightness, app.look.still) == (0.8, 1.5, True)
    assert app.services.hud.bar > bar
    assert json.loads(SETTINGS.read_text())["keys"] == {"explore": "m", "map": "x"}


def test_a_changed_key_works_the_old_one_does_not_and_the_arrows_cannot_be_taken(menu):
    menu.choose("Settings", "Keys", "Walk west")
    menu.tap("UP")
    assert "cannot" in menu.app.services.hud.message
    menu.tap("ENTER", "J", "ESCAPE", "ESCAPE", "ESCAPE", "A", "J", "LEFT")
    assert menu.walk.steps == 2
    menu.tap("F1")
    assert menu.app.top.contents.rows[0][0] == "Arrows, WJSD"


def test_water_moves_and_the_torch_flickers_unless_motion_is_reduced(driver):
    thinwall.save(drawn("+\n" + "|a ~ ~ ~ ~|\n+ + + + + +\n" * 4, start=(0, 1)), "a.json")
    driver.open(level=Path("a.json"))

    def ripples():
        driver.frames(10, seconds=0.1)
        picture = driver.cell_picture((2, 1)).convert("L")
        mean = ImageStat.Stat(picture).mean[0]
        return [value > 1.3 * mean for value in picture.getdata()]

    assert sum(a != b for a, b in zip(ripples(), ripples(), strict=True)) > 20
    driver.app.handle(driver.app.storage.settings.but(reduced_motion=True))
    before = driver.picture()
    driver.frames(10, seconds=0.1)
    assert driver.picture() == before


@pytest.mark.parametrize("size", [(640, 480), (1399, 899)])
@pytest.mark.parametrize("text", ["small", "largest"])
def test_every_panel_fits_the_window(menu, size, text):
    menu.app.handle(menu.app.storage.settings.but(text_size=text))
    menu.resize(*size)
    for label in ("Workshop", "Settings", "Play a seed", "Recent games"):
        menu.choose(label)
        menu.frames()
        assert menu.app.top.place.within(menu.app.services.hud.field) == menu.app.top.place
        menu.tap("ESCAPE")


@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_the_list_of_keys_keeps_to_the_text_size_and_shows_every_row(driver, monkeypatch, size):
    from thinwall.ui.widgets.lettering import Panel

    driver.open().app.handle(driver.app.storage.settings.but(text_size="largest"))
    driver.resize(*size)
    driver.frames()
    driver.tap("F1")
    card, written, write = driver.app.top, [], Panel.text

    def note(panel, x, y, words, *more, **options):
        assert panel.lettering == driver.app.services.panels.lettering
        written.append(words)
        return write(panel, x, y, words, *more, **options)

    monkeypatch.setattr(Panel, "text", note)
    for _ in range(8):
        driver.frames()
        assert card._place.within(driver.app.services.hud.field) == card._place
        driver.tap("DOWN")
    wanted = {word for row in card.contents.rows for word in " ".join(row).split()}
    assert driver.app.top is card and wanted <= set(" ".join(written).split())


def stored(text):
    from thinwall.ui.storage.settings import SettingsFile

    SETTINGS.parent.mkdir(parents=True, exist_ok=True)
    SETTINGS.write_bytes(text)
    return SettingsFile()


def test_version_1_settings_open_whole_however_they_were_saved(window):
    text = (FIXTURES / "settings-v1.json").read_text()
    wanted = json.loads(text) | {"paper": "a4", "units": "feet", "zoom": 0, "window": None}
    for data in (
        text.encode(),
        text.upper()
        .replace("TRUE", "true")
        .replace("FALSE", "false")
        .replace("\n", "\r\n")
        .encode("utf-8-sig"),
        text.encode("utf-16"),
    ):
        file = stored(data)
        file.write(file.read())
        assert json.loads(SETTINGS.read_text()) == wanted | {"calm": False, "screen_inches": 43}


def test_a_setting_from_a_later_release_is_kept(window):
    file = stored(b'{"version": 2, "rumble": [1, 2]}')
    file.write(file.read().but(volume=10))
    assert (
        json.loads(SETTINGS.read_text()).items()
        >= {"version": 2, "rumble": [1, 2], "volume": 10}.items()
    )


def test_settings_of_a_later_release_are_used_as_far_as_they_can_be_and_stay_whole(driver):
    later = {"version": 2, "volume": 30, "text_size": "huge", "keys": {"fly": "f", "map": "k"}}
    stored(json.dumps(later).encode())
    again = driver.relaunched()
    assert (
        again.app.services.sounds.volume == 0.3 and "settings" not in again.app.services.hud.message
    )
    again.tap("K")
    assert again.screen == "MapScreen"
    again.app.handle(again.app.storage.settings.but(keys={"map": "k", "tour": "y"}))
    again.app.finish_saving()
    later["keys"]["tour"] = "y"
    assert json.loads(SETTINGS.read_text()).items() >= later.items()


def test_two_windows_keep_each_others_settings(window):
    from thinwall.ui.storage.settings import SettingsFile

    first, second = stored(b'{"keys": {"map": "k"}}'), SettingsFile()
    one, other = first.read(), second.read()
    first.write(one.but(volume=10, keys={"map": "k", "tour": "y"}))
    second.write(other.but(brightness=150, keys={"copy": "p"}))
    both = one.but(volume=10, brightness=150, keys={"tour": "y", "copy": "p"})
    assert SettingsFile().read() == both


def test_the_zoom_and_the_windows_size_are_remembered(driver):
    from thinwall.ui.storage.settings import SettingsFile

    driver.open().tap("PLUS")
    driver.resize(900, 600)
    assert driver.relaunched().app.look.zoom_change == 1
    assert SettingsFile().window_size() == (900, 600)


@pytest.mark.parametrize(
    "text, cause",
    [
        (b"{", "cut short"),
        (b'{"volume": 900}', "volume"),
        (b'{"keys": {"map": "up"}}', "key"),
        (b"[]", "object"),
    ],
)
def test_damaged_settings_are_set_aside_with_their_cause(driver, text, cause):
    stored(text)
    message = driver.relaunched().app.services.hud.message
    assert "damaged" in message and cause in message
    assert (SETTINGS.parent / "damaged/settings.json").read_bytes() == text


def test_settings_that_cannot_be_saved_still_take_effect(driver):
    shutil.rmtree("config", ignore_errors=True)
    Path("config").write_text("in the way")
    driver.open().tap("N")
    driver.frames(25)
    assert (
        "Settings cannot be saved" in driver.app.services.hud.message
        and not driver.app.services.sounds.volume
    )


@pytest.mark.slow
def test_the_menu_exports_several_depths_on_the_paper_that_it_remembers(driver):
    level = driver.open(size="16x12").walk.level
    driver.tap("F2")
    driver.choose("Export")
    driver.find("Depths").tap("RIGHT")
    driver.find("Paper").tap("RIGHT")
    driver.choose("For all")
    driver.until_exported()
    folder = Path(traced("exported")[0]["folder"])
    upper, lower = map(thinwall.load, sorted(folder.glob("*.json")))
    assert upper == level and lower.start == level.exit
    assert b"612" in re.search(rb"/MediaBox.*", next(folder.glob("*.pdf")).read_bytes())[0]
    assert json.loads(SETTINGS.read_text())["paper"] == "letter"


def test_the_workshop_offers_the_plans_each_at_its_own_size_and_with_fewer_dials(menu):
    menu.choose("Workshop")
    menu.find("Width").tap("LEFT")
    menu.find("Style").tap(*["RIGHT"] * 7)
    assert settled(menu) == thinwall.generate("17", "hub")
    assert {"Rooms", "Keys"}.isdisjoint(row.label for row in menu.app.top.rows())
    menu.tap("LEFT")
    assert settled(menu) == thinwall.generate("17", "warren", (56, 56))
    menu.tap("RIGHT", "RIGHT")
    level = settled(menu)
    menu.choose("Walk it")
    assert menu.walk.level == level == thinwall.generate("17", "mine")
    assert "--style mine" in menu.app.history.game.here.source.command()


def test_recent_games_shows_a_seed_with_an_at_sign_whole_and_no_game_of_no_steps(driver):
    driver.begin(Source.expedition("me@home")).tap("LEFT", "RIGHT")
    driver.until_saved()
    driver.begin(Source.expedition("unplayed")).until_saved()
    driver.tap("F2")
    driver.choose("Recent games")
    assert [row.label for row in driver.app.top.rows()] == ["me@home, depth 1"]
