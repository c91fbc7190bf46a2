"""A level seen from above, with zoom and pan. The base of the map, the replay and the editor."""

from thinwall.arcade.ground import KnownGround
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell, Point
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, Screen, Services

_SCALES = (0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 48, 72)


class Overview(Screen):
    scale: float
    """Pixels of the window to a cell."""
    middle: tuple[float, float]
    """The place in the middle of `area`, in cells."""
    area: Box
    """The part of the window that is left for the map."""
    painting_seconds = 0.03
    """Seconds of each frame spent painting. A large map fills in over several frames."""

    def __init__(self, services: Services, scene: Scene) -> None:
        super().__init__(services)
        self.scene = scene
        self.ground = KnownGround(services.canvas.ctx, scene)
        self.resized()

    @property
    def cell_size(self) -> int:
        """Return the canvas's pixels to a cell, at least 1. Smaller scales shrink the canvas."""
        return max(1, int(self.scale))

    @property
    def busy(self) -> bool:
        return super().busy or (self.ground.behind and not self.services.window.hidden)

    @property
    def message_area(self) -> Box:
        return self.area

    def act(self, action: Action) -> Message:
        """Zoom in or out by one size, and pass any other action on."""
        sizes = sorted({*_SCALES, self._fitting_scale})
        if action is Action.ZOOM_IN:
            self.scale = next((size for size in sizes if size > self.scale), sizes[-1])
        elif action is Action.ZOOM_OUT:
            self.scale = next((size for size in reversed(sizes) if size < self.scale), sizes[0])
        else:
            return action
        return None

    def pan(self, across: float, down: float) -> None:
        """Move the view by some pixels of the window, keeping its middle on the map."""
        level = self.scene.level
        x, y = self.middle
        x, y = x + across / self.scale, y + down / self.scale
        self.middle = min(max(x, 0), level.width), min(max(y, 0), level.height)

    def drag(self, before: Cell, after: Cell) -> Message:
        """Pan the map with the pointer."""
        self.pan(before[0] - after[0], before[1] - after[1])
        return None

    def place_under(self, point: Cell) -> Point:
        """Return the place under a point of the window, in cells."""
        area = self.area
        x, y = self.middle
        across, down = point[0] - area.left - area.width / 2, point[1] - area.top - area.height / 2
        return x + across / self.scale, y + down / self.scale

    def zoom_at(self, point: Cell | None, action: Action) -> None:
        """Zoom in or out, keeping the place under `point` where it is."""
        point = point if point and self.area.holds(point) else None
        before = point and self.place_under(point)
        Overview.act(self, action)
        if point and before:
            after = self.place_under(point)
            self.pan((before[0] - after[0]) * self.scale, (before[1] - after[1]) * self.scale)

    def resized(self) -> None:
        """Fit the map to its area and centre it, dropping any zoom and pan."""
        self.area, extent = self._map_area(), self._cells_to_fit()
        across = self.area.width // (extent.width + 1)
        down = self.area.height // (extent.height + 1)
        self.scale = self._fitting_scale = max(_SCALES[0], min(48, across, down))
        self.middle = extent.left + extent.width / 2, extent.top + extent.height / 2

    def draw_overview(self, look: Look) -> None:
        """Aim the canvas, paint a frame's share of the ground, and draw it with its marks."""
        canvas = self.services.canvas
        size = self.cell_size
        area = self.area
        zoom = self.scale / size
        width, height = canvas.size
        canvas.look_at(
            self.middle[0] * size + (width - area.left - area.right) / 2 / zoom,
            self.middle[1] * size + (height - area.top - area.bottom) / 2 / zoom,
            zoom,
        )
        ground = self.ground.update(canvas.camera, size, look.view, self.painting_seconds)
        with canvas.drawing_over(ground, self._area_between_bars()):
            self.draw_marks()

    def draw_marks(self) -> None:
        """Draw what a subclass adds over the map, in the map's own pixels."""

    def _area_between_bars(self) -> Box:
        return self.services.hud.field

    def _map_area(self) -> Box:
        return self.services.hud.field

    def _cells_to_fit(self) -> Box:
        return self.scene.level.box
