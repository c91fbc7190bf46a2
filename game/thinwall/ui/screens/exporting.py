"""The choices before an export."""

from collections.abc import Iterator
from functools import partial

from thinwall.art.ink.spread import PAPERS
from thinwall.art.units import UNITS
from thinwall.common.wording import counted
from thinwall.formats.export import most_depths
from thinwall.formats.job import AnyView, Purpose
from thinwall.generation.depths import most_depths_from
from thinwall.generation.stories import told_for
from thinwall.level.level import Level
from thinwall.level.rules.numbers import MOST_CHARACTERS, MOST_LEVELS, Party
from thinwall.story.tables import sorts_of_foes
from thinwall.story.telling import outline_of
from thinwall.ui.screens.rows import Row, RowScreen, dial
from thinwall.ui.screens.screen import Export, Message, PopScreen, Services
from thinwall.ui.screens.settings import Current

_MOST_DEPTHS = 10
_PURPOSES: dict[Purpose, tuple[str, str]] = {
    "paper": ("For paper", "maps and key"),
    "tabletop": ("For a virtual tabletop", "Foundry, .uvtt"),
    "engine": ("For an engine", "Tiled, Godot"),
    "all": ("For all of those", ""),
}


class ExportScreen(RowScreen):
    title, footer = "Export", "It goes to the folder Thinwall in your documents"
    width = 300

    def __init__(self, services: Services, level: Level, settings: Current) -> None:
        super().__init__(services)
        self._level, self._settings = level, settings
        self._depths = 1
        self._story = "told" if level.kept_story else "left out"
        self._most = most_depths_from(level, min(_MOST_DEPTHS, most_depths(level.box.size)))
        self._view: AnyView = "painted"
        story = level.kept_story.story if level.kept_story else outline_of(level)
        self._party = Party.named(story.party) if story.party else Party(0, 3)
        self._foes = story.foes
        self._sorts = sorted(
            {"", story.foes, *sorts_of_foes(str((level.recipe or {}).get("story", "")))}
        )

    def rows(self) -> list[Row]:
        settings = self._settings()
        views: tuple[AnyView, ...] = "painted", "ink"
        return [
            *(
                Row(label, partial(self._close_and_export, purpose), files)
                for purpose, (label, files) in _PURPOSES.items()
            ),
            dial("Depths", range(1, self._most + 1), self._depths, self._set_depths),
            dial(
                "Paper",
                tuple(PAPERS),
                str(settings.paper),
                lambda it: settings.but(paper=it),
                str.capitalize,
            ),
            dial("Tabletop picture", views, self._view, self._set_view),
            dial("Units", tuple(UNITS), str(settings.units), lambda it: settings.but(units=it)),
            dial("Story", ("told", "left out"), self._story, self._set_story),
            *(self._story_rows() if self._story == "told" else ()),
        ]

    def _story_rows(self) -> Iterator[Row]:
        size, level = self._party
        yield dial("Foes", self._sorts, self._foes, self._set_foes, lambda it: it or "any")
        yield dial(
            "Fifth edition numbers",
            range(MOST_CHARACTERS + 1),
            size,
            lambda it: self._set_party(Party(it, level)),
            lambda it: f"for {counted(it, 'character')}" if it else "none",
        )
        if size:
            levels = range(1, MOST_LEVELS + 1)
            yield dial("Their level", levels, level, lambda it: self._set_party(Party(size, it)))

    def _close_and_export(self, purpose: Purpose) -> Message:
        level = self._level
        bare = self._story != "told"
        if not bare:
            level = told_for(level, str(self._party) if self._party.size else "", self._foes)
        return PopScreen(Export(level, self._depths, self._view, bare, purpose))

    def _set_story(self, story: str) -> Message:
        self._story = story
        return None

    def _set_depths(self, depths: int) -> Message:
        self._depths = depths
        return None

    def _set_view(self, view: AnyView) -> Message:
        self._view = view
        return None

    def _set_foes(self, foes: str) -> Message:
        self._foes = foes
        return None

    def _set_party(self, party: Party) -> Message:
        self._party = party
        return None
