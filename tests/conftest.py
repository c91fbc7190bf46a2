import os
import sys

import pytest
from hypothesis import settings

from tests.desktop import virtual_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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


@pytest.fixture(scope="session")
def display():
    """The display for windows in this process, and for programs that need no keys."""
    with virtual_display() as name:
        os.environ["DISPLAY"] = name
        yield name


@pytest.fixture(scope="session")
def window(display):
    """Tests share one window."""
    from thinwall.ui.window import open_window

    window = open_window()
    yield window
    window.close()
