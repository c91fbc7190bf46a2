"""Turning presses and releases of direction keys into steps."""

from collections.abc import Callable

from thinwall.geometry.grid import Direction, towards

FIRST_REPEAT = 0.22  # seconds. Longer than a slow tap, so that a tap is one cell.
REPEAT = 0.11
_TURN_REMEMBERED = 3  # cells


class Steering:
    """A press is one step at once, so no tap is lost. A key that stays down repeats.

    While one key is held, pressing another towards a wall does not stop the walk: the turn is
    kept in mind for a few cells, and taken at the first opening. A held key follows a hallway
    round its bends, and slides along a wall that is drawn as a slope.
    """

    def __init__(
        self,
        can_move: Callable[[Direction], bool],
        way_on: Callable[[Direction], Direction | None] = lambda heading: None,
        along_slope: Callable[[Direction], Direction | None] = lambda held: None,
    ) -> None:
        self._can_move, self._way_on, self._along_slope = can_move, way_on, along_slope
        self._heading: Direction | None = None
        self._held: list[Direction] = []  # the newest first
        self._wait = 0.0
        self._turn: Direction | None = None
        self._turn_cells = 0
        self._bumped = False

    @property
    def held(self) -> bool:
        return bool(self._held)

    def press(self, direction: Direction) -> Direction | None:
        """Record a key press, and return the direction to try now, if any."""
        self._held = [held for held in self._held if held != direction]
        walking = any(map(self._can_move, self._held))
        self._held.insert(0, direction)
        if walking and not self._can_move(direction):
            self._turn, self._turn_cells = direction, _TURN_REMEMBERED
            return None
        self._turn, self._wait = None, FIRST_REPEAT
        self._bumped = not self._can_move(direction)
        self._heading = None if self._bumped else direction
        return direction

    def release(self, direction: Direction) -> None:
        self._held = [held for held in self._held if held != direction]
        if direction != self._turn:  # a key that is still down may lead back
            self._heading = None

    def stop(self) -> None:
        """Release every held direction, and drop any pending turn."""
        self._held.clear()
        self._turn = None

    def tick(self, seconds: float) -> Direction | None:
        """Let `seconds` pass, and return the direction that a held key repeats now, if any."""
        if not self._held:
            return None
        # One slow frame must not turn a tap, whose release is still on its way, into a hold.
        self._wait -= min(seconds, REPEAT / 2)
        if self._wait > 0:
            return None
        self._wait += REPEAT
        wanted = [self._turn, *self._held] if self._turn else self._held
        direction = next(filter(self._can_move, wanted), None)
        if self._heading:
            if onward := self._way_on(self._heading):
                direction = onward
            elif direction and towards(direction, self._heading) == (0, 0):
                return None  # the bends have turned the player round
        if not direction and (aside := self._along_slope(self._held[0])):
            turns_back = self._heading and towards(aside, self._heading) == (0, 0)
            direction = None if turns_back else aside
        self._heading = direction or self._heading
        self._turn_cells -= 1
        if direction == self._turn or self._turn_cells < 0:
            self._turn = None
        # Coming up against a wall is tried once, so that it is heard and traced once.
        bumped = self._bumped
        self._bumped = direction is None
        return direction or (None if bumped else self._held[0])
