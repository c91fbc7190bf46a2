"""Telling a story that fits a map."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from thinwall.common.seeds import surface_and_depth
from thinwall.level.level import Level
from thinwall.level.model import markers
from thinwall.level.model.room import Room
from thinwall.level.model.story import KeptStory, Line, Role, Sentence, Story
from thinwall.level.rules.true_story import true_story
from thinwall.level.words.naming import places_called_for, share_of_depth
from thinwall.story.cast import Cast, Dice
from thinwall.story.rooms import RoomTeller, boss_marker
from thinwall.story.staging import RoomRole, Staging, staging_for, staging_for_an_author
from thinwall.story.survey import Survey
from thinwall.story.tables import place_of, sorts_of_foes

_CLUES_WITHIN = 6  # rooms before a secret's own


def with_story_to_come(level: Level) -> Level:
    """Return the level with a story, of the map as it is now, to be told when first asked for."""
    return level.with_story(KeptStory(partial(story_of, level, outline_of(level))))


def outline_of(level: Level) -> Story:
    """Return a story with no lines yet, and the party and foes that the level's recipe asks for."""
    foes, party = (str((level.recipe or {}).get(key, "")) for key in ("foes", "party"))
    return Story(surface_and_depth(level.seed)[0], foes=foes, party=party)


def story_of(level: Level, outline: Story) -> Story:
    """Tell a level's story, with the seed, variant, foes and party of `outline`."""
    return _Teller(level, outline, outline.variant).story()


def told_anew(level: Level, outline: Story) -> Story:
    """Return a whole new story for the level, which keeps the user's lines."""
    new = story_of(level, replace(outline, cast={}))
    old = true_story(level.kept_story.story, level) if level.kept_story else Story("")
    rooms = {
        id: _with_users(new.rooms.get(id, ()), old.rooms.get(id, ()))
        for id in sorted({*new.rooms, *old.rooms})
    }
    return replace(new, lines=_with_users(new.lines, old.lines), rooms=rooms)


def with_rooms_anew(level: Level, old: Story, ids: Collection[int], seed: str) -> Story:
    """Return the story with the rooms in `ids` told anew. The user's lines and the clues stay."""
    teller = _Teller(level, old, seed)
    rooms = dict(old.rooms)
    for id in sorted(ids):
        before = rooms.get(id, ())
        clues = (line for line in before if line.label == "Clue" and not line.users)
        rooms[id] = _with_users([*teller.room_anew(level.room(id), old.rooms), *clues], before)
    return replace(old, rooms=rooms)


def _with_users(new: Sequence[Line], old: Sequence[Line]) -> tuple[Line, ...]:
    """Return `new` plus the user's lines in `old`, which replace any of the same label or sign."""
    users = [line for line in old if line.users]
    taken = {name for line in users for name in (line.label, line.sign) if name}
    return *(line for line in new if taken.isdisjoint((line.label, line.sign))), *users


