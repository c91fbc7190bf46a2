"""An action game in a Thinwall cavern: fetch the keys and reach the stairs, with chasers after you.

WASD or the arrows walk, a click shoots, Space drops a bomb, F5 saves and F9 loads.
"""

import random
from pathlib import Path

import arcade
from arcade import SpriteCircle, SpriteList, color, key
from pyglet.math import Vec2

import thinwall
from thinwall.arcade import Cavern, PhysicsEngine

CELL = 48  # pixels
WALK, CHASE, BULLET = 6 * CELL, 3.5 * CELL, 20 * CELL  # pixels a second
FUSE, BLAST = 1.2, 2.2 * CELL  # seconds; pixels
SAVE = Path("action-save.json")


def ball(
    sprites: SpriteList[SpriteCircle], at: Vec2, radius: int, hue: arcade.types.Color
) -> SpriteCircle:
    sprites.append(sprite := SpriteCircle(radius, hue))
    sprite.position = at
    return sprite


def new_cavern() -> Cavern:
    """Make a level. Its fields hold all that this game saves beside the cavern itself."""
    level = thinwall.generate(hallway_width=2)
    cavern = Cavern(level, CELL)
    far = [cell for cell, steps in level.distances(level.start).items() if steps > 15]
    chasers = [cavern.to_world(cell) for cell in random.sample(far, 25)]
    cavern.fields.update(player=cavern.to_world(level.start), chasers=chasers, keys=[], life=100)
    return cavern


class Game(arcade.View):
    def __init__(self, cavern: Cavern) -> None:
        super().__init__()
        self.cavern, self.exit = cavern, cavern.draft.level.exit
        self.keys, self.life = cavern.fields["keys"], cavern.fields["life"]
        self.players, self.chasers, self.bullets, self.bombs = (
            SpriteList[SpriteCircle]() for _ in range(4)
        )
        self.player = ball(self.players, Vec2(*cavern.fields["player"]), 14, color.WHITE)
        for at in cavern.fields["chasers"]:
            ball(self.chasers, Vec2(*at), 14, color.RED)
        self.walking = PhysicsEngine(self.player, cavern)
        self.chasing = PhysicsEngine(self.chasers, cavern)
        self.camera, self.status = arcade.Camera2D(), arcade.Text("", 12, 12, font_size=16)

    def on_update(self, seconds: float) -> None:
        self.walk(seconds)
        self.chase(seconds)
        for bullet in list(self.bullets):
            self.fly(bullet, seconds)
        for bomb in list(self.bombs):
            bomb.properties["fuse"] -= seconds
            if bomb.properties["fuse"] <= 0:
                self.explode(bomb)
        if self.life <= 0 or self.cavern.to_cell(self.player) == self.exit:
            self.window.show_view(Game(new_cavern()))

    def walk(self, seconds: float) -> None:
        held, cavern = self.window.keyboard, self.cavern
        assert held
        across = (held[key.D] or held[key.RIGHT]) - (held[key.A] or held[key.LEFT])
        up = (held[key.W] or held[key.UP]) - (held[key.S] or held[key.DOWN])
        self.player.velocity = Vec2(across, up).normalize() * WALK * seconds
        hit = self.walking.update().get(self.player)
        if hit and hit.passage and hit.passage.lock in (None, *self.keys):
            cavern.open(hit.passage)
        for thing in cavern.draft.things_at(cavern.to_cell(self.player)):
            if thing.opens:
                self.keys.append(thing.opens)
                cavern.draft.remove(thing)

    def chase(self, seconds: float) -> None:
        """Move each chaser that has once seen the player, round walls but not through doors."""
        flow = self.cavern.flow(self.player, limit=30 * CELL)
        for chaser in self.chasers:
            if self.cavern.can_see(chaser, self.player):
                chaser.properties["awake"] = True
            heading = flow.heading(chaser) if chaser.properties.get("awake") else None
            chaser.velocity = heading * CHASE * seconds if heading else (0, 0)
        self.chasing.update()
        self.life -= 25 * seconds * len(self.player.collides_with_list(self.chasers))

    def fly(self, bullet: SpriteCircle, seconds: float) -> None:
        onward = Vec2(*bullet.position) + Vec2(*bullet.velocity) * seconds
        wall = self.cavern.raycast(bullet, onward)
        bullet.position = wall.point if wall else onward
        struck = bullet.collides_with_list(self.chasers)[:1]
        if wall or struck or not self.cavern.rect.point_in_rect(onward):
            for sprite in bullet, *struck:
                sprite.kill()

    def explode(self, bomb: SpriteCircle) -> None:
        self.cavern.blast(bomb, BLAST)
        for chaser in list(self.chasers):
            if arcade.get_distance_between_sprites(bomb, chaser) < BLAST:
                chaser.kill()
        bomb.kill()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        here = Vec2(*self.player.position)
        if aim := Vec2(*self.camera.unproject((x, y))[:2]) - here:
            bullet = ball(self.bullets, here, 6, color.CYAN)
            bullet.velocity = aim.normalize() * BULLET
            self.cavern.add_light(bullet, 3 * CELL, color.CYAN)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.SPACE:
            bomb = ball(self.bombs, Vec2(*self.player.position), 10, color.ORANGE)
            bomb.properties["fuse"] = FUSE
            self.cavern.add_light(bomb, 4 * CELL, color.ORANGE_RED)
        elif symbol == key.F5:
            chasers = [chaser.position for chaser in self.chasers]
            self.cavern.save(SAVE, player=self.player.position, chasers=chasers, life=self.life)
        elif symbol == key.F9 and SAVE.exists():
            self.window.show_view(Game(Cavern.load(SAVE)))

    def on_resize(self, width: int, height: int) -> None:
        self.camera.match_window()

    def on_draw(self) -> None:
        self.camera.position = self.player.position
        sprites = self.bombs, self.chasers, self.bullets, self.players
        self.cavern.draw(self.camera, sprites, torch=self.player)
        self.cavern.draw_minimap(arcade.LBWH(self.width - 210, self.height - 186, 200, 176))
        self.status.text = f"Life {self.life:.0f}    Keys: {', '.join(self.keys) or 'none'}"
        self.status.draw()


if __name__ == "__main__":
    arcade.Window(title="Action", resizable=True).run(Game(new_cavern()))
