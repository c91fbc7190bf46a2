"""Reading a plan from its table in a recipe, as people type it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, cast

import msgspec

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.faults import Fault, FaultList
from thinwall.common.values import as_int, require_bool
from thinwall.common.wording import as_text, normalised
from thinwall.generation.recipes.plan import (
    MOST_LOOPS,
    MOST_ROOMS,
    SIDES,
    SIZES,
    Plan,
    PlannedRoom,
    PlannedWay,
)
from thinwall.generation.recipes.plan_proof import prove
from thinwall.generation.recipes.plan_words import bare_lock, counted_kind, kind_named, meaning_of
from thinwall.generation.recipes.puzzles import puzzle_named, usual_puzzles
from thinwall.generation.recipes.vault import Vault, vault_from
from thinwall.generation.shapes import SHAPES
from thinwall.level.model.extras import Extras, extras_from
from thinwall.level.model.kinds import PLATE, TERRAIN, THINGS
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.things import Thing, thing_named, without_label

TomlTable = Mapping[str, Any]

MOST_THINGS, MOST_CELLS = 40, 5000  # in a room

_ROOM_FIELDS = "at to side terrain holds size shape vault chamber description notes".split()  # noqa: SIM905
_WAY_FIELDS = "room", "kind", "lock", "one_way", "notes"
_CHAMBER = Vault.from_text(
    "\n".join(["#.+...+.#", "#.......#", " +.....+ ", "#.......#", "#.......#", "#.+...+.#"]),
    "chamber",
)
_WAYS = "arch", "door", "secret", "gate"
_TERRAINS = [name for name, kind in TERRAIN.items() if not kind.spans]


def tidy_plan(
    table: object, vault_text: Callable[[object], str], faults: FaultList
) -> dict[str, TomlTable]:
    """Return a plan's table as a recipe holds it: as plain data, with each vault's file read.

    A room or a field that cannot be read is left out, and added to `faults`.
    """
    if not isinstance(table, Mapping) or not all(isinstance(name, str) for name in table):
        raise ThinwallError(f"plan must be a table of rooms by name, not {quoted(table)}.")
    if len(table) > MOST_ROOMS:
        raise ThinwallError(f"A plan has at most {MOST_ROOMS} rooms, not {len(table)}.")
    tidy: dict[str, TomlTable] = {}
    for typed, value in table.items():
        name = " ".join(as_text(typed).split())
        with faults.at("plan", name):
            _check_room(name, value, tidy)
            fields: dict[str, Any] = {}
            for field, entry in value.items():
                with faults.at("plan", name, str(field), lead=_lead(name)):
                    fields |= _tidy_field(field, entry, vault_text, fields)
            tidy[name] = fields
    return tidy


def _check_room(name: str, value: object, earlier: Iterable[str]) -> None:
    """Refuse a planned room that has no name, repeats an earlier one's, or is not a table."""
    if not _comparable_name(name):
        raise ThinwallError("A room in the plan has no name.")
    if twin := next((it for it in earlier if _comparable_name(it) == _comparable_name(name)), None):
        raise ThinwallError(f"The plan has {quoted(twin)} twice.")
    if not isinstance(value, Mapping):
        raise ThinwallError(
            f"In the plan, {quoted(name)} must be a room, such as {{ to = [...] }}, not "
            f"{quoted(value)}. A setting of the recipe goes above the [plan] line."
        )


def _tidy_field(
    field: str, entry: object, vault_text: Callable[[object], str], earlier: TomlTable
) -> TomlTable:
    """Return a room's field under its proper key, as plain data, with a vault given as its text."""
    own = _fields({field: entry}, _ROOM_FIELDS, "field of a room")
    if twice := own.keys() & earlier.keys():
        raise ThinwallError(f"{twice.pop()!r} is set twice.")
    if own.get("vault", "") != "":
        own["vault"] = vault_text(own["vault"])
    return {key: msgspec.json.decode(data) for key, data in extras_from(own)}


