"""An export that the window orders from a worker process."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from thinwall.art.units import UNITS
from thinwall.formats.bundle import write_bundle
from thinwall.formats.job import AnyView, Job, Purpose
from thinwall.generation.depths import depths_from
from thinwall.level.level import Level


class Order(NamedTuple):
    level: Level
    paper: str = "a4"
    depths: int = 1
    view: AnyView = "painted"
    """The view that the tabletop formats use."""
    units: str = "feet"
    bare: bool = False
    purpose: Purpose = "all"


def export(parent: Path, progress: Callable[[float], None], order: Order) -> Path:
    """Write an order's bundle of exports into a new folder in `parent`, and return the folder."""
    level, *below = depths_from(order.level, order.depths)
    return write_bundle(
        Job(
            level,
            parent,
            below=tuple(below),
            paper=order.paper,
            view=order.view,
            units=UNITS[order.units],
            bare=order.bare,
            progress=progress,
        ),
        order.purpose,
    )
