"""The running game: which level and screen are up, and the keys that work on all of them."""

import time
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path

import arcade

from thinwall.art.paint import VIEWS, View
from thinwall.cavern.steps import Step
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, shortened
from thinwall.generation.pipeline import finished
from thinwall.geometry.grid import Direction
from thinwall.play.trace import Trace
from thinwall.play.walk import Walk
from thinwall.source import Source
from thinwall.ui.exporter import Exporter
from thinwall.ui.gamepad import Gamepads
from thinwall.ui.journey import Journey, Visit
from thinwall.ui.keys import Action, Meaning, is_shortcut, meaning_of
from thinwall.ui.layers.canvas import Canvas
from thinwall.ui.layers.hud import Hud
from thinwall.ui.screens.build import BuildScreen
from thinwall.ui.screens.cards import help_card
from thinwall.ui.screens.loading import LoadingScreen
from thinwall.ui.screens.map import MapScreen
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import Screen
from thinwall.ui.sounds import Sounds
from thinwall.ui.window import Window

_VIEW_NAMES = {"painted": "Painted", "rooms": "Rooms in colour", "borders": "Borders only"}


class Game:
    screen: Screen
    play: PlayScreen

    def __init__(
        self,
        window: Window,
        trace: Trace,
        quit_after_tour: bool = False,
        note: Callable[[Source], None] = lambda _: None,
    ) -> None:
        """`note` is told of each level as it comes to hand."""
        self._note = note
        self.window, self.trace = window, trace
        self.quit_after_tour = quit_after_tour
        self.toured = False
        self.journey = Journey()
        self.canvas, self.hud, self.sounds = Canvas(window), Hud(window), Sounds()
        self.view: View = "painted"
        self.zoom_change = 0
        """Steps in or out from the zoom that suits the window."""
        self.exporter = Exporter()
        self.gamepads = Gamepads(self.press, self.release)
        window.push_handlers(self)

    def close(self) -> None:
        self.window.remove_handlers(self)
        self.window.close()

    def finish_exports(self) -> None:
        while self.exporter.queue:
            print("Finishing an export...", flush=True)
            print(f"Exported to {self._finish_export()}")

    # Levels and screens

    def open(self, source: Source) -> None:
        def arrive(steps: list[Step]) -> None:
            self.journey.arrive(Visit(source, Walk(finished(steps))))
            self._enter()

        self._note(source)
        self._work(source, source.steps(), arrive, keep_steps=False)

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.window.show_view(screen)

    def resume(self) -> None:
        """Back to the walk; or out, if the first level never arrived."""
        if self.journey.visits:
            self.show(self.play)
        else:
            arcade.exit()

    def _enter(self) -> None:
        self._note(self.journey.current.source)
        self.hud.forget()
        self.play = PlayScreen(self, self.journey.current)
        self.show(self.play)
        if self.quit_after_tour:
            self.play.start_tour()

    def _work(
        self,
        source: Source,
        steps: Iterator[Step],
        then: Callable[[list[Step]], None],
        keep_steps: bool,
    ) -> None:
        """Drain the steps: at once if that is quick, and otherwise behind a progress bar."""
        loading = LoadingScreen(self, source, steps, then, keep_steps)
        if not loading.work(until=time.perf_counter() + 0.15):
            self.show(loading)

    # Input

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.press(None if is_shortcut(modifiers) else meaning_of(symbol))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if isinstance(meaning := meaning_of(symbol), tuple):
            self.release(meaning)

    def press(self, meaning: Meaning | None) -> None:
        """The screen has the first say."""
        self.window.stir()
        if not self.screen.press(meaning) and isinstance(meaning, Action):
            self._act(meaning)

    def release(self, direction: Direction) -> None:
        self.screen.steering.release(direction)

    def _act(self, action: Action) -> None:
        match action:
            case Action.FRESH:
                self.open(self.screen.source.fresh())
            case Action.STYLE:
                self.open(self.screen.source.next_style())
            case Action.BACK if self.journey.go_back():
                self._enter()
            case Action.BACK:
                self.hud.say("There is no level before this one.")
            case Action.TOUR:
                self.resume()
                self.play.start_tour()
            case Action.MAP:
                self.show(MapScreen(self, self.journey.current))
            case Action.BUILD:
                self._watch_building(self.journey.current)
            case Action.VIEW:
                self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
                self.hud.say(_VIEW_NAMES[self.view])
            case Action.EXPORT:
                self.exporter.ask(self.journey.current.walk.level)
                self._tell_of_exports()
            case Action.COPY:
                self._copy(self.journey.current.source.command())
            case Action.MUTE:
                self.sounds.muted = not self.sounds.muted
                self.hud.say("Sound off" if self.sounds.muted else "Sound on")
            case Action.FULL_SCREEN:
                self.screen.steering.stop()
                self.window.set_fullscreen(not self.window.fullscreen)
            case Action.HELP:
                self.show(help_card(self, self.screen))
            case Action.CLOSE if self.screen is self.play:
                arcade.exit()
            case Action.CLOSE:
                self.resume()

    def _watch_building(self, visit: Visit) -> None:
        def watch(steps: list[Step]) -> None:
            self.show(BuildScreen(self, visit, steps))

        self._work(visit.source, visit.source.history(visit.walk.level), watch, keep_steps=True)

    def _copy(self, command: str) -> None:
        self.window.set_clipboard_text(command)
        self.trace.write("copied", command=command)
        self.hud.say(f"Copied: {shortened(command, 200)}", seconds=6)

    # Time

    def on_update(self, delta_time: float) -> None:
        self.hud.update(delta_time)
        if self.screen.busy:
            self.window.stir()
        if self.exporter.done:
            try:
                self._tell_of_exports(f"Exported to {self._finish_export()}")
            except ThinwallError as error:
                self._tell_of_exports(str(error))

    def _finish_export(self) -> Path:
        folder = self.exporter.finish_one()
        self.trace.write("exported", folder=str(folder))
        return folder

    def _tell_of_exports(self, news: str = "") -> None:
        """`news` is of the one just finished. It stays up for as long as others are waiting."""
        lines, waiting = [shortened(news, 300)] if news else [], len(self.exporter.queue)
        if waiting:
            lines.append(f"Exporting {counted(waiting, 'more level' if news else 'level')}...")
        self.hud.say("\n".join(lines), seconds=inf if waiting else 12)
