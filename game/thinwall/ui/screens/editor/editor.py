"""The editor: a map to draw on, between its bars."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pyglet.window import key, mouse

from thinwall.art.scene import Scene
from thinwall.common.errors import MachineError, ThinwallError
from thinwall.common.wording import shortened
from thinwall.editor.opening import Opened, open_file
from thinwall.editor.session import Session
from thinwall.editor.story_text import story_text
from thinwall.editor.tools.things import marker_at
from thinwall.editor.tools.tool import AskForLabel, AskForWords, Preview
from thinwall.editor.verdict import Verdict
from thinwall.editor.work_saver import WorkSaver
from thinwall.geometry.grid import Box, Cell, Direction
from thinwall.geometry.pointing import cell_at
from thinwall.geometry.region import Region
from thinwall.level.editing.whole_rooms import Placing
from thinwall.level.level import Level
from thinwall.ui.input.keys import COMMAND, Action, is_command
from thinwall.ui.layers.map_overlay import BLUE, GREEN, RED
from thinwall.ui.look import Look
from thinwall.ui.screens.editor.files import FileActions, vaults_in_documents
from thinwall.ui.screens.editor.overlay import Overlay
from thinwall.ui.screens.editor.page import PageScreen
from thinwall.ui.screens.editor.palette import WIDTH, RoomCommands, palette
from thinwall.ui.screens.editor.trial import TrialScreen
from thinwall.ui.screens.editor.words import WordsScreen
from thinwall.ui.screens.exporting import ExportScreen
from thinwall.ui.screens.overview import Overview
from thinwall.ui.screens.screen import Message, OpenTable, PushScreen, Quit, Services
from thinwall.ui.screens.settings import Current
from thinwall.ui.screens.typing import TypingScreen
from thinwall.ui.widgets.buttons import ButtonRows, Buttons, Item
from thinwall.ui.widgets.lettering import DIM, GOLD, Lettering

_PAN, _SLIP = 64, 4  # pixels: a step, and the most that a click may drag
_PAINTING_SECONDS = 0.004  # a frame, for what a stroke has changed
_SIDE_ROWS = 320  # the height that the side panel needs, in a panel's pixels
_ARROWS = key.UP, key.DOWN, key.LEFT, key.RIGHT


class EditorScreen(Overview):
    takes_files = True

    def __init__(self, services: Services, opened: Opened, settings: Current) -> None:
        self.document = opened.document
        self._settings = settings
        self.session = Session(self.document, vaults_in_documents())
        self.saver = WorkSaver(self.document, opened.claim)
        self._files = FileActions(
            services, opened, self.saver, partial(EditorScreen, services, settings=settings)
        )
        self._bars = [
            Buttons[Message](services.panels, f"editor {it}") for it in ("top", "side", "foot")
        ]
        self._pointer: Cell | None = None
        self._panning_from: Cell | None = None
        self._has_panned = self.shows_solution = False
        self._outline: tuple[object, Preview] = None, Preview()
        self._shown = self.document.draft
        self._trouble = ""
        super().__init__(services, Scene(self.document.level))
        services.hud.forget()
        if opened.news:
            services.hud.say(shortened(opened.news, 400), seconds=8)

    @property
    def busy(self) -> bool:
        return super().busy or self.saver.busy

    @property
    def verdict(self) -> Verdict | None:
        """Return the verdict on the level as it stands, or None while that is being worked out."""
        return None if self.saver.busy else self.saver.verdict

    def key(self, symbol: int, modifiers: int) -> Message:
        """Run the editor's shortcut for a key. Of other keys, pass on only arrows and actions."""
        document = self.document
        shifted = modifiers & key.MOD_SHIFT
        commands: dict[int, Callable[[], Message]] = {
            key.Z: document.redo if shifted else document.undo,
            key.Y: document.redo,
            key.S: self._files.save_as if shifted else self._files.save,
            key.C: self._copy_rooms,
            key.V: self._paste_rooms,
            key.R: self.session.reroll,
            key.T: self._retell_story,
            key.E: self._open_export_screen,
            key.P: self._show_ink_page,
        }
        plain: dict[int, Callable[[], Message]] = {
            **{ord(it.key.lower()): partial(self.session.choose, it) for it in self.session.tools},
            **dict.fromkeys((key.ENTER, key.NUM_ENTER, key.F5), self._start_trial),
            key.TAB: partial(self._turn_first_option, -1 if shifted else 1),
            key.Q: partial(self.session.turn, Placing.turned),
            key.X: partial(self.session.turn, Placing.flipped),
            key.O: self._toggle_solution,
            key.M: self._apply_suggested_mend,
            key.F2: self._files.menu,
            key._0: self.resized,
        }
        if do := (commands if is_command(modifiers) else plain).get(symbol):
            if symbol != key.TAB:
                self.session.gesture = None
            return self._run_or_show_error(do)
        meaning = self.services.hud.keymap.meaning_of(symbol)
        if symbol in _ARROWS or isinstance(meaning, Action):
            return super().key(symbol, modifiers)
        return None

    def act(self, action: Action) -> Message:
        """Zoom, open the editor's menu, or on Esc cancel the gesture or else leave."""
        if action in (Action.ZOOM_IN, Action.ZOOM_OUT):
            self.zoom_at(self._pointer, action)
            return None
        if action is Action.CLOSE:
            return None if self.session.cancel() else self._files.leave()
        if action in (Action.MENU, Action.HELP):
            return self._files.menu()
        return action if action is Action.FULL_SCREEN else None

    def go(self, direction: Direction) -> Message:
        """Pan the map one step in a direction."""
        self.pan(direction[0] * _PAN, direction[1] * _PAN)
        return None

    def point(self, point: Cell | None) -> None:
        """Move the tool's pointer. Off the map it has none, unless a gesture is under way."""
        self._pointer = point
        self.session.move(self.place_under(point) if point and self._is_on_the_map(point) else None)

    def button_down(self, point: Cell, button: int, modifiers: int) -> Message:
        """Press a bar's button, or begin a pan or the tool's gesture. The right button erases."""
        self.point(point)
        if not self.area.holds(point):
            item = self._item_at(point)
            return self._run_or_show_error(item.act) if item and item.act and item.enabled else None
        self.services.hud.forget()
        place = self.place_under(point)
        by_itself = button == mouse.MIDDLE or modifiers & key.MOD_SHIFT
        if by_itself or (button == mouse.LEFT and self.session.would_pan(place)):
            self._panning_from, self._has_panned = point, False
        if not by_itself:
            self.session.press(place, erases=button == mouse.RIGHT)
        return None

    def drag(self, before: Cell, after: Cell) -> Message:
        """Carry the tool's gesture on, or pan the map if the drag began as a pan."""
        self._pointer = after
        if not (start := self._panning_from):
            self.session.move(self.place_under(after))
        elif self._has_panned or not Box.at(start).grown(_SLIP).holds(after):
            super().drag(before if self._has_panned else start, after)
            self._has_panned, self.session.gesture = True, None
        return None

    def button_up(self, point: Cell) -> Message:
        """Use the tool, unless the drag was a pan or a two-ended tool was let go off the map."""
        panned = self._panning_from and self._has_panned
        self._panning_from = None
        waiting = self.session.tool.joins_two and not self.area.holds(point)
        finish = partial(self._finish_gesture, point)
        return None if panned or waiting else self._run_or_show_error(finish)

    def lost_focus(self) -> None:
        """Release held keys, and drop any gesture or pan."""
        super().lost_focus()
        self.session.gesture = self._panning_from = None

    def _finish_gesture(self, point: Cell) -> Message:
        """Use the tool at `point`, and open a form if it asks for words or a label."""
        match self.session.release(self.place_under(point)):
            case AskForWords(about):
                form = WordsScreen(self.services, self.document, about, self._files.save)
                return PushScreen(form)
            case AskForLabel(cell):
                put_marker = partial(self._put_marker, cell)
                return PushScreen(TypingScreen(self.services, "Label", put_marker, is_work=True))
        return None

    def _is_on_the_map(self, point: Cell) -> bool:
        return self.area.holds(point) or self.session.gesture is not None

    def _item_at(self, point: Cell | None) -> Item[Message] | None:
        return next(filter(None, (bar.item_at(point) for bar in self._bars)), None)

    def _run_or_show_error(self, do: Callable[[], Message]) -> Message:
        try:
            return do()
        except ThinwallError as error:
            self.services.hud.say(shortened(str(error), 300), seconds=4)
        return None

    def _turn_first_option(self, steps: int) -> None:
        for option in self.session.tool.options[:1]:
            option.turn(steps)

    def _toggle_solution(self) -> None:
        self.shows_solution = not self.shows_solution

    def _retell_story(self) -> None:
        """Tell the selected rooms' story anew, or the level's. Raise if it is not playable."""
        self._playable_level()
        self.session.retell()
        level = self.document.level
        rooms = self.session.selected
        told = story_text(level, rooms[0].id) if len(rooms) == 1 else ""
        self.services.hud.say(
            shortened(told, 400) or "Told anew. The Words tool shows it.", seconds=10
        )

    def _copy_rooms(self) -> None:
        self.services.window.set_clipboard_text(self.session.copy())
        self.services.hud.say(f"Copied. {COMMAND}+V pastes, in this map or another.")

    def _paste_rooms(self) -> None:
        """Take up the clipboard's rooms, to be put down by a click."""
        self.session.paste(self.services.window.get_clipboard_text())

    def _renumber(self) -> Message:
        """Ask for the number of the one selected room, or else number all in order of walking."""
        if len(self.session.selected) != 1:
            self.session.renumber()
            self.services.hud.say("The rooms are numbered from the start outwards.")
            return None

        def give(typed: str) -> Message:
            return self._run_or_show_error(partial(self.session.renumber, typed))

        return PushScreen(TypingScreen(self.services, "Its number", give))

    def _put_marker(self, cell: Cell, label: str) -> None:
        with self.document.stroke() as draft:
            draft.put(marker_at(cell, label))

    def _apply_suggested_mend(self) -> None:
        if self.verdict and self.verdict.mend:
            with self.document.stroke() as draft:
                self.verdict.mend.make(draft)

    def _start_trial(self, from_the_pointer: bool = True) -> Message:
        """Open a trial walk from the pointer, or else the start. Raise if neither is floor."""
        level = self.document.level
        pointer = self.session.pointer
        places = [cell_at(pointer)] if pointer and from_the_pointer else []
        if not (cell := next(filter(level.owner, [*places, level.start]), None)):
            raise ThinwallError("Point at some floor, to walk from there.")
        return PushScreen(TrialScreen(self.services, level, cell))

    def _show_ink_page(self) -> Message:
        """Return the message that opens the preview of the printed page."""
        return PushScreen(PageScreen(self.services, self._playable_level()))

    def _open_export_screen(self) -> Message:
        return PushScreen(ExportScreen(self.services, self._playable_level(), self._settings))

    def _open_table(self) -> Message:
        return OpenTable(self._playable_level())

    def open_file(self, path: Path) -> Message:
        """Keep the current work, and replace the editor with one on the file."""
        return self._files.switch_level(partial(open_file, path), menus=0)

    def _playable_level(self) -> Level:
        """Return the level to print, or raise `ThinwallError` if it cannot be finished."""
        if self.verdict.playable if self.verdict else not self.document.draft.problems():
            return self.document.level_to_print
        raise ThinwallError("First mend the level, so that it can be finished.")

    def tick(self) -> None:
        """Update the saver, trace each new verdict, and warn if the work is not being kept."""
        was_busy = self.saver.busy
        self.saver.update()
        if was_busy and self.verdict:
            self.services.trace.write(
                "proved", playable=self.verdict.playable, words=self.verdict.words
            )
        if self.saver.trouble != self._trouble:
            self._trouble = self.saver.trouble
            if self._trouble:
                self.services.hud.say(f"Your work is not being kept. {self._trouble}", seconds=15)

    def before_quitting(self) -> Message:
        """Keep the unsaved work now. If that fails, return a menu that asks what to do."""
        return None if self.saver.keep_now() else self._files.leave(then=Quit())

    def close(self) -> None:
        """Keep the work and stop the saver. Raise `MachineError` if unsaved work is lost."""
        self.saver.close()
        if self.saver.trouble and self.document.unsaved:
            raise MachineError(f"Your unsaved work could not be kept. {self.saver.trouble}")

    def _follow_the_document(self) -> None:
        """Take up the document's current level, and mark what has changed for painting again."""
        document, before = self.document, self.scene
        if document.level is before.level:
            return
        self.scene = self.ground.scene = Scene(document.level)
        boxes = document.take_changes()
        if document.level.box != before.level.box:
            self.resized()
            self.ground.forget()
        elif document.draft is not self._shown or self.scene.signs != before.signs:
            self.ground.all_changed()
        else:
            for box in boxes:
                self.ground.box_changed(box.grown(2))
        self._shown = document.draft
        self.painting_seconds = _PAINTING_SECONDS

    def draw(self, look: Look) -> None:
        """Catch up with the document's edits, then draw the map, its overlays and the bars."""
        self._follow_the_document()
        self.draw_overview(look._replace(view="painted"))
        if not self.ground.behind:
            self.painting_seconds = Overview.painting_seconds
        overlay = self._new_overlay()
        verdict = self.saver.verdict
        if verdict and not verdict.playable:
            overlay.wash("fault", verdict.ground, RED)
        overlay.wash("selected", Region.union(it.ground for it in self.session.selected), BLUE)
        overlay.wash("cut off", self._files.resizing.cut_off, RED)
        overlay.outline(self._tool_preview())
        overlay.markers()
        if verdict and self.shows_solution:
            overlay.lock_order(verdict)
        self._draw_bars()

    def draw_marks(self) -> None:
        """Draw the grid, the verdict's solution and faults, and the tool's previewed edges."""
        overlay = self._new_overlay()
        verdict = self.saver.verdict
        outline = self._tool_preview()
        overlay.draw_frame_and_grid()
        if verdict:
            overlay.draw_path(verdict.solution if self.shows_solution else (), GREEN)
            overlay.rings(verdict.spots, RED)
        overlay.draw_edges(outline.edges, RED if outline.removes else GOLD)
        overlay.draw_edges(outline.lost, RED)

    def _new_overlay(self) -> Overlay:
        return Overlay(self.services.panels, self.scene, self.cell_size)

    def _tool_preview(self) -> Preview:
        session = self.session
        values = (
            [option.value for option in session.tool.options],
            getattr(session.tool, "placing", None),
        )
        state = session.tool, values, session.gesture or session.pointer, self.document.state
        if state != self._outline[0]:
            self._outline = state, session.outline()
        return self._outline[1]

    def _draw_bars(self) -> None:
        width, height = self.services.window.size
        area = self.area
        lettering = self._lettering
        side = palette(
            self.session,
            self.scene.atlas,
            RoomCommands(self._retell_story, self._copy_rooms, self._paste_rooms, self._renumber),
        )
        places = (
            Box(0, 0, width, area.top),
            Box(0, area.top, area.left, height),
            Box(area.left, area.bottom, width, height),
        )
        contents: list[ButtonRows[Message]] = [[self._toolbar_row()], side, [self._foot_row()]]
        for bar, rows, place in zip(self._bars, contents, places, strict=True):
            bar.draw(rows, place, self._pointer, lettering)

    def _toolbar_row(self) -> Sequence[Item[Message]]:
        document = self.document
        under = self._item_at(self._pointer)
        name = document.file.path.name if document.file else document.level.title or "Untitled"
        pointer = self.session.pointer
        room = (
            document.level.room_at(cell_at(pointer))
            if pointer and not self.session.gesture
            else None
        )
        about = f"{room.id}. {room.name}" if room else f"{name}{' *' if document.unsaved else ''}"
        return [
            Item("Menu", self._files.menu, tip="New, open, resize and leave (F2)"),
            Item(
                "Save",
                self._files.save,
                ink=GOLD if document.unsaved else DIM,
                tip=f"Save ({COMMAND}+S)",
            ),
            Item("Undo", document.undo, enabled=document.can_undo, tip=f"Undo ({COMMAND}+Z)"),
            Item("Redo", document.redo, enabled=document.can_redo, tip=f"Redo ({COMMAND}+Y)"),
            Item("Walk", partial(self._start_trial, False), tip="Enter walks from the pointer"),
            Item(
                "Solution",
                self._toggle_solution,
                chosen=self.shows_solution,
                tip="The way, and the order of the locks (O)",
            ),
            Item("Page", self._show_ink_page, tip=f"The map in ink ({COMMAND}+P)"),
            Item("Table", self._open_table, tip="Run it, with a window for the players"),
            Item("Export", self._open_export_screen, tip=f"Every format ({COMMAND}+E)"),
            Item(shortened(under.tip if under and under.tip else about, 80), ink=DIM, fills=True),
        ]

    def _foot_row(self) -> Sequence[Item[Message]]:
        """Return the bottom bar's items: the verdict, dimmed if out of date, and any mend."""
        if not (verdict := self.saver.verdict):
            return [Item("Proving...", ink=DIM)]
        ink = DIM if self.saver.busy else GREEN if verdict.playable else RED
        row = [Item[Message](verdict.words, ink=ink, fills=True)]
        if verdict.mend:
            row.append(Item(f"{verdict.mend.label} (M)", self._apply_suggested_mend, ink=GOLD))
        return row

    @property
    def _lettering(self) -> Lettering:
        """Return the usual lettering, or the largest below it at which the side panel fits."""
        lettering = self.services.panels.lettering
        height = self.services.window.height
        while (
            lettering.smaller
            and lettering.scale * _SIDE_ROWS * lettering.line // 14 > height * 0.96
        ):
            lettering = lettering.smaller
        return lettering

    def _area_between_bars(self) -> Box:
        return self.area

    def _map_area(self) -> Box:
        width, height = self.services.window.size
        lettering = self._lettering
        bar = (lettering.line + 2) * lettering.scale
        left = min(WIDTH * lettering.scale, width - 1)
        return Box(left, bar, width, max(bar + 1, height - bar))
