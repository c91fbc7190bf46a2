"""The steps by which a level was built, and playing them back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import Edit, Renumber, Transfer, cells_touched, inverse
from thinwall.level.level import Level
from thinwall.level.model.layout import Layout
from thinwall.level.model.passage import Passage


@dataclass(frozen=True, slots=True)
class Step:
    caption: str
    progress: float
    """Roughly how much of the work is done, from 0 to 1."""
    edits: tuple[Edit, ...] = field(default=(), repr=False)
    passages: tuple[Passage, ...] = ()
    """The passages newly settled. Each is given once, when no later step can move or lock it."""
    level: Level | None = None
    """The finished level, on the last step only."""

    @property
    def cells(self) -> list[tuple[int, int, int]]:
        """Return (x, y, new room id) for each cell whose owner changed. An id of 0 is rock."""
        changed: list[tuple[Region, int]] = []
        for edit in self.edits:
            if isinstance(edit, Transfer):
                changed.append((edit.ground, edit.after))
            elif isinstance(edit, Renumber):
                changed += [(room.ground, room.id) for room in edit.after]
        return [(x, y, id) for ground, id in changed for x, y in ground]

    @property
    def touched(self) -> list[Cell]:
        """Return every cell that looks different after this step."""
        return [cell for edit in self.edits for cell in cells_touched(edit)]


class Replay:
    """The true state of the map after any number of steps, forwards or backwards."""

    def __init__(self, steps: Sequence[Step], width: int, height: int) -> None:
        self.steps = steps
        self.done = 0
        self.editable = EditableMap(width, height)

    def seek(self, done: int) -> Sequence[Step]:
        """Go to the moment after `done` steps, and return the steps that were passed."""
        before = self.done
        done = min(max(done, 0), len(self.steps))
        for step in self.steps[before:done]:
            for edit in step.edits:
                self.editable.apply(edit)
        for step in reversed(self.steps[done:before]):
            for edit in reversed(step.edits):
                self.editable.apply(inverse(edit))
        self.done = done
        return self.steps[min(before, done) : max(before, done)]

    @property
    def finished(self) -> bool:
        return self.done == len(self.steps)

    @property
    def caption(self) -> str:
        """Return the caption of the last step done, or "Solid rock" before the first."""
        return self.steps[self.done - 1].caption if self.done else "Solid rock"

    def layout(self) -> Layout:
        """Return a frozen copy of the map at this moment."""
        return self.editable.layout()
