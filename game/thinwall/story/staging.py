"""Which faction holds each room, and which part each room plays. Nothing here is put in words."""

from random import Random
from typing import Literal, NamedTuple

from thinwall.level.model.room import Room
from thinwall.level.model.story import Role
from thinwall.story.cast import Situation
from thinwall.story.survey import Survey

RoomRole = Literal["empty", "inhabited", "bargain", "boss", "leader", "parley", "captive"]

_TRAPS = 0, 1, 1, 2, 2, 3  # one of these, for each eight rooms
_ROOMS = 8


class Staging(NamedTuple):
    factions: dict[int, Role]
    roles: dict[int, RoomRole]
    traps: set[int]
    stashes: set[int]
    """The rooms in which some loot is hidden."""


def staging_for(survey: Survey, situation: Situation, boss: Room, rng: Random) -> Staging:
    """Stage a cast. The first room stays empty, and each faction is met."""
    free = [it.id for it in survey.rooms[1:] if survey.is_free(it) and it is not boss]
    first: Role = "beasts" if situation == "infested" else "rivals"
    factions = _territories(survey, first, boss, free)
    roles: dict[int, RoomRole] = {boss.id: "boss"}
    present = dict.fromkeys(factions.values())
    held = {role: [id for id in free if factions[id] == role] for role in present}
    if rivals := held.get("rivals"):
        cells = held["holders"] if situation == "captive" else []
        roles[rivals.pop()] = (
            "inhabited" if cells else "parley" if situation == "parley" else "leader"
        )
        if cells:
            roles[cells.pop(rng.randrange(len(cells)))] = "captive"
    for role in (it for it in held if it != "rivals"):
        if held[role]:
            roles[held[role][len(held[role]) // 2]] = "inhabited"
    rest = [id for id in rng.sample(free, len(free)) if id not in roles]
    if len(rest) > 1 and situation != "parley" and rng.random() < 0.8:
        roles[rest.pop()] = "bargain"
    crowded = round(len(rest) * rng.uniform(0.25, 0.55))
    rest.sort(key=lambda id: not _is_manned(survey.level.room(id)))
    roles |= dict.fromkeys(rest[:crowded], "inhabited")
    empty = rest[crowded:]
    places = [*empty[::2], *(id for id in free if roles.get(id) == "inhabited"), *empty[1::2]]
    scale = max(1, len(survey.rooms) / _ROOMS / 1.5)
    traps = places[: round(rng.choice(_TRAPS) * scale)]
    return Staging(factions, roles, set(traps), set(empty[: round(scale)]))


def staging_for_an_author(survey: Survey, rng: Random) -> Staging:
    """Stage only a few traps, and loot if there is none, in the rooms that an author left free."""
    free = [it.id for it in survey.rooms[1:] if survey.is_free(it)]
    rng.shuffle(free)
    has_traps = any(survey.markers(room, "trap") for room in survey.rooms)
    has_loot = any(thing.traits.worth for thing in survey.level.things)
    traps = [] if has_traps else free[: 1 + len(free) // _ROOMS]
    return Staging({}, {}, set(traps), set() if has_loot else set(free[-1:]))


def _is_manned(room: Room) -> bool:
    """Tell whether the room's name suggests that guards are posted there."""
    return any(word in room.name.lower() for word in ("guard", "barracks", "watch", "lookout"))


def _territories(survey: Survey, first: Role, boss: Room, free: list[int]) -> dict[int, Role]:
    """Return each room's faction. They part at a lock if that leaves each a room to be met in."""
    ids = [room.id for room in survey.rooms]
    if not free or ids.index(free[0]) > ids.index(boss.id):
        return dict.fromkeys(ids, "holders")
    least, most = ids.index(free[0]) + 1, ids.index(boss.id)
    locks = [n for n in range(least, most + 1) if survey.zones[ids[n]] != survey.zones[ids[n - 1]]]
    cut = min(locks or range(least, most + 1), key=lambda n: abs(n - len(ids) * 0.4))
    later = next((n for n in locks if n > cut), cut)
    has_beasts = first == "rivals" and len(locks) > 2 and not {*ids[cut:later]}.isdisjoint(free)
    factions: dict[int, Role] = dict.fromkeys(ids, "holders")
    factions |= dict.fromkeys(ids[cut:later] if has_beasts else (), "beasts")
    return factions | dict.fromkeys(ids[:cut], first)
