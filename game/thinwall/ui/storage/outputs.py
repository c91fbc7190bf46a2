"""The files that `play` writes. Unless forced, each replaces only an earlier one of its kind."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image, PngImagePlugin

from thinwall.common.errors import ThinwallError
from thinwall.play.trace import is_trace
from thinwall.system.files import write_whole, writing

_SIGNATURE = "Software", "Thinwall screenshot"
_HEAD = 4096  # bytes. Enough to tell what a file is.


@dataclass(frozen=True)
class Outputs:
    screenshot: Path | None
    trace: Path | None
    force: bool

    def check(self) -> None:
        """Raise before play if the screenshot or trace has a bad path, or would harm a file."""
        if self.screenshot:
            self._check_screenshot(self.screenshot)
        if self.trace:
            self._check_overwrite(self.trace, "trace", is_trace)

    def save_screenshot(self, take: Callable[[], Image.Image]) -> None:
        """Write the picture from `take` as a PNG, if a screenshot was asked for."""
        if self.screenshot:
            self._check_screenshot(self.screenshot)  # a game is long, and the name may be taken now
            file = BytesIO()
            text = PngImagePlugin.PngInfo()
            text.add_text(*_SIGNATURE)
            take().save(file, "PNG", pnginfo=text)
            write_whole({self.screenshot: [file.getvalue()]}, force=True)

    def _check_screenshot(self, path: Path) -> None:
        if path.suffix.lower() != ".png":
            raise ThinwallError(f"The screenshot is a PNG, so {path} should end in .png.")
        with writing(path):
            if self.trace and _same_file(path, self.trace):
                raise ThinwallError(
                    f"--screenshot and --trace both name {path}. Give each its own."
                )
        self._check_overwrite(path, "screenshot", _is_screenshot)

    def _check_overwrite(self, path: Path, kind: str, is_one: Callable[[bytes], bool]) -> None:
        """Raise if `path` is a folder, is in none, or without --force is not a `kind` file."""
        with writing(path):
            path.parent.stat()
            if path.is_dir():
                raise ThinwallError(f"Cannot write {path}: it is a folder.")
            if self.force or not path.is_file() or not path.stat().st_size:
                return
            with path.open("rb") as file:
                if not is_one(file.read(_HEAD)):
                    raise ThinwallError(
                        f"{path} exists, and is not an earlier {kind}. "
                        "Choose another name, or use --force to replace it."
                    )


def _is_screenshot(head: bytes) -> bool:
    return "\0".join(_SIGNATURE).encode() in head


def _same_file(a: Path, b: Path) -> bool:
    if a.exists() and b.exists():
        return a.samefile(b)
    return Path(os.path.realpath(a)) == Path(os.path.realpath(b))
