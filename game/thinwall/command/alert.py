"""Showing an error to someone who started the game by a double click, and so has no terminal."""

import os
import sys

_ERROR_ICON = 0x10
_MACOS_ALERT = 'on run {what}\ndisplay alert "Thinwall" message what as critical\nend run'


def alert_if_unread(message: str) -> None:
    """Show `message` in a dialog box, if nobody can be reading stderr.

    Libraries are loaded only where needed, since the message may be that memory has run out.
    """
    if sys.platform == "win32":
        import ctypes

        # A console that no other program shares was made for this one, and closes with it.
        sharing = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2)
        if sys.__stderr__ is None or (sharing == 1 and sys.stderr.isatty()):
            ctypes.windll.user32.MessageBoxW(None, message, "Thinwall", _ERROR_ICON)
    elif sys.platform == "darwin" and os.getppid() == 1:  # the Finder starts it through launchd
        import subprocess

        subprocess.run(["/usr/bin/osascript", "-e", _MACOS_ALERT, "--", message], check=False)