class _Teller:
    def __init__(self, level: Level, outline: Story, seed: str) -> None:
        recipe = level.recipe or {}
        own = str(recipe.get("story", ""))
        title = str(recipe.get("title", "")) if level.is_generated else level.title
        self._level, self._outline = level, outline
        self._survey = survey = Survey(level)
        asked = replace(outline, foes=outline.foes or _foes_named_by(title, own))
        self._cast = cast = Cast(asked, own, place_of(outline.seed, title, own))
        self._tables = cast.tables
        is_ours = level.is_generated and not recipe.get("plan")
        self._fits_its_place = is_ours or bool(places_called_for(title, list(cast.tables.places)))
        depth = surface_and_depth(level.seed)[1]
        self._dice = Dice(f"rooms:{level.seed}:{seed}", share_of_depth(outline.seed, depth))
        self._teller = RoomTeller(survey, cast, self._dice, depth)
        self._line, self._sentence = self._teller.line, self._teller.sentence
        self._bargainers = [f"{it.who}. Wants {it.want}." for it in cast.tables.bargainers]
        self._staging = self._stage()
        if cast.holders.speaks and "boss" in self._staging.roles.values():
            self._teller.blanks |= {"master", "holders"}
        if "rivals" in self._staging.factions.values():
            self._teller.blanks.add("rivals")

    def _stage(self) -> Staging:
        """Stage a cast, unless the map has an author's own or no room for a boss."""
        survey, rng = self._survey, self._dice.rng
        is_authors = not self._outline.foes and (self._tables.premise or survey.has_an_author)
        if is_authors or not survey.rooms:
            return staging_for_an_author(survey, rng)
        if marker := boss_marker(survey, boss := survey.rooms[-1]):
            self._cast.names["master"] = markers.called(marker)
        elif free := list(filter(survey.is_free, survey.rooms)):
            boss = free[-1]
        elif not self._outline.foes:
            return staging_for_an_author(survey, rng)
        return staging_for(survey, self._cast.situation, boss, rng)

    def story(self) -> Story:
        """Roll the rooms' lines and the overview, and return a story of those that are true."""
        staging = self._staging
        rooms = defaultdict[int, list[Line]](list)
        for room in map(self._level.room, self._survey.zones):
            part = staging.roles.get(room.id, "empty")
            rooms[room.id] += self._lines_of(room, part, room.id in staging.traps)
        for id, clue in self._clues():
            rooms[id].append(clue)
        facts = self._facts(rooms)
        for id in (id for id, part in staging.roles.items() if part == "bargain"):
            rooms[id].insert(0, self._bargain(self._level.room(id), facts))
        told = {id: tuple(lines) for id, lines in sorted(rooms.items()) if lines}
        premise = (self._line(*it, only="first") for it in self._tables.premise.items())
        overview = self._overview(facts) if staging.roles else ()
        lines = *premise, *(it for it in overview if it.label not in self._tables.premise)
        story = replace(self._outline, lines=lines, rooms=told, cast=self._cast.names)
        return true_story(story, self._level)

    def room_anew(self, room: Room, rooms: Mapping[int, Sequence[Line]]) -> list[Line]:
        """Return new lines for a room. Whoever has a name stays, and so does the only group."""
        own = [line for line in rooms.get(room.id, ()) if not line.users]
        named = [line for line in own if {"master", "rival"} & {*line.who}]
        if named or not self._outline.cast:
            people = [line for line in own if line.sign != "trap" and line.label not in _EXTRAS]
            trap = [self._teller.trap(room) for line in own if line.sign == "trap"]
            part: RoomRole = "boss" if any(line.label == "Boss" for line in own) else "empty"
            return [*people, *trap, *self._keys_and_loot(room, part, "holders")]
        if any(line.label == "Bargain" for line in own):
            return [
                self._bargain(room, self._facts(rooms)),
                *self._lines_of(room, "bargain", False),
            ]
        held = next((line.who[0] for line in own if line.who), self._holder_of(room))
        if not (held and self._survey.is_free(room)):
            return self._lines_of(room, "empty", room.ordinary and self._survey.is_free(room))
        self._staging.factions[room.id] = held
        is_inhabited = any(line.who for line in own) or self._dice.rng.random() < 0.6
        return self._lines_of(room, "inhabited" if is_inhabited else "empty", not is_inhabited)

    def _holder_of(self, room: Room) -> Role | None:
        """Return the faction that the story, as it was told before, gives a room to."""
        zones = (it for line in self._outline.lines for it in line.sentences if room.id in it.rooms)
        text = " ".join(it.text for it in zones).lower()
        names = self._cast.names
        return next((it for it in _FACTIONS if it in text or names[it].lower() in text), None)

    def _lines_of(self, room: Room, part: RoomRole, is_trapped: bool) -> list[Line]:
        faction = self._staging.factions.get(room.id, "holders")
        return [
            *self._teller.people(room, part, faction),
            *([self._teller.trap(room)] if is_trapped else ()),
            *self._keys_and_loot(room, part, faction),
        ]

    def _keys_and_loot(self, room: Room, part: RoomRole, faction: Role) -> Iterator[Line]:
        yield from self._teller.keys(room, part, faction)
        yield from self._teller.loot(room, part, room.id in self._staging.stashes)

    def _clues(self) -> Iterator[tuple[int, Line]]:
        """Yield (room id, clue) for each secret door, in a room shortly before it, not at it."""
        level = self._level
        order = self._survey.order
        rooms = sorted(self._survey.rooms, key=lambda room: order[room.id])
        places = [order[room.id] for room in rooms]
        secrets = (level.doorway(it).first for it in level.passages if it.traits.secret)
        for way in dict.fromkeys(secrets):
            sides = set(map(level.owner, way.ends))
            if not sides <= order.keys():
                continue
            near, far = sorted(way.ends, key=lambda cell: order[level.owner(cell)])
            last = bisect_left(places, order[level.owner(near)])
            choices = rooms[max(0, last - _CLUES_WITHIN) : max(last, 3)]
            if choices := [room for room in choices if room.id not in sides]:
                text = self._dice.deal_about(self._tables.clues, self._teller.blanks)
                clue = self._line("Clue", self._sentence(text, door=(near, far)), door=way.ends)
                yield self._dice.rng.choice(choices).id, clue

    def _facts(self, rooms: Mapping[int, Sequence[Line]]) -> list[Sentence]:
        """Pick up to three true facts about the map, which a rumour or a bargain can give away."""
        facts = []
        for id, line in ((id, line) for id, lines in rooms.items() for line in lines):
            if line.label == "Key" and line.key:
                facts.append(Sentence(f"the {line.key[0]} key is in [[{id}]].", key=line.key))
            elif line.label == "Clue" and line.sentences and (door := line.sentences[0].door):
                facts.append(Sentence("there is a hidden door at [[door]].", door=door))
            elif "master" in line.who and line.only == "last":
                facts.append(Sentence(f"the greatest danger is in [[{id}]].", met=("master", id)))
        return self._dice.rng.sample(facts, min(len(facts), 3))

    def _bargain(self, room: Room, facts: list[Sentence]) -> Line:
        """Return a bargainer's line, and take its offer out of `facts` so no rumour tells it."""
        who = self._dice.deal_about(self._bargainers, self._teller.blanks)
        name = self._dice.deal(self._cast.spare_names)
        fact = next((it for it in facts if f"[[{room.id}]]" not in it.text), None)
        facts[:] = [it for it in facts if it is not fact]
        offer = (
            replace(fact, text=f"Knows that {fact.text}") if fact else "Knows what {master} wants."
        )
        at = self._teller.square(room, room.centre)
        return self._line("Bargain", f"{name}, {who}", offer, at=at, sign="friend", caption=name)

    def _overview(self, facts: list[Sentence]) -> Iterator[Line]:
        """Yield the whole place's lines: history, cast, hook, rumours, zones and wanderers."""
        cast, line, blanks = self._cast, self._line, self._teller.blanks
        if self._fits_its_place:
            doom = cast.dice.deal_about(self._tables.dooms, blanks)
            yield line("Built", f"{cast.place.built} {doom}", only="first")
        yield line("Now", "", *self._who_is_here(), only="first")
        yield line("Hook", cast.dice.deal_about(self._tables.hooks, blanks), only="first")
        for fact in facts[:2]:
            yield line("True rumour", replace(fact, text=cast.filled(fact.text)))
        if not facts:
            yield line("True rumour", "{prize} is still down there.")
        for _ in range(2):
            rumour = self._dice.deal_about(self._tables.false_rumours, blanks)
            yield line("False rumour", rumour, only="first")
        held: dict[Role, list[int]] = defaultdict(list)
        for id, role in self._staging.factions.items():
            held[role].append(id)
        zones = (self._sentence(f"[[{it}]] have [[rooms]].", rooms=tuple(held[it])) for it in held)
        yield line("Zones", "", *zones)
        yield line("Wandering", *self._wandering())

    def _who_is_here(self) -> Iterator[str]:
        cast, roles = self._cast, self._staging.roles.values()
        holders, rivals = cast.holders, cast.rivals
        yield "[[holders]] hold it."
        if not boss_marker(self._survey, self._survey.rooms[-1]):
            yield f"Their master is [[master]], {holders.master}, who wants {holders.want}."
        else:
            yield "[[master]] leads them here."
        if "captive" in roles:
            yield f"[[rivals]] came {rivals.want}, and have lost their leader, [[rival]]."
        else:
            leader = f"[[rival]], {rivals.master}, who wants {rivals.want}"
            yield f"Against them are [[rivals]], under {leader}."
        yield "[[beasts]] have overrun a part of it."

    def _wandering(self) -> Iterator[Sentence]:
        """Yield the six faces of a die: two omens, and four groups."""
        for number in 1, 2:
            yield self._sentence(f"{number}: {self._dice.deal(self._tables.omens)}.")
        others: Role = "rivals" if "rivals" in self._teller.blanks else "holders"
        groups: list[tuple[Role, int]] = [
            ("beasts", 2),
            (others, 1),
            ("holders", 2),
            ("holders", 3),
        ]
        for number, (role, danger) in enumerate(groups, 3):
            yield Sentence(f"{number}: [[Group]].", group=self._teller.group(role, danger))


_EXTRAS = "Key", "Loot", "Clue"
_FACTIONS: tuple[Role, ...] = "holders", "rivals", "beasts"


def _foes_named_by(title: str, own_tables: str) -> str:
    """Return the sort of foes that a user's title speaks of, as "The Goblin Caves" does, or ""."""
    stems = {word.removesuffix("s") for word in title.lower().replace("'", " ").split()}
    sorts = sorts_of_foes(own_tables) if stems else []
    return next((it for it in sorts if stems & {it.removesuffix("s"), it.removesuffix("ists")}), "")
