"""A story's numbers for the fifth edition: fights that fit a party, traps and gold."""

import re
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from typing import NamedTuple

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.wording import capitalised, counted, normalised
from thinwall.level.model.story import BOSS_DANGER, MOST_DANGER, RANKS, Group, Harm
from thinwall.system.resources import table

MOST_CHARACTERS, MOST_LEVELS = 8, 20
_MIDDLING_COINS = 100
_FEET_A_SQUARE = 5
_BELOW_ONE = 4  # of the ratings


class Party(NamedTuple):
    size: int
    level: int

    @classmethod
    def named(cls, typed: object) -> "Party":
        """Read a party such as "4x3", or raise an error that says what to write."""
        text = normalised(typed) if isinstance(typed, str) else ""
        match = re.fullmatch(r"(\d{1,3}) ?[x×*] ?(\d{1,3})", text)
        size, level = map(int, match.groups()) if match else (0, 0)
        if not (1 <= size <= MOST_CHARACTERS and 1 <= level <= MOST_LEVELS):
            raise ThinwallError(
                f"A party is 1 to {MOST_CHARACTERS} characters of a level from 1 to "
                f"{MOST_LEVELS}, as in 4x3 for four of level 3, not {quoted(typed)}."
            )
        return cls(size, level)

    def __str__(self) -> str:
        return f"{self.size}x{self.level}"

    def budget(self, danger: int) -> int:
        """Return the most XP for a fight: low at danger 2, moderate at 4, and high for the boss."""
        low, moderate, high = table("story/numbers")["budgets"][self.level - 1]
        each = 0, low * 3 // 4, low, (low + moderate) // 2, moderate, (moderate + high) // 2, high
        return int(self.size * each[min(max(danger, 0), BOSS_DANGER)])

    def gold(self, coins: int) -> int:
        """Return the gold pieces that a hoard of so many `coins` has for this party."""
        middling = self.size * table("story/numbers")["gold"][self.level - 1]
        return int(float(f"{max(5, middling * coins / _MIDDLING_COINS):.2g}"))

    def credit(self) -> str:
        """Return the sentences that name the party and credit the SRD for the budgets."""
        return (
            f"Fifth edition, for {counted(self.size, 'character')} of level {self.level}. Budgets "
            "are from the SRD 5.2 by Wizards of the Coast LLC, under CC BY 4.0."
        )


class Rating(NamedTuple):
    name: str
    xp: int
    armour: int
    hit_points: int
    to_hit: int
    attacks: int
    damage: str

    def in_words(self, speed: int) -> str:
        attacks = f"{self.attacks} attacks at " if self.attacks > 1 else ""
        return (
            f"CR {self.name}, AC {self.armour}, {self.hit_points} hp, speed {speed} ft "
            f"({speed // _FEET_A_SQUARE} squares), {attacks}+{self.to_hit} to hit, "
            f"{self.damage} damage"
        )


class Fight(NamedTuple):
    number: int
    each: Rating
    leader: Rating | None = None

    @property
    def xp(self) -> int:
        return self.number * self.each.xp + (self.leader.xp if self.leader else 0)


@cache
def _ratings() -> list[Rating]:
    return [Rating(*row) for row in table("story/numbers")["ratings"]]


def fight_for(group: Group, party: Party) -> Fight:
    """Choose how many a group has, and how strong they are. The fight is within its budget."""
    danger = min(max(group.danger, 1), BOSS_DANGER)
    ladder = _ladder(party)
    usual = ladder[min(danger, MOST_DANGER - 1 if group.leader else MOST_DANGER) - 1]
    if group.usual and not group.leader:
        return usual
    budget = party.budget(danger) // max(1, group.sharing)
    if danger < MOST_DANGER:
        budget = min(budget, ladder[danger].xp)
    ratings = _ratings()[: _BELOW_ONE + party.level + 3]  # any stronger could kill with one blow
    numbers = range(2, _most_in_a_fight(party) + 1) if group.usual else [group.count]
    if group.leader:
        pairs = combinations(ratings, 2)
        fights = [Fight(number, each, leader) for each, leader in pairs for number in numbers]
    else:
        fights = [Fight(group.count, each) for each in ratings]

    def fitness(fight: Fight) -> tuple[float, ...]:
        is_enough = fight.xp >= ladder[danger - 2].xp or danger == 1
        led_well = min(fight.leader.xp / fight.xp, 0.5) if fight.leader else 0
        is_usual = bool(fight.leader) and fight.each is usual.each
        return is_enough, is_usual, fight.xp / budget + led_well - fight.number / 25

    within = (fight for fight in fights if fight.xp <= budget)
    return max(within, key=fitness, default=min(fights, key=lambda fight: fight.xp))


def _most_in_a_fight(party: Party) -> int:
    return min(12, 2 * party.size + 2)


@cache
def _ladder(party: Party) -> list[Fight]:
    """Return the usual fight for each danger from 1 to 5. None is less than the one before.

    Each of the three ranks has one rating, so a creature has the same numbers wherever it is met.
    """

    def fights_with(ratings: tuple[Rating, ...]) -> list[Fight]:
        return [
            Fight(min(max(party.budget(danger) // each.xp, 2), _most_in_a_fight(party)), each)
            for danger, each in enumerate((ratings[rank] for rank in RANKS[:MOST_DANGER]), 1)
        ]

    def fitness(fights: list[Fight]) -> tuple[float, ...]:
        spent = [fight.xp / party.budget(danger) for danger, fight in enumerate(fights, 1)]
        rises = all(one.xp <= other.xp for one, other in pairwise(fights))
        crowding = sum(abs(fight.number - (party.size + 3) / 2) for fight in fights)
        variety = len({fight.each for fight in fights})
        return max(spent) <= 1, rises, sum(spent) + variety / 4 - crowding / 16

    choices = combinations_with_replacement(_ratings()[: _BELOW_ONE + party.level], 3)
    return max(map(fights_with, choices), key=fitness)


def describe_fight(group: Group, party: Party) -> str:
    fight = fight_for(group, party)
    each = fight.each.in_words(group.speed)
    members = capitalised(group.name) if fight.number == 1 else f"{fight.number} {group.name}, each"
    leader = fight.leader and f"{capitalised(group.leader)}: {fight.leader.in_words(group.speed)}. "
    return f"{leader or ''}{members}: {each}. {fight.xp:,} XP."


def describe_harm(harm: Harm, party: Party) -> str:
    rows = table("story/numbers")["trap_dice"]
    _, least, most = next(row for row in reversed(rows) if row[0] <= party.level)
    danger = min(max(harm.danger, 1), MOST_DANGER)
    dice = least + round((most - least) * (danger - 1) / (MOST_DANGER - 1))
    difficulty = 10 + (danger + 1) // 2 + party.level // 3
    save = f"DC {difficulty} {harm.save} save"
    damage = " ".join(f"{dice}d10 {harm.damage} damage".split())
    effect = f"{save} to escape it" if harm.damage is None else f"{damage}, half on a {save}"
    return f"DC {difficulty} to notice, DC {difficulty + 1} to disarm. {effect}."
