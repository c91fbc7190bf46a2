"""Things, markers, stairs and gates."""

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import as_text, normalised, one_line
from thinwall.editor.tools.tool import AskForLabel, Gesture, Option, Preview, Question, Tool
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.extras import extras_from
from thinwall.level.model.kinds import THINGS
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing, thing_named

MARKER = "marker"


class ThingsTool(Tool):
    name, key = "Thing", "P"
    hint = "Click to place one, or drag one to move it. The right button removes it."

    def __init__(self) -> None:
        kinds = [name for name, kind in THINGS.items() if not kind.seal and name != MARKER]
        self.kind = Option("Kind", (MARKER, *kinds), "treasure")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the dragged or the chosen thing at the pointer, or the cell to erase."""
        here = Region([gesture.last])
        if gesture.erases:
            return Preview(here, removes=True)
        held = draft.things_at(gesture.first)[-1:]
        kind, opens = (held[0].kind, held[0].opens) if held else (self.kind.value, None)
        thing = Thing(kind, gesture.last, opens)
        return Preview(here, things=[thing], removes=not (held or draft.room_at(gesture.last)))

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Place the chosen thing, move the one that is dragged, or remove it if erasing."""
        there = draft.things_at(gesture.first)
        if gesture.erases:
            for thing in there[-1:]:
                draft.remove(thing)
        elif there and gesture.first != gesture.last:
            draft.move(there[-1], gesture.last)
        elif there or not draft.room_at(gesture.last):
            raise ThinwallError("A thing needs floor with nothing on it.")
        elif self.kind.value == MARKER:
            return AskForLabel(gesture.last)
        else:
            draft.place(self.kind.value, gesture.last)
        return None


def marker_at(cell: Cell, label: str) -> Thing:
    """Make a marker with that label, even if the game has a kind of thing of that name."""
    if normalised(label) and normalised(label) not in THINGS:
        return thing_named(label, cell)
    return Thing(MARKER, cell, extras=extras_from({"label": one_line(as_text(label)).strip()}))


class StairsTool(Tool):
    name, key = "Stairs", "S"
    hint = "Click to move the stairs there."

    def __init__(self) -> None:
        self.which = Option("Which", ("up", "down"), "down")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        return Preview(Region([gesture.last]), removes=not draft.room_at(gesture.last))

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Move the chosen stairs, up or down, to where the gesture ends."""
        move_stairs(draft, self.which.value == "up", gesture.last)
        return None


def move_stairs(draft: Reshaper, up: bool, cell: Cell) -> None:
    """Move the stairs up or down to `cell`. A relic in place of the stairs down moves too."""
    start, exit = draft.ends
    if cell == (exit if up else start):
        raise ThinwallError("The other stairs are there.")
    if up:
        draft.move_stairs(start=cell)
        return
    draft.move_stairs(exit=cell)
    for thing in draft.things_at(exit):
        if thing.traits.wins:
            draft.move(thing, cell)


class GateTool(Tool):
    name, key = "Gate", "N"
    hint = "Click in one room, then in another. The right button removes it."
    joins_two = True

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        refused = not all(map(draft.room_at, (gesture.first, gesture.last)))
        return Preview(Region([gesture.first, gesture.last]), removes=gesture.erases or refused)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Open a gate between the gesture's ends, or remove the one there if it erases."""
        if gesture.erases:
            if gate := draft.map.gate_at(gesture.last):
                draft.wall(*gate.ends)
        else:
            open_gate(draft, Passage(gesture.first, gesture.last, "gate"))
        return None


def open_gate(draft: Reshaper, gate: Passage) -> None:
    """Add a gate. Raise if both ends are in one room, or one is on stairs or another gate."""
    if any(cell in draft.ends or draft.map.gate_at(cell) for cell in gate.ends):
        raise ThinwallError("A gate cannot share a cell with stairs or with another gate.")
    if draft.map.owner(gate.a) == draft.map.owner(gate.b):
        raise ThinwallError("A gate leads from the floor of one room to that of another.")
    draft.set_passage(gate)
