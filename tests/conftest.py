import os
import sys
from random import Random

import pytest
from hypothesis import settings

from tests.desktop import virtual_display
from tests.support import resize
from thinwall.system.garbage import collect_seldom

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """As the command does. Each core has a worker, so a window gains nothing from threads."""
    collect_seldom()
    os.environ["LP_NUM_THREADS"] = "0"


def pytest_collection_modifyitems(items):
    """Slow tests go first, so that no core is left waiting for one at the end."""
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test works in an empty folder, and logs and exports go there too."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path / "Documents"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    # On Windows, platformdirs reads only these.
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_PERSONAL", str(tmp_path / "Documents"))


@pytest.fixture(autouse=True)
def fresh_seeds(monkeypatch):
    """Fresh seeds come in the same order in every run. A test gives any other process its seed."""
    chance = Random(0)
    monkeypatch.setattr("thinwall.generation.recipes.inputs.SystemRandom", lambda: chance)


@pytest.fixture(scope="session")
def display():
    """Start the display for windows in this process, and for programs that need no keys."""
    with virtual_display() as name:
        os.environ["DISPLAY"] = name
        yield name


@pytest.fixture(scope="session")
def shared_window(display):
    from thinwall.ui.window import open_window

    window = open_window()
    yield window
    window.close()


@pytest.fixture
def window(shared_window):
    """Yield the window that all tests share, reset to how it was opened."""
    window = shared_window
    resize(window, 1280, 720)
    window.ctx.screen.use()
    window.ctx.screen.viewport, window.ctx.screen.scissor = (0, 0, *window.size), None
    window.keyboard.data.clear()  # keys that an earlier test left held
    view = window.ctx.view_matrix
    yield window
    window.hide_view()
    window.ctx.view_matrix = view
