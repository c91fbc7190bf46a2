"""The `thinwall` command. Exit codes: 0 done, 1 failed, 2 bad usage or input.

Each command imports what only it needs, so that the others start sooner.
"""

import gc
import glob
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

import click

from thinwall.art.ink.spread import PAPERS
from thinwall.art.units import SPELLINGS
from thinwall.command import crash
from thinwall.command.alert import alert_if_unread
from thinwall.command.options import (
    level_options,
    source_from_options,
    stored_level,
    story_options,
    window_options,
)
from thinwall.command.progress import Progress
from thinwall.common.errors import MachineError, ThinwallError
from thinwall.common.faults import Faults
from thinwall.common.wording import normalised
from thinwall.formats.job import ALL_VIEWS, Job
from thinwall.formats.level_file import load
from thinwall.formats.level_file.reading import BrokenLevel
from thinwall.generation.depths import depths_from
from thinwall.generation.origin import steps_that_built
from thinwall.generation.recipes.recipe import style_recipe, style_text
from thinwall.generation.running import level_from_steps
from thinwall.generation.stories import tell, told_for
from thinwall.level.level import Level
from thinwall.level.proof.verify import verify
from thinwall.play.source import Source
from thinwall.system import resources
from thinwall.system.exhaustion import is_lack_of_memory, is_lack_of_resources
from thinwall.system.files import user_path, write_whole, writing
from thinwall.system.stopping import undoing
from thinwall.version import GENERATOR_VERSION, VERSION


class _Word(click.Choice[str]):
    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return normalised(str(choice))


