from dataclasses import replace

import pytest

import thinwall
from tests.support import STYLES, drawn, key, without_secrets
from thinwall.play.messages import why_stuck
from thinwall.play.walking.exploring import Explorer
from thinwall.play.walking.walk import Walk


def explore(walk):
    """Press X once. Returns the moves made."""
    explorer, moves = Explorer(walk), []
    while explorer.route:
        moves.append(explorer.advance())
    return moves


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_it_finds_every_room_and_key_stops_only_at_news_and_ends_on_the_stairs(style, seed):
    walk = Walk(level := thinwall.generate(seed, style, (44, 36)))
    while moves := explore(walk):
        news = [
            bool(it.spotted or it.took or (it.entered and not it.entered.hallway)) for it in moves
        ]
        assert all(move.moved for move in moves) and not any(news[:-1])
        assert news[-1] or walk.on_stairs
    assert walk.on_stairs and walk.held == {it.opens for it in level.things if it.opens}
    assert walk.rooms.found == walk.rooms.total
    assert all(cell in walk.seen for room in level.rooms if not room.secret for cell in room.cells)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_a_secret_that_has_not_been_noticed_changes_nothing(style, monkeypatch):
    monkeypatch.setattr("thinwall.play.walking.inventory.TELL_RANGE", -1)
    level = thinwall.generate(3, style)
    walks = Walk(level), Walk(without_secrets(level))
    while explore(walks[0]) + explore(walks[1]):
        assert (walks[0].position, walks[0].steps) == (walks[1].position, walks[1].steps)


def test_it_goes_to_the_nearer_door_whatever_lies_behind_it():
    level = drawn("+\n|bDa a a a a aDc1d|", start=(2, 0), things=[key("1", 7, 0)])
    for it, end in ((level, (0, 0)), (replace(level, start=(5, 0)), (7, 0))):
        explore(walk := Walk(it))
        assert walk.position == end


def test_it_leaves_a_locked_door_until_it_has_the_key():
    walk, stops = Walk(drawn("+\n|b1a a aDc c|", start=(1, 0), things=[key("1", 5, 0)])), []
    while explore(walk):
        stops.append(walk.position[0])
    assert stops == [4, 5, 0, 5]


def test_it_takes_a_relic_last():
    things = [thinwall.Thing("relic", (0, 0))]
    walk = Walk(drawn("+\n|a a a aDb|", start=(1, 0), exit=(0, 0), things=things))
    explore(walk)
    assert walk.position == (4, 0) and not walk.won
    explore(walk)
    assert walk.won


def test_it_enters_a_room_that_it_has_seen_whole_from_outside():
    walk = Walk(drawn("+\n|b'a a a a|", start=(2, 0), exit=(4, 0)))
    while explore(walk):
        pass
    assert str(walk.rooms) == "2/2" and why_stuck(walk) == "You have been everywhere."
    walk.entered.remove(2)
    assert "that you know of" in why_stuck(walk)


def test_with_nowhere_to_go_it_tells_of_a_chamber_that_was_left_unsolved():
    walk = Walk(thinwall.generate("moss", "expedition-1"))
    assert "unsolved" not in why_stuck(walk)
    walk.entered.update(walk.level.chambers)
    assert "a chamber is still unsolved" in why_stuck(walk)
