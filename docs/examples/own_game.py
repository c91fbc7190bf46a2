"""A Thinwall level in your own arcade game: walk with the arrow keys."""

import arcade

import thinwall

CELL = 24
MOVES = {
    arcade.key.UP: (0, -1),
    arcade.key.DOWN: (0, 1),
    arcade.key.LEFT: (-1, 0),
    arcade.key.RIGHT: (1, 0),
}


class Game(arcade.View):
    def __init__(self, level: thinwall.Level) -> None:
        super().__init__()
        self.level = level
        self.player = level.start
        self.walls = [self.on_screen(*end) for wall in level.walls() for end in wall.ends]

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        return x * CELL, (self.level.height - y) * CELL  # Thinwall's y grows down, arcade's up

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_lines(self.walls, arcade.color.BONE, 3)
        x, y = self.on_screen(self.player[0] + 0.5, self.player[1] + 0.5)
        arcade.draw_circle_filled(x, y, CELL / 3, arcade.color.ORANGE)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        dx, dy = MOVES.get(symbol, (0, 0))
        target = self.player[0] + dx, self.player[1] + dy
        if self.level.can_step(self.player, target):
            self.player = target


if __name__ == "__main__":
    level = thinwall.generate("moss", size=(44, 28))
    arcade.Window(level.width * CELL, level.height * CELL, "My game")
    arcade.run(Game(level))
