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
        """The paper is turned if that takes fewer pages."""
        scale, overlap = (INCH, 0.25) if battle else (_SQUARE, 1)
        return min((cls(box, size, scale, overlap) for size in (paper, paper[::-1])), key=len)

    @property
    def columns(self) -> int:
        return self._fitting(self.paper[0])

    @property
    def rows(self) -> int:
        return self._fitting(self.paper[1])

    def _fitting(self, side: float) -> int:
        edge = _EDGE if self.scale == INCH else _EDGE + NUMBERS
        return int((side - 2 * edge) / self.scale - 2 * self.overlap)

    def __len__(self) -> int:
        return ceil(self.box.width / self.columns) * ceil(self.box.height / self.rows)

    def parts(self) -> Iterator[Cell]:
        return Box(
            0, 0, ceil(self.box.width / self.columns), ceil(self.box.height / self.rows)
        ).cells()

    def box_of(self, part: Cell) -> Box:
        """The cells to spare are shared between the two sides."""
        left = self.box.left - -self.box.width % self.columns // 2 + part[0] * self.columns
        top = self.box.top - -self.box.height % self.rows // 2 + part[1] * self.rows
        return Box(left, top, left + self.columns, top + self.rows)

    @staticmethod
    def name_of(part: Cell) -> str:
        """A letter for the row, and a number for the column."""
        return f"{lettered(part[1])}{part[0] + 1}"
