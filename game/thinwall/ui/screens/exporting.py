"""The choices before an export."""

from thinwall.art.ink.spread import PAPERS
from thinwall.formats.export import most_depths
from thinwall.formats.job import AnyView
from thinwall.generation.depths import most_depths_from
from thinwall.level.level import Level
from thinwall.ui.screens.rows import Row, RowScreen, dial
from thinwall.ui.screens.screen import Export, Kit, Message, Pop
from thinwall.ui.screens.settings import Current

_MOST_DEPTHS = 10


class ExportScreen(RowScreen):
    title, footer = "Export", "Pages, pictures, tabletop files and Tiled"

    def __init__(self, kit: Kit, level: Level, settings: Current) -> None:
        super().__init__(kit)
        self._level, self._settings = level, settings
        self._depths = 1
        self._most = most_depths_from(level, min(_MOST_DEPTHS, most_depths(level.box.size)))
        self._view: AnyView = "painted"

    def rows(self) -> list[Row]:
        settings, level = self._settings(), self._level
        views: tuple[AnyView, ...] = "painted", "ink"
        return [
            Row(
                "Write it all to my documents", lambda: Pop(Export(level, self._depths, self._view))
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
        ]

    def _set_depths(self, depths: int) -> Message:
        self._depths = depths
        return None

    def _set_view(self, view: AnyView) -> Message:
        self._view = view
        return None
