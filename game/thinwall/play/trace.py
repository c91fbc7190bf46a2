"""The `--trace` file: one flushed JSON line per event."""

import json
from pathlib import Path

from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk
from thinwall.system.files import writing


class Trace:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._write_to_file("", "w")

    def write(self, event: str, **fields: object) -> None:
        """Append an event to the trace as a line of JSON, if there is a trace file."""
        self._write_to_file(json.dumps({"event": event, **fields}) + "\n", "a")

    def level(self, walk: Walk) -> None:
        """Record the level's seed, style and size, and where the player stands."""
        level = walk.level
        x, y = walk.position
        size = {"width": level.width, "height": level.height}
        self.write("level", seed=level.seed, style=level.style, **size, x=x, y=y)

    def move(self, walk: Walk, move: Move) -> None:
        """Record a move as events: the step or bump, and all that it pushed, took or solved."""
        x, y = walk.position
        if move.moved:
            self.write("move", x=x, y=y, room=walk.room.id)
        elif not move.found:
            self.write("blocked", x=x, y=y)
        if move.pushed:
            self.write("pushed", x=move.pushed[0], y=move.pushed[1])
        if move.solved:
            self.write("solved", room=move.solved.room, lock=move.solved.lock)
        for thing in move.took:
            self.write("took", kind=thing.kind, x=x, y=y)
        if move.found:
            self.write("found", kind=move.found.name)
        if any(thing.traits.wins for thing in move.took):
            self.write("won")

    def toured(self, walk: Walk) -> None:
        """Record the end of a tour, with the count of rooms entered."""
        self.write("toured", rooms=len(walk.entered), of=len(walk.level.rooms))

    def _write_to_file(self, text: str, mode: str) -> None:
        if self._path:
            with writing(self._path), self._path.open(mode, encoding="utf-8") as file:
                file.write(text)


def is_trace(head: bytes) -> bool:
    """Tell whether a file that begins with `head` is a trace, of the game or of the editor."""
    return head.startswith((b'{"event": "level", "seed": ', b'{"event": "proved", "playable": '))
