"""Display choices: the view, the zoom, the brightness and reduced motion."""

from typing import NamedTuple

from thinwall.art.views import VIEWS, View

_MOST_ZOOM = 8


class Look(NamedTuple):
    view: View = "painted"
    zoom_change: int = 0
    """Steps in or out from the zoom that suits the window."""
    brightness: float = 1
    still: bool = False
    """Whether nothing glides, flickers or flows."""

    def zoom(self, window_height: int) -> int:
        return max(1, _default_zoom(window_height) + self.zoom_change)

    def zoomed(self, steps: int, window_height: int) -> "Look":
        """Return this look zoomed in by `steps`, or out if they are negative, within the limits."""
        wanted = min(max(self.zoom(window_height) + steps, 1), _MOST_ZOOM)
        return self._replace(zoom_change=wanted - _default_zoom(window_height))

    def next_view(self) -> "Look":
        return self._replace(view=VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)])


def _default_zoom(window_height: int) -> int:
    return max(1, round(window_height / 360))
