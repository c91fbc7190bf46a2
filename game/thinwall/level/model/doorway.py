"""Doorways: one passage, or several alike and side by side, which open as one."""

from collections.abc import Callable
from dataclasses import dataclass

from thinwall.geometry.grid import Cell, Edge, towards
from thinwall.level.model.extras import Extras
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing

_DOUBLE = 2


@dataclass(frozen=True, slots=True)
class Doorway:
    passages: tuple[Passage, ...]
    """From left to right, or from the top down. A gate is a doorway by itself."""

    @property
    def width(self) -> int:
        return len(self.passages)

    @property
    def first(self) -> Passage:
        """Return the first passage, whose kind, lock and two rooms all the others share."""
        return self.passages[0]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for passage in self.passages for cell in passage.ends)

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """Return the grid corners at the doorway's two jambs. They mean nothing for a gate."""
        return Edge(*self.first.ends).ends[0], Edge(*self.passages[-1].ends).ends[1]

    @property
    def extras(self) -> Extras:
        """Return the user's fields of all the passages. Where they differ, the first one wins."""
        return tuple(
            {name: value for it in self.passages[::-1] for name, value in it.extras}.items()
        )

    @property
    def title(self) -> str:
        """Return the everyday name, such as "portcullis", "double door" or "wide arch"."""
        if self.width == 1:
            return self.first.title
        double = self.width == _DOUBLE and self.first.kind == "door"
        return f"{'double' if double else 'wide'} {self.first.title}"

    def is_barred_by(self, opener: Thing) -> bool:
        """Tell whether `opener` is this doorway's lever and stands at it, barring one side."""
        lever = opener.opens == self.first.lock and opener.is_key and not opener.traits.carried
        return lever and opener.at in self.cells


def doorway_of(
    passage: Passage,
    passage_between: Callable[[Cell, Cell], Passage | None],
    owner: Callable[[Cell], int],
) -> Doorway:
    """Return the doorway of a passage: it and the like ones side by side between the same rooms."""
    if passage.traits.leaps:
        return Doorway((passage,))
    rooms = list(map(owner, passage.ends))
    a, b = passage.ends

    def alike_along(step: Cell) -> list[Passage]:
        found = []
        here = towards(a, step)
        there = towards(b, step)
        while [owner(here), owner(there)] == rooms:
            alike = Passage(here, there, passage.kind, passage.lock, passage.one_way)
            if (other := passage_between(here, there)) is None or other != alike:
                break
            found.append(other)
            here, there = towards(here, step), towards(there, step)
        return found

    across, down = abs(a[1] - b[1]), abs(a[0] - b[0])
    return Doorway((*alike_along((-across, -down))[::-1], passage, *alike_along((across, down))))
