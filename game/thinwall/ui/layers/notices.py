"""Notices over the level: a hint, and the inventory."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.art.theme.sheet import TILE
from thinwall.play.walking.hints import Hints
from thinwall.play.walking.walk import Walk
from thinwall.ui.widgets.hud import Hud
from thinwall.ui.widgets.lettering import GOLD, Lettering, Panel
from thinwall.ui.widgets.panels import Panels

_HINT_WIDTH = 300


class Notices:
    def __init__(self, panels: Panels, hud: Hud, walk: Walk, hints: Hints) -> None:
        self._panels, self._hud, self._walk = panels, hud, walk
        self.hints = hints

    def draw(self, with_hint: bool) -> None:
        """Draw the inventory, and a hint at the edge of the window away from its subject."""
        panels, walk = self._panels, self._walk
        field, margin = self._hud.field, self._hud.margin
        if carried := carried_marks(walk):
            make = partial(icons_panel, panels.lettering, walk, carried, panels.size[0] // 5)
            panels.show("carried", carried, make, (margin, field.top + margin))
        if with_hint and (hint := self.hints.current):
            is_low = hint.middle[1] > walk.position[1] + 3
            at = field.width / 2, field.top + margin if is_low else field.bottom - margin
            panels.show("hint", hint, partial(self._hint_panel, hint), at, (0.5, not is_low))

    def _hint_panel(self, mark: Mark) -> Panel:
        lettering = self._panels.lettering
        lines = lettering.wrapped(mark.kind.hint, min(_HINT_WIDTH, self._panels.size[0] // 2))
        height = max(TILE, len(lines) * lettering.line) + 8
        panel = Panel.framed(lettering, max(map(lettering.width, lines)) + TILE + 14, height)
        panel.picture(4, (height - TILE) / 2, picture_of(self._walk.scene, mark))
        for row, line in enumerate(lines):
            panel.text(TILE + 8, height / 2 + (row - len(lines) / 2) * lettering.line, line)
        return panel


def carried_marks(walk: Walk) -> tuple[Mark, ...]:
    """Return a mark for each thing that the player carries: the finds, then keys still of use."""
    held = (it for it in walk.taken if it.opens and it.traits.carried)
    keys = sorted((it for it in held if walk.has_use_for(it)), key=lambda it: it.at)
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
            panel.text(pitch * (place + 1) + 3, top, str(count), GOLD, side=1, outlined=True)
    return panel
