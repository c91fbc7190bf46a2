"""How often the program looks for garbage. The library leaves that to whoever imports it."""

import gc


def collect_seldom() -> None:
    """By Python's default, it takes a tenth of the time to start, or to make a large level."""
    gc.set_threshold(400_000)


def collect_briefly() -> None:
    """From here on no search holds up a frame. What has been loaded so far is there to stay."""
    gc.freeze()
    gc.set_threshold(10_000)