def unknown_shapes(recipe: TomlTable, own: Collection[str]) -> list[Fault]:
    """Return a fault for each room in a recipe's plan whose shape is neither ours nor in `own`."""
    known = [*SHAPES, *map(normalised, own)]
    plans = (
        it for key, it in recipe.items() if normalised(key) == "plan" and isinstance(it, Mapping)
    )
    return [
        Fault(_lead(name) + str(unknown("shape", normalised(shape), known)), ("plan", name, field))
        for plan in plans
        for name, room in plan.items()
        if isinstance(room, Mapping)
        for field, shape in room.items()
        if normalised(field) == "shape" and isinstance(shape, str)
        if {normalised(shape), meaning_of("shape", shape)}.isdisjoint(["", *known])
    ]


def changed_plan(
    table: Mapping[str, TomlTable], changes: Mapping[str, TomlTable]
) -> dict[str, TomlTable]:
    """Return a tidy plan with `changes` laid over it: other fields for rooms, and more rooms."""
    names = {_comparable_name(name): name for name in table}
    changed = dict(table)
    for typed, fields in changes.items():
        name = names.get(_comparable_name(typed), typed)
        changed[name] = {**changed.get(name, {}), **fields}
    return changed


def plan_from(table: Mapping[str, TomlTable]) -> Plan:
    """Return the plan in a tidy table. One that could not be played is refused."""
    names = list(table)
    places = {_comparable_name(name): place for place, name in enumerate(names)}
    faults = FaultList()
    ways: dict[frozenset[int], PlannedWay] = {}
    for place, (name, fields) in enumerate(table.items()):
        for entry in _as_list(fields.get("to")):
            with faults.at(name, "to", lead=_lead(name)):
                way = _read_way(place, entry, places, names)
                ends = frozenset(way.ends)
                ways[ends] = _as_one(ways.get(ends, way), way, names[way.b])
        if len(ways) >= len(table) + MOST_LOOPS:
            raise ThinwallError(
                f"A plan has at most {MOST_LOOPS} loops, so {len(table)} rooms can have at most "
                f"{len(table) - 1 + MOST_LOOPS} ways."
            )
    rooms = [_read_room(name, fields, faults) for name, fields in table.items()]
    faults.raise_if_any()
    plan = Plan(_with_keys_matched(rooms, ways.values()), tuple(ways.values()))
    prove(plan)
    return plan


def _read_room(name: str, fields: TomlTable, faults: FaultList) -> PlannedRoom:
    """Read a room. A field that cannot be read is left out, and added to `faults`."""

    def reading(field: str) -> AbstractContextManager[None]:
        return faults.at(name, field, lead=_lead(name))

    room = PlannedRoom(name, extras=_notes_as_extras(fields))
    for field, read in _READERS.items():
        with reading(field):
            room = replace(room, **{field: read(fields)})
    for entry in _as_list(fields.get("holds")):
        with reading("holds"):
            room = replace(room, holds=(*room.holds, *_read_things(entry)))
            if len(room.holds) > MOST_THINGS:
                raise ThinwallError(f"A room holds at most {MOST_THINGS} things.")
        if len(room.holds) > MOST_THINGS:
            break
    with reading("chamber"):
        puzzle, goal = _read_chamber(fields)
        if puzzle:
            room = replace(room, vault=_CHAMBER, puzzle=puzzle, holds=(*room.holds, *goal))
    at = room.at or (room.vault.at if room.vault else "")
    return replace(room, at="" if at == "anywhere" else at)


def _read_vault(fields: TomlTable) -> Vault | None:
    """Return a planned room's vault, or None. Refuse one with a size, shape or terrain too."""
    if not fields.get("vault"):
        return None
    if fixed := [key for key in ("size", "shape", "terrain") if fields.get(key)]:
        raise ThinwallError(f"A vault is as it is drawn, so leave out {fixed[0]}.")
    return vault_from(fields["vault"])


