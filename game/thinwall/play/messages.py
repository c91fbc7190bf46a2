"""Messages for the player: the goal, what a move did, and what is underfoot."""

from thinwall.common.wording import shortened
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.kinds import ASHES, FINDS, FLASK, SNUFFER
from thinwall.level.model.locks import LEVER_COLOURS, look_of
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing
from thinwall.level.rules.pushing import board_of
from thinwall.level.rules.tools import PLANK, Use
from thinwall.play.score import worth_of
from thinwall.play.source import Source
from thinwall.play.walking.move import Move
from thinwall.play.walking.signposts import MEANINGS
from thinwall.play.walking.walk import Walk
from thinwall.play.walking.weak_walls import leads_to_relic
from thinwall.system.resources import table

_LIGHT_CHANGES = {
    FLASK: "Oil for your torch: {} more steps of light.",
    ASHES: "You take the brazier's coals: {} more steps of light.",
    SNUFFER: "The snuffer takes {} steps of your light, and is gone.",
}


def message_for(move: Move, walk: Walk) -> str:
    """Return the message to show the player about the move just made, or "" for none."""
    if move.found:
        return f"You take the {move.found.title}. {move.found.hint}"
    if not move.moved:
        return why_shut(move.met, walk) if move.met else ""
    if move.light and (move.light.cause is SNUFFER or not move.took):
        return _LIGHT_CHANGES[move.light.cause].format(abs(move.light.steps))
    if move.woke and not move.took:
        return "A snuffer wakes, and comes for your light."
    if move.solved:
        return "Solved! A way has opened."
    for thing in move.took:
        if thing.traits.worth:
            return f"Treasure, worth {worth_of(thing, walk)} gold!"
        if thing.traits.gives:
            return f"You take the {thing.traits.title}. {FINDS[thing.traits.gives].hint}"
        if thing.opens and not thing.traits.carried:
            return f"You pull the {_display_name(thing, walk)}. The way with its mark opens."
        return f"You take the {_display_name(thing, walk)}."
    if move.opened and move.opened.traits.secret:
        return "A secret room!" if move.entered and move.entered.secret else "A secret way!"
    if move.met and move.met.one_way:
        return "You drop from the ledge. There is no way back up."
    return ""


def goal_of(source: Source, walk: Walk) -> str:
    """Return the message that tells the player what to aim for on this level."""
    words = table("expedition")
    if source.stage == 1:
        return str(words["goal"])
    if source.stage == 2 and walk.stakes:
        return str(words["burning"])
    if any(thing.traits.wins for thing in walk.level.things):
        return str(words["last_goal"])
    if any(way.lock for way in walk.level.passages):
        return "Find the keys and the stairs down."
    return "Find the stairs down."


def prompt_for(walk: Walk, can_climb: bool) -> str:
    """Return the prompt for the player's cell: what Enter would do, a chalk sign, or ""."""
    if walk.on_stairs:
        return "Press Enter to see how you did." if walk.won else "Stairs down. Press Enter."
    if gate := walk.level.gate_at(walk.position):
        return why_shut(gate, walk) or "A gate. Press Enter."
    if walk.offer:
        return "Something is still in the chest. Press Enter."
    if (use := walk.use_ahead) and (words := _tool_prompt(use, walk)):
        return words
    if walk.is_stopped_by_a_hole and walk.inventory.has(PLANK):
        return "A plank will not lie here. Push something in, and cross on that."
    if (chamber := walk.chamber) and _is_blocked_by_pieces(walk, chamber):
        return "The way is blocked. Enter puts the chamber back."
    if chamber and chamber.shutters(walk.opened):
        return "There is no lamp in here, but light shows under a door."
    if can_climb and walk.position == walk.level.start:
        return "Stairs up. Press Enter."
    sign = walk.signposts.at(walk.position)
    return f"Someone has chalked {MEANINGS[sign]}" if sign else ""


def _tool_prompt(use: Use, walk: Walk) -> str:
    """Return the prompt for a place where a tool works. It is "" with no tool and no gem."""
    if leads_to_relic(walk.level, use):
        return "No tool will get you to the Heart." if walk.inventory.has(use.tool) else ""
    if use.prize:
        what = f"A gem worth {worth_of(use.prize, walk)} gold."
    else:
        what = "There is floor across this gap." if use.gap else "This wall is thin."
    if walk.inventory.has(use.tool):
        return f"{what} Enter uses up a {use.tool}."
    return f"{what} It needs a {use.tool}." if use.prize else ""


def _is_blocked_by_pieces(walk: Walk, chamber: Chamber) -> bool:
    """Tell whether the player is shut out of a chamber, or cut off in one that is solved."""
    board = board_of(chamber)
    pieces = walk.state.pieces_of(chamber)
    if not chamber.holds(walk.position):
        return True
    reach = board.reach(pieces, board.bit(walk.position))
    return chamber.lock in walk.held and bool(board.needed & ~reach)


def why_stuck(walk: Walk) -> str:
    """Return the message that says why automatic exploring has nowhere to go."""
    if (chamber := walk.chamber) and chamber.lock not in walk.held:
        return "This one is yours to work out."
    for chamber in walk.level.chambers.values():
        if chamber.room in walk.entered and chamber.lock not in walk.held:
            return "You have been everywhere that you know of, but a chamber is still unsolved."
    if any(tally.found < tally.total for tally in (walk.rooms, walk.secrets)):
        return "You have been everywhere that you know of. Look along the walls for cracks."
    return "You have been everywhere."


def why_shut(passage: Passage, walk: Walk) -> str:
    """Return why the player cannot take a passage, or "" if they can or it is a secret drop."""
    if passage.one_way and passage.b == walk.position:
        return "" if passage.traits.secret else "This way leads only down to here."
    if passage not in walk.locked:
        return ""
    if not (opener := walk.scene.openers.get(passage.lock or "")):  # in a level being edited
        return "Locked, and there is no key."
    if opener.is_goal:
        goal = "a plate" if opener.traits.weighed else "an eye"
        return f"Shut fast. Its seal is the colour of {goal} in a chamber."
    if opener.traits.carried:
        return f"Locked. It needs the {_display_name(opener, walk)}."
    if walk.level.doorway(passage).is_barred_by(opener):
        return "Barred from the other side."
    return f"Shut fast. Find the {_display_name(opener, walk)}."


def _display_name(thing: Thing, walk: Walk) -> str:
    """Return a thing's name for a message. A lever is named by its metal and its sign."""
    if sign := walk.scene.signs.get(thing.opens or ""):
        metal = look_of(thing.opens or "").material
        name = f"{metal} {thing.label}" if metal in LEVER_COLOURS else shortened(thing.title, 40)
        return f"{name} marked {sign}"
    return shortened(thing.title, 40)
