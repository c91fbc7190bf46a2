"""A Tiled map from Thinwall in pygame, read by pytmx. The game itself needs no Thinwall.

thinwall export --seed moss --size 20x14 --thick -o moss.tmx
python with_pygame.py moss.tmx
"""

import sys

import pygame
import pytmx  # type: ignore[import-untyped]

MOVES = {
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
}


class Game:
    def __init__(self, path: str) -> None:
        plain = pytmx.TiledMap(path)
        self.size = plain.tilewidth
        self.screen = pygame.display.set_mode((plain.width * self.size, plain.height * self.size))
        self.map = pytmx.load_pygame(path)  # with its pictures, which need the window
        (start,) = self.map.get_layer_by_name("start")
        self.player = int(start.x // self.size), int(start.y // self.size)

    def collides(self, x: int, y: int) -> bool:
        gid = self.map.get_layer_by_name("solid").data[y][x]
        return bool(gid and self.map.get_tile_properties_by_gid(gid)["collides"])

    def press(self, key: int) -> None:
        dx, dy = MOVES.get(key, (0, 0))
        if not self.collides(x := self.player[0] + dx, y := self.player[1] + dy):
            self.player = x, y

    def draw(self) -> None:
        for layer in self.map.visible_layers:
            if isinstance(layer, pytmx.TiledTileLayer):
                self.screen.blits(
                    (it, (x * self.size, y * self.size)) for x, y, it in layer.tiles()
                )
            else:  # things and locks
                self.screen.blits((it.image, (it.x, it.y)) for it in layer)
        middle = [(part + 0.5) * self.size for part in self.player]
        pygame.draw.circle(self.screen, "orange", middle, self.size / 2)
        pygame.display.flip()


if __name__ == "__main__":
    game = Game(sys.argv[1])
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if event.type == pygame.KEYDOWN:
            game.press(event.key)
        game.draw()
