"""How much walking the expedition takes, and what planning is worth in it.

Three scripts play whole expeditions. One presses X and solves the chambers, and uses no tool. One
knows the map, as on a second go, and spends each pick on the wall that is worth most. The last is
the same, but breaks the first weak wall that it passes. Exits 1 if a target is missed.
"""

import sys
from collections.abc import Callable
from statistics import median

from quality import retreading
from thinwall import Level
from thinwall.level.editing.tools import level_after
from thinwall.level.proof.solve import solve, walk_to_solve_chamber
from thinwall.level.rules.tools import PICK, Use
from thinwall.play.game import Game
from thinwall.play.score import score_of
from thinwall.play.source import Source
from thinwall.play.walking.exploring import Explorer
from thinwall.play.walking.walk import Walk
from thinwall.play.walking.weak_walls import best_wall, par_of, weak_walls
from thinwall.system.resources import table

SEEDS = range(1, 21)
Player = Callable[[Walk], None]


def levels_of(seed: int) -> list[tuple[Source, Level]]:
    source: Source | None = Source.expedition(seed)
    levels = []
    while source:
        levels.append((source, level := source.level()))
        source = source.below(level)
    return levels


def follow_x(walk: Walk) -> None:
    while not walk.on_stairs or Explorer(walk).route:
        for cell in walk_to_solve_chamber(walk.level, walk.state):
            walk.follow(cell)
        explorer = Explorer(walk)
        while explorer.route and not walk.won:
            explorer.advance()
        if walk.won:
            return


def break_and_walk(walk: Walk, use: Use | None) -> None:
    """Fetch the pick, and walk the solution of the level with one wall broken, if there is one."""
    pick = next((it.at for it in walk.level.things if it.traits.gives == PICK), walk.position)
    for cell in walk.route_to(pick) if use else ():
        walk.follow(cell)
    wall = {use.start, use.end} if use and walk.inventory.has(PICK) else set()
    planned = level_after(walk.level, use) if use and wall else walk.level
    for cell in (solve(planned, walk.position, planned.exit) or [])[1:]:
        if {walk.position, cell} == wall and not walk.follow(cell).moved and walk.use_ahead:
            walk.use_tool(walk.use_ahead)
        if walk.position != cell:
            walk.follow(cell)
    assert walk.on_stairs


def plan(walk: Walk) -> None:
    level, points = walk.level, table("expedition")["points"]

    def worth(use: Use | None) -> int:
        """Return roughly the points for the chambers and the light, with this wall broken."""
        broken = level_after(level, use) if use else level
        chambers = list(map(broken.chamber_at, broken.solution() or ()))
        solved = len(set(filter(None, chambers)))
        return int(points["chamber"] * solved - points["light"] * chambers.count(None))

    break_and_walk(walk, max([None, *weak_walls(level, level.rooms_by_id, frozenset())], key=worth))


def break_the_first_wall(walk: Walk) -> None:
    level = walk.level
    rooms = dict.fromkeys(filter(None, map(level.owner, level.solution() or ())))
    uses = (use for room in rooms for use in weak_walls(level, [room], frozenset()))
    break_and_walk(walk, next(uses, None))


def played(levels: list[tuple[Source, Level]], player: Player) -> Game:
    game = Game()
    for source, level in levels:
        player(game.add(source, level, game.visits[-1] if game.visits else None).walk)
    assert game.won
    return game


def main() -> int:
    expeditions = [levels_of(seed) for seed in SEEDS]
    print("| depth | par | % in rooms left | longest stretch | weak walls | the best saves |")
    print("|---" * 6 + "|")
    rows = []
    for depth, made in enumerate(zip(*expeditions, strict=True), 1):
        rows.append([median(it) for it in zip(*(figures(level) for _, level in made), strict=True)])
        print(f"| {depth} | " + " | ".join(f"{it:.0f}" for it in rows[-1]) + " |")
    print(f"| in all | {(par := sum(row[0] for row in rows)):.0f} |\n")
    print("| script | steps | score | % of the planner's |\n|---|---|---|---|")
    scores = []
    for name, player in ("plans", plan), ("first wall", break_the_first_wall), ("X", follow_x):
        games = [played(levels, player) for levels in expeditions]
        scores.append(median(map(score_of, games)))
        steps = median(game.steps for game in games)
        print(f"| {name} | {steps:.0f} | {scores[-1]:.0f} | {100 * scores[-1] / scores[0]:.0f} |")
    is_short = par < 1400 and all(row[1] <= 25 and row[2] <= 30 for row in rows)
    return 0 if is_short and scores[2] <= 0.6 * scores[0] else 1


def figures(level: Level) -> tuple[float, ...]:
    par, best = par_of(level), best_wall(level)
    walls = len(list(weak_walls(level, level.rooms_by_id, frozenset())))
    return par, *retreading(level), walls, par - par_of(best[1]) if best else 0


if __name__ == "__main__":
    sys.exit(main())
