"""Locking a doorway, and putting down its key, its lever, or a goal for a chamber."""

from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool, passage_at
from thinwall.geometry.grid import Edge
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.locks import CHAMBER_COLOURS, LEVER_COLOURS, LOCK_COLOURS, unused_lock
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing


class LockTool(Tool):
    name, key = "Lock", "L"
    hint = "Click a doorway, then a place for its key, or a key. The right button unlocks."
    joins_two = True

    def __init__(self) -> None:
        self.opener = Option("With", ("key", "lever", "plate", "sun eye"), "key")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the doorway to lock or unlock, and on a drag its opener at the pointer."""
        if not (passage := passage_at(draft, gesture.points[0])):
            return Preview(Region([gesture.last]), removes=True)
        doorway = draft.map.doorway(passage)
        gate = Region(passage.ends if passage.traits.leaps else ())
        edges = [] if gate else [Edge(*it.ends) for it in doorway.passages]
        if gesture.erases or len(gesture.points) == 1:
            return Preview(gate, edges, removes=gesture.erases)
        opener = self._existing_or_new_opener(draft, gesture)
        off_the_floor = not draft.room_at(gesture.last)
        return Preview(gate | Region([gesture.last]), edges, [opener], off_the_floor)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Lock the doorway where the drag began, with its opener where it ended; or unlock it."""
        if not (passage := passage_at(draft, gesture.points[0])):
            raise ThinwallError("Begin at a doorway or a gate.")
        opener = None if gesture.erases else self._existing_or_new_opener(draft, gesture)
        if opener and opener not in draft.things_at(opener.at):
            draft.put(opener)
        for own in draft.map.doorway(passage).passages:
            draft.set_passage(_locked(own, opener))
        return None

    def _existing_or_new_opener(self, draft: Reshaper, gesture: Gesture) -> Thing:
        """Return the opener under the pointer, or an unplaced one with a lock chosen for it."""
        if there := [thing for thing in draft.things_at(gesture.last) if thing.opens]:
            return there[0]
        names = {"key": LOCK_COLOURS, "lever": LEVER_COLOURS}.get(
            self.opener.value, CHAMBER_COLOURS
        )
        if names is CHAMBER_COLOURS and (chamber := draft.level.chamber_at(gesture.last)):
            return Thing(self.opener.value, gesture.last, chamber.lock)
        in_use = {*draft.map.openers, *(it.lock for it in draft.map.passages.values())}
        return Thing(self.opener.value, gesture.last, unused_lock(names, in_use))


def _locked(passage: Passage, opener: Thing | None) -> Passage:
    """Return the passage with `opener`'s lock, or unlocked. For a key, an arch becomes a door."""
    needs_a_door = opener and opener.traits.carried and passage.kind in ("arch", "gap")
    kind = "door" if needs_a_door else passage.kind
    return replace(passage, kind=kind, lock=opener.opens if opener else None)