def _with_keys_matched(
    rooms: list[PlannedRoom], ways: Iterable[PlannedWay]
) -> tuple[PlannedRoom, ...]:
    """Give each lock its key or lever, whether that is called "iron key" or opens "iron"."""
    locks = {way.lock for way in ways if way.lock}
    opened = {thing.opens for room in rooms for thing in room.holds}
    keyless = {bare_lock(lock): lock for lock in sorted(locks - opened)}

    def matched(thing: Thing) -> Thing:
        if thing.opens:
            own = thing.opens if thing.opens in locks else keyless.get(bare_lock(thing.opens))
            return replace(thing, opens=own or thing.opens)
        kind = thing.kind.rpartition(" ")[2]
        if kind in ("key", "lever") and (lock := keyless.get(bare_lock(thing.kind))):
            return Thing(kind, thing.at, lock, without_label(thing.extras))
        return thing

    return tuple(replace(room, holds=tuple(map(matched, room.holds))) for room in rooms)


def _read_chamber(room: TomlTable) -> tuple[str, list[Thing]]:
    """Return the name of a room's puzzle and a plate for its lock; both empty if not a chamber."""
    if (entry := room.get("chamber", "")) == "":
        return "", []
    if fixed := [key for key in ("size", "shape", "terrain", "vault") if room.get(key)]:
        raise ThinwallError(f"A chamber is shaped by its puzzle, so leave out {fixed[0]}.")
    typed = entry if isinstance(entry, Mapping) else {"opens": entry}
    fields = _fields(typed, ("opens", "puzzle"), "field of a chamber")
    if entry is True or not (lock := normalised(_text(fields, "opens"))):
        raise ThinwallError('A chamber needs the lock that it opens, as in chamber = "gold".')
    name = _text(fields, "puzzle") or usual_puzzles()[0]
    puzzle_named(name)
    return name, [Thing(PLATE.name, (0, 0), lock)]


def _read_size(fields: TomlTable) -> str | int:
    """Return a room's size as a word or a count of cells, or "" if unset. Refuse one like 20x30."""
    size = fields.get("size", "")
    if sides := re.fullmatch(r"([0-9]{1,4}) ?(?:[x×*]|by) ?([0-9]{1,4})\D*", normalised(str(size))):
        area = int(sides[1]) * int(sides[2])
        raise ThinwallError(
            f"size counts cells, and {quoted(size)} could be feet or squares. "
            f"Write size = {max(4, area // 25)} for feet, or size = {area} for squares."
        )
    if isinstance(size, str) and not size.strip().isdecimal():
        return _read_choice(fields, "size", SIZES)
    cells = int(size.strip()[:9]) if isinstance(size, str) else as_int(size)
    if cells is None or not 4 <= cells <= MOST_CELLS:
        raise ThinwallError(
            f"size is {', '.join(SIZES)} or from 4 to {MOST_CELLS} cells, not {quoted(size)}."
        )
    return cells


_READERS: dict[str, Callable[[TomlTable], Any]] = {
    "at": lambda fields: _read_choice(fields, "at", ("start", "exit", "anywhere")),
    "side": lambda fields: _read_choice(fields, "side", SIDES),
    "terrain": lambda it: _read_choice(
        {"terrain": kind_named(_text(it, "terrain"))}, "terrain", _TERRAINS
    ),
    "size": _read_size,
    "shape": lambda fields: normalised(_text(fields, "shape")),
    "vault": _read_vault,
    "description": lambda fields: _text(fields, "description"),
}


def _read_things(entry: object) -> list[Thing]:
    """Read one entry of `holds`. It may stand for several things, as "4 beds" does."""
    typed = entry if isinstance(entry, Mapping) else {"kind": entry}
    own = {
        key: value for key, value in typed.items() if normalised(key) not in ("kind", "opens", "at")
    }
    fields = _fields({key: typed[key] for key in typed if key not in own}, ("kind", "opens"))
    lock = normalised(_text(fields, "opens")) or None
    words = _text(fields, "kind").strip() or ("key" if lock else "")
    count, kind = counted_kind(words) or (1, kind_named(words))
    if not kind:
        raise ThinwallError('A thing needs a kind, as in holds = ["treasure"].')
    if kind in TERRAIN:
        raise ThinwallError(f'{quoted(kind)} is not a thing. Write terrain = "{kind}".')
    thing = thing_named(kind if kind in THINGS else words, (0, 0), lock, extras_from(own))
    if thing.is_goal:
        raise ThinwallError(f'A {kind} comes with its puzzle. Write chamber = "{lock}".')
    if thing.traits.seal and not lock:
        raise ThinwallError(f'A {kind} needs its lock: {{ kind = "{kind}", opens = "gold" }}.')
    if lock and not thing.traits.seal:
        raise ThinwallError(f"Only a key or a lever opens a lock, not {quoted(kind)}.")
    return [thing] * min(count, MOST_THINGS + 1)


