"""Picks, planks, gems and the score."""

from random import Random

import pytest

import thinwall
from tests.play.test_saves import begun, latest, saved
from tests.support import drawn, key, walk_to
from thinwall import Thing
from thinwall.geometry.grid import DIRECTIONS, EAST
from thinwall.level.editing.tools import leaves_nobody_stuck
from thinwall.level.model.kinds import FINDS
from thinwall.level.rules.tools import use_towards
from thinwall.play.messages import prompt_for
from thinwall.play.saves.saved_games import SavedGames
from thinwall.play.score import gold_in, score_of
from thinwall.play.source import Source
from thinwall.play.walking.guides import Guide, route_to_point
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.walk import Walk


def equipped(level):
    return Walk(level, Inventory([FINDS["pick"], FINDS["plank"]]))


def uses_in(level):
    found = (
        use_towards(level, cell, way)
        for room in level.rooms
        for cell in room.cells
        for way in DIRECTIONS
    )
    return [use for use in found if use]


def test_a_pick_breaks_one_thin_wall_and_so_skips_a_lock():
    walk = equipped(level := drawn("+\n|a|b|\n+ + +\n|a1b|\n+ +\n|a|", things=[key("1", 0, 2)]))
    assert not walk.use_ahead and not walk.move(EAST).moved
    assert prompt_for(walk, False) == "This wall is thin. Enter uses up a pick."
    walk.use_tool(walk.use_ahead)
    assert walk.move(EAST).moved and not walk.held and not walk.inventory.has("pick")
    assert walk.first_level is level and not level.can_step((0, 0), (1, 0))


@pytest.mark.parametrize("gap, spans", [(1, True), (3, True), (4, False)])
def test_a_plank_spans_up_to_three_cells(gap, spans):
    walk = equipped(drawn(f"+\n|a {'~ ' * gap}b|", gates=[((0, 0), (gap + 1, 0))]))
    walk.move(EAST)
    assert bool(walk.use_ahead) is spans
    if spans:
        walk.use_tool(walk.use_ahead)
        assert all(walk.move(EAST).moved for _ in range(gap + 1)) and walk.room.id == 2


def test_no_tool_gives_away_a_secret_room_or_digs_rock():
    level = drawn("+\n|a|s|\n+ + +\n|aSs|", secrets="s")
    assert [use.start for use in uses_in(level)] == [(1, 0)]


def test_a_tool_is_refused_where_a_drop_would_then_leave_no_way_back():
    level = drawn(
        "+\n|a|b>c|\n+ + +1+\n|a1b|d|\n+ +-+'+\n|a a a|", things=[key("1", 0, 2)], exit=(1, 2)
    )
    assert not thinwall.edit(level).problems()
    assert not leaves_nobody_stuck(level, use_towards(level, (0, 0), EAST))


@pytest.mark.parametrize("depth", range(1, 7))
@pytest.mark.slow
def test_whatever_is_done_with_tools_nobody_gets_stuck_and_uses_outnumber_them(depth):
    level, rng = thinwall.generate(f"t@{depth}", f"expedition-{depth}"), Random(depth)
    tools = [thing for thing in level.things if thing.traits.gives]
    assert len(tools) == 1 and len({use.prize for use in uses_in(level)} - {None}) == 2
    walk = Walk(level)
    for _ in range(5):
        near = walk.level.distances(walk.position, shut=walk.locked)
        if uses := [
            use
            for use in uses_in(walk.level)
            if use.start in near and not level.chamber_at(use.start)
        ]:
            walk_to(walk, (use := rng.choice(uses)).start)
            assert leaves_nobody_stuck(walk.level, use)
            step = (*use.gap, use.end)[0]
            walk.alter(use.start, (step[0] - use.start[0], step[1] - use.start[1]))
            walk_to(walk, use.end)
    assert walk.uses
    walk_to(walk, level.exit)
    assert walk.on_stairs


@pytest.mark.parametrize("kind", ["walled gem", "stranded gem"])
def test_a_click_on_a_gem_leads_to_it_and_it_is_worth_what_was_said(kind):
    game = begun(Source.expedition("moss"))
    walk, game.inventory.finds = game.here.walk, [FINDS["pick"], FINDS["plank"]]
    (gem,) = (thing for thing in walk.level.things if thing.kind == kind)
    walk_to(walk, walk.level.exit)
    walk.reveal_within(200)
    guide = Guide(walk, route_to_point(walk, gem.at[0] + 0.5, gem.at[1] + 0.5))
    while guide.route:
        guide.advance()
    said, before = prompt_for(walk, False), gold_in(walk)
    walk.use_tool(walk.use_ahead)
    walk_to(walk, gem.at)
    assert (
        f"worth {gold_in(walk) - before} gold" in said and Thing("loose gem", gem.at) in walk.taken
    )
    saved(game)
    again = latest()
    assert (again.here.walk.level, again.here.walk.state) == (walk.level, walk.state)
    assert again.here.level == Source.expedition("moss").level() and score_of(again) == score_of(
        game
    )


def test_the_best_score_of_each_seed_is_kept_and_an_unaided_game_beats_a_helped_one():
    scores = []
    for helped, purses in (False, 0), (True, 5), (False, 1), (False, 0):
        game = begun(Source.expedition("1", 6))
        game.helped, game.inventory.finds[:] = helped, [FINDS["purse"]] * purses
        walk_to(game.here.walk, game.here.level.exit)
        saved(game)
        scores.append(score_of(game))
    assert scores[2] == scores[0] + 120 > 800
    assert SavedGames().best_scores(calm=False) == {"1": (True, scores[2])}
    game.here.walk.hinted.update(game.here.level.chambers)
    assert score_of(game) == scores[0] - 200
