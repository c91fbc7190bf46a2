"""Making many levels on all cores, and checking each against the rules."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import islice

import click

from thinwall.common.wording import counted
from thinwall.generation.depths import request_below
from thinwall.generation.recipes.recipe import style_recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.recipes.stairs import stairs_of
from thinwall.generation.running import level_from_steps
from thinwall.level.editing.steps import Replay
from thinwall.level.level import Level
from thinwall.level.model.layout import Layout
from thinwall.level.proof.verify import verify
from thinwall.level.rules.bodies import rooms_out_of_reach
from thinwall.play.source import Source
from thinwall.system.resources import styles
from thinwall.system.stopping import undoing
from thinwall.system.workers import on_all_cores

_SHOW_CURSOR = "\033[?25h" if sys.platform != "win32" else ""


def check_seeds(first: Source, count: int | None, styles_in_turn: bool) -> int:
    """Check seeds 1 to `count` in the settings of `first`, or just `first`. Return an exit code."""
    size = first.request.size
    recipes = [first.request.recipe]
    if count is None:
        count = 1
        sources = iter([first])
    else:
        if styles_in_turn:
            recipes = [first.with_options(style_recipe(style)) for style in styles()]
        sources = (
            replace(first, request=Request(str(n + 1), recipes[n % len(recipes)], size))
            for n in range(count)
        )
    results = check_all(sources, chunk=max(1, 40_000 // (size[0] * size[1])))
    failures = 0
    with (
        undoing(lambda: click.echo(_SHOW_CURSOR, nl=False, err=True)),  # the bar hides it
        click.progressbar(results, count, "Checking", show_pos=True, file=sys.stderr) as bar,
    ):
        for source, problems in bar:
            if problems:
                failures += 1
                click.echo("\n".join(["", *problems, f"Reproduce: {source.command('check')}"]))
    names = ", ".join(recipe.name for recipe in recipes)
    click.echo(
        f"Checked {counted(count, 'level')} at {size[0]}x{size[1]} ({names}): {failures} failed."
    )
    return 1 if failures else 0


def problems_of(source: Source) -> list[str]:
    """Return what is wrong with a source's level, which is built twice to check rule 7."""
    try:
        steps = list(source.steps())
        level = level_from_steps(steps)
        replay = Replay(steps, *source.request.size)
        replay.seek(len(steps))
        problems, replayed = list(map(str, verify(level))), replay.layout()
        if any(
            getattr(level, part.name) != getattr(replayed, part.name) for part in fields(Layout)
        ):
            problems.append("Replaying the steps does not give the level.")
        if (below := request_below(level)) and level.exit != stairs_of(below)[0]:
            problems.append("Rule 13: the exit is not the start of the depth below.")
        if missed := _rooms_breaking_rule_15(level, source.request.recipe_here.hallway_width[0]):
            problems.append(f"Rule 15: a wide body cannot get into room {missed[0]}.")
        if source.level() != level:
            problems.append("Rule 7: the same seed gave two different levels.")
    except Exception as error:  # a crash is a failure of this seed, and the others still count
        return [f"Generation failed: {error!r}"]
    return problems


def _rooms_breaking_rule_15(level: Level, side: int) -> list[int]:
    """Return the rooms that a body `side` cells wide cannot enter, unless a shortfall says so."""
    if side == 1 or any(f"{side} by {side}" in shortfall for shortfall in level.shortfalls):
        return []
    return rooms_out_of_reach(
        level, level.doorways(), level.things, (level.start, level.exit), side
    )


def check_all(sources: Iterable[Source], chunk: int) -> Iterator[tuple[Source, list[str]]]:
    """Yield each source with its problems, in order. A worker takes `chunk` levels at a time."""
    sources = iter(sources)
    for results in on_all_cores(_check_chunk, iter(lambda: list(islice(sources, chunk)), [])):
        yield from results


def _check_chunk(sources: list[Source]) -> list[tuple[Source, list[str]]]:
    return [(source, problems_of(source)) for source in sources]
