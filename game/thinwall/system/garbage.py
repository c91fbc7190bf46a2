"""How often the program looks for garbage. The library leaves that to whoever imports it."""

import gc


def collect_seldom() -> None:
    """Look for garbage seldom. By default that takes a tenth of the time to make a level."""
    gc.set_threshold(400_000)


def collect_briefly() -> None:
    """Keep each search for garbage short, by exempting all that has been loaded so far."""
    gc.freeze()
    gc.set_threshold(10_000)
