"""The torch, the snuffers and the walls worth a pick."""

import pytest

import thinwall
from tests.play.test_saves import latest, saved
from tests.support import drawn, key, walk_to
from thinwall import Thing
from thinwall.geometry.grid import EAST, SOUTH, WEST
from thinwall.level.model.kinds import ASHES, FINDS, WEAK_WALL
from thinwall.play.game import Game
from thinwall.play.messages import message_for, prompt_for
from thinwall.play.saves.saved_games import SavedGames
from thinwall.play.score import points_in
from thinwall.play.source import Source
from thinwall.play.walking.guides import Guide
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.stakes import Snuffer, Stakes
from thinwall.play.walking.walk import Walk
from thinwall.play.walking.weak_walls import par_of, par_with_picks

LONG = "+\n|" + "a " * 23 + "a|"


def walking(drawing=LONG, light=100, flasks=(), snuffer=None, at=None, **details):
    walk = Walk(drawn(drawing, side=24, **details))
    walk.stakes = Stakes(100, light, set(flasks), [Snuffer(snuffer)] if snuffer else [])
    walk.stand(at or walk.position)
    return walk


def game_on_depth(depth, calm=False, seed="moss"):
    game, source = Game(), Source.expedition(f"{seed}@{depth}" if depth > 1 else seed, depth)
    game.follow_setting(calm)
    game.add(source, source.level())
    return game


def test_each_step_burns_the_torch_and_a_bump_does_not():
    walk = walking()
    for way in EAST, EAST, SOUTH:
        walk.move(way)
    assert walk.stakes.light == 98


@pytest.mark.parametrize(("light", "sight"), [(100, 10), (61, 10), (31, 7), (1, 3), (0, 3)])
def test_sight_shrinks_with_the_light_to_no_less_than_three_cells(light, sight):
    walk = walking(light=light)
    walk.move(EAST)
    assert max(x for x, _ in walk.visible) == 1 + sight and walk.stakes.light >= 0


def test_the_torch_does_not_burn_in_a_chamber():
    walk = game_on_depth(2).here.walk
    inside = sum(bool(walk.level.chamber_at(cell)) for cell in walk.level.solution())
    walk.stakes.flasks, walk.stakes.snuffers = set(), []
    walk.stakes.spent_braziers = {it.at for it in walk.level.things}
    for cell in walk.level.solution()[1:]:
        walk.follow(cell)
    assert inside and walk.stakes.full - walk.stakes.light == walk.steps - inside


def test_a_flask_and_a_brazier_each_feed_the_torch_once():
    drawing = "+\n|a a a a a|\n+\n|a a   a a|\n+\n|a a a a a|"
    walk = walking(drawing, 50, flasks=[(1, 0)], things=[Thing("brazier", (2, 1))])
    said = [message_for(walk.move(way), walk) for way in (EAST, EAST, WEST, EAST)]
    assert walk.stakes.light == 50 - 4 + 40 + 10
    assert "40 more steps" in said[0] and "10 more steps" in said[1] and said[2:] == ["", ""]
    assert [mark.kind for mark in walk.marks() if mark.cells == ((2, 1),)] == [ASHES]


def test_light_is_scored_only_at_the_stairs():
    walk = walking(exit=(3, 0))
    before = points_in(walk)
    walk_to(walk, (2, 0))
    assert points_in(walk) == before
    walk.move(EAST)
    assert points_in(walk) == before + 5 * 97


