"""All that the players' window is given (rule 20). It is never handed the level itself."""

from collections.abc import Iterator, Set
from dataclasses import replace

from thinwall.art.scene import Scene
from thinwall.geometry.grid import Cell
from thinwall.level.level import Level
from thinwall.level.model.passage import Passage, PassagesWhere
from thinwall.table.state import DepthState, ends_of
from thinwall.table.tokens import Token


def players_scene(level: Level, state: DepthState) -> Scene:
    """Return the players' map of a level, with the secrets that they have been shown.

    Its `seen` and `opened` are for `follow_state` to keep up to date.
    """
    known = replace(level, passages=tuple(_passages_as_known(level, state)), kept_story=None)
    scene = Scene(known, "mapped", seen=set())
    for room in state.uncovered:
        scene.disguises.pop(room, None)
    follow_state(scene, state)
    return scene


def follow_state(scene: Scene, state: DepthState) -> None:
    """Make a scene show the doors that are open, and only the cells that are revealed."""
    scene.opened = PassagesWhere(lambda way: ends_of(way) in state.opened)
    if scene.seen is not None:
        scene.seen = set(filter(scene.owner, state.revealed))


def shown_tokens(state: DepthState, seen: Set[Cell]) -> list[Token]:
    """Return the tokens that have been shown, and that stand on ground that is `seen`."""
    return [token for token in state.tokens if token.shown and token.at in seen]


def _passages_as_known(level: Level, state: DepthState) -> Iterator[Passage]:
    """Yield the passages, with a found secret door as a door.

    One in an uncovered hallway is left out, so that the hallway is not left off the map.
    """
    for way in level.passages:
        if not way.traits.secret:
            yield way
        elif ends_of(way) in state.found:
            yield replace(way, kind="door")
        elif not any(_is_uncovered_hallway(level, state, level.owner(it)) for it in way.ends):
            yield way


def _is_uncovered_hallway(level: Level, state: DepthState, room: int) -> bool:
    return room in state.uncovered and level.room(room).hallway
