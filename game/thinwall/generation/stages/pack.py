"""The `pack` layout: the map filled with rooms, wall to wall."""

from collections.abc import Iterator
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.generation.growing import reach_of, shaped
from thinwall.generation.stages.holes import LARGEST_HOLLOW, make_hollow
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region


def pack_rooms(draft: Draft, rng: Random) -> Iterator[Step]:
    for cell in _first_rock_cells(draft):
        shape, size = draft.brief.pick_shape(rng), draft.brief.pick_size(rng)
        area = draft.area(Box.at(cell).grown(reach_of(size)))
        free = area - draft.floor
        wanted = shaped(draft, area, free, cell, shape, size, rng) | area.among([cell])
        ground = (wanted & free).piece(cell)
        if len(ground) >= draft.brief.too_small or not (step := _use_gap(draft, ground, rng)):
            draft.add_room(ground, shape)
            step = draft.step(f"Grew a {shape} of {counted(len(ground), 'cell')}")
        yield step


def _first_rock_cells(draft: Draft) -> Iterator[Cell]:
    """The first cell of rock in reading order, for as long as there is one."""
    for y in range(draft.box.height):
        row = draft.area(Box(0, y, draft.box.width, y + 1))
        while rock := row - draft.floor:
            yield rock.first


def _use_gap(draft: Draft, gap: Region, rng: Random) -> Step | None:
    """Ground too small for a room becomes a hollow, or part of the room it shares most with."""
    borders = draft.borders(gap)
    hosts = sorted(borders.keys() & draft.touching.keys())
    if not hosts:
        return None
    if len(hosts) > 1 and _can_be_hollow(draft, gap) and rng.random() < draft.recipe.hollows:
        return make_hollow(draft, gap, rng)
    draft.extend(draft.rooms[max(hosts, key=lambda id: len(borders[id]))], gap)
    return draft.step(f"Gave a gap of {counted(len(gap), 'cell')} to its neighbour")


def _can_be_hollow(draft: Draft, gap: Region) -> bool:
    """A hollow needs an unbroken ring of rooms around it, or it could cut some of them off."""
    around = gap.box.grown(1)
    if len(gap) > LARGEST_HOLLOW or around.within(draft.box) != around:
        return False
    ring = draft.area(around).near(gap) - gap
    return not ring & draft.closed and ring.in_one_piece
