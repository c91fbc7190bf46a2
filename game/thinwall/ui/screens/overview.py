"""A level seen from above, with zoom and pan. The map and the building replay are both this."""

from thinwall.art.scene import Scene
from thinwall.play.source import Source
from thinwall.ui.keys import Action
from thinwall.ui.layers.ground import Ground
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Kit, Message, Screen

_SCALES = (0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 48, 72)
_PAINTING_SECONDS = 0.03  # a frame. A large map fills in over several.


class Overview(Screen):
    scale: float
    """Pixels of the window to a cell."""
    middle: tuple[float, float]
    """The place in the middle of the view, in cells."""

    def __init__(self, kit: Kit, source: Source, scene: Scene, reserved: int = 0) -> None:
        """`reserved` is how many pixels at the bottom the screen needs for itself."""
        super().__init__(kit)
        self.source, self.scene, self._reserved = source, scene, reserved
        self.ground = Ground(kit.canvas, scene)
        self._fit()

    @property
    def cell_size(self) -> int:
        """Pixels of the canvas to a cell. Below one, the canvas is shrunk instead."""
        return max(1, int(self.scale))

    @property
    def busy(self) -> bool:
        return super().busy or (self.ground.behind and not self.kit.window.hidden)

    def act(self, action: Action) -> Message:
        sizes = sorted({*_SCALES, self._fitting_scale()})
        if action is Action.ZOOM_IN:
            self.scale = next((size for size in sizes if size > self.scale), sizes[-1])
        elif action is Action.ZOOM_OUT:
            self.scale = next((size for size in reversed(sizes) if size < self.scale), sizes[0])
        else:
            return action
        return None

    def pan(self, across: float, down: float) -> None:
        """Move the view by so many pixels. Its middle stays on the map."""
        level, (x, y) = self.scene.level, self.middle
        x, y = x + across / self.cell_size, y + down / self.cell_size
        self.middle = min(max(x, 0), level.width), min(max(y, 0), level.height)

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        before, after = self.kit.canvas.pixel_at(x - dx, y - dy), self.kit.canvas.pixel_at(x, y)
        self.pan(before[0] - after[0], before[1] - after[1])

    def resized(self) -> None:
        self._fit()

    def draw_overview(self, look: Look) -> None:
        canvas, size = self.kit.canvas, self.cell_size
        canvas.look_at(
            self.middle[0] * size, self.middle[1] * size + self._reserved / 2, self.scale / size
        )
        buffer, camera = self.ground.update(size, look.view, _PAINTING_SECONDS), canvas.camera
        (width, height), (left, top, _, _) = buffer.size, camera
        with canvas.drawing():
            corner = left % width / width, top % height / height
            canvas.copy(buffer, (*corner, camera.width / width, camera.height / height))
            self.draw_marks()

    def draw_marks(self) -> None:
        """Draw over the map, in its own pixels."""

    def _fit(self) -> None:
        self.scale = self._fitting_scale()
        self.middle = self.scene.level.width / 2, self.scene.level.height / 2

    def _fitting_scale(self) -> float:
        level = self.scene.level
        width, height = (
            self.kit.window.width,
            self.kit.window.height - 2 * self.kit.hud.bar - self._reserved,
        )
        return (
            min(48, width // (level.width + 1), max(0, height) // (level.height + 1)) or _SCALES[0]
        )
