"""How wide a square is at the table."""

from typing import NamedTuple

SCALES = 1, 2, 4, 6, 10, 20, 100  # the squares that a map's scale may show


class Units(NamedTuple):
    name: str
    short: str
    square: float
    in_words: str
    """The width of one square."""
    scales: tuple[str, ...]
    """The width of each of `SCALES`, in words, without the unit."""

    def of(self, squares: int) -> str:
        """Format the length of so many squares in these units, without the unit's name."""
        return f"{squares * self.square:.10g}"

    def length(self, squares: int) -> str:
        """Return so many squares as a distance in words, with the unit's short name."""
        return f"{self.of(squares)} {self.short}"


FEET = Units(
    "feet",
    "ft",
    5,
    "five feet",
    ("five", "ten", "twenty", "thirty", "fifty", "a hundred", "five hundred"),
)
METRES = Units(
    "metres", "m", 1.5, "1.5 metres", ("1.5", "three", "six", "nine", "fifteen", "thirty", "150")
)
UNITS = {"feet": FEET, "metres": METRES}
SPELLINGS = {**UNITS, "ft": FEET, "meters": METRES, "m": METRES}
