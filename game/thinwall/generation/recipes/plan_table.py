"""Reading a plan from its table in a recipe, as people type it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, cast

import msgspec

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.values import switch, whole
from thinwall.common.wording import as_text, plain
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
from thinwall.generation.recipes.puzzles import puzzle_named, usual_puzzles
from thinwall.generation.recipes.vault import Vault, kind_named, vault_from
from thinwall.level.model.extras import Extras, extras_from
from thinwall.level.model.kinds import PASSAGES, PLATE, TERRAIN
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.things import Thing

Table = Mapping[str, Any]

MOST_THINGS, MOST_CELLS = 40, 5000  # in a room

_ROOM_FIELDS = "at to side terrain holds size shape vault chamber description notes".split()  # noqa: SIM905
_WAY_FIELDS = "room", "kind", "lock", "one_way", "notes"
_CHAMBER = Vault.from_text(
    "\n".join(["#.+...+.#", "#.......#", " +.....+ ", "#.......#", "#.......#", "#.+...+.#"]),
    "chamber",
)
_TERRAINS = [name for name, kind in TERRAIN.items() if not kind.spans]


def tidy_plan(table: object, vault_text: Callable[[object], str]) -> dict[str, Table]:
    """The table as plain data, with each vault's file read. A recipe holds it in this form."""
    if not isinstance(table, Mapping) or not all(isinstance(name, str) for name in table):
        raise ThinwallError(f"plan must be a table of rooms by name, not {quoted(table)}.")
    if len(table) > MOST_ROOMS:
        raise ThinwallError(f"A plan has at most {MOST_ROOMS} rooms, not {len(table)}.")
    tidy: dict[str, Table] = {}
    names: dict[str, str] = {}
    for typed, value in table.items():
        name = " ".join(as_text(typed).split())
        if not _key(name):
            raise ThinwallError("A room in the plan has no name.")
        if _key(name) in names:
            raise ThinwallError(f"The plan has {quoted(names[_key(name)])} twice.")
        if not isinstance(value, Mapping):
            raise ThinwallError(
                f"In the plan, {quoted(name)} must be a room, such as {{ to = [...] }}, not "
                f"{quoted(value)}. A setting of the recipe goes above the [plan] line."
            )
        names[_key(name)] = name
        try:
            fields = _fields(value, _ROOM_FIELDS, "field of a room")
            if fields.get("vault", "") != "":
                fields["vault"] = vault_text(fields["vault"])
            tidy[name] = {key: msgspec.json.decode(data) for key, data in extras_from(fields)}
        except ThinwallError as error:
            raise _about(name, error) from None
    return tidy


def changed_plan(table: Mapping[str, Table], changes: Mapping[str, Table]) -> dict[str, Table]:
    """A tidy plan, with other fields for some of its rooms, and with more rooms."""
    names = {_key(name): name for name in table}
    changed = dict(table)
    for typed, fields in changes.items():
        name = names.get(_key(typed), typed)
        changed[name] = {**changed.get(name, {}), **fields}
    return changed


def plan_from(table: Mapping[str, Table]) -> Plan:
    """The plan in a tidy table. One that could not be played is refused."""
    places = {_key(name): place for place, name in enumerate(table)}
    rooms = []
    ways: dict[frozenset[int], PlannedWay] = {}
    for place, (name, fields) in enumerate(table.items()):
        try:
            rooms.append(_room(name, fields))
            for way in _ways(place, fields, places, list(table)):
                ends = frozenset(way.ends)
                ways[ends] = _as_one(ways.get(ends, way), way, list(table)[way.b])
        except ThinwallError as error:
            raise _about(name, error) from None
        if len(ways) >= len(table) + MOST_LOOPS:
            raise ThinwallError(
                f"A plan has at most {MOST_LOOPS} loops, so {len(table)} rooms can have at most "
                f"{len(table) - 1 + MOST_LOOPS} ways."
            )
    plan = Plan(tuple(rooms), tuple(ways.values()))
    prove(plan)
    return plan


def _room(name: str, fields: Table) -> PlannedRoom:
    vault = vault_from(fields["vault"]) if fields.get("vault") else None
    if vault and (fixed := [key for key in ("size", "shape", "terrain") if fields.get(key)]):
        raise ThinwallError(f"A vault is as it is drawn, so leave out {fixed[0]}.")
    puzzle, goal = _chamber(fields)
    vault = _CHAMBER if puzzle else vault
    at = _choice(fields, "at", ("start", "exit", "anywhere")) or (vault.at if vault else "")
    holds = _listed(fields.get("holds"))
    if len(holds) > MOST_THINGS:
        raise ThinwallError(f"A room holds at most {MOST_THINGS} things, not {len(holds)}.")
    terrain = kind_named(_text(fields, "terrain"))
    return PlannedRoom(
        name=name,
        at="" if at == "anywhere" else at,
        side=_choice(fields, "side", SIDES),
        terrain=_choice({"terrain": terrain}, "terrain", _TERRAINS),
        holds=(*map(_thing, holds), *goal),
        puzzle=puzzle,
        size=_size(fields),
        shape=plain(_text(fields, "shape")),
        vault=vault,
        description=_text(fields, "description"),
        extras=_notes(fields),
    )


