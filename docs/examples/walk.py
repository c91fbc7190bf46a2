import arcade

import thinwall
from thinwall.arcade import Cavern, PhysicsEngine


class Walk(arcade.View):  # The arrows walk, and R gives a fresh level.
    def on_show_view(self) -> None:
        self.cavern = Cavern(level := thinwall.generate(), cell_size=48)
        self.you = arcade.SpriteList[arcade.Sprite]()
        self.you.append(arcade.SpriteCircle(14, arcade.color.GOLD))
        self.you[0].position = self.cavern.to_world(level.start)

    def on_update(self, seconds: float) -> None:
        if held := self.window.keyboard:
            self.you[0].change_x = 300 * seconds * (held[arcade.key.RIGHT] - held[arcade.key.LEFT])
            self.you[0].change_y = 300 * seconds * (held[arcade.key.UP] - held[arcade.key.DOWN])
        for hit in PhysicsEngine(self.you, self.cavern).update().values():
            if hit.passage:
                self.cavern.open(hit.passage)

    def on_draw(self) -> None:
        self.cavern.draw(arcade.Camera2D(position=self.you[0].position), self.you, self.you[0])

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.R:
            self.window.show_view(Walk())


arcade.Window(resizable=True).run(Walk())
