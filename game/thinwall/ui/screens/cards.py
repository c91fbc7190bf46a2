"""Cards of text over another screen: the summary at the stairs, and the victory."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import add
from typing import Any

from PIL import Image

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.kinds import RELIC
from thinwall.play.game import Game
from thinwall.play.score import gold_in, gold_in_purses, light_points, light_saved, score_of
from thinwall.play.walking.weak_walls import par_with_picks
from thinwall.system.resources import table
from thinwall.ui.input.keys import Action, Meaning
from thinwall.ui.layers.notices import icons_panel
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, PopScreen, Press, Screen, Services, TakeStairs
from thinwall.ui.widgets.lettering import DIM, EDGE, GOLD, INK, Lettering, Panel

_MARGIN, _GUTTER = 14, 14
_STAY = "Esc: stay and explore"


@dataclass(frozen=True)
class CardText:
    title: str
    rows: Sequence[Sequence[str]]
    sides: Sequence[float]
    """For each column, 0 to set it to the left and 1 to the right."""
    footer: Sequence[str]
    headline: str = ""
    """Set under the title, and larger."""
    ruled: bool = False
    """Whether the first row heads the columns, and the last sums them."""
    above: Image.Image | None = None
    below: Image.Image | None = None
    buttons: tuple[str, str] | None = None
    """What Enter does and what Esc does, side by side at the bottom."""

    def panel(self, lettering: Lettering) -> Panel:
        """Draw the card on a new panel that is just large enough for it."""
        line, measure = lettering.line, lettering.width
        widths = [max(map(measure, column)) for column in zip(*self.rows, strict=True)]
        table_width = sum(widths) + _GUTTER * (len(widths) - 1)
        buttons = 2 * (max(map(measure, self.buttons)) + _GUTTER) if self.buttons else 0
        headings = 2 * measure(self.title), 3 * measure(self.headline)
        widest = max(table_width, *headings, buttons, *map(measure, self.footer))
        width = 2 * _MARGIN + widest
        above, below = (it.height + 4 if it else 0 for it in (self.above, self.below))
        lines = 2 + 3 * bool(self.headline) + len(self.rows) + len(self.footer)
        height = lines * line + above + below + 26 + self.button_height(lettering)
        panel = Panel.framed(lettering, width, height)
        if self.above:
            panel.picture((width - self.above.width) / 2, 8, self.above)
        y = above + 5
        panel.heading(width / 2, y, self.title)
        y += 2 * line + 4
        if self.headline:
            panel.heading(width / 2, y - 4, self.headline, times=3)
            y += 3 * line
        left = (width - table_width) / 2
        lefts = list(accumulate((it + _GUTTER for it in widths), initial=left))
        for number, row in enumerate(self.rows):
            if self.ruled and number in (1, len(self.rows) - 1):
                panel.draw.line((left, y, width - left, y), EDGE)
            for place, (words, side) in enumerate(zip(row, self.sides, strict=True)):
                summed = number == len(self.rows) - 1 if self.ruled else not place
                ink = GOLD if summed else DIM if self.ruled and not number else INK
                panel.text(lefts[place] + side * widths[place], y, words, ink, side)
            y += line
        if self.below:
            panel.picture((width - self.below.width) / 2, y + 6, self.below)
        for number, words in enumerate(self.footer):
            panel.text(width / 2, y + below + 9 + number * line, words, DIM, 0.5)
        top = height - self.button_height(lettering)
        for half, words in enumerate(self.buttons or ()):
            left, right = half * width // 2 + 6 - 3 * half, (half + 1) * width // 2 - 4 - 3 * half
            panel.draw.rectangle((left, top, right, height - 7), outline=EDGE)
            panel.text((left + right) / 2, top + 2, words, INK, 0.5)
        return panel

    def button_height(self, lettering: Lettering) -> int:
        return lettering.line + 11 if self.buttons else 0


class Card(Screen):
    opaque = False

    def __init__(
        self, services: Services, contents: CardText, on_enter: Message = None, firm: bool = False
    ) -> None:
        """Set up a card. Most keys do not close a `firm` one, as a key may still be held."""
        super().__init__(services)
        self.contents, self._on_enter, self._firm = contents, on_enter, firm
        self._place = Box(0, 0, 0, 0)
        self._fitted: tuple[object, Panel] | None = None

    def press(self, meaning: Meaning | None) -> Message:
        """Close the card on most keys, and pass on all but Enter, Esc, Help and Back."""
        if meaning is Action.TAKE:
            return PopScreen(self._on_enter)
        if meaning in (Action.CLOSE, Action.HELP, Action.BACK):
            return PopScreen()
        if self._firm and meaning not in (Action.FRESH, Action.MENU):
            return meaning if meaning in (Action.COPY, Action.EXPORT, Action.FULL_SCREEN) else None
        return PopScreen(Press(meaning))

    def act(self, action: Action) -> Message:
        """Ignore the action, so that scrolling over a card does not zoom."""
        return None

    def click(self, point: Cell) -> Message:
        """Press the button under the point. A click off the card closes it."""
        place = self._place
        if not (place.holds(point) and self.contents.buttons and self._fitted):
            return self.press(Action.CLOSE)
        lettering = self._fitted[1].lettering
        if point[1] < place.bottom - self.contents.button_height(lettering) * lettering.scale:
            return None
        return self.press(Action.TAKE if point[0] < place.left + place.width / 2 else Action.CLOSE)

    def draw(self, look: Look) -> None:
        panels = self.services.panels
        field = self.services.hud.field
        if not self._fitted or self._fitted[0] != (field, panels.lettering):
            self._fitted = (field, panels.lettering), self._render_to_fit(field)
        panel = self._fitted[1]
        middle = (field.width / 2, field.top + field.height / 2)
        panels.dim(field)
        self._place = panels.show(
            "card", panel, lambda: panel, middle, (0.5, 0.5), scale=panel.lettering.scale
        )

    def _render_to_fit(self, field: Box) -> Panel:
        """Return the card's panel in the largest lettering, up to the usual one, that fits."""
        lettering = self.services.panels.lettering
        while True:
            panel = self.contents.panel(lettering)
            width, height = panel.image.size
            fits = (
                width * lettering.scale <= field.width and height * lettering.scale <= field.height
            )
            if fits or not lettering.smaller:
                return panel
            lettering = lettering.smaller


