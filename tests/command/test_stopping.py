"""A signal to stop leaves no half-written file, no process and no traceback."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.desktop import Player, virtual_display
from tests.support import without_progress

pytestmark = [pytest.mark.linux, pytest.mark.slow]

PROGRAM = Path(sys.executable).with_name("thinwall")
STOPPED = 1, "thinwall: Stopped.\n"
SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"]


@pytest.fixture(autouse=True)
def signals_are_heard():
    """Handle the signals, which a background job ignores and would pass on as ignored."""
    before = {
        name: signal.signal(getattr(signal, name), signal.default_int_handler) for name in SIGNALS
    }
    yield
    for name, handler in before.items():
        signal.signal(getattr(signal, name), handler)


def started(*words, **options):
    return subprocess.Popen(words, stderr=subprocess.PIPE, start_new_session=True, **options)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def workers():
    """Return the ids of the worker processes that run in this test's folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").samefile(".") and b"spawn_main" in (
                process / "cmdline"
            ).read_bytes():
                found.append(int(process.name))
    return found


def parts(folder="."):
    return list(Path(folder).rglob("*.part"))


def outcome(process):
    errors = process.communicate(timeout=60)[1]
    return process.returncode, without_progress(errors.decode()).removeprefix("Checking\n")


@pytest.mark.parametrize("name", SIGNALS)
def test_a_stopped_export_leaves_the_old_file_and_nothing_else(name):
    Path("a.png").write_text("old")
    process = started(
        PROGRAM, "export", "--seed", "1", "--size", "300x300", "-o", "a.png", "--force"
    )
    wait_until(parts)
    process.send_signal(getattr(signal, name))
    assert outcome(process) == STOPPED
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.png": "old"}


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("name", SIGNALS)
def test_a_stopped_check_takes_its_workers_along_even_as_they_start(name, send):
    process = started(PROGRAM, "check", "--seeds", "999", "--size", "1024x1024")
    wait_until(workers)
    send(process.pid, getattr(signal, name))
    process.wait(timeout=60)
    assert workers() == [] and outcome(process) == STOPPED


def test_workers_end_when_their_parent_is_killed_outright():
    process = started(PROGRAM, "check", "--seeds", "99999999")
    wait_until(lambda: len(workers()) == os.cpu_count())
    time.sleep(0.5)
    process.kill()
    assert outcome(process) == (-signal.SIGKILL, "")
    wait_until(lambda: not workers())


def test_a_killed_worker_gets_one_line():
    process = started(PROGRAM, "check", "--seeds", "99999999")
    wait_until(workers)
    time.sleep(0.5)
    os.kill(workers()[0], signal.SIGKILL)
    assert outcome(process) == (1, "thinwall: A worker process was killed. Is memory short?\n")


@pytest.mark.parametrize("name", SIGNALS)
def test_a_window_stopped_while_exporting_leaves_nothing(name):
    with virtual_display() as display:
        player = Player(PROGRAM, display, "--seed", "1", "--size", "150x150")
        player.xdotool("key", "e")
        wait_until(lambda: parts("Documents"))  # the saved game has drafts too, elsewhere
        player.process.send_signal(getattr(signal, name))
        assert outcome(player.process) == STOPPED
    assert workers() == list(Path("Documents/Thinwall").iterdir()) == []


@pytest.mark.parametrize("program", [[PROGRAM], [sys.executable, "-m", "thinwall"]])
def test_ctrl_c_during_the_first_slow_import_prints_no_traceback(program):
    Path("slow").mkdir()
    for module in ("click", "msgspec"):
        Path(f"slow/{module}.py").write_text(
            "import os, time; os.kill(os.getpid(), 2); time.sleep(9)"
        )
    assert outcome(started(*program, "styles", env=os.environ | {"PYTHONPATH": "slow"})) == STOPPED


def test_under_nohup_a_hang_up_is_ignored():
    words = "export", "--seed", "1", "--size", "100x100", "-o", "a.png"
    process = started("nohup", PROGRAM, *words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    wait_until(parts)
    process.send_signal(signal.SIGHUP)
    assert outcome(process) == (0, "") and Path("a.png").exists()


def test_a_signal_waits_until_all_the_files_are_in_place():
    script = """if True:
        import os, pathlib
        from thinwall.system import files, stopping
        stopping.stop_on_signals()
        replace = os.replace
        os.replace = lambda *paths: (replace(*paths), os.kill(os.getpid(), 15))
        files.write_whole({pathlib.Path(name): [b"new"] for name in "ab"}, force=False)
    """
    assert outcome(started(sys.executable, "-c", script)) == STOPPED
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "new", "b": "new"}
