"""Writing a command for the user's shell, in which any text stays text."""

import re
import shlex
import shutil
import sys


def command_line(*arguments: str) -> str:
    """Return a quoted command that runs Thinwall, for a POSIX shell or Windows' PowerShell."""
    words = [*_program(), *arguments]
    if sys.platform == "win32":
        # PowerShell takes curly quotes for straight ones. Doubling escapes either kind.
        escaped = (re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) for word in words)
        return "& " + " ".join(f"'{word}'" for word in escaped)
    # A clipboard holds only text, so a byte of a file's name that is not text is spelled out.
    return re.sub(
        "[\udc80-\udcff]",
        lambda byte: f"""'"$(printf '\\{ord(byte[0]) & 255:o}')"'""",
        shlex.join(words),
    )


def _program() -> list[str]:
    """Return the words of the command that runs Thinwall on this machine."""
    if getattr(sys, "frozen", False):
        return [sys.executable.replace("Play Thinwall.exe", "thinwall.exe")]  # the command
    return ["thinwall"] if shutil.which("thinwall") else [sys.executable, "-m", "thinwall"]
