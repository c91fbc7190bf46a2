"""Open each room to a wide body: give it a hub, and widen its necks and its bridges."""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.lanes import keep_a_lane_to, squares_over
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room


def widen_rooms_for_wide_body(build: Build, rng: Random) -> Iterator[Step]:
    """Widen the narrow parts of rooms other than vaults, and reserve their hubs and stair lanes."""
    width = build.widths.least
    for id in list(build.ordinary):
        room = build.rooms[id]
        stairs = list(room.ground & build.claims.stairs)
        if not room.vault:
            _widen(build, room, stairs, width, rng)
        if hub := _hub(build.rooms[id], stairs, width):
            build.widths.hubs[id] = hub
            build.widths.lanes |= Region([hub]).swept(width)
        for cell in stairs:
            keep_a_lane_to(build, cell, rng)
        if build.rooms[id].ground != room.ground:
            yield build.step("Widened the narrow parts of a room")


def _widen(build: Build, room: Room, stairs: list[Cell], width: int, rng: Random) -> None:
    """Widen a room to join its stairs and all the places where a body `width` wide fits."""
    area = build.area(room.ground.box.grown(width + 1))
    own = area & room.ground
    friends = Region.union(build.rooms[id].ground for id in build.touching(room.id))
    strangers = (area & build.floor) - own - (Region() if build.targets.plan else friends)
    spare = area.near(own, width - 1) - build.floor - area.beside(strangers) - build.claims.reserved
    roomy = (own | spare.within(build.box.grown(-1))).fitting(width)
    places = sorted(own.fitting(width).pieces(), key=len, reverse=True)
    for cell in stairs or ([] if places else [room.centre, *own]):
        if squares := roomy.within(squares_over(cell, width)):
            best = max(squares, key=lambda square: len(Region([square]).swept(width) & own))
            places.insert(0, roomy.among([best]))
            if not stairs:
                break
    if not places:
        return
    joined = places[0]
    for place in places[1:]:
        if path := roomy.path(joined, place, len(roomy), rng):
            joined |= place | roomy.among(path)
    if gain := joined.swept(width) - own:
        build.transfer(gain, None, room)
        build.lay("bridge", gain & build.open_terrain)


def _hub(room: Room, stairs: list[Cell], width: int) -> Cell | None:
    """Return a room's hub: a square in the part with the stairs, or else the largest; or None."""

    def worth(piece: Region) -> tuple[int, int]:
        return len(piece.swept(width) & Region(stairs)), len(piece)

    piece = max(room.ground.fitting(width).pieces(), key=worth, default=None)
    return piece.centre if piece else None
