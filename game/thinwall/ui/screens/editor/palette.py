"""The editor's side panel: the tools, and the options of the one in hand."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from PIL import Image

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import tile_of
from thinwall.art.painted.terrain import WHOLE, piece
from thinwall.art.theme.atlas import Atlas
from thinwall.art.theme.sheet import TILE, tile_named
from thinwall.editor.session import Session
from thinwall.editor.tools.select import PasteTool
from thinwall.editor.tools.tool import Option, Tool
from thinwall.level.editing.whole_rooms import Placing
from thinwall.level.model.kinds import TERRAIN, THINGS
from thinwall.level.model.locks import LOCK_COLOURS
from thinwall.system.resources import table
from thinwall.ui.input.keys import COMMAND
from thinwall.ui.screens.screen import Message
from thinwall.ui.widgets.buttons import Item
from thinwall.ui.widgets.lettering import DIM, GOLD, INK

WIDTH = 5 * (TILE + 3) + 5
"""In a panel's pixels: five pictures to a row."""

_MOST_CHIPS = 8
_INKS = {"#": INK, "+": GOLD, "o": (104, 92, 84, 255), "~": (96, 160, 232, 255), ".": (0, 0, 0, 0)}


class RoomCommands(NamedTuple):
    """The commands on rooms that need the window."""

    retell: Callable[[], Message]
    copy: Callable[[], Message]
    paste: Callable[[], Message]
    renumber: Callable[[], Message]


def palette(
    session: Session, atlas: Atlas, commands: RoomCommands
) -> list[Sequence[Item[Message]] | str]:
    """Return the side panel's rows: the tools, the chosen tool's options, and its hint."""

    def button(tool: Tool) -> Item[Message]:
        choose = partial(session.choose, tool)
        picture = partial(_tool_icon, atlas, tool.name)
        return Item(
            tool.name, choose, picture, tool is session.tool, tip=f"{tool.name} ({tool.key})"
        )

    tool = session.tool
    rows: list[Sequence[Item[Message]] | str] = [
        list(map(button, session.tools)),
        [Item(f"{tool.name} ({tool.key})" if tool.key else tool.name, ink=GOLD)],
    ]
    for option in tool.options:
        rows += _rows_for(option, atlas)
    if tool is session.tools[0]:
        count = len(session.selected)
        label = f"Reroll {count} selected" if count else "Reroll selected"
        tip = f"Grow the selected rooms anew ({COMMAND}+R)"
        rows.append([Item(label, session.reroll, enabled=count > 0, tip=tip)])
        has_story = session.document.level.kept_story
        label = (
            "Add a story" if not has_story else "Retell selected" if count else "Retell the story"
        )
        rows.append([Item(label, commands.retell, tip=f"Your own lines stay ({COMMAND}+T)")])
        rows.append(
            [
                Item("Copy", commands.copy, enabled=count > 0, tip=f"Copy rooms ({COMMAND}+C)"),
                Item("Paste", commands.paste, tip=f"Paste rooms ({COMMAND}+V)"),
                *_turning_buttons(session, count > 0),
                Item("Number...", commands.renumber, tip="Give this room another number")
                if count == 1
                else Item("Renumber", commands.renumber, tip="Number all from the start outwards"),
            ]
        )
    elif isinstance(tool, PasteTool):
        rows.append(_turning_buttons(session, True))
    return [*rows, tool.hint]


def _turning_buttons(session: Session, enabled: bool) -> list[Item[Message]]:
    ways = ("Turn", Placing.turned, "Q"), ("Mirror", Placing.flipped, "X")
    return [
        Item(name, partial(session.turn, how), enabled=enabled, tip=f"{name} the rooms ({key})")
        for name, how, key in ways
    ]


def _rows_for(option: Option[object], atlas: Atlas) -> Iterator[list[Item[Message]]]:
    """Yield an option's row: pictures for kinds, buttons for a few words, or else a dial."""

    def choose(value: object) -> Message:
        option.value = value
        return None

    def choice_button(value: object) -> Item[Message]:
        kind = THINGS.get(str(value)) or TERRAIN.get(str(value))
        picture = (
            partial(_kind_picture, atlas, str(value)) if kind and option.label == "Kind" else None
        )
        tip = kind.title if kind and picture else ""
        return Item(str(value), partial(choose, value), picture, value == option.value, tip=tip)

    chips = list(map(choice_button, option.choices))
    if any(item.picture for item in chips):
        yield chips
    elif len(chips) <= _MOST_CHIPS:
        yield [Item(option.label, ink=DIM), *chips]
    else:
        back, on = partial(option.turn, -1), partial(option.turn, 1)
        yield [Item("◀", back), Item(str(option.value), on, fills=True), Item("▶", on)]


@cache
def _tool_icon(atlas: Atlas, name: str) -> Image.Image:
    rows = table("icons")[name].split()
    if len(rows) == 1:
        return atlas.tile(tile_named(rows[0], LOCK_COLOURS["gold"]))
    pixels = bytes(part for row in rows for mark in row for part in _INKS[mark])
    small = Image.frombytes("RGBA", (len(rows), len(rows)), pixels)
    return small.resize((TILE, TILE), Image.Resampling.NEAREST)


@cache
def _kind_picture(atlas: Atlas, name: str) -> Image.Image:
    if name in TERRAIN:
        return atlas.tile(piece(name, WHOLE, (0, 0)))
    return atlas.tile(tile_of(atlas, Mark(THINGS[name], ((0, 0),))))
