"""Giving rooms other numbers, in the map and in all that the story says of them."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from typing import TypeVar

from msgspec.structs import replace as replace_fields

from thinwall.level.level import Level
from thinwall.level.model.story import Line, Sentence, Story
from thinwall.level.rules.true_story import ROOM_MARK
from thinwall.level.words.listing import plain_hallways

AnyFacts = TypeVar("AnyFacts", Line, Sentence)


def walking_order(level: Level) -> dict[int, int]:
    """Return new ids, by the old: nearest to the start first, and hallways with no number last."""
    steps, plain = level.distances(level.start), plain_hallways(level)

    def rank(id: int) -> tuple[bool, float]:
        return id in plain, min(steps.get(cell, inf) for cell in level.room(id).ground)

    return {id: new for new, id in enumerate(sorted(level.rooms_by_id, key=rank), 1)}


def order_with(level: Level, room: int, number: int) -> dict[int, int]:
    """Return new ids, by the old, in which `room` has `number`, and the others make way in turn."""
    plain = plain_hallways(level)
    others = sorted(level.rooms_by_id.keys() - {room}, key=lambda id: (id in plain, id))
    others.insert(number - 1, room)
    return {id: new for new, id in enumerate(others, 1)}


def renumbered(level: Level, ids: Mapping[int, int]) -> Level:
    """Return the level with new ids for all its rooms."""
    rooms = (
        room.but(
            id=ids[room.id],
            host=room.host and ids[room.host],
            nests=tuple(sorted(ids[it] for it in room.nests)),
        )
        for room in level.rooms
    )
    story = level.kept_story and _renumbered_story(level.kept_story.story, ids)
    return replace(level, rooms=tuple(sorted(rooms, key=lambda room: room.id))).with_story(story)


def _renumbered_story(story: Story, ids: Mapping[int, int]) -> Story:
    def new(id: int) -> int:
        """Return a room's new id. One that has gone gets an id that no room has."""
        return id and ids.get(id, len(ids) + id)

    def renumbered_facts(facts: AnyFacts) -> AnyFacts:
        of_rooms = {name: getattr(facts, name) for name in ("key", "lock", "marker", "met")}
        return replace_fields(
            facts,
            text=ROOM_MARK.sub(lambda mark: f"[[{new(int(mark[1]))}]]", facts.text),
            loop=tuple(map(new, facts.loop)),
            **{name: (fact[0], new(fact[1])) for name, fact in of_rooms.items() if fact},
        )

    def renumbered_line(line: Line, _: int) -> Line:
        sentences = (
            replace_fields(renumbered_facts(it), rooms=tuple(map(new, it.rooms)))
            for it in line.sentences
        )
        return replace_fields(renumbered_facts(line), sentences=tuple(sentences))

    story = story.mapped(renumbered_line)
    return replace_fields(story, rooms={new(id): lines for id, lines in story.rooms.items()})
