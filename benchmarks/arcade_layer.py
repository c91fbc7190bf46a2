"""`thinwall.arcade` and flows, each beside its peer. Needs a display."""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from statistics import fmean, median

import arcade
import numpy as np
import tcod
from pyglet.math import Vec2

import thinwall
from frames import on_its_own, peer
from thinwall.arcade import Cavern, PhysicsEngine

CELL, BODIES, MONSTERS = 48, 200, 50
SEEDS = 11, 12, 13


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def opened(seed: int, size: tuple[int, int]) -> tuple[Cavern, thinwall.Level]:
    random.seed(seed)
    cavern = Cavern(level := thinwall.generate(seed, size=size), CELL)
    for door in list(cavern.shut):
        cavern.open(door)
    return cavern, level


def crowd(cavern: Cavern, cells: list[thinwall.Cell]) -> arcade.SpriteList[arcade.SpriteCircle]:
    sprites = arcade.SpriteList[arcade.SpriteCircle]()
    for cell in random.choices(cells, k=BODIES):
        sprites.append(sprite := arcade.SpriteCircle(14, arcade.color.RED))
        sprite.position = cavern.to_world(cell)
    return sprites


def bodies(seed: int) -> tuple[float, float]:
    """Time a frame of bodies that each turn at random once a second: ours, and arcade's."""
    cavern, level = opened(seed, (64, 56))
    ours, theirs = (crowd(cavern, list(level.distances(level.start))) for _ in range(2))
    engine = PhysicsEngine(ours, cavern)
    engines = [arcade.PhysicsEngineSimple(sprite, cavern.solids) for sprite in theirs]
    times = []
    for frame in range(240):
        for pair in (
            list(zip(ours, theirs, strict=True))[frame % 60 :: 60]
            if frame
            else zip(ours, theirs, strict=True)
        ):
            pair[0].velocity = pair[1].velocity = Vec2.from_polar(random.uniform(0, 6.3), 4)
        times.append(
            (milliseconds(engine.update), milliseconds(lambda: [it.update() for it in engines]))
        )
    return fmean(it[0] for it in times[60:]), fmean(it[1] for it in times[60:])


def sight(seed: int) -> tuple[float, float]:
    """Time a look between two points that are up to 15 steps apart: ours, and arcade's."""
    cavern, level = opened(seed, (64, 56))
    eyes = random.sample(list(level.distances(level.start)), 100)
    pairs = [
        (cavern.to_world(eye), cavern.to_world(random.choice(list(level.distances(eye, limit=15)))))
        for eye in eyes
    ]
    looks = cavern.can_see, partial(arcade.has_line_of_sight, walls=cavern.solids)
    _, ours, theirs = (
        milliseconds(lambda: [look(a, b) for a, b in pairs]) / len(pairs)  # noqa: B023
        for look in (looks[0], *looks)
    )
    return ours, theirs


def flows(size: tuple[int, int], seed: int) -> tuple[float, float]:
    """Time a new flow and the next step for each monster: ours, and tcod's on `tiles()`."""
    random.seed(seed)
    level = thinwall.generate(seed, size=size)
    shut = {way for way in level.passages if way.kind == "secret"}
    tiles = level.tiles(shut)
    cost = np.array(tiles.walkable, np.int8)
    cells = list(level.distances(level.start, shut=shut))
    monsters = random.sample(cells, MONSTERS)
    xs, ys = np.array([tiles.to_tile(cell) for cell in monsters]).T

    def ours(goal: thinwall.Cell) -> object:
        flow = level.flow(goal, shut=shut)
        return [flow.next(monster) for monster in monsters]

    def theirs(goal: thinwall.Cell) -> object:
        steps = tcod.path.maxarray(cost.shape)
        steps[tiles.to_tile(goal)[::-1]] = 0
        tcod.path.dijkstra2d(steps, cost, 1, None, out=steps)
        around = steps[ys - 1, xs], steps[ys, xs + 1], steps[ys + 1, xs], steps[ys, xs - 1]
        return np.argmin(around, axis=0).tolist()

    goals = random.sample(cells, 40)
    one, other = (
        median(milliseconds(partial(it, goal)) for goal in goals) for it in (ours, theirs)
    )
    return one, other


def frames(size: tuple[int, int], seed: int) -> tuple[float, float, float]:
    """Time a frame in which monsters chase a torch, a blast, and what that adds to a frame."""
    window = arcade.get_window()
    cavern, level = opened(seed, size)
    near = level.distances(level.start, limit=40)
    route = level.shortest_walk(level.start, list(near)[-1]) or []
    monsters, camera = crowd(cavern, list(near)), arcade.Camera2D()
    engine = PhysicsEngine(monsters, cavern)

    def frame(torch: Vec2) -> None:
        flow = cavern.flow(torch, limit=60 * CELL)
        for monster in monsters:
            monster.velocity = heading * 2 if (heading := flow.heading(monster)) else (0, 0)
        engine.update()
        draw(torch)

    def draw(torch: Vec2) -> None:
        camera.position = torch
        cavern.draw(camera, monsters, torch)
        cavern.draw_minimap(arcade.LBWH(1070, 530, 200, 176))
        window.flip()
        window.ctx.finish()

    stops = list(map(cavern.to_world, route))
    points = [a.lerp(b, part / 8) for a, b in pairwise(stops) for part in range(8)]
    walking = [milliseconds(partial(frame, point)) for point in points]
    blasts, redraws = [], []
    for point in stops[::4]:
        draw(point)
        still = milliseconds(partial(draw, point))
        blasts.append(milliseconds(partial(cavern.blast, point + Vec2(CELL, CELL), 2.5 * CELL)))
        redraws.append(milliseconds(partial(draw, point)) - still)
    return fmean(walking[8:]), median(blasts), median(redraws)


def means(measure: Callable[[int], tuple[float, ...]]) -> list[float]:
    return [fmean(column) for column in zip(*map(measure, SEEDS), strict=True)]


def main() -> None:
    example = median(on_its_own(partial(peer, seed)) for seed in range(1, 6))
    arcade.Window(1280, 720, antialiasing=False)
    print("| measure | ours | the peer | times as fast |\n|---|---|---|---|")
    rows = {
        f"{BODIES} bodies move; `PhysicsEngineSimple`": means(bodies),
        "`can_see`; `has_line_of_sight`": means(sight),
    }
    for size in (64, 56), (200, 180):
        name = "a flow and {} steps at {}x{}; `dijkstra2d`".format(MONSTERS, *size)
        rows[name] = means(partial(flows, size))
    blasts = {size: means(partial(frames, size)) for size in ((64, 56), (1024, 1024))}
    for size, (frame, _, _) in blasts.items():
        rows["a frame with {} chasers at {}x{}; the cave example".format(BODIES, *size)] = [
            frame,
            example,
        ]
    for name, (ours, theirs) in rows.items():
        print(f"| {name} | {ours:.3g} ms | {theirs:.3g} ms | {theirs / ours:.3g} |")
    for (width, height), (_, blast, redraw) in blasts.items():
        print(f"| a blast and its redraw at {width}x{height} | {blast:.1f} + {redraw:.1f} ms | | |")


if __name__ == "__main__":
    main()