class _PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, taking no command as `play` and a file as `play --level`."""
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        elif args[0] not in self.commands and _is_meant_as_a_file(args[0]):
            args = ["play", "--level", *args]
        return super().parse_args(ctx, args)


def _is_meant_as_a_file(word: str) -> bool:
    """Tell whether a word that is no command names a file, and is not a mistyped command."""
    return not word.startswith("-") and ("." in word or os.path.isfile(word))  # noqa: PTH113


@click.group(cls=_PlayByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message=f"thinwall %(version)s (generator {GENERATOR_VERSION})")
def thinwall() -> None:
    """Grow a cavern with thin walls, walk through it, and take it into your own tools.

    With no command, it plays: `thinwall --seed moss --style warren`. With only a file, it
    opens that level.
    """


@thinwall.command()
@level_options
@stored_level
@click.option("--tour", is_flag=True, help="Walk to every room and the exit, then quit.")
@window_options
def play(
    tour: bool, screenshot: Path | None, trace: Path | None, force: bool, **choices: Any
) -> int:
    """Play in a window. F1 lists the keys.

    With no options, it goes on with the last game. With only --seed, it starts an expedition.
    """
    from thinwall.ui.launch import launch
    from thinwall.ui.storage.outputs import Outputs

    resume = all(value is None for value in choices.values())
    return launch(
        _noted_source(choices), tour, resume, Outputs(screenshot, trace, force), crash.note
    )


@thinwall.command()
@click.argument("file", required=False, type=user_path)
@level_options
@stored_level
@click.option("--blank", is_flag=True, help="Begin on bare rock.")
@window_options
def edit(
    file: Path | None,
    blank: bool,
    screenshot: Path | None,
    trace: Path | None,
    force: bool,
    **choices: Any,
) -> int:
    """Edit a level file, or the level that the options give.

    With neither, it goes on with the last work that was left unsaved.
    """
    from thinwall.editor import opening
    from thinwall.ui.launch import launch_editor
    from thinwall.ui.storage.outputs import Outputs

    stored = choices.pop("level")
    asked = blank or any(value is not None for value in choices.values())
    if path := file or stored:
        if asked or (file and stored):
            raise ThinwallError("Give either a file or the options for a new level, not both.")
        opened = opening.open_file(path)
    elif not asked and (unsaved := opening.open_latest_work()):
        opened = unsaved
    elif blank:
        opened = opening.open_rock(_noted_source(choices).request)
    else:
        progress = Progress()
        with undoing(progress.clear):
            opened = opening.open_level(_generate(_noted_source(choices), progress))
    return launch_editor(opened, Outputs(screenshot, trace, force))


@thinwall.command()
@click.argument("file", required=False, type=user_path)
@level_options
@story_options
@window_options
def table(
    file: Path | None, screenshot: Path | None, trace: Path | None, force: bool, **choices: Any
) -> int:
    """Run a level at the table, in one window for you and one for the players.

    With no file and no options, it goes on with the last evening.
    """
    from thinwall.table.saved_evenings import evening_on, latest_evening
    from thinwall.ui.launch import launch_table
    from thinwall.ui.storage.outputs import Outputs

    saved = None if file or any(it is not None for it in choices.values()) else latest_evening()
    if not saved:
        wishes = {name: choices.pop(name) for name in ("party", "foes")}
        if file and any(value is not None for value in choices.values()):
            raise ThinwallError("Give either a file or the options for a new level, not both.")
        progress = Progress()
        with undoing(progress.clear):
            level = _generate(_noted_source({**choices, "level": file}), progress)
        saved = evening_on(told_for(level, **wishes))
    return launch_table(saved, Outputs(screenshot, trace, force))


@thinwall.command()
@level_options
@stored_level
@click.option(
    "-o", "--output", type=user_path, metavar="FILE", required=True, help="Where to write."
)
@click.option("--force", is_flag=True, help="Replace files that exist.")
@click.option("--gm", is_flag=True, help="Show secrets, number the rooms and pair the gates.")
@click.option("--grid", is_flag=True, help="Draw lines between cells.")
@click.option("--cell-size", type=int, metavar="PIXELS", help="[default: to suit the level]")
@click.option("--view", type=_Word(ALL_VIEWS), default=ALL_VIEWS[0])
@click.option("--thick", is_flag=True, help="A Tiled map in which walls are whole tiles.")
@click.option("--paper", type=_Word(PAPERS), default="a4", help="For a PDF.  [default: a4]")
@click.option("--battle", is_flag=True, help="A PDF at one inch a square, to tape together.")
@click.option(
    "--units",
    type=_Word(SPELLINGS),
    default="feet",
    metavar="[feet|metres]",
    help="A square is 5 ft or 1.5 m.  [default: feet]",
)
@click.option("--bare", is_flag=True, help="Leave the story out.")
@click.option("--story", is_flag=True, help="Add a story to a level file that has none.")
@story_options
@click.option("--depths", type=int, metavar="N", help="This level and those below it, N in all.")
def export(output: Path, force: bool, story: bool, depths: int | None, **choices: Any) -> int:
    """Write a level to a file. The name's ending picks the format.

    \b
    .pdf, .svg      the players' map in ink; with --gm the game master's, and a PDF has the key
    .md             the room key, with the story
    .png            the players' map, or with --gm the game master's
    .foundry.json   a Foundry scene, with its picture beside it
    .uvtt, .dd2vtt  for other tabletops, with its picture beside it
    .tmj, .tmx      a Tiled map, with its tileset beside it
    .tscn           a Godot 4 scene, with its tileset beside it
    .json           the level file
    .txt            a drawing in text; `-o -` prints it
    .gif            the level being built
    """
    from thinwall.formats.export import check, extension_of, files_of, write
    from thinwall.formats.paper.lacking import lacking_letters

    names = "gm", "grid", "cell_size", "view", "thick", "paper", "battle", "units", "bare"
    options = {name: choices.pop(name) for name in names}
    printing = output == Path("-")
    wishes = {name: choices.pop(name) for name in ("party", "foes")}
    for name, value in {"story": story, **wishes}.items():
        if value and options["bare"]:
            raise ThinwallError(f"Give --{name} or --bare, not both.")
    progress = Progress()
    options["units"] = SPELLINGS[options["units"]]
    extension = ".txt" if printing else extension_of(output)
    source = _noted_source(choices)
    count = 1 if depths is None else depths
    check(extension, options, source.request.size, count)
    with undoing(progress.clear):
        levels = depths_from(
            _generate(source, progress), count, lambda request: _generate(Source(request), progress)
        )
        level, *below = (told_for(it, **wishes) for it in levels)
        job = Job(
            tell(level) if story and not level.kept_story else level,
            output,
            steps_that_built,
            below=tuple(below),
            ends_here=depths == 1,
            progress=partial(progress.show, "Writing"),
            **options,
        )
        written = [] if printing else write(job, force=force)
    if printing:
        with writing(output):
            for own in job.printed().levels:
                click.echo(
                    b"".join(files_of(replace(job, level=own, below=()), extension)[output]),
                    nl=False,
                )
    else:
        click.echo(
            f"Wrote {' and '.join(map(click.format_filename, written))} (seed {level.seed!r})"
        )
    for depth, own in enumerate(job.levels, 1):
        if not (source.stored and depth == 1):
            for shortfall in own.shortfalls:
                _print_to_stderr(f"Depth {depth}: {shortfall}" if below else shortfall)
        if extension in (".pdf", ".svg") and (
            lacking := lacking_letters(own, with_key=job.gm and extension == ".pdf")
        ):
            _print_to_stderr(lacking)
    return 0


@thinwall.command()
@click.argument("files", nargs=-1, type=user_path)
@click.option("--seeds", type=click.IntRange(1), metavar="N", help="Seeds 1 to N.  [default: 600]")
@level_options
def check(files: Sequence[Path], seeds: int | None, **choices: Any) -> int:
    """Check level files, or newly made levels, against the rules.

    With neither --style nor --recipe, --seeds takes the styles in turn.
    """
    if files:
        if seeds or any(value is not None for value in choices.values()):
            raise ThinwallError("Check either files or seeds, not both at once.")
        return max(_check_file(path) for pattern in files for path in _expand_wildcards(pattern))
    if seeds and choices["seed"] is not None:
        raise ThinwallError("Give --seed or --seeds, not both.")

    from thinwall.command.check import check_seeds

    in_turn = choices["style"] is None and choices["recipe"] is None
    if in_turn:
        choices["style"] = resources.DEFAULT_STYLE
    return check_seeds(
        _noted_source(choices), None if choices["seed"] is not None else seeds or 600, in_turn
    )


@thinwall.command()
@click.argument("name", required=False)
def styles(name: str | None) -> int:
    """List the styles and plans, or print the recipe of one to copy."""
    if name is not None:
        click.echo(style_text(name), nl=False)
        return 0
    for style in resources.styles():
        click.echo(f"{style:<10}{style_recipe(style).about}")
    for plan in resources.plans():
        click.echo(f"{plan:<10}{style_recipe(plan).about} (a plan)")
    return 0


@thinwall.command()
@click.argument("name", type=_Word(resources.themes()), metavar="NAME")
@click.option("-o", "--output", type=user_path, metavar="FILE", required=True, help="A .png file.")
@click.option("--force", is_flag=True, help="Replace a file that exists.")
def theme(name: str, output: Path, force: bool) -> int:
    """Write a style's tiles, to repaint as a theme of your own."""
    write_whole({output: [(resources.ASSETS / "atlas" / f"{name}.png").read_bytes()]}, force=force)
    click.echo(f"Wrote {click.format_filename(output)}")
    return 0


