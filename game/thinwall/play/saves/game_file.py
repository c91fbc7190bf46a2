"""game.json: all that has been done in one game."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import compress, count
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from thinwall.common.errors import NewerFile, ThinwallError
from thinwall.common.frozen import FrozenMap
from thinwall.common.wording import as_text
from thinwall.formats.level_file.writing import lines
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.recipe import depth_styles
from thinwall.geometry.grid import DIRECTIONS, Cell
from thinwall.level.level import Level
from thinwall.level.model.kinds import FINDS
from thinwall.level.proof.pushes import states_before
from thinwall.level.rules.play import State
from thinwall.level.rules.pushing import Arrangement, board_of
from thinwall.play.game import Game, Visit
from thinwall.play.history import Bookmark
from thinwall.play.score import score_of
from thinwall.play.source import Source
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.stakes import Stakes
from thinwall.play.walking.walk import Walk
from thinwall.story.telling import with_story_to_come
from thinwall.version import SAVED_GAME_VERSION

Count = Annotated[int, Meta(ge=0)]
Pieces = list[tuple[Cell, bool]]
"""Each piece's cell, and whether it has sunk."""
_FIRST_TO_TELL = 3  # the generator that stories came with
NEWER = "A newer Thinwall saved it. Upgrade to go on with it."


class VisitEntry(msgspec.Struct):
    level: Annotated[str, Meta(pattern=r"^level-[\w-]+\.json$")]
    stage: Count
    rooms: Count | None
    recipe_file: str | None
    level_file: str | None
    above: Count | None
    """An index into the list of visits, as `here` is."""
    position: Cell
    facing: Cell
    steps: Count
    opened: list[Count]
    """Indices into the level's passages, as `taken` are into its things."""
    taken: list[Count]
    entered: set[int]
    noticed: set[tuple[Cell, ...]]
    seen: set[Cell]
    hallway_width: Count | None = None
    pieces: dict[int, Pieces] = {}
    """The pieces of each chamber that is not as it first was."""
    before_pushes: dict[int, list[tuple[Cell, Pieces]]] = {}
    """For each chamber, where the player and the pieces stood before each push."""
    uses: list[tuple[Cell, Cell]] = []
    """The uses of tools. `opened` and `taken` index the level as these leave it."""
    undecided: list[Count] = []
    hinted: set[int] = set()
    stakes: Stakes | None = None


class _Version(msgspec.Struct):
    format: Literal["thinwall-game"]
    version: int


class Summary(_Version):
    """The fields that a list of games shows."""

    title: str
    seed: str
    style: str
    stage: Count
    steps: Count
    won: bool
    helped: bool
    score: Count = 0
    first_seed: str = ""
    calm: bool = True
    """Games were all calm before release 4.0."""


class GameFile(Summary, kw_only=True):
    finds: list[str]
    told: list[str]
    here: Count
    visits: list[VisitEntry]
    trail: list[Bookmark] = []
    """Where Backspace leads, the latest last. An empty name is this game's own."""


Part = TypeVar("Part", bound=Summary)


def parsed(text: str, part: type[Part]) -> Part:
    """Parse the text of game.json as `part`, refusing a damaged or newer file."""
    try:
        # Version 1 lacks only fields with defaults, and what `_with_expedition_depth` adds.
        if msgspec.json.decode(text, type=_Version).version > SAVED_GAME_VERSION:
            raise NewerFile(NEWER)
        return msgspec.json.decode(text, type=part)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ThinwallError(f"{error}.") from None


def encoded(game: Game, level_names: Mapping[Visit, str], trail: list[Bookmark]) -> bytes:
    """Return the bytes of a game's game.json, which names its levels' files."""
    visits = game.visits
    source = game.here.source
    level = game.here.walk.level

    def entry(visit: Visit) -> VisitEntry:
        source, walk = visit.source, visit.walk
        return VisitEntry(
            level=level_names[visit],
            stage=source.stage,
            rooms=source.rooms,
            hallway_width=source.hallway_width,
            recipe_file=as_text(str(source.recipe_file)) if source.recipe_file else None,
            level_file=source.stored and as_text(str(source.stored[0])),
            above=visits.index(visit.above) if visit.above else None,
            position=walk.position,
            facing=walk.facing,
            steps=walk.steps,
            opened=_indices_of(walk.opened, walk.level.passages),
            taken=_indices_of(walk.taken, walk.level.things),
            entered=walk.entered,
            noticed=walk.noticed,
            seen=walk.seen,
            uses=walk.uses,
            undecided=_indices_of(walk.undecided, walk.level.things),
            hinted=walk.hinted,
            stakes=walk.stakes,
            before_pushes={
                room: [(cell, _cells_of(walk.level, room, pieces)) for cell, pieces in earlier]
                for room, earlier in walk.before_pushes.items()
                if earlier
            },
            pieces={room: _cells_of(walk.level, room, it) for room, it in sorted(walk.state.moved)},
        )

    file = GameFile(
        format="thinwall-game",
        version=SAVED_GAME_VERSION,
        title=level.title,
        seed=level.seed,
        style=source.style,
        stage=source.stage,
        steps=game.steps,
        won=game.won,
        helped=game.helped,
        calm=game.calm,
        score=score_of(game),
        first_seed=game.descent[0].source.request.seed,
        finds=[find.name for find in game.inventory.finds],
        told=sorted(game.told),
        here=visits.index(game.here),
        visits=list(map(entry, visits)),
        trail=trail,
    )
    return msgspec.json.encode(file)


