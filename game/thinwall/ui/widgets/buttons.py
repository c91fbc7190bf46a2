"""A panel of buttons and words, laid out in rows, that knows what lies under the pointer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from PIL import Image

from thinwall.geometry.grid import Box, Cell
from thinwall.ui.widgets.lettering import DIM, EDGE, GOLD, INK, PANEL, Ink, Lettering, Panel
from thinwall.ui.widgets.panels import Panels

T = TypeVar("T")

_MARGIN, _GAP, _PAD = 3, 1, 3
_FACE, _CHOSEN, _UNDER_POINTER = (30, 26, 42, 255), (96, 72, 36, 255), (62, 54, 82, 255)


@dataclass(frozen=True)
class Item(Generic[T]):
    """A button if it has an `act`, and otherwise only a label."""

    label: str
    act: Callable[[], T] | None = field(default=None, compare=False)
    picture: Callable[[], Image.Image] | None = field(default=None, compare=False)
    """Makes a picture to show in place of the label."""
    chosen: bool = False
    enabled: bool = True
    ink: Ink = INK
    tip: str = ""
    fills: bool = False
    """Whether it takes the width that the others in its row leave."""


ButtonRows = Sequence[Sequence[Item[T]] | str]
"""A row of items runs on to further lines if it must. A text is wrapped, in dim letters."""


class Buttons(Generic[T]):
    def __init__(self, panels: Panels, name: str) -> None:
        self._panels, self._name = panels, name
        self.place = Box(0, 0, 0, 0)
        self._boxes: list[Box] = []
        self._items: list[Item[T]] = []

    def item_at(self, point: Cell | None) -> Item[T] | None:
        """Return the button under a point of the window, even a disabled one, but no label."""
        if not point or not self.place.holds(point):
            return None
        scale = self._lettering.scale
        inside = (point[0] - self.place.left) // scale, (point[1] - self.place.top) // scale
        pairs = zip(self._boxes, self._items, strict=False)
        return next((item for box, item in pairs if item.act and box.holds(inside)), None)

    def draw(
        self, rows: ButtonRows[T], place: Box, pointer: Cell | None, lettering: Lettering
    ) -> None:
        """Draw the rows in `place`, in the window's pixels, and cut off what does not fit."""
        self._lettering, self.place = lettering, place
        self._items = [item for row in rows if not isinstance(row, str) for item in row]
        under = self.item_at(pointer)
        listed = [row if isinstance(row, str) else list(row) for row in rows]
        state = self, listed, under, place, lettering  # only rendering finds this one's boxes
        self._panels.show(
            self._name, state, lambda: self._render(rows, under), place[:2], scale=lettering.scale
        )

    def _render(self, rows: ButtonRows[T], under: Item[T] | None) -> Panel:
        """Return a panel of the rows, and record each item's box for `item_at`."""
        lettering = self._lettering
        width, height = (-(-side // lettering.scale) for side in self.place.size)
        panel = Panel(lettering, width, height, PANEL)
        self._boxes = []
        y = _GAP
        for row in rows:
            if isinstance(row, str):
                for line in lettering.wrapped(row, width - 2 * _MARGIN):
                    panel.text(_MARGIN, y, line, DIM)
                    y += lettering.line - 1
            else:
                y = self._draw_row(panel, row, y, under)
            y += 2 * _GAP
        return panel

    def _draw_row(self, panel: Panel, row: Sequence[Item[T]], y: int, under: Item[T] | None) -> int:
        """Draw a row of items at height `y`, and return where the next row may begin."""
        lettering = panel.lettering
        right = panel.image.width - _MARGIN
        pictures = [item.picture() if item.picture else None for item in row]
        widths = [_least_width(*pair, lettering) for pair in zip(row, pictures, strict=True)]
        spare = max(0, right - _MARGIN - sum(widths) - _GAP * (len(row) - 1))
        x, bottom = _MARGIN, y
        for item, picture, width in zip(row, pictures, widths, strict=True):
            width = spare if item.fills else width
            if x + width > right and x > _MARGIN:
                x, y = _MARGIN, bottom + _GAP
            box = Box(x, y, x + width, y + (picture.height + 2 if picture else lettering.line))
            if item.act:
                face = _face_colour(item, is_pointed_at=item is under)
                panel.draw.rectangle(
                    (x, y, max(x, box.right - 1), box.bottom - 1),
                    face,
                    GOLD if item.chosen else None,
                )
            if picture:
                panel.picture(x + 1, y + 1, picture)
            else:
                ink = EDGE if not item.enabled else item.ink
                words = lettering.clipped(item.label, max(1, width - 2 * _PAD))
                panel.text(x + _PAD, y - 1, words, ink)
            self._boxes.append(box)
            x = box.right + _GAP
            bottom = max(bottom, box.bottom)
        return bottom


def _least_width(item: Item[T], picture: Image.Image | None, lettering: Lettering) -> int:
    if picture:
        return picture.width + 2
    return 0 if item.fills else lettering.width(item.label) + 2 * _PAD


def _face_colour(item: Item[T], is_pointed_at: bool) -> Ink:
    if item.chosen:
        return _CHOSEN
    return _UNDER_POINTER if is_pointed_at and item.enabled else _FACE