def main() -> NoReturn:
    """Run the command and exit. Report errors in plain lines: code 2 for bad input, else 1."""
    if isinstance(sys.stdout, TextIOWrapper):  # a seed may hold letters that the console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # On Windows, click would expand $, %, ~ and wildcards in every word, seeds included.
        sys.exit(thinwall.main(None, "thinwall", standalone_mode=False, windows_expand_args=False))
    except click.ClickException as error:
        _exit_with_error(f"{error.format_message()} See `thinwall --help`.", code=2)
    except Faults as error:
        _exit_with_error(*str(error).split("\n"), code=2)
    except ThinwallError as error:
        _exit_with_error(error.for_the_command(), code=1 if isinstance(error, MachineError) else 2)
    except Exception as error:
        if isinstance(error, OSError) and is_lack_of_resources(error):
            sys.stdout = None  # or Python would try to write what is left again, on leaving
            _exit_with_error(f"Cannot go on: {error.strerror}.")
        if not is_lack_of_memory(error):
            _exit_with_error(crash.report(error))
    gc.collect()  # only now has the error let go of all that took the memory
    _exit_with_error("There is not enough memory. Close other programs, or try a smaller level.")


def _exit_with_error(*lines: str, code: int = 1) -> NoReturn:
    """Print the lines to stderr, show them in a dialog if that is unread, and exit."""
    for line in lines:
        _print_to_stderr(line)
    alert_if_unread("\n".join(lines))
    sys.exit(code)


def _print_to_stderr(message: str) -> None:
    click.echo("thinwall: " + " ".join(message.splitlines()), err=True)


def _noted_source(choices: dict[str, Any]) -> Source:
    """Return the source that the options choose, and note it for the crash log."""
    source = source_from_options(**choices)
    crash.note(source)
    return source


def _generate(source: Source, progress: Progress) -> Level:
    for step in source.steps():
        progress.show("Digging", step.progress)
    return level_from_steps([step])


def _expand_wildcards(pattern: Path) -> list[Path]:
    """Return the files that match, or else the path itself. Windows shells leave this to us."""
    found = [] if pattern.exists() else sorted(glob.glob(str(pattern)))  # noqa: PTH207
    return list(map(Path, found)) or [pattern]


def _check_file(path: Path) -> int:
    """Print each rule that a file breaks. Return 0 if playable, 1 if not, and 2 if unreadable."""
    try:
        harmless = [f"{problem} It can still be played." for problem in verify(load(path))]
        lines, code = harmless or ["obeys every rule"], 0
    except BrokenLevel as error:
        lines, code = list(map(str, error.problems)), 1
    except ThinwallError as error:
        _print_to_stderr(str(error))
        return 2
    for line in lines:
        click.echo(f"{click.format_filename(path)}: {line}")
    return code
