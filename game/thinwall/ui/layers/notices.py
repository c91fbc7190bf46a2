"""Notices over the level: the name of the place, a hint, and the inventory."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.art.theme.sheet import TILE
from thinwall.common.wording import shortened
from thinwall.play.walking.hints import Hints
from thinwall.play.walking.walk import Walk
from thinwall.ui.widgets.hud import Hud
from thinwall.ui.widgets.lettering import GOLD, INK, Lettering, Panel
from thinwall.ui.widgets.panels import Panels

_FADE = 0.4  # seconds
_HINT_WIDTH = 170


class Notices:
    def __init__(self, panels: Panels, hud: Hud, walk: Walk, hints: Hints) -> None:
        self._panels, self._hud, self._walk = panels, hud, walk
        self.banner: tuple[str, str, bool] | None = None
        """A name, a line under it, and whether it is large."""
        self.hints = hints
        self._banner_seconds_left = 0.0

    def announce(self, name: str, line: str = "", large: bool = False, seconds: float = 3) -> None:
        self.banner = (shortened(name, 80), shortened(line, 200), large)
        self._banner_seconds_left = seconds

    def update(self, seconds: float) -> None:
        seconds = min(seconds, 0.1)
        self._banner_seconds_left -= seconds
        self.hints.update(seconds)
        if self._banner_seconds_left <= 0:
            self.banner = None

    def draw(self) -> None:
        panels = self._panels
        field = self._hud.field
        margin = self._hud.margin
        walk = self._walk
        top = field.top + margin
        if carried := carried_marks(walk):
            make = partial(icons_panel, panels.lettering, walk, carried, self._width_beside_banner)
            top = panels.show("carried", carried, make, (margin, top)).bottom + margin
        if self.banner:
            at = (field.width / 2, field.top + margin)
            opacity = self._banner_seconds_left / _FADE
            fading = opacity if opacity < 1 else None
            make = partial(self._banner_panel, *self.banner)
            top = max(
                top, panels.show("banner", self.banner, make, at, (0.5, 0), fading).bottom + margin
            )
        if hint := self.hints.current:
            top = max(top, field.top + field.height // 4)
            panels.show("hint", hint, partial(self._hint_panel, hint), (margin, top))

    @property
    def _width_beside_banner(self) -> int:
        return (self._panels.size[0] - self._banner_width) // 2 - 18

    @property
    def _banner_width(self) -> int:
        return self._panels.size[0] * 6 // 11

    def _banner_panel(self, name: str, line: str, large: bool) -> Panel:
        lettering = self._panels.lettering
        room = self._banner_width
        rows = 2 if large and 2 * lettering.width(name) <= room else 1
        name = lettering.clipped(name, room)
        lines = lettering.wrapped(line, room)
        width = 16 + max([rows * lettering.width(name), *map(lettering.width, lines)])
        panel = Panel.framed(lettering, width, (rows + len(lines)) * lettering.line + 5)
        if rows == 2:
            panel.heading(width / 2, 0, name)
        else:
            panel.text(width / 2, 2, name, GOLD, 0.5)
        for row, words in enumerate(lines, rows):
            panel.text(width / 2, row * lettering.line + 1, words, INK, 0.5)
        return panel

    def _hint_panel(self, mark: Mark) -> Panel:
        lettering = self._panels.lettering
        lines = lettering.wrapped(mark.kind.hint, _HINT_WIDTH)
        height = max(TILE, len(lines) * lettering.line) + 8
        panel = Panel.framed(lettering, _HINT_WIDTH + TILE + 14, height)
        panel.picture(4, (height - TILE) / 2, picture_of(self._walk.scene, mark))
        for row, line in enumerate(lines):
            panel.text(TILE + 8, 4 + row * lettering.line, line)
        return panel


def carried_marks(walk: Walk) -> tuple[Mark, ...]:
    """Return a mark for each thing that the player carries: the finds, then this level's keys."""
    keys = sorted((it for it in walk.taken if it.opens and it.traits.carried), key=lambda it: it.at)
    here = ((0, 0),)
    return (
        *(Mark(find, here) for find in walk.inventory.finds),
        *(Mark(key.traits, here, lock=key.opens) for key in keys),
    )


def icons_panel(lettering: Lettering, walk: Walk, marks: Iterable[Mark], width: int = 400) -> Panel:
    """Return a panel of the marks' icons, with counts, in rows at most `width` pixels wide."""
    counts = Counter(marks)
    pitch = TILE - 4
    across = max(1, min(len(counts), (width - 6) // pitch))
    panel = Panel.framed(lettering, pitch * across + 6, TILE * -(-len(counts) // across) + 2)
    for number, (mark, count) in enumerate(counts.items()):
        row, place = divmod(number, across)
        panel.picture(1 + pitch * place, row * TILE, picture_of(walk.scene, mark))
        if count > 1:
            top = (row + 1) * TILE + 1 - lettering.line
            panel.text(pitch * (place + 1) + 3, top, str(count), side=1)
    return panel
