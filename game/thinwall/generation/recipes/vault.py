"""Vaults: rooms made from a drawing. docs/recipes.md describes the text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.frozen import FrozenMap
from thinwall.common.values import expect
from thinwall.common.wording import as_text, normalised
from thinwall.generation.recipes.plan_words import kind_named
from thinwall.generation.recipes.vault_text import (
    DOORWAY,
    FIXED_SIGNS,
    FLOOR,
    GLYPHS,
    ROCK,
    SETTINGS,
    STAIRS,
    settings_and_rows,
)
from thinwall.geometry.grid import DIRECTIONS, Cell
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN, THINGS
from thinwall.system.files import read_text
from thinwall.system.resources import ASSETS

MOST_SIDE = 64
MOST_BYTES = 16 * 1024

_PLACES = "anywhere", "start", "exit"
# What a legend may call the signs and kinds that the game knows, beside their own names.
_OTHER_SIGNS = {
    **dict.fromkeys(("rock", "wall", "stone", "solid rock"), ROCK),
    "floor": FLOOR,
    "doorway": DOORWAY,
}


class Cut(NamedTuple):
    """A vault turned one way, with a margin of one cell round it."""

    whole: Region
    floor: Region
    doorways: Region
    porches: Region
    """The cells just outside the doorways."""
    terrain: Mapping[str, Region]
    things: tuple[tuple[str, Cell], ...]
    stairs: Cell
    """The cell for the stairs, if the vault gets any."""
    key_places: Region
    """The cells for keys and levers, if the vault gets any."""

    def doorways_for(self, side: int) -> Region:
        """Return the doorways by which a square body, `side` wide, can reach most of the floor."""
        if side == 1:
            return self.doorways
        return self.doorways & _outer_fronts(self.floor, self.whole, side)


@lru_cache(maxsize=1024)
def _outer_fronts(floor: Region, whole: Region, side: int) -> Region:
    """Return the cells at which a square body, `side` wide, meets the outside of a vault squarely.

    Return none unless the body can reach most of the floor.
    """
    places = max(floor.fitting(side).pieces(), key=len, default=Region())
    fronts = Region()
    if 2 * len(places.swept(side)) < len(floor):
        return fronts
    for place, (across, down) in product(places, DIRECTIONS):
        body = Region([place]).swept(side)
        front = body - body.moved(-across, -down)
        if not front.moved(across, down) & whole:
            fronts |= front
    return fronts


@dataclass(frozen=True)
class Vault:
    name: str
    rows: tuple[str, ...] = field(repr=False)
    legend: Mapping[str, str] = field(repr=False)
    title: str = ""
    description: str = field(default="", repr=False)
    themes: tuple[str, ...] = ()
    """Where a shipped vault may turn up unasked."""
    at: str = _PLACES[0]

    @classmethod
    def from_text(
        cls,
        drawing: str,
        name: str | None = None,
        at: str | None = None,
        legend: Mapping[str, str] | None = None,
    ) -> "Vault":
        """Read and check a vault's text. The arguments override the text's own settings."""
        vault = cls._read(drawing, name, at, legend)
        vault._check()
        return vault

    @classmethod
    def from_file(cls, path: Path) -> "Vault":
        """Read and check a vault's file. Unless it gives a name, it is named after the file."""
        vault = cls._read(read_text(path, "vault", MOST_BYTES), default_name=as_text(path.stem))
        vault._check()
        return vault

    @classmethod
    def _read(
        cls,
        drawing: str,
        name: str | None = None,
        at: str | None = None,
        legend: Mapping[str, str] | None = None,
        default_name: str = "vault",
    ) -> "Vault":
        if len(expect(drawing, str)) > MOST_BYTES:
            raise ThinwallError(f"A vault's text has at most {MOST_BYTES} characters.")
        given: Mapping[str, str] = {} if legend is None else expect(legend, Mapping)  # type: ignore[type-abstract]
        settings, rows = settings_and_rows(normalize("NFC", as_text(drawing)), set(given))
        for key, value in (("name", name), ("at", at), *given.items()):
            if value is not None:
                settings[expect(key, str)] = " ".join(as_text(expect(value, str)).split())
        for key in settings:
            if len(key) != 1 and key not in SETTINGS:
                raise unknown("vault setting", key, SETTINGS)
        name = normalised(settings.get("name", "")) or normalised(default_name)
        at = normalised(settings.get("at") or _PLACES[0])
        if at not in _PLACES:
            raise unknown("place for a vault", at, _PLACES)
        return cls(
            name,
            rows,
            FrozenMap({key: _meaning(value) for key, value in settings.items() if len(key) == 1}),
            settings.get("title") or name.title(),
            settings.get("description", ""),
            tuple(re.findall(r"\w+", normalised(settings.get("themes", "")))),
            at,
        )

    @property
    def text(self) -> str:
        """Return the vault as text, which `from_text` reads."""
        settings = {
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "at": self.at,
        }
        lines = (f"{key} = {value}" for key, value in {**settings, **self.legend}.items() if value)
        return "\n".join([*lines, "", *self.rows, ""])

    @property
    def reach(self) -> int:
        """Return how many cells the vault stretches from its stairs, at most."""
        x, y = self.cut(0).stairs
        left, top, right, bottom = self.cut(0).whole.box
        return max(x - left, y - top, right - 1 - x, bottom - 1 - y)

    def cut(self, turn: int) -> Cut:
        """Return the vault's cells, turned and mirrored in the way numbered `turn`, from 0 to 7."""
        if turn not in self._cuts_by_turn:
            width = max(map(len, self.rows))
            rows = [row.ljust(width)[:: -1 if turn & 1 else 1] for row in self.rows]
            rows = rows[:: -1 if turn & 2 else 1]
            self._cuts_by_turn[turn] = self._cut_from_rows(
                list(map("".join, zip(*rows, strict=True))) if turn & 4 else rows
            )
        return self._cuts_by_turn[turn]

    @cached_property
    def _cuts_by_turn(self) -> dict[int, Cut]:
        return {}

    def _cut_from_rows(self, rows: list[str]) -> Cut:
        marks = {
            (x, y): mark
            for y, row in enumerate(rows, 1)
            for x, mark in enumerate(row, 1)
            if mark != " "
        }
        kinds = {cell: self._kind(mark) for cell, mark in marks.items()}

        def where(*wanted: str) -> Region:
            return Region(cell for cell, kind in kinds.items() if kind in wanted)

        whole = Region(marks)
        doorways = where(DOORWAY)
        terrain = {name: ground for name in TERRAIN if (ground := where(name))}
        no_floor = {
            ROCK,
            *(k.name for k in (*TERRAIN.values(), *THINGS.values()) if k.open or k.solid),
        }
        openers = {kind.name for kind in THINGS.values() if kind.seal and kind.taken}
        signs = {*FIXED_SIGNS, *TERRAIN, *openers}
        outside = (Region.filling(whole.box.grown(1)) - whole).piece((0, 0))
        stairs = where(*STAIRS) or where(FLOOR) or doorways
        return Cut(
            whole,
            whole - where(*no_floor),
            doorways,
            doorways.fringe(outside),
            FrozenMap(terrain),
            tuple((kind, cell) for cell, kind in kinds.items() if kind not in signs),
            stairs.centre if stairs else (0, 0),
            where(*openers),
        )

    def _kind(self, mark: str) -> str:
        """Return the sign or kind that a mark stands for. No marker takes a fixed sign's place."""
        meaning = self.legend.get(mark, "")
        if mark in FIXED_SIGNS and meaning not in (*FIXED_SIGNS, *TERRAIN, *THINGS):
            return mark
        if kind := meaning or GLYPHS.get(mark):
            return kind
        raise self._error(
            f"has {quoted(mark)}, which is not in its legend. Add a line: {mark} = NAME"
        )

    def _check(self) -> None:
        if not self.rows or max(len(self.rows), *map(len, self.rows)) > MOST_SIDE:
            raise self._error(f"needs a drawing of at most {MOST_SIDE} by {MOST_SIDE} cells")
        cut = self.cut(0)
        if not cut.doorways or cut.doorways != cut.doorways.beside(cut.porches):
            raise self._error("needs a + where a passage may open, and each + on its outer edge")
        if not cut.floor.in_one_piece:
            x, y = (cut.floor - cut.floor.piece(cut.doorways.first)).first
            raise self._error(f"has floor that cannot be walked to, in row {y}, column {x}")
        if self.at != _PLACES[0] and cut.stairs in cut.doorways:
            raise self._error("needs a cell of plain floor for the stairs")

    def _error(self, why: str) -> ThinwallError:
        return ThinwallError(f"The vault {quoted(self.name)} {why}.")


def _meaning(value: str) -> str:
    """Return the sign or the kind that a line of the legend stands for, or else its own words."""
    if value in FIXED_SIGNS:
        return value
    kind = kind_named(value)
    known = kind if kind in TERRAIN or kind in THINGS else None
    return GLYPHS.get(value) or _OTHER_SIGNS.get(normalised(value)) or known or value


@cache
def shipped_vaults() -> Mapping[str, Vault]:
    """Return the shipped vaults by name, unchecked: the tests check them, to save start-up time."""
    paths = sorted((ASSETS / "vaults").glob("*.txt"))
    return FrozenMap({path.stem: Vault._read(path.read_text("utf-8"), path.stem) for path in paths})


@lru_cache(maxsize=64)
def vault_from(entry: str) -> Vault:
    """Return the vault for an entry of a recipe's `vaults`: its text, or a shipped one's name."""
    if "\n" in entry:
        return Vault.from_text(entry)
    if normalised(entry) not in shipped_vaults():
        raise unknown("vault", entry, shipped_vaults())
    return shipped_vaults()[normalised(entry)]
