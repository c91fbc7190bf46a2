"""Each patch of a dependency mends a named fault. If what it patches moves, a test here fails."""

from importlib.util import find_spec
from pathlib import Path

import pytest

PATCHED = {
    "a key of Arabic types two letters": (
        "pyglet/window/xlib/__init__.py",
        "unicodedata.category(",
    ),
    "dead keys under the pointer": ("pyglet/window/xlib/__init__.py", "def _event_text_symbol("),
    "a release that is missed": ("pyglet/window/xlib/__init__.py", "self.pressed_keys"),
    "the layout's letters": ("pyglet/window/xlib/__init__.py", "self._x_display"),
    "a drag of few types": ("pyglet/window/xlib/__init__.py", "def _event_drag_enter("),
    "a drop of no file": ("pyglet/window/xlib/__init__.py", "def _event_drag_drop("),
    "a drop that never ends": ("pyglet/window/xlib/__init__.py", "self._xdnd_source = None"),
    "files as plain text": ("pyglet/window/xlib/__init__.py", "def get_single_property("),
    "Windows gives no scan code": ("pyglet/window/win32/__init__.py", "def _event_key("),
    "no symbol for Cyrillic": ("pyglet/window/cocoa/pyglet_view.py", "def getSymbol("),
    "Cmd+Q never returns": ("pyglet/app/cocoa.py", "self._pyglet_loop.has_exit = True"),
    "a timer of 0.1 ms": ("pyglet/app/cocoa.py", "self._timer = NSTimer.scheduledTimerWithTime"),
    "what that timer calls": ("pyglet/app/cocoa.py", "get_selector('updatePyglet:')"),
    "emoji in a PDF's map": ("reportlab/pdfbase/ttfonts.py", "= makeToUnicodeCMap("),
    "no public way to shade a list": ("arcade/sprite_list/sprite_list.py", "self.program = "),
}


@pytest.mark.parametrize("fault", PATCHED)
def test_what_is_patched_is_still_there(fault):
    file, name = PATCHED[fault]
    packages = Path(find_spec(file.split("/")[0]).origin).parents[1]
    assert name in (packages / file).read_text("utf-8")
