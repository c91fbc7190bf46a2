"""The window's pace, its errors, and what differs between desktops."""

import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import thinwall_command
from thinwall.command import alert
from thinwall.ui.input.wheel import Wheel

pytestmark = pytest.mark.linux


def test_frames_slow_down_when_left_alone_and_stop_when_hidden(driver, monkeypatch):
    window, rates, drawn = driver.open().window, [], []
    window.keep_awake()
    monkeypatch.setattr("thinwall.ui.window._CALM_AFTER", -1)
    monkeypatch.setattr(window, "set_update_rate", lambda seconds: rates.append(round(1 / seconds)))
    monkeypatch.setattr(window, "flip", lambda: drawn.append(rates[-1]))
    window.draw(0)
    window.dispatch_event("on_hide")
    window.draw(0)
    window.dispatch_event("on_show")
    window.draw(0)
    driver.tap("T")
    window.draw(0)
    driver.send("on_update", 0)  # the tour keeps it busy
    assert rates == [15, 2, 60, 15, 60, 15, 60] and len(drawn) == 3


def test_a_window_that_is_long_left_alone_draws_nothing_until_it_is_uncovered(driver, monkeypatch):
    window, drawn = driver.open().window, []
    monkeypatch.setattr(window, "flip", lambda: drawn.append(1))
    monkeypatch.setattr(window, "_active_at", time.monotonic() - 60)
    window.draw(0)
    assert not drawn
    window.dispatch_event("on_expose")
    window.draw(0)
    assert drawn


