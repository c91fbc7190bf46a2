"""Standard streams for a program that has none, as on Windows when it has no console."""

import os
import sys


def supply_missing_streams() -> None:
    """Point a missing stdout or stderr at the null device, so that writing cannot fail."""
    for number, name in (1, "stdout"), (2, "stderr"):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), number)
            setattr(sys, name, os.fdopen(number, "w", encoding="utf-8", errors="replace"))
