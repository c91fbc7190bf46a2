"""A Thinwall level in your own arcade game. Fetch the keys and reach the stairs, uncaught.

The arrows walk, and Enter takes a gate. `python own_game.py islands` picks a style.
"""

import sys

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
        self.player, self.monster = level.start, level.exit
        self.locked = {way for way in level.passages if way.lock}
        self.shut = {way for way in level.passages if way.kind in ("door", "secret")}
        self.keys = {thing.at: thing.opens for thing in level.things if thing.opens}
        self.turns, self.caught = 0, 0
        self.map = arcade.Texture(thinwall.picture(level, cell_size=CELL).convert("RGBA"))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        (x, y), gate = self.player, self.level.gate_at(self.player)
        dx, dy = MOVES.get(symbol, (0, 0))
        target = (
            gate.beyond(self.player) if gate and symbol == arcade.key.ENTER else (x + dx, y + dy)
        )
        if self.won or target not in self.level.neighbours(self.player, shut=self.locked):
            return
        self.shut -= {self.level.passage_between(self.player, target)}  # a door stays open
        self.player, self.turns = target, self.turns + 1
        if lock := self.keys.pop(target, None):
            self.locked -= {way for way in self.locked if way.lock == lock}
        if self.turns % 2 and self.monster != target:
            self.chase()
        if self.monster == self.player and not self.won:
            self.monster, self.caught = self.level.exit, self.caught + 1

    def chase(self) -> None:
        """It is slow, and cannot open doors."""
        if way := self.level.shortest_walk(self.monster, self.player, self.shut | self.locked):
            self.monster = way[1]

    @property
    def won(self) -> bool:
        return self.player == self.level.exit

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        return x * CELL, (self.level.height - y) * CELL  # Thinwall's y grows down, arcade's up

    def on_draw(self) -> None:
        self.clear()
        arcade.draw_texture_rect(self.map, arcade.LBWH(0, 0, *self.map.size))
        in_sight = self.level.visible(self.player, 12, shut=self.shut)
        dots = [(cell, arcade.color.YELLOW) for cell in self.keys]
        dots += [(self.monster, arcade.color.RED)] * (self.monster in in_sight)
        for (x, y), colour in [*dots, (self.player, arcade.color.ORANGE)]:
            arcade.draw_circle_filled(*self.on_screen(x + 0.5, y + 0.5), CELL / 3, colour)
        news = "You are out" if self.won else f"Keys left: {len(self.keys)}"
        self.window.set_caption(f"{news}. Times caught: {self.caught}")


if __name__ == "__main__":
    level = thinwall.generate("moss", sys.argv[1] if sys.argv[1:] else None, (44, 28))
    arcade.Window(level.width * CELL, level.height * CELL)
    arcade.run(Game(level))
