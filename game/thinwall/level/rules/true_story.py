"""A story as it is told of the map as it stands (rule 18).

A sentence goes only if one of its own facts has gone. A user's line always stays.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from thinwall.common.wording import capitalised, counted, spelt
from thinwall.geometry.grid import Cell
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.layout import Layout
from thinwall.level.model.story import Facts, Group, Line, Role, Sentence, Story
from thinwall.level.rules.bearings import side_of
from thinwall.level.rules.numbers import Party, describe_fight, describe_harm, fight_for

ROOM_MARK = re.compile(r"\[\[(\d{1,9})\]\]")
_MARK = re.compile(r"\[\[([A-Za-z]+)\]\]")
_MOST_LISTED = 20  # rooms of one faction


def true_story(story: Story, layout: Layout) -> Story:
    """Return the story with only what is true, and each line's text put together from that.

    A user's lines about a room that has gone join those about the whole place.
    """
    there = {id: lines for id, lines in story.rooms.items() if id in layout.rooms_by_id}
    gone = (lines for id, lines in story.rooms.items() if id not in there)
    homeless = [replace(line, who=()) for lines in gone for line in lines if line.users]
    story = replace(story, lines=(*story.lines, *homeless), rooms=there)
    return story.mapped(_Truth(story, layout).line_if_true)


def as_read(story: Story, layout: Layout) -> Story:
    """Return a true story as a game master reads it: with rooms' names, and any numbers."""
    party = Party.named(story.party) if story.party else None

    def lines_read(lines: tuple[Line, ...]) -> Iterator[Line]:
        for line in lines:
            if line.text:
                yield with_names(line, layout)
            if party:
                yield from (Line("Numbers", text) for text in _numbers_of(line, party))

    credit = [Line("Rules", party.credit())] if party else []
    rooms = {id: own for id, lines in story.rooms.items() if (own := tuple(lines_read(lines)))}
    return replace(story, lines=(*lines_read(story.lines), *credit), rooms=rooms)


def with_names(line: Line, layout: Layout) -> Line:
    """Return the line with each mark such as [[5]] replaced by that room's number and name."""

    def name_of_room(match: re.Match[str]) -> str:
        room = layout.rooms_by_id.get(int(match[1]))
        if not room:
            return match[0]
        return f"{room.id} ({room.name})" if room.name else f"room {room.id}"

    return replace(line, text=ROOM_MARK.sub(name_of_room, line.text)) if "[[" in line.text else line


def groups_in(line: Line) -> Iterator[Group]:
    """Yield the groups of a line. A user's has those that it still names, as many as it says."""
    for group in (it.group for it in line.sentences if it.group):
        if not line.users:
            yield group
        elif _phrase_for(group).lower() in line.text.lower():
            yield replace(group, usual=0, leader=group.leader if group.leader in line.text else "")


def _phrase_for(group: Group) -> str:
    return f"{spelt(group.count)} {group.name}"


def _numbers_of(line: Line, party: Party) -> Iterator[str]:
    """Yield the statistics of a line's fights and harms. A user's line has harms only as a trap."""
    yield from (describe_fight(group, party) for group in groups_in(line))
    if line.sign == "trap" or not line.users:
        yield from (describe_harm(it.harm, party) for it in line.sentences if it.harm)


