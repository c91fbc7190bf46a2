"""A Thinwall level in python-tcod: a path to the stairs, and what is seen along it."""

import numpy as np
import tcod

import thinwall


def walk(level: thinwall.Level) -> tuple[list[thinwall.Cell], tcod.console.Console]:
    """The tiles of the walk, and a console that shows it."""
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


if __name__ == "__main__":
    print(walk(thinwall.generate("moss", size=(38, 16)))[1])
