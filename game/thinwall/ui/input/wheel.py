"""Turning scrolling into whole steps."""

_PAUSE = 0.25  # seconds


class Wheel:
    """A notch of a wheel is a step. A trackpad sends a stream of fractions instead.

    A stream's first fraction is a step at once. Later ones must add up to 1, after a short delay.
    """

    def __init__(self) -> None:
        self._rolled = 0.0
        self._rolled_at = self._stepped_at = -_PAUSE

    def roll(self, amount: float, now: float) -> int:
        """Add some scrolling, and return 1 for a step up, -1 for a step down, or else 0."""
        if not amount:
            return 0
        new_stream = now - self._rolled_at >= _PAUSE
        self._rolled += amount
        self._rolled_at = now
        enough = abs(self._rolled) >= 1 and now - self._stepped_at >= _PAUSE
        if not (abs(amount) == 1 or new_stream or enough):
            return 0
        self._rolled, self._stepped_at = 0, now
        return 1 if amount > 0 else -1
