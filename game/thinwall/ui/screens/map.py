"""The map of what has been seen, or with help of the whole level."""

from math import dist, floor

from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box, Cell, Direction
from thinwall.play.game import Visit
from thinwall.ui.input.keys import Action
from thinwall.ui.layers import chart
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Message, PopScreen, Press, Services, Travel
from thinwall.ui.widgets.lettering import Lettering, Panel

_KEYS = (
    (Action.MAP, "close"),
    ("Click", "travel"),
    ("Arrows", "pan"),
    ("+ -", "zoom"),
    (Action.REVEAL, "reveal all, and mark the game as helped"),
)
_PAN, _SLIP = 64, 6  # pixels: a step, and the most that a click may drag
_LEAST_SHOWN = 26  # cells


class MapScreen(Overview):
    def __init__(self, services: Services, visit: Visit, revealed: bool = False) -> None:
        walk = visit.walk
        self.walk = walk
        self.revealed = revealed
        scene = Scene(walk.level, "shown", walk.opened, walk.taken) if revealed else walk.scene
        scene.play = walk.state
        self.pins = chart.pins_of(walk, scene)
        self.names = chart.room_names(walk, revealed)
        self._pressed_at: Cell | None = None
        self._look_for_player = True
        self.source = visit.source
        services.hud.forget()
        super().__init__(services, scene)

    @property
    def message_area(self) -> Box:
        return self.area._replace(bottom=self.services.hud.field.bottom)

    def act(self, action: Action) -> Message:
        """Close the map, zoom towards the player, or pass the action on."""
        if action in (Action.MAP, Action.BACK):
            return PopScreen()
        if action is Action.REVEAL and self.revealed:
            return Action.MAP
        if action is Action.EXPLORE:
            return PopScreen(Press(action))
        if action is Action.ZOOM_IN and self._look_for_player:
            self._look_for_player, self.middle = False, self.walk.position
        return super().act(action)

    def go(self, direction: Direction) -> Message:
        """Pan the map one step in a direction."""
        self.pan(direction[0] * _PAN, direction[1] * _PAN)
        return None

    def pan(self, across: float, down: float) -> None:
        """Move the view by some pixels, and stop zooming towards the player."""
        self._look_for_player = False
        super().pan(across, down)

    def click(self, point: Cell) -> Message:
        """Note a press on the map, for `button_up` to travel to, or press a key hint."""
        self._pressed_at = point if self.area.holds(point) else None
        return super().click(point)

    def drag(self, before: Cell, after: Cell) -> Message:
        """Pan the map, once the pointer has moved too far for a click."""
        if self._pressed_at and dist(after, self._pressed_at) <= _SLIP:
            return None
        self._pressed_at = None
        return super().drag(before, after)

    def button_up(self, point: Cell) -> Message:
        """Close the map and travel to the seen floor by a click, or say that no way is known."""
        if not self._pressed_at:
            return None
        self._pressed_at = None
        x, y = (part / self.cell_size for part in self.services.canvas.pixel_at(point))
        # A pin is wider than a cell, so the click may be a little off the floor.
        near = Box.at((floor(x), floor(y))).grown(max(1, round(12 / self.scale))).cells()
        floors = (cell for cell in near if cell in self.walk.seen and self.walk.level.owner(cell))
        for cell in sorted(floors, key=lambda cell: dist(cell, (x - 0.5, y - 0.5)))[:4]:
            if cell == self.walk.position or self.walk.route_to(cell):
                return PopScreen(Travel(cell))
        self.services.hud.say("You know of no way there.")
        return None

    def draw(self, look: Look) -> None:
        self.draw_overview(look)
        services = self.services
        level = self.walk.level
        field = self.services.hud.field
        lettering = self._lettering
        state = (self, services.canvas.camera, self.scale)
        services.panels.show(
            "chart", state, self._render_pins_and_names, (0, 0), opacity=1, scale=lettering.scale
        )
        legend = self._legend
        at = field.right - services.hud.margin // 2, field.top + field.height / 2
        services.panels.show(
            "legend", legend, lambda: legend, at, (1, 0.5), scale=legend.lettering.scale
        )
        status = (
            f"The whole map, {level.width}x{level.height}"
            if self.revealed
            else "What you have seen"
        )
        services.hud.draw(self.source, level.title, status, _KEYS)

    @property
    def _lettering(self) -> Lettering:
        """Return a lettering finer than the bars', so that names fit in rooms."""
        size, scale = self.services.panels.lettering
        return Lettering.nearest(size * scale * 0.62)

    def _render_pins_and_names(self) -> Panel:
        canvas = self.services.canvas
        scale = self._lettering.scale
        left, top, _, _ = canvas.camera
        size = self.cell_size

        def place(spot: chart.Spot) -> chart.Spot:
            x = (spot[0] * size - left) * canvas.zoom / scale
            y = (spot[1] * size - top) * canvas.zoom / scale
            return x, y

        width, height = (-(-side // scale) for side in self.services.window.size)
        return chart.overlay(
            self._lettering, (width, height), self.pins, self.names, place, self.scale / scale
        )

    def _map_area(self) -> Box:
        """Make a legend that fits the window, and return the area clear of it and of messages."""
        field = self.services.hud.field
        for lettering in self.services.panels.lettering, self._lettering:
            self._legend = chart.legend(lettering, self.pins, field.height // lettering.scale)
            if (width := self._legend.image.width * lettering.scale) < field.width / 4:
                break
        bottom = max(field.top + 1, field.bottom - self.services.hud.message_height)
        return field._replace(right=max(1, field.right - width), bottom=bottom)

    def _cells_to_fit(self) -> Box:
        """Return the whole level's box if it is revealed, or else a box round the seen cells."""
        if self.revealed:
            return super()._cells_to_fit()
        seen = Box.around(self.walk.seen)
        return seen.grown(max(1, (_LEAST_SHOWN - max(seen.width, seen.height)) // 2))
