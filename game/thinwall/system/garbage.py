"""How often the program looks for garbage. The library leaves that to whoever imports it."""

import gc


def collect_seldom() -> None:
    """Make garbage collection rare. By default it takes a tenth of the time to make a level."""
    gc.set_threshold(400_000)


def collect_briefly() -> None:
    """Keep each garbage collection short, by exempting all that has been loaded so far."""
    gc.freeze()
    gc.set_threshold(10_000)
