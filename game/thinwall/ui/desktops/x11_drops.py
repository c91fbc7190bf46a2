"""Taking files that are dropped on an X11 window, by the XDND protocol.

pyglet crashes if a drag offers three types or fewer, as a file manager's may, or if it holds no
file. Nor does it tell the other program that the drop is over, so that one is left waiting.
"""

from ctypes import byref
from typing import Any

import arcade
from pyglet.libs.x11 import xlib


class TakesDrops(arcade.Window):
    _x_display: Any
    _window: Any
    _xdnd_atoms: dict[str, int]
    _xdnd_source: int | None
    _xdnd_format: int | None

    def _event_drag_enter(self, event: Any) -> None:
        """Note the window that a drag comes from, and whether it offers files."""
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # there are more types than the event can hold
            super()._event_drag_enter(event)
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types else None

    def _event_drag_drop(self, event: Any) -> None:
        """Ask for the files that have been dropped, or refuse a drop of anything else."""
        if self._xdnd_format:
            super()._event_drag_drop(event)
        else:
            self._finish_drop(taken=False)

    def get_single_property(self, window: Any, name: Any, wanted_type: int) -> Any:
        """Read a window's property. A drop's may have any type, as Tk sends files as plain text."""
        if name == self._xdnd_atoms["XdndSelection"]:
            wanted_type = xlib.AnyPropertyType
        return super().get_single_property(window, name, wanted_type)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._finish_drop(taken=True)

    def _finish_drop(self, taken: bool) -> None:
        """Tell the window that the drag came from that it is over."""
        if not self._xdnd_source:
            return
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format, message.window = xlib.ClientMessage, 32, self._xdnd_source
        message.message_type = self._xdnd_atoms["XdndFinished"]
        message.data.l[:3] = self._window, taken, self._xdnd_atoms["XdndActionCopy"] if taken else 0
        xlib.XSendEvent(self._x_display, self._xdnd_source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(self._x_display)
        self._xdnd_source = None