@pytest.mark.parametrize(("light", "steps"), [(100, 8), (1, 11)])
def test_a_snuffer_wakes_when_the_light_comes_near_so_a_dim_torch_creeps_closer(light, steps):
    walk = walking(light=light, snuffer=(12, 0))
    assert [walk.move(EAST).woke for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_a_snuffer_takes_two_steps_to_three():
    walk = walking(snuffer=(20, 0), at=(15, 0))
    assert walk.move(EAST).woke
    for _ in range(9):
        walk.move(WEST)
    assert walk.position == (7, 0) and walk.stakes.snuffers[0].at == (14, 0)


def test_a_snuffer_blocks_no_way_and_its_touch_takes_light_once():
    walk = walking(snuffer=(6, 0))
    assert all(walk.move(EAST).moved for _ in range(10))
    assert walk.stakes.light == 100 - 10 - 30 and not walk.stakes.snuffers


def test_a_snuffer_does_not_cross_shallows_and_falls_asleep():
    walk = walking(snuffer=(9, 0), at=(5, 0), terrain={(4, 0): "shallows"})
    assert walk.move(EAST).woke
    for way in WEST, WEST, WEST, *[WEST, EAST] * 6:
        walk.move(way)
    (snuffer,) = walk.stakes.snuffers
    assert snuffer.at[0] > 4 and not snuffer.turns_awake


def test_a_snuffer_opens_no_door():
    walk = walking("+\n|a a aDb b|", snuffer=(3, 0))
    walk.stakes.snuffers[0].turns_awake = 1
    for way in [EAST, WEST] * 4:
        walk.move(way)
    assert walk.stakes.snuffers[0].at == (3, 0)


def test_walking_by_a_click_stops_when_a_snuffer_wakes():
    walk = walking(snuffer=(9, 0))
    guide = Guide(walk, walk.route_to((9, 0)))
    while guide.route:
        guide.advance()
    assert walk.position == (5, 0)


@pytest.mark.parametrize("depth", range(1, 7))
def test_the_first_depth_is_calm_and_the_others_have_flasks_and_snuffers(depth):
    stakes = game_on_depth(depth).here.walk.stakes
    assert stakes is None if depth == 1 else len(stakes.flasks) == 2 and stakes.snuffers


def test_a_game_that_has_been_calm_below_the_first_depth_stays_calm():
    above, below = game_on_depth(1, calm=True), game_on_depth(2)
    below.follow_setting(calm=True)
    for game in above, below:
        game.follow_setting(calm=False)
    assert not above.calm and below.calm and not below.here.walk.stakes


def test_the_torch_and_the_snuffers_are_saved():
    game = game_on_depth(3)
    walk = game.here.walk
    for cell in walk.level.solution()[1:20]:
        walk.follow(cell)
    walk.stakes.snuffers[0].turns_awake = 2
    saved(game)
    assert repr(latest().here.walk.stakes.snuffers) == repr(walk.stakes.snuffers)
    assert latest().here.walk.stakes.light == walk.stakes.light < walk.stakes.full


def test_calm_games_have_their_own_best_scores():
    for calm in True, False:
        game = game_on_depth(6, calm, seed=str(calm))
        for cell in game.here.level.solution()[1:]:
            game.here.walk.follow(cell)
        saved(game)
    assert [list(SavedGames().best_scores(it)) for it in (True, False)] == [["true@6"], ["false@6"]]


ROUND = "+\n" + "|a|b|\n+ + +\n" * 7 + "|a'b|"


def test_a_wall_with_a_long_way_round_is_marked_while_a_pick_is_carried():
    def weak(walk):
        return [mark.cells for mark in walk.marks() if mark.kind is WEAK_WALL]

    pick = Inventory([FINDS["pick"]])
    assert weak(Walk(drawn(ROUND), pick)) == [((0, 0), (1, 0))]
    assert not weak(Walk(drawn(ROUND)))
    assert not weak(Walk(drawn("+\n|a|b|\n+ + +\n|a'b|"), pick))


def test_the_best_with_a_pick_goes_through_the_wall_that_saves_most():
    level = drawn(ROUND, exit=(1, 0))
    assert [par_of(level), par_with_picks(level, 0), par_with_picks(level, 2)] == [15, 15, 1]


def test_no_pick_leads_to_the_heart():
    things = [key("1", 0, 1), Thing("relic", (1, 0))]
    level = drawn("+\n|a|b|\n+ + +\n|a1b|", things=things, exit=(1, 0))
    walk = Walk(level, Inventory([FINDS["pick"]]))
    walk.move(EAST)
    assert prompt_for(walk, False) == "No tool will get you to the Heart."


def test_a_plank_in_a_chamber_says_why_it_will_not_do():
    level = thinwall.generate(1, recipe={"chambers": 1, "puzzles": ["first-water"]})
    (chamber,) = level.chambers.values()
    walk = Walk(level, Inventory([FINDS["plank"]]))
    free = chamber.floor - {piece.at for piece in chamber.pieces}
    x, y, way = next(
        (x, y, (dx, dy))
        for x, y in sorted(free)
        for dx, dy in (EAST, SOUTH)
        if (x + dx, y + dy) in chamber.holes
    )
    walk.stand((x, y))
    assert not walk.move(way).moved and "plank will not lie here" in prompt_for(walk, False)


def test_a_guide_stops_short_of_a_snuffer_that_is_already_awake():
    walk = walking(snuffer=(9, 0))
    walk.stakes.snuffers[0].turns_awake = 1
    guide = Guide(walk, [(x, 0) for x in range(1, 20)])
    while guide.route:
        guide.advance()
    assert walk.stakes.snuffers and 0 < walk.steps < 9
    assert guide.why_stopped == "A snuffer is in the way."


def test_a_catch_is_told_even_as_a_key_is_taken():
    walk = walking(snuffer=(2, 0), things=[Thing("treasure", (1, 0))])
    walk.stakes.snuffers[0].turns_awake = 1
    assert "snuffer takes 30" in message_for(walk.move(EAST), walk)
