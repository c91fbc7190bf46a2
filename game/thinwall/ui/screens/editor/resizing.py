"""Giving the map another size. What that would cut off shows before it is done."""

from functools import partial

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted
from thinwall.editor.document import Document
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Box
from thinwall.geometry.region import Region
from thinwall.level.editing.salvaging import resized
from thinwall.level.model.notes import notes_in
from thinwall.ui.screens.rows import Row, RowScreen, dial
from thinwall.ui.screens.screen import Message, PopScreen, Services

_CHANGES = (-64, -32, -16, -12, *range(-8, 9), 12, 16, 24, 32, 48, 64, 128, 256)  # cells


class ResizeScreen(RowScreen):
    title, width = "Resize", 200
    side, dims = 0, False

    def __init__(self, services: Services, document: Document) -> None:
        super().__init__(services)
        self._document = document
        self.close()

    def close(self) -> None:
        """Reset the dials to no change, ready for the next time that the screen is opened."""
        self._added_cells = dict.fromkeys(("West", "North", "East", "South"), 0)
        self.cut_off = Region()
        """The cells that the size on the dials leaves out."""
        self.footer = f"Sides run from {MIN_SIDE} to {MAX_SIDE}"

    def rows(self) -> list[Row]:
        box = self._new_bounds
        return [
            *(
                dial(side, _CHANGES, cells, partial(self._preview_change, side), "{:+}".format)
                for side, cells in self._added_cells.items()
            ),
            Row(f"Make it {box.width}x{box.height}", self._resize_and_close),
        ]

    @property
    def _new_bounds(self) -> Box:
        west, north, east, south = self._added_cells.values()
        level = self._document.level
        return Box(-west, -north, level.width + east, level.height + south)

    def _preview_change(self, side: str, cells: int) -> Message:
        """Set the cells added on one side, and update `cut_off` and the footer's losses."""
        self._added_cells[side] = cells
        level, box = self._document.level, self._new_bounds
        whole = Region.filling(level.box)
        self.cut_off = whole - whole.within(box)
        rooms = [room for room in level.rooms if not room.ground.within(box)]
        things = [thing for thing in level.things if not box.holds(thing.at)]
        ways = [way for way in level.passages if not all(map(box.holds, way.ends))]
        notes = sum(
            bool(notes_in(part.extras)) for parts in (rooms, things, ways) for part in parts
        )
        counts = (len(rooms), "room"), (len(things), "thing"), (notes, "note")
        lost = ", ".join(counted(count, what) for count, what in counts if count)
        self.footer = f"Loses {lost or 'no room or thing'}"
        return None

    def _resize_and_close(self) -> Message:
        try:
            if self._new_bounds != self._document.level.box:
                self._document.replace(resized(self._document.level, self._new_bounds))
        except ThinwallError as error:
            self.services.hud.say(str(error), seconds=5)
            return None
        return PopScreen()