def summary_card(services: Services, game: Game) -> Card:
    """Return the card that sums up the current depth. Enter on it takes the stairs down."""
    visit = game.here
    walk = visit.walk
    depth = visit.source.depth
    rows = (
        ("Rooms found", str(walk.rooms)),
        ("Secrets found", str(walk.secrets)),
        ("Treasures taken", str(walk.treasures)),
        *([("Chambers solved", str(walk.chambers))] if walk.chambers.total else []),
        ("Steps", str(walk.steps)),
        ("Par", str(visit.par)),
        *(
            [("Best with your picks", str(par_with_picks(visit.level, walk.picks)))]
            if walk.picks and visit.source.stage
            else []
        ),
        *(
            [("Light left", f"{light_saved(walk)}, for {light_points(walk)} points")]
            if walk.stakes
            else []
        ),
        ("Score so far", str(score_of(game))),
    )
    everything = all(tally.found == tally.total for tally in (walk.rooms, walk.treasures))
    title = f"Depth {depth} {'fully explored' if everything else 'crossed'}"
    buttons = f"Enter: down to depth {depth + 1}", _STAY
    return Card(services, CardText(title, rows, (0, 1), (), buttons=buttons), TakeStairs(down=True))


def victory_card(services: Services, game: Game) -> Card:
    """Return the card for a won game, tabling its last 12 depths. Enter starts a new game."""
    visits = game.descent[-12:]
    walk = game.here.walk
    walks = [visit.walk for visit in visits]
    columns: dict[str, Sequence[Any]] = {
        "Steps": [it.steps for it in walks],
        "Par": [visit.par for visit in visits],
        "Rooms": [it.rooms for it in walks],
        "Secrets": [it.secrets for it in walks],
        "Solved": [it.chambers for it in walks],
        "Gold": [gold_in(it) for it in walks],
    }
    if any(it.stakes for it in walks):
        columns["Light"] = [light_saved(it) for it in walks]
    titles = (shortened(it.level.title, 24) for it in walks)
    rows = [
        ("", *columns),
        *(tuple(map(str, row)) for row in zip(titles, *columns.values(), strict=True)),
    ]
    totals = {name: reduce(add, column) for name, column in columns.items()}
    if purses := gold_in_purses(game):
        rows.append(("Purses", *(str(purses) if name == "Gold" else "" for name in columns)))
        totals["Gold"] += purses
    rows.append(("In all", *map(str, totals.values())))
    relic = picture_of(walk.scene, Mark(RELIC, (walk.position,)))
    finds = [Mark(find, (walk.position,)) for find in game.inventory.finds]
    how = ("Helped" if game.helped else "Unaided") + (", calm" if game.calm else "")
    footer = [f"Seed {shortened(game.descent[0].source.request.seed, 40)}. {how}."]
    contents = CardText(
        title=table("expedition")["victory"],
        headline=f"Score {score_of(game)}",
        rows=rows,
        sides=(0, *[1] * len(columns)),
        footer=footer,
        ruled=True,
        buttons=("Enter: a new game", _STAY),
        above=relic,
        below=icons_panel(services.panels.lettering, walk, finds).image if finds else None,
    )
    return Card(services, contents, Action.FRESH, firm=True)
