"""The result of a player's action."""

from collections.abc import Set
from dataclasses import dataclass

from thinwall.art.marks import Mark
from thinwall.geometry.grid import Cell
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.kinds import Kind
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.play.walking.stakes import LightChange


@dataclass(frozen=True)
class Move:
    moved: bool
    opened: Passage | None = None
    """A door that was shut until now."""
    gate: Passage | None = None
    jumped: bool = False
    """Whether the player got there with no step, as by undoing."""
    took: tuple[Thing, ...] = ()
    entered: Room | None = None
    """A room that the player had not been in."""
    met: Passage | None = None
    """The passage in the way, whether or not it let the player through."""
    found: Kind | None = None
    """What was chosen from a secret room's chest."""
    pushed: Cell | None = None
    """Where a piece was pushed to."""
    sank: bool = False
    solved: Chamber | None = None
    light: LightChange | None = None
    """What fed the torch or took from it, beside its burning."""
    woke: bool = False
    """Whether a snuffer has woken."""
    spotted: tuple[Mark, ...] = ()
    """What has come into sight for the first time, and is worth stopping for."""
    fresh: Set[Cell] = frozenset()
    """The cells that were not known before."""
