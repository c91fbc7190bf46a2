"""The game master's screen at the table: the whole map, the key, and the players' window."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from math import dist
from pathlib import Path

from msgspec.structs import replace
from pyglet.window import key, mouse

from thinwall.art.scene import Scene
from thinwall.art.units import UNITS
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import shortened
from thinwall.formats.level_file import load
from thinwall.geometry.grid import Box, Cell, Direction, Edge
from thinwall.geometry.pointing import cell_at
from thinwall.geometry.region import Region
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.level.words.listing import numbered_rooms
from thinwall.table.for_players import follow_state
from thinwall.table.pointing import Target, target_at
from thinwall.table.saved_evenings import SavedEvening
from thinwall.table.state import DepthState, ends_of
from thinwall.table.tokens import Token, is_a_token
from thinwall.ui.input.keys import COMMAND, Action, is_command
from thinwall.ui.layers.map_overlay import BLUE, frame_line_ends
from thinwall.ui.look import Look
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Message, OpenTable, PopScreen, PushScreen, Services
from thinwall.ui.screens.settings import Current
from thinwall.ui.screens.table.key_panel import KeyPanel
from thinwall.ui.screens.table.masters_ground import MastersGround
from thinwall.ui.screens.table.menu import TableMenu
from thinwall.ui.screens.table.overlay import Gestures, TableOverlay, ruler_between
from thinwall.ui.screens.table.second_screen import SecondScreen
from thinwall.ui.widgets.buttons import Buttons, Item
from thinwall.ui.widgets.lettering import DIM, GOLD, INK, Lettering

_PAN, _SLIP = 64, 4  # pixels: a step, and the most that a click may drag
_POINTING_SECONDS = 3
_KEY_SHARE = 0.3  # of the window's width
_SECRET = 255, 110, 230, 255
_MOST_NUMBERS = 60
_ARROWS = key.UP, key.DOWN, key.LEFT, key.RIGHT


class _MastersScene(Scene):
    """The whole level, without the things that have tokens."""

    def shows(self, thing: Thing) -> bool:
        return not is_a_token(thing) and super().shows(thing)


class TableScreen(Overview):
    takes_files = True
    ground: MastersGround

    def __init__(self, services: Services, saved: SavedEvening, settings: Current) -> None:
        self.saved, self.evening, self._settings = saved, saved.evening, settings
        self.players = SecondScreen(services, saved, settings)
        self._bars = [Buttons[Message](services.panels, f"table {it}") for it in ("top", "foot")]
        self._pointer: Cell | None = None
        self._target = Target()
        self._press: tuple[Cell, int] | None = None
        """Where a button went down on the map, and which."""
        self._is_dragging = False
        self.gestures, self._pointing_seconds = Gestures(), 0.0
        self._state: DepthState | None = None
        super().__init__(services, _MastersScene(self.evening.level))
        self._take_up_level()
        services.hud.say(saved.news or "Drag the other window to the players' screen.", seconds=6)
        self._follow_the_evening()

    @property
    def busy(self) -> bool:
        return super().busy or self.players.busy or self._pointing_seconds > 0

    def key(self, symbol: int, modifiers: int) -> Message:
        evening = self.evening
        commands: dict[int, Callable[[], Message]] = {
            key.Z: evening.redo if modifiers & key.MOD_SHIFT else evening.undo,
            key.Y: evening.redo,
        }
        plain: dict[int, Callable[[], Message]] = {
            key.P: partial(self._at_the_pointer, evening.gather_party),
            key.S: partial(self._at_the_pointer, self._toggle_creatures),
            key.C: partial(self._at_the_pointer, self.players.centre_on),
            key.SPACE: partial(self._at_the_pointer, self._point_at),
            key.PAGEDOWN: partial(self.key_panel.scroll, 10),
            key.PAGEUP: partial(self.key_panel.scroll, -10),
            key._0: self.resized,
        }
        if do := (commands if is_command(modifiers) else plain).get(symbol):
            self._press = None
            return self._run(do)
        is_action = isinstance(self.services.hud.keymap.meaning_of(symbol), Action)
        return super().key(symbol, modifiers) if is_action or symbol in _ARROWS else None

    def act(self, action: Action) -> Message:
        """Zoom at the pointer, or open the table's menu."""
        if action in (Action.ZOOM_IN, Action.ZOOM_OUT):
            self.zoom_at(self._pointer, action)
        elif action in (Action.MENU, Action.HELP, Action.CLOSE):
            return self._open_menu()
        return action if action is Action.FULL_SCREEN else None

    def go(self, direction: Direction) -> Message:
        self.pan(direction[0] * _PAN, direction[1] * _PAN)
        return None

    def scroll(self, step: int) -> Message:
        """Scroll the key if the pointer is over it, or else zoom the map."""
        if self._pointer and self._pointer[0] >= self.area.right:
            self.key_panel.scroll(-3 * step)
            return None
        return super().scroll(step)

    def point(self, point: Cell | None) -> None:
        """Note what a click here would do, and show the key of the room under the pointer."""
        self._pointer = point
        self._target = Target()
        if cell := self._cell_under_pointer:
            assert point
            self._target = target_at(self.evening, self.place_under(point))
            if (room := self.evening.level.seat(cell)) in self._numbered:
                self.key_panel.choose(room)

    def button_down(self, point: Cell, button: int, modifiers: int) -> Message:
        self.point(point)
        self.services.hud.forget()
        if not self.area.holds(point):
            item = self._item_under_pointer
            return self._run(item.act) if item and item.act and item.enabled else None
        self._press, self._is_dragging = (point, button), False
        return None

    def drag(self, before: Cell, after: Cell) -> Message:
        """Pan, carry a token, or with the right button measure."""
        self._pointer = after
        if not self._press:
            return None
        start, button = self._press
        if not self._is_dragging and Box.at(start).grown(_SLIP).holds(after):
            return None
        before = before if self._is_dragging else start
        self._is_dragging = True
        if button == mouse.RIGHT:
            ends = (cell_at(self.place_under(it)) for it in (start, after))
            self.gestures = ruler_between(next(ends), next(ends), UNITS[self._settings().units])
        elif not self._carried:
            super().drag(before, after)
        return None

    def button_up(self, point: Cell) -> Message:
        if not self._press:
            return None
        token, cell, (_, button) = self._carried, self._cell_under_pointer, self._press
        self._press = None
        offer = self._target.right_click if button == mouse.RIGHT else self._target.click
        if self._is_dragging:
            self._pointing_seconds = _POINTING_SECONDS if self.gestures.ruler else 0
            return self._run(partial(self.evening.move, token, cell)) if token and cell else None
        if offer and button != mouse.MIDDLE:
            return self._run(offer.do)
        return (
            None
            if button == mouse.LEFT
            else self._run(partial(self._at_the_pointer, self._point_at))
        )

    def lost_focus(self) -> None:
        super().lost_focus()
        self._press = None

    def open_file(self, path: Path) -> Message:
        level = load(path)
        return PopScreen(OpenTable(level))

    def update(self, seconds: float) -> Message:
        if not self._press:
            self._pointing_seconds -= min(seconds, 0.1)
            self.gestures = self.gestures if self._pointing_seconds > 0 else Gestures()
        return super().update(seconds)

    def tick(self) -> None:
        self._follow_the_evening()
        self.players.update(self.gestures)

    def close(self) -> None:
        self.players.close_window()
        self.saved.release()

    @property
    def _cell_under_pointer(self) -> Cell | None:
        point = self._pointer
        return cell_at(self.place_under(point)) if point and self.area.holds(point) else None

    @property
    def _item_under_pointer(self) -> Item[Message] | None:
        return next(filter(None, (bar.item_at(self._pointer) for bar in self._bars)), None)

    @property
    def _carried(self) -> Token | None:
        """Return the token that is being dragged, if any."""
        is_carrying = self._press and self._press[1] == mouse.LEFT and self._is_dragging
        return self._target.token if is_carrying else None

    def _run(self, do: Callable[[], Message]) -> Message:
        """Do something and keep the evening, or say why it cannot be done."""
        try:
            return do()
        except ThinwallError as error:
            self.services.hud.say(shortened(str(error), 300), seconds=4)
            return None
        finally:
            self._follow_the_evening()

    def _at_the_pointer(self, do: Callable[[Cell], None]) -> None:
        if not (cell := self._cell_under_pointer):
            raise ThinwallError("First point at a place on the map.")
        do(cell)

    def _point_at(self, cell: Cell) -> None:
        self.gestures, self._pointing_seconds = Gestures(cell), _POINTING_SECONDS

    def _toggle_creatures(self, cell: Cell) -> None:
        if not (creatures := self.evening.creatures_in(self.evening.level.seat(cell))):
            raise ThinwallError("There is no creature in this room.")
        self.evening.toggle_tokens(creatures)

    def _open_menu(self) -> Message:
        self.services.hud.forget()
        return PushScreen(TableMenu(self.services, self.evening, self.players, self._settings))

    def _take_up_level(self) -> None:
        level = self.evening.level
        self.scene = _MastersScene(level)
        self.ground = MastersGround(self.services.canvas.ctx, self.scene)
        self.key_panel = KeyPanel(self.services.panels, level, UNITS[self._settings().units])
        taken = {it.at for it in level.things} | {it.at for it in self.evening.state.tokens}
        self._numbered = {room.id: _place_for_number(room, taken) for room in numbered_rooms(level)}
        self.resized()

    def _follow_the_evening(self) -> None:
        """Keep the evening, and bring the map up to date with it."""
        try:
            self.saved.keep()
        except ThinwallError as error:
            self.services.hud.say(f"The evening is not being kept. {error}", seconds=15)
        before, state = self._state, self.evening.state
        if before is state:
            return
        if self.evening.level is not self.scene.level:
            self._take_up_level()
        self._state = state
        follow_state(self.scene, state)
        self.ground.changed(
            cell for ends in state.opened ^ (before or state).opened for cell in ends
        )
        self.ground.show_as_revealed(Region(self.evening.players_scene.seen or ()))
        self.point(self._pointer)

    def draw(self, look: Look) -> None:
        self.draw_overview(look._replace(view="painted"))
        overlay, state = self._new_overlay(), self.evening.state
        for number, (x, y) in islice(overlay.in_view(self._numbered), _MOST_NUMBERS):
            overlay.draw_label(str(number), (x, y - 1), GOLD)
        carried, cell = self._carried, self._cell_under_pointer
        overlay.draw_tokens(
            replace(it, at=cell) if it is carried and cell else it for it in state.tokens
        )
        overlay.draw_gestures(self.gestures)
        self._draw_bars()

    def draw_marks(self) -> None:
        overlay, state = self._new_overlay(), self.evening.state
        secret = (way for way in self.evening.level.passages if way.traits.secret and way.edge)
        overlay.draw_edges(
            (Edge(*it.ends) for it in secret if ends_of(it) not in state.found), _SECRET
        )
        if seen_there := self.players.cells_in_view:
            overlay.draw_lines(frame_line_ends(seen_there), BLUE, 1)
        overlay.draw_ruler(self.gestures)

    def _new_overlay(self) -> TableOverlay:
        return TableOverlay(self.services.panels, self.scene, self.cell_size)

    def _draw_bars(self) -> None:
        (width, height), area = self.services.window.size, self.area
        places = Box(0, 0, width, area.top), Box(0, area.bottom, width, height)
        rows = self._toolbar_row(), [Item[Message](self._advice, ink=DIM, fills=True)]
        self.key_panel.draw(Box(area.right, area.top, width, area.bottom), self._key_lettering)
        for bar, row, place in zip(self._bars, rows, places, strict=True):
            bar.draw([row], place, self._pointer, self.services.panels.lettering)

    def _toolbar_row(self) -> Sequence[Item[Message]]:
        evening, players, display = self.evening, self.players, self.saved.display
        depth = f"Depth {evening.now.here + 1}: " if len(evening.now.depths) > 1 else ""
        return [
            Item("Menu", self._open_menu, tip="The screen's size, the party, and leaving (F2)"),
            Item("Undo", evening.undo, enabled=evening.can_undo, tip=f"Undo ({COMMAND}+Z)"),
            Item("Redo", evening.redo, enabled=evening.can_redo, tip=f"Redo ({COMMAND}+Y)"),
            Item("Story", partial(self.key_panel.choose, 0), tip="Show the story beside the map"),
            Item(
                "Ink", players.toggle_ink, chosen=display.ink, tip="Show the players the map in ink"
            ),
            Item(
                "One inch",
                players.toggle_inch,
                chosen=bool(display.middle),
                tip="One inch a square, for miniatures. C then moves the players' view.",
            ),
            Item(
                "Players' window",
                players.toggle_window,
                chosen=players.is_open,
                tip="Open or close it",
            ),
            Item(shortened(depth + evening.level.title, 60), ink=INK, fills=True),
        ]

    @property
    def _advice(self) -> str:
        """Return the bottom line: what the pointer's buttons would do where it is."""
        if item := self._item_under_pointer:
            return item.tip
        name, click, right_click, token = self._target
        parts = [f"{shortened(name, 30)}."] if name else []
        parts += [f"Click: {click.words}."] if click else []
        parts += (
            ["Drag: move."]
            if token
            else ["P: party here.", "S: show creatures."] * bool(name and not right_click)
        )
        parts += [
            f"Right click: {right_click.words}." if right_click else "Right button: point, measure."
        ]
        return "  ".join(parts)

    @property
    def _key_lettering(self) -> Lettering:
        size, scale = self.services.panels.lettering
        return Lettering.nearest(size * scale * 0.7)

    def _area_between_bars(self) -> Box:
        return self.area

    def _map_area(self) -> Box:
        width, height = self.services.window.size
        lettering = self.services.panels.lettering
        bar = (lettering.line + 2) * lettering.scale
        return Box(0, bar, max(1, round(width * (1 - _KEY_SHARE))), max(bar + 1, height - bar))

    def _cells_to_fit(self) -> Box:
        return Region.union(room.ground for room in self.scene.level.rooms).box.grown(1)


def _place_for_number(room: Room, taken: set[Cell]) -> Cell:
    """Return the room's cell nearest to its centre that is not `taken`, or else the centre."""
    centre = room.centre
    free = (cell for cell in room.ground.within(Box.at(centre).grown(2)) if cell not in taken)
    return min(free, key=lambda cell: dist(cell, centre), default=centre)
