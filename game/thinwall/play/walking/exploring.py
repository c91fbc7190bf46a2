"""Finding what is still unexplored, from only what the player knows."""

from collections.abc import Iterator

from thinwall.geometry.grid import DIRECTIONS, Cell, towards
from thinwall.level.rules import moves
from thinwall.play.walking.guides import Guide
from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk


def unexplored(walk: Walk, cell: Cell) -> Iterator[Cell]:
    """Yield the cells that the player could go to from a seen `cell` to see something new."""
    level = walk.level
    for way in level.passages_at(cell):
        beyond = way.beyond(cell)
        known = not way.traits.secret or way in walk.opened
        untried = walk.is_untried(way) or beyond not in walk.seen
        if known and untried and moves.lets_through(way, cell, walk.locked):
            yield beyond
    for near in (towards(cell, direction) for direction in DIRECTIONS):
        if (
            near not in walk.seen
            and level.box.holds(near)
            and not walk.scene.wall_between(cell, near)
            and not level.passage_between(cell, near)
        ):
            yield near


class Explorer(Guide):
    """Goes to the nearest unexplored place or thing to take, and at last to the stairs.

    It stops at anything new, and leaves cracks and chambers to the player.
    """

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk, [])
        self._choose_route()

    def advance(self) -> Move:
        """Take a step, then stop if it turned up something new, or else reroute as needed."""
        move = super().advance()
        if move.spotted or move.took or move.woke or (move.entered and not move.entered.hallway):
            self.route.clear()
        elif move.moved and not (self.route and self._worth_visiting(self.route[-1])):
            self.why_stopped = ""
            self._choose_route()
            self._stop_short_of_snuffers(move)
        return move

    def _worth_visiting(self, cell: Cell) -> bool:
        """Tell whether a cell is in an unentered room, borders the unknown, or has a pickup."""
        walk = self.walk
        things = walk.level.things_at(cell)
        return (
            ((room := walk.level.room_at(cell)) is not None and room.id not in walk.entered)
            or any(unexplored(walk, cell))
            or (walk.stakes is not None and cell in walk.stakes.flasks)
            or any(it.traits.taken and not it.traits.wins and it not in walk.taken for it in things)
        )

    def _choose_route(self) -> None:
        walk = self.walk
        self.route.clear()
        if onward := next(unexplored(walk, walk.position), None):
            self.route.append(onward)
        else:
            self.route.extend(
                walk.route_until(self._worth_visiting) or self._route_to_exit_or_puzzle()
            )

    def _route_to_exit_or_puzzle(self) -> list[Cell]:
        walk = self.walk
        if (route := walk.route_to(walk.level.exit)) or walk.on_stairs:
            return route
        unsolved = (it for it in walk.level.chambers.values() if it.lock not in walk.held)
        return walk.route_until({cell for chamber in unsolved for cell in chamber.floor})
