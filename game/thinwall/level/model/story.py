"""A story, as a level keeps it: a cast, and lines about the whole place and about each room.

A line that we wrote is made of sentences, each with the facts that it states. Its text is put
together from those that are still true, by rules/true_story.py.
"""

from collections.abc import Callable, Mapping
from typing import Literal

import msgspec
from msgspec.structs import force_setattr, replace

from thinwall.common.frozen import FrozenMap
from thinwall.geometry.grid import Cell

MOST_DANGER, BOSS_DANGER = 5, 6
RANKS = 0, 0, 1, 1, 2, 1
"""Which of a faction's three ranks is met at each danger, from 1 to the boss's."""
Role = Literal["master", "rival", "holders", "rivals", "beasts"]


class _Plain(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Group(_Plain, frozen=True):
    """Some creatures that are met together."""

    name: str
    count: int
    danger: int
    usual: int = 0
    """How many there are for any rules. With 0, no party changes the count."""
    leader: str = ""
    speed: int = 30
    sharing: int = 1
    """How many groups share the fight's budget."""


class Harm(_Plain, frozen=True):
    """What a trap does, for its numbers."""

    danger: int
    save: str = "Dexterity"
    damage: str | None = ""
    """The type of damage, or None if it does none."""


class Facts(_Plain, frozen=True, kw_only=True):
    """What must be so for some words to be true."""

    key: tuple[str, int] | None = None
    """This lock's key lies in this room."""
    door: tuple[Cell, Cell] | None = None
    """A secret door lies between these cells. A clue leads to the first."""
    treasure: int = 0
    """The room has at least so many treasures."""
    lock: tuple[str, int] | None = None
    """This lock is on a way out of this room."""
    marker: tuple[str, int] | None = None
    """A marker with this label stands in this room."""
    met: tuple[Role, int] | None = None
    """This part of the cast is met in this room."""
    loop: tuple[int, ...] = ()
    """Each of these rooms opens freely to the next."""


class Sentence(Facts, frozen=True):
    text: str
    """It may have marks: [[5]] for a room, a role such as [[master]], and [[group]], [[coins]],
    [[door]] and [[rooms]] for its own fields. Each room and role in it must be there.
    """
    group: Group | None = None
    harm: Harm | None = None
    coins: int = 0
    rooms: tuple[int, ...] = ()


class Line(Facts, frozen=True):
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
    only: Literal["", "first", "last", "above", "below"] = ""
    """Among several depths: on the first, the last, all above the last, or all below the first."""
    who: tuple[Role, ...] = ()
    """The parts of the cast that are met here."""
    sentences: tuple[Sentence, ...] = ()
    """The line is dropped with the first of them."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    @property
    def is_for_other_depths(self) -> bool:
        """Tell whether it stands in for another line, when the level is one of several."""
        return self.only in ("above", "below") and not self.users

    def with_cells(self, moved: Callable[[Cell], Cell]) -> "Line":
        """Return a copy in which each cell that it speaks of has been moved."""

        def door_of(facts: Facts) -> tuple[Cell, Cell] | None:
            return facts.door and (moved(facts.door[0]), moved(facts.door[1]))

        sentences = tuple(replace(it, door=door_of(it)) for it in self.sentences)
        return replace(self, at=self.at and moved(self.at), door=door_of(self), sentences=sentences)


class Story(msgspec.Struct, frozen=True):
    seed: str
    """The first depth's seed. Levels that share it share one story."""
    lines: tuple[Line, ...] = ()
    """The lines about the whole place."""
    rooms: Mapping[int, tuple[Line, ...]] = {}
    """Each room's lines, by its id. A room with nothing in it has no lines."""
    cast: Mapping[Role, str] = {}
    """The name of each role."""
    variant: str = ""
    """The seed that chose the cast, if the story has been told anew."""
    foes: str = ""
    """Who was asked for, to hold the place."""
    party: str = ""
    """The characters that it has numbers for, such as "4x3"."""

    def __post_init__(self) -> None:
        force_setattr(self, "rooms", FrozenMap(self.rooms))
        force_setattr(self, "cast", FrozenMap(self.cast))

    def mapped(self, change: Callable[[Line, int], Line | None]) -> "Story":
        """Return a copy with each line replaced by `change(line, room id or 0)`. None drops it."""

        def changed_lines(lines: tuple[Line, ...], room: int) -> tuple[Line, ...]:
            return tuple(new for line in lines if (new := change(line, room)))

        rooms = {id: own for id, lines in self.rooms.items() if (own := changed_lines(lines, id))}
        return replace(self, lines=changed_lines(self.lines, 0), rooms=rooms)

    def on_depth(self, first: bool, last: bool) -> "Story":
        """Return a copy with only the lines for a first, middle or last depth, and a user's."""
        wanted = {"": True, "first": first, "last": last, "above": not last, "below": not first}

        def line_if_wanted(line: Line, room: int) -> Line | None:
            own = (it for it in self.rooms.get(room, ()) if it.users)
            is_replaced = line.is_for_other_depths and any(it.at == line.at for it in own)
            if line.users or (wanted[line.only] and not is_replaced):
                return replace(line, only="") if line.only else line
            return None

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
        """Return the story, making and keeping it first if it has not been told yet."""
        if not isinstance(story := self._story, Story):
            self._story = story = story()
        return story
