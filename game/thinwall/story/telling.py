"""Telling a story that fits a map."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle

from thinwall.common.wording import counted
from thinwall.geometry.grid import compass_point, middle_of
from thinwall.level.level import Level
from thinwall.level.model.chamber import STRONGROOM
from thinwall.level.model.room import Room
from thinwall.level.model.story import KeptStory, Line, Story
from thinwall.story.cast import Cast, Dice
from thinwall.story.rooms import NUMBERS, RoomRole, RoomTeller
from thinwall.story.survey import Survey
from thinwall.story.tables import Faction, place_of, tables_from

# Dealt to the rooms in turn, so that about a third stay empty in a level of any size.
_PARTS: tuple[RoomRole, ...] = (
    "trapped", "inhabited", "empty", "inhabited",
    "empty", "inhabited", "empty", "inhabited",
)  # fmt: skip
_PARTS_ANEW: tuple[RoomRole, ...] = "inhabited", "inhabited", "trapped"
_CLUES_WITHIN = 6  # rooms before a secret's own
_MOST_LISTED = 20  # rooms of one faction


def with_story_to_come(level: Level, first_seed: str) -> Level:
    """Return the level with a story, of the map as it is now, to be told when first asked for."""
    return level.with_story(KeptStory(partial(story_of, level, first_seed)))


def story_of(level: Level, first_seed: str, seed: str = "") -> Story:
    """Tell a level's story. Depth 1's `first_seed` picks the cast, and `seed` varies the rooms."""
    return _Teller(level, first_seed, seed).story()


def told_anew(level: Level, first_seed: str, seed: str) -> Story:
    """Return a whole new story for the level, which keeps the user's lines."""
    new = story_of(level, first_seed, seed)
    old = level.kept_story.story if level.kept_story else Story(first_seed)
    rooms = {
        id: _with_users(new.rooms.get(id, ()), old.rooms.get(id, ()))
        for id in sorted({*new.rooms, *old.rooms})
    }
    return Story(first_seed, _with_users(new.lines, old.lines), rooms)


def with_rooms_anew(level: Level, old: Story, ids: Collection[int], seed: str) -> Story:
    """Return the story with the rooms in `ids` told anew. The user's lines and the clues stay."""
    teller = _Teller(level, old.seed, seed)
    rooms = dict(old.rooms)
    for id in sorted(ids):
        before = rooms.get(id, ())
        clues = (line for line in before if line.label == "Clue" and not line.users)
        rooms[id] = _with_users([*teller.room_anew(level.room(id), old.rooms), *clues], before)
    return Story(old.seed, old.lines, rooms)


def _with_users(new: Sequence[Line], old: Sequence[Line]) -> tuple[Line, ...]:
    """Return `new` plus the user's lines in `old`, which replace any of the same label or sign."""
    users = [line for line in old if line.users]
    taken = {name for line in users for name in (line.label, line.sign) if name}
    return *(line for line in new if taken.isdisjoint((line.label, line.sign))), *users


