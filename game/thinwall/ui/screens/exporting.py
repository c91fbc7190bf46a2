"""The choices before an export."""

from thinwall.art.ink.spread import PAPERS
from thinwall.art.units import UNITS
from thinwall.formats.export import most_depths
from thinwall.formats.job import AnyView
from thinwall.generation.depths import most_depths_from
from thinwall.generation.stories import tell
from thinwall.level.level import Level
from thinwall.ui.screens.rows import Row, RowScreen, dial
from thinwall.ui.screens.screen import Export, Message, PopScreen, Services
from thinwall.ui.screens.settings import Current

_MOST_DEPTHS = 10


class ExportScreen(RowScreen):
    title, footer = "Export", "Pages, pictures, tabletop files, Tiled and Godot"

    def __init__(self, services: Services, level: Level, settings: Current) -> None:
        super().__init__(services)
        self._level, self._settings = level, settings
        self._depths = 1
        self._story = "told" if level.kept_story else "left out"
        self._most = most_depths_from(level, min(_MOST_DEPTHS, most_depths(level.box.size)))
        self._view: AnyView = "painted"

    def rows(self) -> list[Row]:
        settings = self._settings()
        views: tuple[AnyView, ...] = "painted", "ink"
        return [
            Row("Write it all to my documents", self._close_and_export),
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
        ]

    def _close_and_export(self) -> Message:
        level = self._level
        bare = self._story != "told"
        level = level if bare or level.kept_story else tell(level)
        return PopScreen(Export(level, self._depths, self._view, bare))

    def _set_story(self, story: str) -> Message:
        self._story = story
        return None

    def _set_depths(self, depths: int) -> Message:
        self._depths = depths
        return None

    def _set_view(self, view: AnyView) -> Message:
        self._view = view
        return None
