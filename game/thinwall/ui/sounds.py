"""Playing the sounds in assets/sounds."""

import time
from functools import cache

from pyglet import media

from thinwall.level.model.kinds import DROP
from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk
from thinwall.system.resources import ASSETS

_LEAST_GAP = 0.09  # seconds between two of one sound, so that a fast tour does not buzz


class Sounds:
    def __init__(self) -> None:
        self.volume: float = 1
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        self.working = type(driver).__name__ != "SilentDriver"
        self._last_played: dict[str, float] = {}

    def play(self, name: str) -> None:
        """Play a sound, unless muted or it has just played. If the device fails, stay silent."""
        now = time.monotonic()
        if not self.volume or not self.working or now - self._last_played.get(name, 0) < _LEAST_GAP:
            return
        self._last_played[name] = now
        sound = _load_sound(name)
        try:
            sound.play().volume = self.volume**2  # as the ear hears it
        except Exception:  # the device has gone, and each driver has its own type for that
            self.working = False


def sound_name_for(move: Move, walk: Walk) -> str:
    if move.found:
        return move.found.sound
    if not move.moved:
        return "locked" if move.met and move.met.lock and not move.met.traits.secret else "bump"
    if move.jumped:
        return "tick"
    if move.solved:
        return "solved"
    if move.pushed:
        return "sink" if move.sank else "push"
    if move.light or move.woke:
        return move.light.cause.sound if move.light else "hint"
    kinds = [used.traits for used in (*move.took, move.opened, move.gate) if used]
    if move.met and move.met.one_way:
        kinds.append(DROP)
    kinds += filter(None, [walk.level.terrain_kind(walk.position)])
    return next((kind.sound for kind in kinds if kind.sound), ("step", "step2")[walk.steps % 2])


@cache
def _load_sound(name: str) -> media.Source:
    return media.load(str(ASSETS / "sounds" / f"{name}.wav"), streaming=False)
