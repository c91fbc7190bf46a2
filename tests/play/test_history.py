from dataclasses import replace
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES, below
from thinwall.command.options import source_from_options
from thinwall.play.game import Game
from thinwall.play.history import History
from thinwall.play.source import Source


def test_the_history_goes_back_as_far_as_its_first_level():
    history, game, source = History(), Game(), source_from_options("1", size="8x8")
    visits = [game.add(source, source.level()) for _ in range(2)]
    for visit in visits:
        history.arrive(game, visit)
    assert history.current is visits[1] and history.go_back() is True
    assert history.go_back() is False and history.current is game.here is visits[0]


def test_the_next_style_goes_round_the_shipped_ones_and_leaves_a_recipe_for_the_first():
    assert [source_from_options("1", style).next_style().style for style in STYLES] == [
        *STYLES[1:],
        STYLES[0],
    ]
    assert (
        source_from_options("1", recipe=FIXTURES / "recipe-v1.toml").next_style().style == STYLES[0]
    )


def test_a_source_gives_its_level_and_the_command_for_it():
    thinwall.save(level := thinwall.load(FIXTURES / "level-v1.json"), "a.json")
    stored = source_from_options(level=Path("a.json"))
    assert stored.level() == level and stored.style == "halls" and "--level" in stored.command()
    assert "--style" in stored.fresh().command() and stored.fresh().level().width == 10
    assert "--recipe" in below(source_from_options(recipe=FIXTURES / "recipe-v1.toml")).command()


@pytest.mark.parametrize("change", ["recipe", "level", "generator", "dial"])
def test_a_source_knows_when_its_command_would_give_another_level(change):
    Path("r.toml").write_text("lakes = 0")
    thinwall.save(thinwall.generate(1, size=(12, 12)), "a.json")
    source = {
        "recipe": source_from_options("1", recipe=Path("r.toml")),
        "level": source_from_options(level=Path("a.json")),
    }.get(change, Source.expedition("1", 3))
    level = source.level()
    assert source.command_gives(level)
    Path("r.toml").write_text("lakes = 1")
    thinwall.save(thinwall.generate(2, size=(12, 12)), "a.json", force=True)
    if change == "dial":
        source = Source(replace(source.request, recipe=source.request.recipe.but({"lava": 1})))
    assert not source.command_gives(replace(level, generator=1) if change == "generator" else level)
