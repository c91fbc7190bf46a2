"""What lies under the game master's pointer, and what each button would do there."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from thinwall.common.wording import capitalised
from thinwall.geometry.grid import Point
from thinwall.geometry.pointing import AT_AN_EDGE, cell_at, edges_near
from thinwall.level.model.passage import Passage
from thinwall.table.evening import Evening
from thinwall.table.state import ends_of
from thinwall.table.tokens import Token


class Offer(NamedTuple):
    words: str
    do: Callable[[], None]


class Target(NamedTuple):
    name: str = ""
    click: Offer | None = None
    right_click: Offer | None = None
    token: Token | None = None


def target_at(evening: Evening, point: Point) -> Target:
    """Return the door, token, stairs or room at a point in cells, in that order."""
    level, cell = evening.level, cell_at(point)
    token = evening.token_at(cell)
    within = AT_AN_EDGE / 2 if token else AT_AN_EDGE
    near = (level.passage_between(*edge) for away, edge in edges_near(point) if away <= within)
    if door := next((way for way in near if way and (way.traits.shuts or way.lock)), None):
        return _door_target(evening, door)
    if token:
        toggle = Offer("hide" if token.shown else "show", partial(evening.toggle_tokens, [token]))
        remove = Offer("remove", partial(evening.remove, token))
        return Target(token.name, None if token.side == "party" else toggle, remove, token)
    if cell == level.exit and not level.ends_in_relic:
        return Target("Stairs down", Offer("take them", partial(evening.take_stairs, True)))
    if cell == level.start and evening.now.here:
        return Target("Stairs up", Offer("take them", partial(evening.take_stairs, False)))
    if room := level.rooms_by_id.get(level.seat(cell)):
        hides = evening.players_scene.owner(cell) and evening.is_revealed(room.id)
        toggle = Offer("hide it" if hides else "reveal it", partial(evening.toggle_room, cell))
        return Target(f"{room.id}. {room.name}".strip(), toggle)
    return Target()


def _door_target(evening: Evening, door: Passage) -> Target:
    name, toggle = capitalised(door.title), partial(evening.toggle_door, door)
    if door.traits.secret and ends_of(door) not in evening.state.found:
        return Target(name, Offer("show it", toggle))
    hide = Offer("hide it again", partial(evening.hide_secret_door, door))
    words = "shut it" if ends_of(door) in evening.state.opened else "open it"
    return Target(name, Offer(words, toggle), hide if door.traits.secret else None)
