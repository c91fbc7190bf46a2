"""A chamber's puzzle and its solution, in words for the game master."""

from itertools import groupby

from thinwall.geometry.grid import DIRECTIONS, Cell
from thinwall.level.model.chamber import Chamber
from thinwall.level.proof.pushes import solution
from thinwall.level.rules.pushing import board_of

_WINDS = dict(zip(DIRECTIONS, ("north", "east", "south", "west"), strict=True))


def describe_puzzle(chamber: Chamber) -> str:
    """Describe a chamber's goal, rules and solution for the game master."""
    board = board_of(chamber)
    aims = ["each plate bears a piece"] if board.plates else []
    if board.eyes:
        aims.append("the beam falls on the eye")
    rules = "Pieces can be pushed a square at a time, and never pulled."
    if any(board.rollers):
        rules = "A piece that is pushed rolls on until something stops it. None can be pulled."
    if chamber.shutters(opened=()):
        rules += " The beam comes in from the next room, once the door to it is open."
    if board.holes:
        rules += " One that sinks can be crossed."
    return f"the seal opens when {' and '.join(aims)}. {rules} {_solution_text(chamber)}".strip()


def _solution_text(chamber: Chamber) -> str:
    """Return a sentence of the pushes that solve a chamber, naming pieces by their squares."""
    board = board_of(chamber)
    pushes: list[tuple[int, Cell, str]] = []
    before = board.first
    for push in solution(chamber, before, chamber.needed[0]) or ():
        x, y = board.cell(push.piece)
        u, v = board.cell(push.behind)
        pushes.append((before.index(push.piece), (x, y), _WINDS[x - u, y - v]))
        before = push.after
    runs = []
    for piece, run in groupby(pushes, key=lambda push: push[0]):
        own = list(run)
        winds = [push[2] for push in own]
        counts = (f"{len(list(leg))} {wind}" for wind, leg in groupby(winds))
        legs = winds if board.rollers[piece] else counts
        name = "mirror" if board.slants[piece] else chamber.pieces[piece].traits.title
        runs.append(f"the {name} at {own[0][1]} {', '.join(legs)}")
    return f"Push {'; then '.join(runs)}." if runs else ""
