"""The options that several commands share, and the level that they choose."""

from collections.abc import Callable
from pathlib import Path

import click

from thinwall.common.errors import ThinwallError
from thinwall.generation.asking import requested
from thinwall.level.rules.numbers import Party
from thinwall.play.source import Source
from thinwall.system.files import user_path

Command = Callable[..., int]


def level_options(command: Command) -> Command:
    """Add the options that choose a level to a command: seed, style, size and the like."""
    return _with_options(
        command,
        click.option("--seed", help="Any text. A fresh one if left out."),
        click.option(
            "--style", metavar="NAME", help="One of `thinwall styles`.  [default: caverns]"
        ),
        click.option("--recipe", type=user_path, metavar="FILE", help="Your own style, in TOML."),
        click.option(
            "--size",
            metavar="WxH",
            help="Sides are 8 to 1024.  [default: 64x56, or to fit a plan]",
        ),
        click.option(
            "--rooms",
            type=click.IntRange(1, 100_000),
            metavar="N",
            help="Exactly that many ordinary rooms.",
        ),
        click.option(
            "--hallway-width",
            type=click.IntRange(1, 3),
            metavar="N",
            help="Hallways and doors that many cells wide, from 1 to 3.",
        ),
    )


def window_options(command: Command) -> Command:
    """Add --screenshot, --trace and --force to a command."""
    return _with_options(
        command,
        click.option(
            "--screenshot", type=user_path, metavar="FILE", help="Save the last frame on quitting."
        ),
        click.option(
            "--trace", type=user_path, metavar="FILE", help="Write one JSON line per event."
        ),
        click.option(
            "--force", is_flag=True, help="Let --screenshot and --trace replace any file."
        ),
    )


def _with_options(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


stored_level = click.option("--level", type=user_path, metavar="FILE", help="A saved level file.")


def source_from_options(
    seed: str | None = None,
    style: str | None = None,
    recipe: Path | None = None,
    size: str | None = None,
    level: Path | None = None,
    rooms: int | None = None,
    hallway_width: int | None = None,
) -> Source:
    """Return the source that the options choose. With none but the seed, it is an expedition."""
    if (style, recipe, size, level, rooms, hallway_width) == (None,) * 6:
        return Source.expedition(seed)
    if level is None:
        request = requested(seed, style, size, recipe, rooms, hallway_width)
        return Source(
            request, recipe and recipe.absolute(), rooms=rooms, hallway_width=hallway_width
        )
    if (seed, style, recipe, size, rooms, hallway_width) != (None,) * 6:
        raise ThinwallError(
            "--level is a finished level: leave out --seed, --style, --recipe, --size, --rooms "
            "and --hallway-width."
        )
    return Source.of_file(level)


def story_options(command: Command) -> Command:
    """Add --party and --foes to a command."""
    return _with_options(
        command,
        click.option(
            "--party",
            metavar="4x3",
            callback=lambda _, __, typed: None if typed is None else str(Party.named(typed)),
            help="Add numbers for the fifth edition, as for four characters of level 3.",
        ),
        click.option(
            "--foes", metavar="NAME", help="Who holds the place: goblins, undead, cultists, etc."
        ),
    )
