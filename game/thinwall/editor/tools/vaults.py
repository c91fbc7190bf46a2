"""Stamping a vault."""

from collections.abc import Mapping

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.tool import Gesture, Option, Preview, Question, Tool
from thinwall.generation.recipes.vault import Cut, Vault, shipped_vaults
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import thing_named

# `Vault.cut`'s numbers for each quarter turn clockwise: as drawn, and mirrored.
_TURNS = {0: (0, 1), 90: (6, 7), 180: (3, 2), 270: (5, 4)}


class VaultTool(Tool):
    name, key = "Vault", "U"
    hint = "Click to stamp it over whatever is there. A door opens at each way in that meets floor."

    def __init__(self, own: Mapping[str, Vault] | None = None) -> None:
        self._vaults = dict(own or {})
        for name, vault in shipped_vaults().items():
            self._vaults.setdefault(name, vault)
        self.vault = Option("Vault", list(self._vaults), next(iter(self._vaults)))
        self.turn = Option("Turn", list(_TURNS), 0)
        self.mirror = Option("Mirror", ("no", "yes"), "no")

    def outline(self, draft: Reshaper, gesture: Gesture) -> Preview:
        """Preview the vault at the pointer, as refused if it leaves the map or covers stairs."""
        cut, (x, y) = self._placed(draft, gesture)
        things = [thing_named(kind, (at[0] + x, at[1] + y)) for kind, at in cut.things]
        whole = cut.whole.moved(x, y).within(draft.map.box)
        edges = cut.doorways.moved(x, y).edges_to(cut.porches.moved(x, y))
        refused = len(whole) < len(cut.whole) or any(
            cell in whole for cell in draft.ends if draft.room_at(cell)
        )
        return Preview(whole, edges, things, refused)

    def use(self, draft: Reshaper, gesture: Gesture) -> Question:
        """Stamp the chosen vault over whatever is there, and join it to the rooms beside it."""
        vault = self._vaults[self.vault.value]
        cut, (x, y) = self._placed(draft, gesture)
        whole, edges, things, refused, _ = self.outline(draft, gesture)
        if refused:
            raise ThinwallError("A vault must lie on the map, and not over the stairs.")
        draft.fill(whole - Region(draft.ends))
        about = {"name": vault.title, "description": vault.description, "vault": vault.name}
        id = draft.add_room(cut.floor.moved(x, y), "vault", "room", **about)
        for name, ground in cut.terrain.items():
            draft.lay(name, ground.moved(x, y))
        for thing in things:
            draft.put(thing)
        for edge in edges:
            beyond = draft.room_at(edge.b)
            if beyond and not beyond.secret and beyond.id not in draft.map.graph.neighbours([id]):
                draft.set_passage(Passage(*edge, "door"))
        return None

    def _placed(self, draft: Reshaper, gesture: Gesture) -> tuple[Cut, Cell]:
        """Return the turned vault, and the offset that puts its middle under the pointer."""
        turn = _TURNS[self.turn.value][self.mirror.value == "yes"]
        cut = self._vaults[self.vault.value].cut(turn)
        left, top, right, bottom = cut.whole.box
        x, y = gesture.last
        return cut, (x - (left + right) // 2, y - (top + bottom) // 2)