def lines_to_store(visit: Visit) -> Iterator[bytes]:
    """Yield a visit's level file, without a story that is slow to tell and can be retold."""
    story = visit.level.kept_story
    can_be_told = story and story.follows_from_the_seed and not visit.source.stored
    return lines(visit.level, with_story=not can_be_told)


def _cells_of(level: Level, room: int, pieces: Arrangement) -> Pieces:
    """Return the cell of each of a chamber's pieces, and whether it has sunk."""
    return [(board_of(level.chambers[room]).cell(bit), bit < 0) for bit in pieces]


def _arrangement(level: Level, room: int, cells: Pieces) -> Arrangement:
    """Convert saved pieces to a chamber's arrangement. Raise `LookupError` on a misfit."""
    chamber = level.chambers[room]
    if len(cells) != len(chamber.pieces) or not all(chamber.holds(cell) for cell, _ in cells):
        raise LookupError
    return tuple(board_of(chamber).bit(cell) * (-1 if sunk else 1) for cell, sunk in cells)


def _indices_of(some: Set[object], among: Sequence[object]) -> list[int]:
    """Return the indices in `among` of the objects in `some`, compared by identity."""
    ids = set(map(id, some))  # hashing each of a large level's would take most of a frame
    return list(compress(count(), map(ids.__contains__, map(id, among))))


def restored(file: GameFile, levels: Sequence[Level]) -> Game:
    """Rebuild a game from its game.json. `levels` has the level of each of the file's visits."""
    try:
        game = Game(Inventory(FINDS[name] for name in file.finds))
        game.told, game.helped, game.calm = set(file.told), file.helped, file.calm
        for entry, level in zip(file.visits, levels, strict=True):
            level = _with_expedition_depth(level, entry.stage)
            if not (entry.level_file or level.kept_story) and level.generator >= _FIRST_TO_TELL:
                level = with_story_to_come(level)
            above = None if entry.above is None else game.visits[entry.above]
            source = _restored_source(entry, level)
            walk = _restored_walk(Walk(level, game.inventory, source.depth), entry)
            game.visits.append(Visit(source, walk, above))
        game.here = game.visits[file.here]
    except LookupError:
        raise ThinwallError("It tells of something that its levels do not have.") from None
    return game


def _with_expedition_depth(level: Level, stage: int) -> Level:
    """Return the level with what lies below `stage` in its recipe. Release 2.0 left that out."""
    if not stage or not level.recipe:
        return level
    depth = depth_styles()[f"expedition-{stage}"]
    known = {key: depth[key] for key in ("below", "last_depth") if key in depth}
    return replace(level, recipe=FrozenMap(known | dict(level.recipe)))


def _restored_source(entry: VisitEntry, level: Level) -> Source:
    if entry.level_file:
        return Source(request_of(level), stored=(Path(entry.level_file), level))
    recipe_file = Path(entry.recipe_file) if entry.recipe_file else None
    return Source(
        request_of(level),
        recipe_file,
        rooms=entry.rooms,
        hallway_width=entry.hallway_width,
        stage=entry.stage,
    )


def _restored_walk(walk: Walk, entry: VisitEntry) -> Walk:
    """Put a saved entry's progress into `walk` and return it. Raise `LookupError` on a misfit."""
    for cell, direction in entry.uses:
        if direction not in DIRECTIONS:
            raise LookupError
        walk.alter(cell, direction)
    level = walk.level
    on_the_map = all(map(level.box.holds, entry.seen)) and (
        level.owner(entry.position) or level.chamber_at(entry.position)
    )
    if not on_the_map or entry.facing not in DIRECTIONS:
        raise LookupError
    opened = frozenset(level.passages[number] for number in entry.opened)
    taken = frozenset(level.things[number] for number in entry.taken)
    held = frozenset(thing.opens for thing in taken if thing.opens)
    walk.entered.update(level.room(id).id for id in entry.entered)
    walk.undecided = {level.things[number] for number in entry.undecided}
    walk.hinted, walk.stakes = entry.hinted, entry.stakes
    if stakes := entry.stakes:
        places = *stakes.flasks, *(it.at for it in stakes.snuffers)
        if stakes.full < 1 or stakes.light < 0 or not all(map(level.owner, places)):
            raise LookupError
    walk.seen |= entry.seen
    walk.noticed |= entry.noticed
    walk.facing, walk.steps = entry.facing, entry.steps
    moved = ((room, _arrangement(level, room, cells)) for room, cells in entry.pieces.items())
    walk.restore(State(entry.position, opened, taken, held, frozenset(moved)))
    for room, earlier in entry.before_pushes.items():
        if not all(level.owner(cell) or level.chamber_at(cell) for cell, _ in earlier):
            raise LookupError
        walk.before_pushes[room] = [(cell, _arrangement(level, room, it)) for cell, it in earlier]
    for room, pieces in walk.state.moved:
        if room not in entry.before_pushes:  # release 3.0 did not keep them
            walk.before_pushes[room] = states_before(level.chambers[room], pieces)
    return walk
