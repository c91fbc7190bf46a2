"""A story, as a level keeps it: lines about the whole place, and lines about each room."""

from collections.abc import Callable, Mapping
from typing import Literal

import msgspec
from msgspec.structs import force_setattr, replace

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import Cell


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    """Such as "Hook" or "Trap"."""
    text: str
    at: Cell | None = None
    """The square of its sign on the game master's map."""
    sign: Literal["", "monster", "boss", "friend", "trap"] = ""
    caption: str = ""
    """A word or two, beside its sign."""
    users: bool = False
    """Whether a user wrote it. Then it is never changed or dropped."""
    only: Literal["", "first", "last", "above"] = ""
    """Among several depths: on the first alone, on the last alone, or on all above the last."""

    # What must be so for it to be true. In `text`, [[5]] stands for room 5, which must be there.
    key: tuple[str, int] | None = None
    """This lock's key lies in this room."""
    door: tuple[Cell, Cell] | None = None
    """A secret door lies between these cells."""
    treasure: int = 0
    """The room has at least so many treasures."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Story(msgspec.Struct, frozen=True):
    seed: str
    """The first depth's seed. Levels that share it share one story."""
    lines: tuple[Line, ...] = ()
    """The lines about the whole place."""
    rooms: Mapping[int, tuple[Line, ...]] = {}
    """Each room's lines, by its id. A room with nothing in it has no lines."""

    def __post_init__(self) -> None:
        force_setattr(self, "rooms", FrozenMap(self.rooms))

    def mapped(self, change: Callable[[Line, int], Line | None]) -> "Story":
        """Return a copy with each line replaced by `change(line, room id or 0)`. None drops it."""

        def changed_lines(lines: tuple[Line, ...], room: int) -> tuple[Line, ...]:
            return tuple(new for line in lines if (new := change(line, room)))

        rooms = {id: own for id, lines in self.rooms.items() if (own := changed_lines(lines, id))}
        return Story(self.seed, changed_lines(self.lines, 0), rooms)

    def on_depth(self, first: bool, last: bool) -> "Story":
        """Return a copy without the lines that do not apply to a first, middle or last depth."""
        wanted = {"first": first, "last": last, "above": not last}

        def line_if_wanted(line: Line, _: int) -> Line | None:
            if not line.only:
                return line
            return replace(line, only="") if wanted[line.only] else None

        return self.mapped(line_if_wanted)


class KeptStory:
    """A story, or a function that tells it on first use. Telling is slow, and seldom needed."""

    def __init__(self, story: Story | Callable[[], Story]) -> None:
        self._story = story
        self._is_put_off = not isinstance(story, Story)

    @property
    def follows_from_the_seed(self) -> bool:
        """Tell whether the story is the generator's own, which nobody has changed or stored."""
        return self._is_put_off

    @property
    def story(self) -> Story:
        if not isinstance(story := self._story, Story):
            self._story = story = story()
        return story
