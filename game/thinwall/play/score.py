"""What treasure is worth, and the score. assets/expedition.toml has the points."""

from typing import NamedTuple
from zlib import crc32

from thinwall.level.model.kinds import GEM
from thinwall.level.model.things import Thing
from thinwall.play.game import Game
from thinwall.play.walking.walk import Walk
from thinwall.system.resources import table


def worth_of(thing: Thing, walk: Walk) -> int:
    """Return a treasure's worth in gold, which grows with depth and varies from cell to cell."""
    kind = GEM if thing.traits.freed_by else thing.traits  # worth the same once it is freed
    luck = crc32(f"{walk.level.seed}:{thing.at}".encode()) % 5
    return kind.worth * (1 + min(walk.depth, 10) + luck)


def gold_in(walk: Walk) -> int:
    """Return the worth of the treasures that the player has taken on this level."""
    return sum(worth_of(thing, walk) for thing in walk.taken if thing.traits.worth)


def gold_in_purses(game: Game) -> int:
    return sum(find.worth for find in game.inventory.finds)


def gold_of(game: Game) -> int:
    """Return the gold taken on every level visited, plus that in purses."""
    return gold_in_purses(game) + sum(gold_in(visit.walk) for visit in game.visits)


def light_saved(walk: Walk) -> int:
    """Return the steps of light that are left, if the player is at the stairs or has won."""
    return walk.stakes.light if walk.stakes and (walk.on_stairs or walk.won) else 0


def light_points(walk: Walk) -> int:
    return int(table("expedition")["points"]["light"]) * light_saved(walk)


def points_in(walk: Walk) -> int:
    """Return one level's score. A chamber that was solved with a hint earns nothing."""
    points = table("expedition")["points"]
    solved = {id for id, it in walk.level.chambers.items() if it.lock in walk.held} - walk.hinted
    return int(
        gold_in(walk)
        + points["room"] * walk.rooms.found
        + points["secret"] * walk.secrets.found
        + points["chamber"] * len(solved)
        + points["relic"] * walk.won
        + light_points(walk)
    )


def score_of(game: Game) -> int:
    """Return the game's score, over the current depth and those that lead down to it."""
    return gold_in_purses(game) + sum(points_in(visit.walk) for visit in game.descent)


class Best(NamedTuple):
    """A best score. An unaided game beats any that was helped."""

    unaided: bool
    score: int

    def __str__(self) -> str:
        return f"{self.score}" if self.unaided else f"{self.score}, helped"
