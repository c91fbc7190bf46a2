"""An evening at the table: the game master's actions, each of which can be undone."""

from collections.abc import Iterable, Sequence
from math import dist

from msgspec.structs import replace

from thinwall.art.scene import Scene
from thinwall.common.errors import ThinwallError
from thinwall.generation.depths import request_below
from thinwall.generation.running import make_level
from thinwall.generation.stories import continuing
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import Passage
from thinwall.level.rules.sight import visible
from thinwall.table.for_players import follow_state, players_scene
from thinwall.table.state import DepthState, Ends, Moment, ends_of
from thinwall.table.tokens import Token, hero, party_size, places_round, tokens_of

LIGHT = 8  # cells, as far as a torch's dim light
_SHORE = 3  # cells of open terrain that are revealed with a room


class Evening:
    def __init__(self, levels: Sequence[Level], history: Sequence[Moment] = ()) -> None:
        """Go on from the end of `history`, or else begin with the party on the first stairs."""
        self.levels = list(levels)
        self.earlier = list(history[:-1])
        """The moments that undoing goes back to, the latest last."""
        self._later: list[Moment] = []
        self._scene: tuple[object, Scene] | None = None
        self.now = history[-1] if history else self._first_moment()

    @property
    def level(self) -> Level:
        return self.levels[self.now.here]

    @property
    def state(self) -> DepthState:
        return self.now.depths[self.now.here]

    @property
    def players_scene(self) -> Scene:
        """Return what the players see now. It is the same `Scene` until a secret is shown."""
        return self._scene_for(self.level, self.state)

    @property
    def can_undo(self) -> bool:
        return bool(self.earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def undo(self) -> None:
        if self.earlier:
            self._later.append(self.now)
            self.now = self.earlier.pop()

    def redo(self) -> None:
        if self._later:
            self.earlier.append(self.now)
            self.now = self._later.pop()

    def start_again(self) -> None:
        self._go_on_to(self._first_moment())

    def token_at(self, cell: Cell) -> Token | None:
        """Return the topmost token on a cell, if any."""
        return next((token for token in self.state.tokens[::-1] if token.at == cell), None)

    def is_revealed(self, room: int) -> bool:
        """Tell whether the players have been shown all that their map has of a room."""
        scene, ground = self.players_scene, self.level.room(room).ground
        on_their_map = [cell for cell in ground if scene.owner(cell)]
        return bool(on_their_map) and self.state.revealed.issuperset(on_their_map)

    def toggle_room(self, cell: Cell) -> None:
        """Reveal the room at `cell` with its shores, or hide it if it is revealed."""
        level, state = self.level, self.state
        room = level.seat(cell)
        cells = frozenset(_cells_of_room(level, room))
        if self.players_scene.owner(cell) and self.is_revealed(room):
            self._change(
                state.but(revealed=state.revealed - cells, uncovered=state.uncovered - {room})
            )
        else:
            self._change(
                self._uncovering(level, state, [cell]).but(revealed=state.revealed | cells)
            )

    def toggle_door(self, door: Passage) -> None:
        """Show a secret door that is still hidden. Open any other, or shut it if it is open."""
        state, ends = self.state, self._ends_in_doorway(door)
        if door.traits.secret and not ends <= state.found:
            self._change(self._lit(self.level, state.but(found=state.found | ends)))
        else:
            self._change(self._lit(self.level, state.but(opened=state.opened ^ ends)))

    def hide_secret_door(self, door: Passage) -> None:
        state, ends = self.state, self._ends_in_doorway(door)
        self._change(state.but(found=state.found - ends, opened=state.opened - ends))

    def move(self, token: Token, cell: Cell) -> None:
        """Move a token. If it is one of the party, reveal what its light then shows."""
        if self.level.seat(cell) == 0:
            raise ThinwallError("A token cannot stand in rock.")
        others = (it for it in self.state.tokens if it != token)
        state = self.state.but(tokens=(*others, replace(token, at=cell)))
        self._change(self._lit(self.level, state) if token.side == "party" else state)

    def gather_party(self, cell: Cell) -> None:
        """Bring the party to the floor nearest to a cell of a room, which may hold furniture."""
        if not (room := self.level.rooms_by_id.get(self.level.seat(cell))):
            raise ThinwallError("Point at some floor, to bring the party there.")
        nearest = min(room.ground, key=lambda floor: dist(floor, cell))
        self._change(self._with_party(self.level, self.state, self.state.party, nearest))

    def add_hero(self) -> None:
        party = self.state.party
        number = min(set(range(1, len(party) + 2)) - {int(it.initials) for it in party})
        beside = next((it.at for it in party if self.level.owner(it.at)), self.level.start)
        (cell,) = places_round(self.level, beside, 1, {it.at for it in self.state.tokens})
        tokens = *self.state.tokens, hero(number, cell)
        self._change(self._lit(self.level, self.state.but(tokens=tokens)))

    def toggle_tokens(self, tokens: Sequence[Token]) -> None:
        """Show these tokens, or hide them if all are shown."""
        shown = not all(token.shown for token in tokens)
        changed = (replace(it, shown=shown) if it in tokens else it for it in self.state.tokens)
        self._change(self.state.but(tokens=tuple(changed)))

    def creatures_in(self, room: int) -> list[Token]:
        creatures = (it for it in self.state.tokens if it.side in ("foe", "friend"))
        return [token for token in creatures if self.level.seat(token.at) == room]

    def remove(self, token: Token) -> None:
        self._change(self.state.but(tokens=tuple(it for it in self.state.tokens if it != token)))

    def take_stairs(self, down: bool) -> None:
        """Bring the party to the depth below or above, which is as it was left."""
        here = self.now.here + (1 if down else -1)
        if here < 0:
            raise ThinwallError("These stairs lead out.")
        if here == len(self.levels):
            if not (request := request_below(self.level)):
                raise ThinwallError("Nothing lies below this level.")
            self.levels.append(continuing(self.levels[0], make_level(request)))
        level, depths = self.levels[here], list(self.now.depths)
        if here == len(depths):
            depths.append(DepthState(tuple(tokens_of(level))))
        stairs = level.start if down else level.exit
        depths[here] = self._with_party(level, depths[here], self.state.party, stairs)
        self._go_on_to(Moment(tuple(depths), here))

    def _first_moment(self) -> Moment:
        level = self.levels[0]
        party = [hero(number + 1, level.start) for number in range(party_size(level))]
        ready = DepthState(tuple(tokens_of(level)))
        return Moment((self._with_party(level, ready, party, level.start),))

    def _change(self, state: DepthState) -> None:
        depths = list(self.now.depths)
        depths[self.now.here] = state
        self._go_on_to(Moment(tuple(depths), self.now.here))

    def _go_on_to(self, moment: Moment) -> None:
        if moment != self.now:
            self.earlier.append(self.now)
            self._later.clear()
            self.now = moment

    def _ends_in_doorway(self, door: Passage) -> frozenset[Ends]:
        return frozenset(map(ends_of, self.level.doorway(door).passages))

    def _with_party(
        self, level: Level, state: DepthState, party: Sequence[Token], at: Cell
    ) -> DepthState:
        others = [token for token in state.tokens if token.side != "party"]
        # A hidden token takes up no space, or the party would be seen to stand round it.
        places = places_round(level, at, len(party), {it.at for it in others if it.shown})
        moved = (replace(token, at=cell) for token, cell in zip(party, places, strict=True))
        return self._lit(level, state.but(tokens=(*others, *moved)))

    def _lit(self, level: Level, state: DepthState) -> DepthState:
        """Return the state with all revealed that the party's light shows."""
        places = [token.at for token in state.party]
        state = self._uncovering(level, state, places)
        scene = self._scene_for(level, state)
        lit = (
            visible(scene.level, cell, LIGHT, scene.opaque) for cell in places if scene.owner(cell)
        )
        return state.but(revealed=state.revealed.union(*lit))

    def _uncovering(self, level: Level, state: DepthState, cells: Iterable[Cell]) -> DepthState:
        """Return the state with the rooms of any cells that the players' map lacks uncovered."""
        scene = self._scene_for(level, state)
        rooms = {level.seat(cell) for cell in cells if not scene.owner(cell)}
        return state.but(uncovered=state.uncovered | (rooms & level.rooms_by_id.keys()))

    def _scene_for(self, level: Level, state: DepthState) -> Scene:
        made_for = id(level), state.found, state.uncovered
        if not self._scene or self._scene[0] != made_for:
            self._scene = made_for, players_scene(level, state)
        else:
            follow_state(self._scene[1], state)
        return self._scene[1]


def _cells_of_room(level: Level, room: int) -> Region:
    """Return a room's cells, with its furniture and the open terrain along its edge."""
    around = Region.filling(level.room(room).ground.box.grown(_SHORE).within(level.box))
    cells = around.among(cell for cell in around if level.seat(cell) == room)
    waters = Region.union(it & around for name, it in level.terrain.items() if TERRAIN[name].open)
    for _ in range(0 if level.room(room).secret else _SHORE):
        cells |= cells.fringe(waters)
    return cells
