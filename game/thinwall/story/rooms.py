"""What is in each room: inhabitants, a boss, keys, traps and loot."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.chamber import STRONGROOM
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.room import Room
from thinwall.level.model.story import Line
from thinwall.story.cast import Cast, Dice
from thinwall.story.survey import MOST_DANGER, Survey
from thinwall.story.tables import Faction, Tables

RoomRole = Literal["empty", "inhabited", "trapped", "bargain", "boss"]

# For each danger: which of a faction's three ranks, and the least and the most of them.
_BANDS = {1: (0, 2, 3), 2: (0, 3, 5), 3: (1, 2, 3), 4: (1, 3, 5), 5: (2, 2, 3)}
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
_MOST_LETTERS = 12  # of a name beside a sign
_HELD = (
    "carried by the leader, on a cord round the neck",
    "carried by the least of them, whom nobody would search",
    "guarded: it hangs on a nail, and they never all look away",
    "carried in turns, and they disagree about whose turn it is",
    "guarded: one of them is sitting on it",
)


class RoomTeller:
    def __init__(self, survey: Survey, tables: Tables, cast: Cast, dice: Dice) -> None:
        self._survey, self._tables, self._cast, self._dice = survey, tables, cast, dice
        self._signs: set[Cell] = set()
        self._squares: set[Cell] = set()
        """The cells of the signs, and all cells beside them."""

    def lines(self, room: Room, part: RoomRole, faction: Faction) -> Iterator[Line]:
        """Yield a room's story lines, except a bargain, which waits for a fact to offer."""
        if part == "boss":
            yield from self._boss(room)
        elif part == "inhabited":
            yield self._inhabitants_line(room, faction)
        elif part == "trapped":
            yield self._trap_line(room)
        yield from self._keys(room, part, faction)
        yield from self._loot_lines(room)

    def line(self, label: str, text: str, **more: Any) -> Line:
        """Make a story line of `text`, with its blanks filled in from the cast."""
        return Line(label, self._cast.filled(text), **more)

    def band(self, faction: Faction, danger: int) -> tuple[int, str]:
        """Roll a group of a faction's members for a danger, and return their number and name."""
        rank, least, most = _BANDS[danger]
        several = faction.ranks[min(rank, len(faction.ranks) - 1)].rpartition("/")[2]
        return self._dice.rng.randint(least, most), several.strip()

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

    def _inhabitants_line(self, room: Room, faction: Faction) -> Line:
        survey, tables, dice = self._survey, self._tables, self._dice
        danger = survey.dangers[room.id]
        number, name = self.band(faction, danger)
        is_beast = faction in tables.beasts
        doing = dice.deal(faction.doings if is_beast or dice.rng.random() < 0.4 else tables.doings)
        want = dice.deal(faction.wants if is_beast or dice.rng.random() < 0.4 else tables.wants)
        text = f"{NUMBERS[number]} {name}, {doing}. They want {want}."
        if not is_beast and (other := survey.way_round(room)):
            text += f" If pressed, they go round by [[{other}]] to come from behind."
        elif not is_beast and (lock := survey.lock_in(room)):
            text += f" They watch the {lock.removesuffix(' key')} lock."
        caption = f"{number} {_noun_of(name)}"
        at = self.square(room, room.centre)
        return self.line(f"Danger {danger}", text, at=at, sign="monster", caption=caption)

    def _boss(self, room: Room) -> Iterator[Line]:
        """Yield two boss lines: the master for the last depth, and a guard for those above."""
        cast = self._cast
        dice = self._dice
        holders = self._cast.holders
        ending = "Whoever takes it breaks {holders}, and has {rivals} to deal with."
        if markers := self._survey.users_markers(room):
            who = f"the {markers[0].label} here"
            text = f"{who} has {{prize}}, and {{master}} dares not come in for it. {ending}"
            yield self.line("Boss", text, only="last")
            yield self.line("Boss", f"{who} holds the way down for {{master}}.", only="above")
            return
        at = self.square(room, self._survey.level.exit)
        name = dice.deal(cast.spare_names)
        number, guards = self.band(holders, MOST_DANGER - 1)
        escort = f"guarded by {NUMBERS[number]} {guards}"
        text = f"{{master}}, {holders.master}, {escort}. {{master}} keeps {{prize}} close. {ending}"
        yield self.line("Boss", text, at=at, sign="boss", caption=cast.master, only="last")
        rank = holders.ranks[-1].partition("/")[0]
        text = (
            f"{name}, the {rank} who holds the way down for {{master}}, {escort}. "
            f"They want {dice.deal(self._tables.wants)}, and know that {{prize}} has gone below."
        )
        yield self.line("Boss", text, at=at, sign="boss", caption=name, only="above")

    def _trap_line(self, room: Room) -> Line:
        trap = self._dice.deal(self._tables.traps)
        text = f"{trap.warning}. If sprung, {trap.effect}. To pass, {trap.past}."
        at = self.square(room, self._survey.way_in(room))
        return self.line("Trap", text, at=at, sign="trap", caption=trap.name)

    def _keys(self, room: Room, part: RoomRole, faction: Faction) -> Iterator[Line]:
        """Yield a line on where each key in the room is, unless its own words mention a key."""
        if any("key" in words.lower() for words in (room.description, *self._survey.notes(room))):
            return
        for key in self._survey.things[room.id]:
            if key.opens and key.traits.carried:
                where = self._where_a_key_is(room, part, faction)
                yield self.line("Key", f"the {key.title} is {where}.", key=(key.opens, room.id))

    def _where_a_key_is(self, room: Room, part: RoomRole, faction: Faction) -> str:
        if markers := self._survey.users_markers(room):
            return f"guarded by the {markers[0].label}"
        if part == "inhabited" and faction in self._tables.beasts:
            return "guarded: it lies in their bedding"
        if part in ("inhabited", "boss"):
            return self._dice.deal(_HELD)
        if part == "bargain":
            return "carried by the one who bargains here, and can be part of the deal"
        if room.vault == STRONGROOM:
            return "guarded by the puzzle, in plain sight"
        return f"hidden {self._dice.deal(self._tables.hiding_places)}"

    def _loot_lines(self, room: Room) -> Iterator[Line]:
        chests = [thing for thing in self._survey.things[room.id] if thing.traits is TREASURE]
        zone = self._survey.zones.get(room.id, 0)
        for number, chest in enumerate(chests, 1):
            if not chest.extras:
                coins = 10 * self._dice.rng.randint(2, 9) * (1 + min(zone, 4))
                text = f"{self._dice.deal(self._tables.loot)}; and {coins} coins."
                yield self.line("Loot", text, treasure=number)


def _noun_of(name: str) -> str:
    """Shorten a group's name to the word or two that say what its members are."""
    words = re.split(r" (?:with|in|on|of|as|the) ", name)[0]
    return words if len(words) <= _MOST_LETTERS else words.rpartition(" ")[2]
