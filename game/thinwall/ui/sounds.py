"""Playing the sounds in assets/sounds."""

import time
from functools import cache

from pyglet import media

from thinwall.play.walk import Move
from thinwall.system.resources import ASSETS

_LEAST_GAP = 0.09  # seconds between two of one sound, so that a fast tour does not buzz


class Sounds:
    def __init__(self) -> None:
        self.muted = False
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        self.working = type(driver).__name__ != "SilentDriver"
        self._last_played: dict[str, float] = {}

    def play(self, name: str) -> None:
        now = time.monotonic()
        if self.muted or not self.working or now - self._last_played.get(name, 0) < _LEAST_GAP:
            return
        self._last_played[name] = now
        sound = _load(name)
        try:
            sound.play()
        except Exception:  # the device has gone, and each driver has its own type for that
            self.working = False


def sound_of(move: Move, steps: int) -> str:
    for used in (*move.took, move.opened, move.gate):
        if used and used.traits.sound:
            return used.traits.sound
    return ("step", "step2")[steps % 2] if move.moved else "bump"


@cache
def _load(name: str) -> media.Source:
    return media.load(str(ASSETS / "sounds" / f"{name}.wav"), streaming=False)