def test_an_error_in_a_frame_reaches_the_log_even_if_the_event_loop_swallows_it(display, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("""if True:
        import contextlib, arcade, pyglet
        from thinwall.ui.screens.play import PlayScreen
        PlayScreen.update = lambda *_: 1 / 0

        def idle(self, idle=pyglet.app.EventLoop.idle):  # as a callback from C does
            with contextlib.suppress(Exception):
                idle(self)
            return 0
        pyglet.app.EventLoop.idle = idle
    """)
    done = thinwall_command(env={"DISPLAY": display, "PYTHONPATH": ".", "HOME": str(tmp_path)})
    assert done.returncode == 1
    assert "ZeroDivisionError" in Path(done.stderr.split("log: ")[1].strip()).read_text()


@pytest.mark.parametrize(
    "screen, size",
    [
        ((1920, 1080, 1), (1280, 720)),
        ((1920, 1080, 1.25), (1600, 900)),
        ((3840, 2160, 2), (2560, 1440)),
        ((3840, 2160, 1), (2560, 1440)),
        ((1366, 768, 1), (1280, 652)),
    ],
)
def test_the_window_follows_the_screens_scale_as_far_as_it_fits(window, screen, size):
    from thinwall.ui.window import fitting_size

    assert fitting_size(*screen) == size


def test_each_notch_of_a_wheel_is_a_step_but_a_swipe_on_a_trackpad_is_only_a_few():
    def steps(amount, events, a_second):
        wheel = Wheel()
        return sum(wheel.roll(amount, n / a_second) for n in range(events))

    assert steps(-1, 5, a_second=50) == -5
    assert steps(0.1, 3, a_second=2) == 3  # a wheel on macOS
    assert steps(0.02, 30, a_second=60) == 1
    assert steps(2.5, 30, a_second=60) == 2


def test_on_macos_a_cyrillic_letter_stands_for_the_one_in_its_place(window):
    from thinwall.ui.desktops.macos import read_keys_by_place
    from thinwall.ui.input.keys import KeyLayout

    view = SimpleNamespace(getSymbol=lambda event: event.symbol)
    read_keys_by_place(view, KeyLayout())
    keys = [(13, None), (15, None), (46, None), (13, ord("z")), (46, ord(",")), (2, ord("e"))]
    events = (SimpleNamespace(keyCode=lambda code=code: code, symbol=it) for code, it in keys)
    assert "".join(chr(view.getSymbol(event)) for event in events) == "wrmz,e"


def test_on_colemak_r_walks_and_a_freed_letter_gives_a_fresh_level(driver, monkeypatch):
    from thinwall.ui.input.keys import Action, KeyLayout

    monkeypatch.setattr(driver.window, "key_layout", keyboard := KeyLayout())
    for label, place in zip("wars", "wasd", strict=True):
        keyboard.read(ord(label), place)
    walk = driver.open().walk
    driver.tap("R", "S")
    assert walk.position == (walk.level.start[0] + 1, walk.level.start[1] + 1)
    assert driver.app.services.hud.keymap.name_of(Action.FRESH) == "D"
    driver.tap("D")
    assert driver.walk is not walk


def test_on_macos_text_comes_before_its_key_and_no_letter_is_lost(driver):
    driver.open().tap("F2")
    driver.find("Play a seed").tap("SPACE")
    for letter in " moss":
        driver.send("on_text", letter)
        driver.send("on_key_press", ord(letter), 0)
    assert driver.app.top.text == "moss"


def test_on_windows_altgr_v_types_and_does_not_paste(driver):
    from pyglet.window import key

    driver.open().tap("F2")
    driver.choose("Play a seed")
    driver.window.set_clipboard_text("pasted")
    driver.tap("V", modifiers=key.MOD_CTRL | key.MOD_ALT)
    driver.send("on_text", "@")
    assert driver.app.top.text == "@"


def test_a_pad_that_reconnects_fires_each_button_once(window):
    from pyglet.event import EventDispatcher

    from thinwall.ui.input.gamepad import Gamepads

    class Pad(EventDispatcher):
        def open(self):
            pass

    Pad.register_event_type("on_button_press")
    pad, pressed = Pad(), []
    pads = Gamepads(pressed.append, pressed.append)
    for _ in range(2):
        pads.on_connect(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert len(pressed) == 1


def test_on_macos_quitting_does_the_last_acts_once(window, monkeypatch):
    from thinwall.ui.desktops.macos import notice_quitting

    loop, done = type("Loop", (), {})(), []
    notice_quitting(loop, window)

    def quit_from_inside():
        loop.has_exit = True
        assert done == ["last acts"]

    monkeypatch.setattr("arcade.run", quit_from_inside)
    window.play(lambda: done.append("last acts"))
    assert done == ["last acts"]


@pytest.mark.parametrize("parent, alerts", [(1, 1), (500, 0)])
def test_on_macos_an_error_is_shown_in_a_box_only_if_the_finder_started_it(
    monkeypatch, parent, alerts
):
    ran = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("os.getppid", lambda: parent)
    monkeypatch.setattr("subprocess.run", lambda words, check: ran.append(words[-2:]))
    alert.alert_if_unread('-"quoted"')
    assert ran == [["--", '-"quoted"']] * alerts


def test_on_macos_a_click_with_control_is_the_right_button(window):
    from pyglet.window import key, mouse

    from thinwall.ui.desktops.macos import with_control_click

    assert with_control_click(1, 2, mouse.LEFT, key.MOD_CTRL) == (1, 2, mouse.RIGHT, 0)
    assert with_control_click(1, 2, mouse.LEFT, key.MOD_SHIFT) == (1, 2, mouse.LEFT, key.MOD_SHIFT)


def test_on_apple_silicon_the_loops_timer_slows_with_the_frames(window):

    from thinwall.ui.desktops.macos import pace_the_loop

    running = []

    def start(interval, *_):
        timer = SimpleNamespace(timeInterval=lambda: interval, invalidate=running.clear)
        running.append(timer)
        return timer

    starter = "scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_"
    cocoa = SimpleNamespace(NSTimer=SimpleNamespace(**{starter: start}), get_selector=str)
    loop = SimpleNamespace(_timer=start(0.0001), appdelegate=None)
    pace_the_loop(loop, cocoa, 0.5)
    assert running == [loop._timer] and 0.05 < loop._timer.timeInterval() < 0.5


def test_on_windows_the_halves_of_a_typed_emoji_are_put_together(window):
    from thinwall.ui.input.keys import TypedLetters

    letters = TypedLetters()
    assert [letters.completed_by(half) for half in "a\ud83d\udc09b"] == ["a", "", "🐉", "b"]


def test_the_updates_that_were_missed_in_a_nights_sleep_are_not_made_up(driver, monkeypatch):
    from arcade.clock import GLOBAL_CLOCK, GLOBAL_FIXED_CLOCK

    before = GLOBAL_FIXED_CLOCK.ticks
    monkeypatch.setattr(GLOBAL_CLOCK, "_elapsed_time", GLOBAL_CLOCK.time + 8 * 3600)
    driver.open().window._dispatch_updates(1 / 60)
    assert 0 < GLOBAL_FIXED_CLOCK.ticks - before < 5


def test_an_arcade_that_we_cannot_use_is_not_taken_for_a_bad_driver(monkeypatch):
    from thinwall.ui.launch import _advice

    assert "graphics driver" in _advice(ImportError("no GL"))
    monkeypatch.setattr("importlib.metadata.version", lambda name: "4.0.0.dev8")
    advice = _advice(ImportError("cannot import name"))
    assert "arcade 4.0.0.dev8" in advice and '"arcade==3.3.*"' in advice and "driver" not in advice
