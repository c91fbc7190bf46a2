"""The lines about one room: inhabitants, a boss, keys, traps and loot, each with its facts."""

import re
from collections.abc import Iterator
from typing import Any

from thinwall.geometry.grid import Box, Cell
from thinwall.level.model import markers
from thinwall.level.model.chamber import STRONGROOM
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.room import Room
from thinwall.level.model.story import BOSS_DANGER, RANKS, Group, Harm, Line, Role, Sentence
from thinwall.level.model.things import Thing
from thinwall.story.cast import Cast, Dice
from thinwall.story.staging import RoomRole
from thinwall.story.survey import Survey
from thinwall.story.tables import Trap

_COUNTS = {1: (2, 3), 2: (3, 5), 3: (2, 3), 4: (3, 5), 5: (2, 3), 6: (3, 4)}  # by danger
_MOST_LETTERS = 14  # of a name beside a sign
_GUARDED = (
    "hangs on a nail, and they never all look away",
    "lies under an upturned helmet, which they take turns to watch",
    "is tied to a bell, and they all know the sound",
    "lies in plain view, as bait",
)
_TELLS_OF_LOOT = re.compile(r"chest|treasure|hoard|loot|coffer", re.IGNORECASE)


class RoomTeller:
    def __init__(self, survey: Survey, cast: Cast, dice: Dice, depth: int) -> None:
        self._survey, self._tables, self._cast, self._dice = survey, cast.tables, cast, dice
        self._depth = depth
        self._signs: set[Cell] = set()
        self._squares: set[Cell] = set()
        """The cells of the signs, and all cells beside them."""
        self.blanks = {"prize", "founder", "secret"}
        """The blanks that a text may have. Those of the cast join them if they are met."""

    def sentence(self, text: str, **facts: Any) -> Sentence:
        """Return a sentence with these facts, and the blanks in `text` filled from the cast."""
        return Sentence(self._cast.filled(text), **facts)

    def line(self, label: str, *sentences: str | Sentence, **more: Any) -> Line:
        """Make a line of sentences. Its text is put together when it is read."""
        own = (self.sentence(it) if isinstance(it, str) else it for it in sentences)
        return Line(label, "", sentences=tuple(own), **more)

    def group(self, role: Role, danger: int, leader: str = "") -> Group:
        """Roll some of a faction's members for a danger."""
        faction = self._cast.faction(role)
        count = self._dice.rng.randint(*_COUNTS[danger])
        rank = min(RANKS[danger - 1], 1 if leader else 2)
        return Group(faction.rank(rank), count, danger, count, leader, faction.speed)

    def square(self, room: Room, near: Cell) -> Cell:
        """Reserve and return a room's cell near `near` for a sign, clear of others if it can be."""
        busy = self._survey.busy(room)
        clear = (it for it in self._survey.squares(room, near) if it not in self._squares)
        if not (cell := next((it for it in clear if it not in busy), None)):
            cells = list(self._survey.squares(room, near)) or [room.centre]
            cell = next((it for it in cells if it not in self._signs), cells[0])
        self._signs.add(cell)
        self._squares.update(Box.at(cell).grown(1).cells())
        return cell

    def people(self, room: Room, part: RoomRole, faction: Role) -> Iterator[Line]:
        """Yield the lines on who is in a room. A bargain waits for a fact to offer."""
        if part == "boss":
            yield from self._boss(room)
        elif part == "inhabited":
            yield self._inhabitants(room, faction)
        elif part != "empty" and part != "bargain":
            yield from self._rival_leader(room, part, faction)
        yield from self._users_markers(room, part)

    def _inhabitants(self, room: Room, role: Role, **more: Any) -> Line:
        """Roll a group for a room, and return its line: who they are, what they do and want."""
        survey, tables, dice = self._survey, self._tables, self._dice
        faction = self._cast.faction(role)
        group = self.group(role, survey.dangers[room.id])
        speaks = faction.speaks and role != "beasts"
        doing = dice.deal(tables.doings if speaks and dice.rng.random() < 0.5 else faction.doings)
        want = dice.deal(tables.wants if speaks and dice.rng.random() < 0.5 else faction.wants)
        sentences = [self.sentence(f"[[group]], {doing}. They want {want}.", group=group)]
        loop = survey.way_round(room) if speaks else ()
        if other := next((id for id in loop[1:-1] if survey.level.room(id).ordinary), None):
            text = f"If pressed, they go round by [[{other}]] to come from behind."
            sentences.append(Sentence(text, loop=loop))
        elif speaks and (lock := survey.lock_in(room)):
            text = f"They watch the {lock.removesuffix(' key')} lock."
            sentences.append(Sentence(text, lock=(lock, room.id)))
        more = more or {"who": (role,), "at": self._place_for_guards(room)}
        caption = f"{group.count} {_noun_of(group.name)}"
        return self.line(
            f"Danger {group.danger}", *sentences, sign="monster", caption=caption, **more
        )

    def _place_for_guards(self, room: Room) -> Cell:
        """Reserve a square for guards near the room's first key, or else near its centre."""
        keys = (it.at for it in self._survey.things[room.id] if it.is_key)
        return self.square(room, next(keys, room.centre))

    def _rival_leader(self, room: Room, part: RoomRole, faction: Role) -> Iterator[Line]:
        """Yield the rivals' leader for the first depth, and a plain band for those below."""
        cast, danger = self._cast, self._survey.dangers[room.id]
        who = f"[[rival]], {cast.rivals.master}, leader of [[rivals]],"
        name = cast.names["rival"]
        at = self._place_for_guards(room)
        roles = "rival", faction
        more = {"at": at, "caption": name, "who": roles, "only": "first"}
        if part == "captive":
            how = "lies bound" if cast.holders.speaks else "is trapped on a ledge"
            text = f"{who} {how} here. [[rivals]] will repay a rescue."
            yield self.line("Captive", text, sign="friend", **{**more, "who": ("rival",)})
            yield self._inhabitants(room, faction)
            return
        text = f"{who} waits here with [[group]]."
        first = self.sentence(text, group=self.group(faction, danger, name))
        aim = self._dice.deal(self._tables.deals if part == "parley" else self._tables.demands)
        label = "Bargain" if part == "parley" else f"Danger {danger}"
        yield self.line(label, first, aim, sign="friend" if part == "parley" else "monster", **more)
        yield self._inhabitants(room, faction, who=roles, at=at, only="below")

    def _boss(self, room: Room) -> Iterator[Line]:
        """Yield two boss lines: the master for the last depth, and a guardian for those above."""
        cast, holders = self._cast, self._cast.holders
        ending = "Whoever takes it breaks [[holders]].", "They then have [[rivals]] to deal with."
        if marker := boss_marker(self._survey, room):
            group = Group(marker.label, 1, BOSS_DANGER)
            facts = {"marker": (marker.label, room.id), "who": ("master",)}
            last = self.sentence("[[master]] here has {prize}.", group=group)
            yield self.line("Boss", last, *ending, only="last", **facts)
            above = self.sentence("[[master]] here holds the way down.", group=group)
            yield self.line("Boss", above, only="above", **facts)
            return
        more = {
            "at": self.square(room, self._survey.level.exit),
            "sign": "boss",
            "who": ("master", "holders"),
        }
        master = cast.names["master"]
        group = self.group("holders", BOSS_DANGER, master)
        keeps = "keeps {prize} close" if holders.speaks else "lies on {prize}"
        text = f"[[master]], {holders.master}, with [[group]]. [[master]] {keeps}."
        yield self.line(
            "Boss", self.sentence(text, group=group), *ending, caption=master, only="last", **more
        )
        name = self._dice.deal(cast.spare_names)
        guardians = holders.guardians or [f"the {holders.rank(2, several=False)}"]
        guardian = guardians[(self._depth - 1) % len(guardians)]
        text = f"{name}, {guardian}, holds the way down for [[master]], with [[group]]."
        want = self._dice.deal(self._tables.wants if holders.speaks else holders.wants)
        first = self.sentence(text, group=self.group("holders", BOSS_DANGER, name))
        wants = f"{name} wants {want}. {{prize}} has gone below."
        yield self.line("Boss", first, wants, caption=name, only="above", **more)

    def _users_markers(self, room: Room, part: RoomRole) -> Iterator[Line]:
        """Yield what can be added to a user's foes and traps: numbers, and how a trap works."""
        survey = self._survey
        danger = survey.dangers.get(room.id, 1)
        foes = [
            it
            for it in survey.markers(room, "foe")
            if part != "boss" or it != boss_marker(survey, room)
        ]
        is_last = room is survey.rooms[-1] and part != "boss"
        for marker in foes:
            count, name = markers.count_and_name(marker)
            group = Group(
                name,
                count,
                BOSS_DANGER if is_last else danger,
                sharing=len(foes) + (part == "boss"),
            )
            yield self.line("", Sentence("", group=group), marker=(marker.label, room.id))
        for marker in survey.markers(room, "trap"):
            words = marker.label.lower().split()
            trap = next((it for it in self._tables.traps if it.name in words), None)
            known = trap and not marker.fields.keys() - {"label"}
            first = (
                self._trap_sentence(trap, danger)
                if trap and known
                else Sentence("", harm=Harm(danger))
            )
            yield self.line("Trap", first, marker=(marker.label, room.id))

    def trap(self, room: Room) -> Line:
        """Deal a trap, give it a square near the room's way in, and return its line."""
        trap = self._dice.deal(self._tables.traps)
        first = self._trap_sentence(trap, self._survey.dangers[room.id])
        at = self.square(room, self._survey.way_in(room))
        return self.line("Trap", first, at=at, sign="trap", caption=trap.name)

    def _trap_sentence(self, trap: Trap, danger: int) -> Sentence:
        text = f"{trap.name}. {trap.warning}. If sprung, {trap.effect}. To pass, {trap.past}."
        harm = Harm(danger, trap.save, None if trap.damage == "none" else trap.damage)
        return self.sentence(text, harm=harm)

    def keys(self, room: Room, part: RoomRole, faction: Role) -> Iterator[Line]:
        """Yield a line on how each key lies on its square, unless the room's words tell of one."""
        survey = self._survey
        if any("key" in words.lower() for words in (room.description, *survey.notes(room))):
            return
        for key in (it for it in survey.things[room.id] if it.opens and it.traits.carried):
            facts: dict[str, Any] = {"key": (key.opens, room.id)}
            if people := survey.people(room):
                where = f"is guarded by {markers.called(people[0])}"
                facts["marker"] = people[0].label, room.id
            elif part not in ("empty", "bargain"):
                speaks = faction != "beasts" and self._cast.faction(faction).speaks
                how = self._dice.deal(_GUARDED) if speaks else "lies in their bedding"
                where, facts["met"] = f"is guarded: it {how}", (faction, room.id)
            elif room.vault == STRONGROOM:
                where = "is guarded by the puzzle, in plain sight"
                facts["lock"] = survey.lock_on(room)
            else:
                where = f"is hidden {self._dice.deal(self._tables.hiding_places)}"
            yield self.line("Key", f"the {key.title} {where}.", **facts)

    def loot(self, room: Room, part: RoomRole, has_a_stash: bool) -> Iterator[Line]:
        """Yield what each chest holds. A room with none may have a stash, as a boss's does."""
        survey = self._survey
        if any(map(_TELLS_OF_LOOT.search, survey.notes(room))):
            return
        chests = [thing for thing in survey.things[room.id] if thing.traits is TREASURE]
        for number, chest in enumerate(chests, 1):
            if not chest.extras:
                yield self.line("Loot", self._hoard(room, "", part), treasure=number)
        if not chests and (has_a_stash or part == "boss"):
            yield self.line(
                "Loot", self._hoard(room, f"{self._dice.deal(self._tables.stashes)}: ", part)
            )

    def _hoard(self, room: Room, where: str, part: RoomRole) -> Sentence:
        """Roll a sentence of a prize and coins, with more coins in later zones and for a boss."""
        worth = 4 if part == "boss" else 1 + min(self._survey.zones.get(room.id, 0), 2)
        coins = 10 * self._dice.rng.randint(3, 9) * worth
        prize = self._dice.deal_about(self._tables.loot, self.blanks)
        return self.sentence(f"{where}{prize}; and [[coins]].", coins=coins)


def boss_marker(survey: Survey, room: Room) -> Thing | None:
    """Return the marker of a user's in a room that can be the boss: one person or one foe."""
    return next((it for it in survey.people(room) if markers.count_and_name(it)[0] == 1), None)


def _noun_of(name: str) -> str:
    """Shorten a group's name to the word or two that say what its members are."""
    words = re.split(r" (?:with|in|on|of|as|the) ", name)[0]
    return words if len(words) <= _MOST_LETTERS else words.rpartition(" ")[2]
