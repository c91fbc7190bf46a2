"""Sizes of paper, and how a map too large for one page is cut up."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from thinwall.common.wording import lettered
from thinwall.geometry.grid import Box, Cell

PageSize = tuple[float, float]

# In points.
INCH = 72
PAPERS: dict[str, PageSize] = {"a4": (595.28, 841.89), "letter": (612, 792)}
NUMBERS = 14  # the band that coordinates take
_SQUARE = 10
_EDGE = 25  # round the page


@dataclass(frozen=True)
class Spread:
    """A map cut into parts of one size, one to a page."""

    box: Box
    paper: PageSize
    scale: float
    overlap: float
    """Cells that a page shows on each side of its own."""

    @classmethod
    def over(cls, box: Box, paper: PageSize, battle: bool) -> "Spread":
        """Cut `box` into pages, turning the paper if that takes fewer. `battle` is inch scale."""
        scale, overlap = (INCH, 0.25) if battle else (_SQUARE, 1)
        return min((cls(box, size, scale, overlap) for size in (paper, paper[::-1])), key=len)

    @property
    def columns(self) -> int:
        return self._cells_that_fit(self.paper[0])

    @property
    def rows(self) -> int:
        return self._cells_that_fit(self.paper[1])

    def _cells_that_fit(self, side: float) -> int:
        edge = _EDGE if self.scale == INCH else _EDGE + NUMBERS
        return int((side - 2 * edge) / self.scale - 2 * self.overlap)

    def __len__(self) -> int:
        return ceil(self.box.width / self.columns) * ceil(self.box.height / self.rows)

    def parts(self) -> Iterator[Cell]:
        """Yield the (column, row) of each page, in reading order."""
        across, down = ceil(self.box.width / self.columns), ceil(self.box.height / self.rows)
        return Box(0, 0, across, down).cells()

    def box_of(self, part: Cell) -> Box:
        """Return the cells on one page. Spare cells are shared between the map's two sides."""
        left = self.box.left - -self.box.width % self.columns // 2 + part[0] * self.columns
        top = self.box.top - -self.box.height % self.rows // 2 + part[1] * self.rows
        return Box(left, top, left + self.columns, top + self.rows)

    @staticmethod
    def name_of(part: Cell) -> str:
        """Return a page's name, such as "B3": a letter for its row, and a number for its column."""
        return f"{lettered(part[1])}{part[0] + 1}"
