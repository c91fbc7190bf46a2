"""A Thinwall level in python-tcod: tcod's own paths and sight, and then a chase with a pick."""

from contextlib import suppress

import numpy as np
import tcod

import thinwall


def walk(level: thinwall.Level) -> tuple[list[thinwall.Cell], tcod.console.Console]:
    """Return the tiles of a walk from the start to the exit, and a console that shows it."""
    tiles = level.tiles()
    walkable, transparent = np.array(tiles.walkable), np.array(tiles.transparent)  # by [y, x]

    graph = tcod.path.CustomGraph(walkable.shape)
    graph.add_edges(edge_map=[[0, 1, 0], [1, 0, 1], [0, 1, 0]], cost=walkable.astype(np.int8))
    for (x, y), (to_x, to_y) in tiles.portals:  # gates and drops
        here = np.zeros_like(walkable, np.int8)
        here[y, x] = 1
        graph.add_edge((to_y - y, to_x - x), 2, cost=walkable.astype(np.int8), condition=here)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(tiles.to_tile(level.start)[::-1])
    path = [(x, y) for y, x in finder.path_to(tiles.to_tile(level.exit)[::-1]).tolist()]

    seen = np.zeros_like(walkable)
    for x, y in path:
        seen |= tcod.map.compute_fov(transparent, (y, x), radius=16)
    console = tcod.console.Console(tiles.width, tiles.height)
    console.ch[seen] = np.select([walkable, transparent], [ord("."), ord("~")], ord("#"))[seen]
    for x, y in path:
        console.ch[y, x] = ord("*")
    return path, console


class Chase:
    """The player digs through whatever is in the way. Monsters follow, each round the others."""

    def __init__(self, level: thinwall.Level, monsters: list[thinwall.Cell]) -> None:
        self.draft = thinwall.edit(level)
        self.player = level.start
        self.monsters = [self.draft.place("monster", cell) for cell in monsters]

    def step(self, across: int, down: int) -> None:
        draft, ahead = self.draft, (self.player[0] + across, self.player[1] + down)
        if draft.can_step(self.player, ahead):
            if all(monster.at != ahead for monster in self.monsters):
                self.player = ahead
        else:
            with suppress(thinwall.ThinwallError):  # the map's edge, or furniture
                if draft.room_at(ahead):
                    draft.breach(self.player, ahead)
                else:
                    draft.dig([ahead], room=draft.room_at(self.player))
        for number, monster in enumerate(self.monsters):
            others = [other.at for other in self.monsters]
            way = draft.shortest_walk(monster.at, self.player, blocked=others)
            if way and len(way) > 2:  # it stops beside the player
                self.monsters[number] = draft.move(monster, way[1])

    def console(self) -> tcod.console.Console:
        tiles = self.draft.level.tiles()
        console = tcod.console.Console(tiles.width, tiles.height)
        console.ch[:] = np.where(tiles.walkable, ord("."), ord("#"))
        for cell, sign in [*((it.at, "m") for it in self.monsters), (self.player, "@")]:
            x, y = tiles.to_tile(cell)
            console.ch[y, x] = ord(sign)
        return console


if __name__ == "__main__":
    cavern = thinwall.generate("moss", size=(38, 16))
    print(walk(cavern)[1])
    chase = Chase(cavern, monsters=[room.centre for room in cavern.rooms[1:4]])
    for _ in range(16):
        chase.step(0, 1)
    print(chase.console())