class _Teller:
    def __init__(self, level: Level, first_seed: str, seed: str) -> None:
        recipe = level.recipe or {"title": level.title}
        own, title = (str(recipe.get(key, "")) for key in ("story", "title"))
        self._first_seed = first_seed
        self._level = level
        self._survey = Survey(level)
        self._tables = tables_from(own)
        self._cast = Cast(self._tables, place_of(first_seed, title, own), first_seed)
        self._beasts = Dice(f"beasts:{level.seed}").deal(self._tables.beasts)
        self._dice = Dice(f"rooms:{level.seed}:{seed}")
        self._teller = RoomTeller(self._survey, self._tables, self._cast, self._dice)
        self._line, self._factions = self._teller.line, self._share_out()

    def story(self) -> Story:
        parts = self._parts()
        rooms = defaultdict[int, list[Line]](list)
        for room in map(self._level.room, self._survey.zones):
            rooms[room.id] += self._lines_of(room, parts.get(room.id, "empty"))
        for id, clue in self._clues():
            rooms[id].append(clue)
        facts = self._facts(rooms)
        for id in (id for id, part in parts.items() if part == "bargain"):
            rooms[id].insert(0, self._bargain(self._level.room(id), facts))
        told = {id: tuple(lines) for id, lines in sorted(rooms.items()) if lines}
        overview = self._overview_lines(facts, "boss" in parts.values())
        return Story(self._first_seed, tuple(overview), told)

    def room_anew(self, room: Room, rooms: Mapping[int, Sequence[Line]]) -> list[Line]:
        """Return new lines for a room. A boss or a bargainer stays in that room."""
        labels = {line.label for line in rooms.get(room.id, ())}
        if "Bargain" in labels:
            return [self._bargain(room, self._facts(rooms)), *self._lines_of(room, "bargain")]
        part = "boss" if "Boss" in labels else self._dice.deal(_PARTS_ANEW)
        return self._lines_of(room, part if room.id in self._factions else "empty")

    def _lines_of(self, room: Room, part: RoomRole) -> list[Line]:
        faction = self._factions.get(room.id, self._cast.holders)
        return list(self._teller.lines(room, part, faction))

    def _share_out(self) -> dict[int, Faction]:
        """Return each room's faction by id: rivals in the first zone or half, holders last."""
        survey, cast = self._survey, self._cast
        zones = sorted({survey.zones[room.id] for room in survey.rooms})
        if len(zones) < 2:
            half = len(survey.rooms) // 2
            return {
                it.id: cast.rivals if n < half else cast.holders
                for n, it in enumerate(survey.rooms)
            }
        held = dict.fromkeys(zones, cast.holders) | {zones[0]: cast.rivals}
        if len(zones) > 3:
            held[zones[1]] = self._beasts
        factions = {room.id: held[survey.zones[room.id]] for room in survey.rooms}
        return factions | {survey.rooms[-1].id: cast.holders}

    def _parts(self) -> dict[int, RoomRole]:
        """Return the story role of rooms, by id. The first stays empty, and each faction is met."""
        survey = self._survey
        rng = self._dice.rng
        free = [it for it in survey.rooms[1:] if survey.is_free(it) and it.vault != STRONGROOM]
        parts: dict[int, RoomRole] = {}
        if survey.rooms and survey.users_markers(survey.rooms[-1]):
            parts[survey.rooms[-1].id] = "boss"
        elif free:
            parts[free.pop().id] = "boss"
        if len(free) > 1:
            parts[free.pop(rng.randrange(len(free) // 2 + 1)).id] = "bargain"
        in_turn = cycle(_PARTS)
        met = {self._cast.holders.name}
        for room in rng.sample(free, len(free)):
            faction = self._factions[room.id].name
            is_first = faction not in met
            is_manned = "guard" in room.name.lower() or "barracks" in room.name.lower()
            parts[room.id] = "inhabited" if is_first or is_manned else next(in_turn)
            met.add(faction)
        return parts

    def _clues(self) -> Iterator[tuple[int, Line]]:
        """Yield (room id, clue) for each secret door, in a room shortly before it, not at it."""
        level = self._level
        order = self._survey.order
        rooms = sorted(self._survey.rooms, key=lambda room: order[room.id])
        places = [order[room.id] for room in rooms]
        secrets = (level.doorway(it).first for it in level.passages if it.traits.secret)
        for way in dict.fromkeys(secrets):
            sides = {level.owner(cell): cell for cell in way.ends}
            if not sides.keys() <= order.keys():
                continue
            near = level.room(min(sides, key=order.__getitem__))
            last = bisect_left(places, order[near.id])
            choices = rooms[max(0, last - _CLUES_WITHIN) : max(last, 3)]
            if choices := [room for room in choices if room.id not in sides]:
                box = near.ground.box
                side = compass_point(middle_of(box), sides[near.id], box)
                where = f"the {side} side of [[{near.id}]]"
                text = self._cast.filled(self._dice.deal(self._tables.clues), secret=where)
                yield self._dice.rng.choice(choices).id, Line("Clue", text, door=way.ends)

    def _facts(self, rooms: Mapping[int, Sequence[Line]]) -> list[Line]:
        """Pick up to three true facts about the map, which a rumour or a bargain can give away."""
        facts = []
        for id, line in ((id, line) for id, lines in rooms.items() for line in lines):
            if line.label == "Key" and line.key:
                facts.append(Line("", f"the {line.key[0]} key is in [[{id}]]", key=line.key))
            elif line.label == "Clue" and line.door:
                sides = filter(None, map(self._level.room_at, line.door))
                if near := min(sides, key=lambda room: room.secret, default=None):
                    facts.append(
                        Line("", f"there is a hidden door in [[{near.id}]]", door=line.door)
                    )
            elif line.label == "Boss" and line.only == "last":
                facts.append(Line("", f"whoever gives the orders keeps to [[{id}]]"))
        return self._dice.rng.sample(facts, min(len(facts), 3))

    def _bargain(self, room: Room, facts: list[Line]) -> Line:
        """Return a bargainer's line, and take its offer out of `facts` so no rumour tells it."""
        who = self._dice.deal(self._tables.bargainers)
        name = self._dice.deal(self._cast.spare_names)
        fact = next((it for it in facts if f"[[{room.id}]]" not in it.text), None)
        offer = f"Knows that {fact.text}" if fact else "Knows what {master} wants"
        facts[:] = [it for it in facts if it is not fact]
        text = f"{name}, {who.who}. Wants {who.want}. {offer}."
        at = self._teller.square(room, room.centre)
        needs = {"key": fact.key, "door": fact.door} if fact else {}
        return self._line("Bargain", text, at=at, sign="friend", caption=name, **needs)

    def _overview_lines(self, facts: list[Line], has_boss: bool) -> Iterator[Line]:
        cast, line = self._cast, self._line
        holders, rivals = cast.holders, cast.rivals
        yield line("Built", f"{cast.place.built} {cast.doom}", only="first")
        now = (
            f"{{holders}} hold it. Their master is {{master}}, {holders.master}, who wants "
            f"{holders.want}. Against them are {{rivals}}, under {cast.rival}, {rivals.master}, "
            f"who wants {rivals.want}."
        )
        yield line("Now", now, only="first")
        yield line("Hook", cast.hook, only="first")
        if not has_boss:
            yield line("Boss", "{master} waits with {prize} at the far end.", only="last")
        for fact in facts[:2]:
            yield line("True rumour", f"{fact.text}.", key=fact.key, door=fact.door)
        if not facts:
            yield line("True rumour", "{rivals} would pay for help against {holders}.")
        for _ in range(2):
            yield line("False rumour", self._dice.deal(self._tables.false_rumours), only="first")
        yield line("Zones", " ".join(self._territory_sentences()))
        wanderers = (f"{number}: {it}." for number, it in enumerate(self._encounters(), 1))
        yield line("Wandering", " ".join(wanderers))

    def _territory_sentences(self) -> Iterator[str]:
        held: dict[str, list[int]] = defaultdict(list)
        for id, faction in self._factions.items():
            held[faction.name].append(id)
        for name, ids in held.items():
            more = (
                f", and {counted(len(ids) - _MOST_LISTED, 'other')}" if ids[_MOST_LISTED:] else ""
            )
            yield f"{name} have {', '.join(map(str, sorted(ids)[:_MOST_LISTED]))}{more}."

    def _encounters(self) -> Iterator[str]:
        cast, dice = self._cast, self._dice
        yield from (dice.deal(self._tables.omens) for _ in range(2))
        for faction, danger in (
            (self._beasts, 2),
            (cast.rivals, 1),
            (cast.holders, 2),
            (cast.holders, 3),
        ):
            number, name = self._teller.band(faction, danger)
            yield f"{NUMBERS[number].capitalize()} {name}"