def _read_way(place: int, entry: object, places: Mapping[str, int], names: list[str]) -> PlannedWay:
    typed = entry if isinstance(entry, Mapping) else {"room": entry}
    fields = _fields(typed, _WAY_FIELDS, "field of a way")
    if not (name := _text(fields, "room")):
        raise ThinwallError('A way needs a room, as in { room = "Crypt", lock = "gold" }.')
    if _comparable_name(name) not in places:
        close = get_close_matches(_comparable_name(name)[:80], places, n=1)
        hint = f"Did you mean {quoted(names[places[close[0]]])}?" if close else "Add it."
        raise ThinwallError(f"It leads to {quoted(name)}, which is not in the plan. {hint}")
    if places[_comparable_name(name)] == place:
        raise ThinwallError("It leads to itself.")
    return PlannedWay(
        a=place,
        b=places[_comparable_name(name)],
        kind=cast(PassageKind, _read_choice(fields, "kind", _WAYS)) or None,
        lock=normalised(_text(fields, "lock")) or None,
        one_way=require_bool("one_way", fields.get("one_way")),
        extras=_notes_as_extras(fields),
    )


def _as_one(first: PlannedWay, second: PlannedWay, name: str) -> PlannedWay:
    """Merge two mentions of one way. Raise unless they agree, or one only names the rooms."""
    if first == second or (not first.one_way and first == replace(second, a=second.b, b=second.a)):
        return first
    for bare, fuller in (first, second), (second, first):
        if bare == PlannedWay(*bare.ends) and (not fuller.one_way or bare.a == fuller.a):
            return fuller
    raise ThinwallError(f"Its way to {quoted(name)} is named twice, and differently. Keep one.")


def _comparable_name(name: str) -> str:
    return normalised(name).replace(" ", "")


def _fields(
    table: TomlTable, allowed: Iterable[str], sort: str = "field of a thing"
) -> dict[str, Any]:
    """Return a table with its keys normalised and no Nones. Raise for an unknown or double key."""
    fields = {}
    for typed, value in table.items():
        key = (
            normalised(typed).replace("-", "_").replace(" ", "_")
            if isinstance(typed, str)
            else typed
        )
        if key not in allowed:
            raise unknown(sort, key, allowed)
        if key in fields:
            raise ThinwallError(f"{key!r} is set twice.")
        if value is not None:
            fields[key] = value
    return fields


def _as_list(value: object) -> list[object]:
    """Return a list or tuple as a list, None as [], and anything else as a list of one."""
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _text(fields: TomlTable, key: str) -> str:
    """Return a field as text. A whole number counts, since rooms are often named by one."""
    value = fields.get(key, "")
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ThinwallError(f"{key} must be text, not {quoted(value)}.")
    return str(value)


def _read_choice(fields: TomlTable, key: str, allowed: Iterable[str]) -> str:
    """Return the allowed value that a field means, or "" if it is unset. Refuse any other."""
    typed = meaning_of(key, _text(fields, key))
    for choice in "", *allowed:
        if _comparable_name(typed).replace("-", "") == choice.replace("-", ""):
            return choice
    raise unknown(f"value for {key},", typed, allowed)


def _notes_as_extras(fields: TomlTable) -> Extras:
    return extras_from({"notes": fields["notes"]} if "notes" in fields else {})


def _lead(name: str) -> str:
    """Return the words that begin an error message about the planned room `name`."""
    return f"In the plan, at {quoted(name)}: "
