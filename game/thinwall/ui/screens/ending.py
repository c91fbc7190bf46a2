"""The moment of winning: the relic rises and beats, and its light spreads through the hill."""

from collections.abc import Iterator
from math import cos, sin, tau

from thinwall.arcade.sprites import SpriteLayer
from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.geometry.grid import Box, Cell
from thinwall.ui.input.keys import Action, Meaning
from thinwall.ui.layers.world import World
from thinwall.ui.look import Look
from thinwall.ui.screens.screen import Message, PopScreen, PushScreen, Screen, Services

_SECONDS, _RISING = 6.0, 1.2
_BEAT = 0.7  # seconds, as in its sound
_SPARKS, _SPEED = 18, 70  # in a ring; pixels a second
_SPARK = Piece("tiles/spark")
_SPREAD = 5  # cells a second


class EndingScreen(Screen):
    def __init__(self, services: Services, world: World, then: Screen) -> None:
        super().__init__(services)
        self._world = world
        self._then = then
        self._seconds = 0.0
        self._sprites = SpriteLayer(world.scene.atlas)
        services.hud.forget()

    @property
    def busy(self) -> bool:
        return True

    def press(self, meaning: Meaning | None) -> Message:
        """Skip to the next screen on Enter or Esc only, since a walking key may still be down."""
        return PopScreen(PushScreen(self._then)) if meaning in (Action.TAKE, Action.CLOSE) else None

    def click(self, point: Cell) -> Message:
        """Skip to the next screen."""
        return self.press(Action.TAKE)

    def update(self, seconds: float) -> Message:
        """Spread the relic's light, and go on to the next screen when the time is up."""
        self._seconds += min(seconds, 0.1)
        self._world.flood_with_light(max(0, self._seconds - _RISING) * _SPREAD)
        self._world.update(seconds)
        return self.press(Action.TAKE) if self._seconds > _SECONDS else None

    def close(self) -> None:
        """Stop flooding the world with light."""
        self._world.flood_with_light(0)

    def draw(self, look: Look) -> None:
        beat = 0 if look.still else (1 - self._seconds % _BEAT / _BEAT) ** 3
        glow = 1 + 0.25 * beat + 0.05 * self._seconds
        self._sprites.show([] if look.still else [*self._sparks(), self._relic_sprite()])
        window = Box(0, 0, *self.services.window.size)
        self._world.draw(
            window, look._replace(brightness=look.brightness * glow), over=self._sprites
        )

    def _relic_sprite(self) -> Placement:
        x, y = self._world.scene.level.exit
        risen = round(30 * min(1, self._seconds / _RISING) + 2 * sin(3 * self._seconds))
        return Placement(Piece("tiles/heart"), x * TILE, y * TILE - risen)

    def _sparks(self) -> Iterator[Placement]:
        """Yield the sprites of the sparks, a ring of which leaves the relic at each beat."""
        _, x, y = self._relic_sprite()
        for ring in range(int(self._seconds / _BEAT)):
            radius = (self._seconds - (ring + 1) * _BEAT) * _SPEED
            for number in range(_SPARKS):
                turn = tau * (number + ring / 2) / _SPARKS + radius / 150
                yield Placement(
                    _SPARK, x + round(radius * cos(turn)), y + round(radius * sin(turn))
                )
