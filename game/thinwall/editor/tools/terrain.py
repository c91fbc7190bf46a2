"""Painting terrain, and draining it."""

from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool, brushed
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.kinds import TERRAIN

_WHOLE, _DRAIN = "all", "drain"


class TerrainTool(Tool):
    name, key = "Terrain", "T"
    hint = "Drag to paint, and with the right button to drain. Size all takes a whole lake or room."

    def __init__(self) -> None:
        kinds = sorted(TERRAIN, key=lambda name: (not TERRAIN[name].open, name != "water"))
        self.kind = Option("Kind", (*kinds, _DRAIN), "water")
        self.size: Option[int | str] = Option("Size", (1, 2, 3, 5, _WHOLE), 2)

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        return Preview(self._covered_cells(draft, gesture), removes=self._drains(gesture))

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Lay the chosen terrain under the stroke, or drain it away."""
        cells = self._covered_cells(draft, gesture)
        editable = draft.map
        if self._drains(gesture):
            _drain(draft, cells)
        elif TERRAIN[self.kind.value].open:
            draft.lay(self.kind.value, cells - draft.occupied(cells))
        else:
            ground = cells & editable.floor | cells & editable.open_terrain
            draft.lay(self.kind.value, ground - draft.solids(ground))
        return None

    def _drains(self, gesture: Gesture) -> bool:
        return gesture.erases or self.kind.value == _DRAIN

    def _covered_cells(self, draft: Reshaper, gesture: Gesture) -> Region:
        """Return the cells under the brush, or for a fill the pool or the room at the pointer."""
        if isinstance(self.size.value, int):
            return brushed(draft, gesture, self.size.value)
        editable = draft.map
        cell = gesture.last
        kind = editable.terrain_kind(cell)
        room = editable.room_at(cell)
        if kind and (kind.open or self._drains(gesture)):
            wet = kind.open or kind.under or kind.spans
            alike = (name for name, it in TERRAIN.items() if it.open or it.under or it.spans)
            names = alike if wet and self._drains(gesture) else [kind.name]
            return Region.union(editable.terrain.get(name, Region()) for name in names).piece(cell)
        return room.ground if room else Region([cell])


def _drain(draft: Reshaper, cells: Region) -> None:
    """Clear the cells' terrain. Rooms on the shore spread over the bed; the rest becomes rock."""
    editable = draft.map
    bed = cells & editable.open_terrain
    bed -= draft.solids(bed)
    shores = editable.owners(bed.fringe(editable.floor)) - editable.scenery.secret
    draft.clear_terrain(cells)
    if not bed:
        return
    bed = bed.within(bed.box)
    fronts = {id: bed.beside(editable.rooms[id].ground) for id in sorted(shores)}
    gains = dict.fromkeys(fronts, Region())
    while any(fronts.values()):
        for id, front in fronts.items():
            ring = front & bed
            gains[id] |= ring
            bed -= ring
            fronts[id] = bed.beside(ring)
    for id, gain in gains.items():
        draft.dig(gain, id)
    # No wall stood between shores that faced each other, so none does where they now meet.
    for id, gain in gains.items():
        for other in gains.keys() - {id}:
            for edge in gain.edges_to(editable.rooms[other].ground):
                if not draft.passage_between(*edge):
                    draft.breach(*edge, "gap")