def _chamber(room: Table) -> tuple[str, list[Thing]]:
    """The name of its puzzle and a plate for its lock, if the room is a chamber."""
    if (entry := room.get("chamber", "")) == "":
        return "", []
    if fixed := [key for key in ("size", "shape", "terrain", "vault") if room.get(key)]:
        raise ThinwallError(f"A chamber is shaped by its puzzle, so leave out {fixed[0]}.")
    typed = entry if isinstance(entry, Mapping) else {"opens": entry}
    fields = _fields(typed, ("opens", "puzzle"), "field of a chamber")
    if entry is True or not (lock := plain(_text(fields, "opens"))):
        raise ThinwallError('A chamber needs the lock that it opens, as in chamber = "gold".')
    name = _text(fields, "puzzle") or usual_puzzles()[0]
    puzzle_named(name)
    return name, [Thing(PLATE.name, (0, 0), lock)]


def _size(fields: Table) -> str | int:
    size = fields.get("size", "")
    if isinstance(size, str) and not size.strip().isdecimal():
        return _choice(fields, "size", SIZES)
    cells = int(size[:9]) if isinstance(size, str) else whole(size)
    if cells is None or not 4 <= cells <= MOST_CELLS:
        raise ThinwallError(
            f"size is {', '.join(SIZES)} or from 4 to {MOST_CELLS} cells, not {quoted(size)}."
        )
    return cells


def _thing(entry: object) -> Thing:
    typed = entry if isinstance(entry, Mapping) else {"kind": entry}
    own = {key: value for key, value in typed.items() if plain(key) not in ("kind", "opens", "at")}
    fields = _fields({key: typed[key] for key in typed if key not in own}, ("kind", "opens"))
    lock = plain(_text(fields, "opens")) or None
    kind = kind_named(_text(fields, "kind")) or ("key" if lock else "")
    thing = Thing(kind, (0, 0), lock, extras_from(own))
    if not kind:
        raise ThinwallError('A thing needs a kind, as in holds = ["treasure"].')
    if kind in TERRAIN:
        raise ThinwallError(f'{quoted(kind)} is not a thing. Write terrain = "{kind}".')
    if thing.is_goal:
        raise ThinwallError(f'A {kind} comes with its puzzle. Write chamber = "{lock}".')
    if thing.traits.seal and not lock:
        raise ThinwallError(f'A {kind} needs its lock: {{ kind = "{kind}", opens = "gold" }}.')
    if lock and not thing.traits.seal:
        raise ThinwallError(f"Only a key or a lever opens a lock, not {quoted(kind)}.")
    return thing


def _ways(
    place: int, room: Table, places: Mapping[str, int], names: list[str]
) -> Iterator[PlannedWay]:
    for entry in _listed(room.get("to")):
        typed = entry if isinstance(entry, Mapping) else {"room": entry}
        fields = _fields(typed, _WAY_FIELDS, "field of a way")
        if not (name := _text(fields, "room")):
            raise ThinwallError('A way needs a room, as in { room = "Crypt", lock = "gold" }.')
        if _key(name) not in places:
            close = get_close_matches(_key(name)[:80], places, n=1)
            hint = f"Did you mean {quoted(names[places[close[0]]])}?" if close else "Add it."
            raise ThinwallError(f"It leads to {quoted(name)}, which is not in the plan. {hint}")
        if places[_key(name)] == place:
            raise ThinwallError("It leads to itself.")
        yield PlannedWay(
            a=place,
            b=places[_key(name)],
            kind=cast(PassageKind, _choice(fields, "kind", PASSAGES)) or None,
            lock=plain(_text(fields, "lock")) or None,
            one_way=switch("one_way", fields.get("one_way")),
            extras=_notes(fields),
        )


def _as_one(first: PlannedWay, second: PlannedWay, name: str) -> PlannedWay:
    """A way may be named from both its ends, if only one says more, or both say the same."""
    if first == second or (not first.one_way and first == replace(second, a=second.b, b=second.a)):
        return first
    for bare, fuller in (first, second), (second, first):
        if bare == PlannedWay(*bare.ends) and (not fuller.one_way or bare.a == fuller.a):
            return fuller
    raise ThinwallError(f"Its way to {quoted(name)} is named twice, and differently. Keep one.")


def _key(name: str) -> str:
    return plain(name).replace(" ", "")


def _fields(table: Table, allowed: Iterable[str], sort: str = "field of a thing") -> dict[str, Any]:
    fields = {}
    for typed, value in table.items():
        key = plain(typed).replace("-", "_").replace(" ", "_") if isinstance(typed, str) else typed
        if key not in allowed:
            raise unknown(sort, key, allowed)
        if key in fields:
            raise ThinwallError(f"{key!r} is set twice.")
        if value is not None:
            fields[key] = value
    return fields


def _listed(value: object) -> list[object]:
    """One item may stand for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _text(fields: Table, key: str) -> str:
    """A whole number counts as text, since rooms are often named by one."""
    value = fields.get(key, "")
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ThinwallError(f"{key} must be text, not {quoted(value)}.")
    return str(value)


def _choice(fields: Table, key: str, allowed: Iterable[str]) -> str:
    typed = plain(_text(fields, key))
    for choice in "", *allowed:
        if _key(typed).replace("-", "") == choice.replace("-", ""):
            return choice
    raise unknown(f"value for {key},", typed, allowed)


def _notes(fields: Table) -> Extras:
    return extras_from({"notes": fields["notes"]} if "notes" in fields else {})


def _about(name: str, error: ThinwallError) -> ThinwallError:
    return ThinwallError(f"In the plan, at {quoted(name)}: {error}")