class _Truth:
    def __init__(self, story: Story, layout: Layout) -> None:
        self._story, self._layout = story, layout
        self._party = Party.named(story.party) if story.party else None
        things, owner = layout.things, layout.owner
        self._keys = {(it.opens, owner(it.at)) for it in things if it.is_key}
        self._chests = Counter(owner(it.at) for it in things if it.traits is TREASURE)
        self._markers = {(it.label, owner(it.at)) for it in things if it.traits.private}
        locked = (way for way in layout.passages if way.lock)
        self._locks = {(way.lock, owner(cell)) for way in locked for cell in way.ends}
        self._met = {
            (role, id)
            for id, lines in ((0, story.lines), *story.rooms.items())
            for line in lines
            for role in self._roles_in(line, lines)
        }
        self._absent = story.cast.keys() - {role for role, _ in self._met}

    def _roles_in(self, line: Line, beside: tuple[Line, ...]) -> Iterator[Role]:
        """Yield the roles that are met by a line. A user's must still name them."""
        if line.users:
            for role in line.who:
                name = self._story.cast.get(role)
                is_faction = role not in ("master", "rival")
                if (name and name.lower() in line.text.lower()) or (
                    is_faction and any(groups_in(line))
                ):
                    yield role
        elif not line.marker or line.marker in self._markers:
            is_replaced = any(it.users and it.at == line.at for it in beside)
            yield from () if line.is_for_other_depths and is_replaced else line.who

    def line_if_true(self, line: Line, room: int) -> Line | None:
        """Return a line with only its true sentences, or None. A user's line keeps its text."""
        if not line.users:
            sentences = line.sentences or (Sentence(line.text),)
            if not (self._holds(line, room) and self._is_true(sentences[0], room)):
                return None
            true = [self._fitted(it) for it in sentences if self._is_true(it, room)]
            if not (true[0].text or true[0].group or true[0].harm or true[1:]):
                return None
            text = " ".join(filter(None, map(self._in_words, true)))
            caption = _caption_of(line, true[0].group)
            line = replace(
                line, text=text, caption=caption, sentences=line.sentences and tuple(true)
            )
        square = _sign_cell(line.at, self._layout, room) if line.at and room else None
        return line if square == line.at else replace(line, at=square)

    def _holds(self, facts: Facts, room: int) -> bool:
        """Tell whether each key, door, chest, lock, marker, meeting and loop named exists."""
        door = facts.door and self._layout.passage_between(*facts.door)
        return (
            (not facts.key or facts.key in self._keys)
            and (not facts.door or bool(door and door.traits.secret))
            and facts.treasure <= self._chests[room]
            and (not facts.lock or facts.lock in self._locks)
            and (not facts.marker or facts.marker in self._markers)
            and (not facts.met or facts.met in self._met)
            and all(self._opens_freely(*pair) for pair in pairwise(facts.loop))
        )

    def _opens_freely(self, one: int, other: int) -> bool:
        """Tell whether a free passage leads straight from one room to the other."""
        graph = self._layout.room_graph()
        return any(
            it.onward == other and graph.passages[it.id].is_free for it in graph.ways_from(one)
        )

    def _is_true(self, sentence: Sentence, room: int) -> bool:
        rooms = self._layout.rooms_by_id
        return (
            self._holds(sentence, room)
            and all(int(id) in rooms for id in ROOM_MARK.findall(sentence.text))
            and self._absent.isdisjoint(map(str.lower, _MARK.findall(sentence.text)))
            and (not sentence.rooms or any(id in rooms for id in sentence.rooms))
        )

    def _fitted(self, sentence: Sentence) -> Sentence:
        """Return a sentence whose group has as many as the party calls for."""
        if not (group := sentence.group) or not group.usual:
            return sentence
        count = fight_for(group, self._party).number if self._party else group.usual
        return replace(sentence, group=replace(group, count=count))

    def _in_words(self, sentence: Sentence) -> str:
        """Return a sentence's text with its marks filled in, leaving any that has no words."""

        def words_for(match: re.Match[str]) -> str:
            words = self._words_for(match[1].lower(), sentence) or match[0]
            return capitalised(words) if match[1].istitle() else words

        return _MARK.sub(words_for, sentence.text)

    def _words_for(self, mark: str, sentence: Sentence) -> str | None:
        layout = self._layout
        if mark == "group" and sentence.group:
            return _phrase_for(sentence.group)
        if mark == "coins":
            party = self._party
            return f"{party.gold(sentence.coins):,} gp" if party else f"{sentence.coins} coins"
        if mark == "rooms":
            ids = sorted(layout.rooms_by_id.keys() & sentence.rooms)
            more = (
                f", and {counted(len(ids) - _MOST_LISTED, 'other')}" if ids[_MOST_LISTED:] else ""
            )
            return ", ".join(map(str, ids[:_MOST_LISTED])) + more
        if mark == "door" and sentence.door and (way := layout.passage_between(*sentence.door)):
            near = sentence.door[0]
            side = side_of(layout, layout.doorway(way), near)
            return f"the {side} side of [[{layout.owner(near)}]]"
        return next((name for role, name in self._story.cast.items() if role == mark), None)


def _caption_of(line: Line, group: Group | None) -> str:
    """Return a line's caption, with the count at its start brought up to date."""
    return re.sub(r"^\d+", str(group.count), line.caption) if group else line.caption


def _sign_cell(at: Cell, layout: Layout, room: int) -> Cell | None:
    """Return `at` if it is still free floor of the room, or else the nearest cell that is."""
    if layout.owner(at) == room and not layout.things_at(at):
        return at
    return min(
        layout.room(room).ground,
        key=lambda cell: (bool(layout.things_at(cell)), dist(cell, at)),
        default=None,
    )
