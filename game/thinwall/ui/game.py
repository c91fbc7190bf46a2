"""The running game: which level is being played, and the keys that work on every screen."""

import sys
import time
from collections.abc import Callable, Iterator

import arcade

from thinwall.cavern.steps import Step
from thinwall.common.wording import shortened
from thinwall.generation.history import history
from thinwall.generation.pipeline import finished
from thinwall.play.journey import Journey, Visit
from thinwall.play.source import Source
from thinwall.play.trace import Trace
from thinwall.play.walk import Walk
from thinwall.ui.exporter import Exporter
from thinwall.ui.keys import Action
from thinwall.ui.layers.canvas import Canvas
from thinwall.ui.layers.hud import Hud
from thinwall.ui.screens.build import BuildScreen
from thinwall.ui.screens.cards import help_card
from thinwall.ui.screens.loading import LoadingScreen
from thinwall.ui.screens.map import MapScreen
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import Arrive, Kit, Message, Open, Pop, Push, Refused, Toured
from thinwall.ui.screens.stack import ScreenStack
from thinwall.ui.sounds import Sounds
from thinwall.ui.window import Window

_VIEW_NAMES = {"painted": "Painted", "rooms": "Rooms in colour", "borders": "Borders only"}
_WORTH_A_BAR = 0.15  # seconds of work


class Game(ScreenStack):
    """Once a level has arrived, its `PlayScreen` is the lowest screen."""

    def __init__(
        self,
        window: Window,
        trace: Trace,
        quit_after_tour: bool = False,
        note: Callable[[Source], None] = lambda source: None,
    ) -> None:
        """`note` is told of each level as it comes to hand."""
        super().__init__(Kit(window, Canvas(window), Hud(window), Sounds(), trace))
        self._quit_after_tour, self._note = quit_after_tour, note
        self.toured = False
        self.journey = Journey()
        self.exporter = Exporter(self.kit.hud, trace)

    @property
    def play(self) -> PlayScreen:
        assert isinstance(self.screens[0], PlayScreen)
        return self.screens[0]

    def open(self, source: Source) -> None:
        self._note(source)
        self._work(source, source.steps(), lambda last: Arrive(Visit(source, Walk(finished(last)))))

    def handle(self, message: Message) -> None:
        match message:
            case Open(source):
                self.open(source)
            case Arrive(visit):
                self.journey.arrive(visit)
                for shortfall in () if visit.source.stored else visit.walk.level.shortfalls:
                    print(f"thinwall: {shortfall}", file=sys.stderr)
                self._enter()
            case Refused(error) if not self.journey.visits:
                raise error
            case Refused(error):
                self.kit.hud.say(str(error), seconds=8)
            case Toured(complete):
                self.toured = complete
                if self._quit_after_tour:
                    arcade.exit()
            case Action():
                self._act(message)
            case _:
                super().handle(message)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self.exporter.update()

    def _act(self, action: Action) -> None:
        kit = self.kit
        match action:
            case Action.FRESH:
                self.open(self._source().fresh())
            case Action.STYLE:
                self.open(self._source().next_style())
            case Action.BACK if self.journey.go_back():
                self._enter()
            case Action.BACK:
                kit.hud.say("There is no level before this one.")
            case Action.TOUR:
                self._resume()
                self.play.start_tour()
            case Action.MAP:
                self._resume()
                self.handle(Push(MapScreen(kit, self.journey.current)))
            case Action.BUILD:
                self._watch_building(self.journey.current)
            case Action.VIEW:
                self.look = self.look.next_view()
                kit.hud.say(_VIEW_NAMES[self.look.view])
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.look = self.look.zoomed(
                    1 if action is Action.ZOOM_IN else -1, kit.window.height
                )
            case Action.EXPORT:
                self.exporter.ask(self.journey.current.walk.level)
            case Action.COPY:
                self._copy(self.journey.current.source.command())
            case Action.MUTE:
                kit.sounds.muted = not kit.sounds.muted
                kit.hud.say("Sound off" if kit.sounds.muted else "Sound on")
            case Action.FULL_SCREEN:
                self.top.steering.stop()
                kit.window.set_fullscreen(not kit.window.fullscreen)
            case Action.HELP:
                self.handle(Push(help_card(kit)))
            case Action.CLOSE if len(self.screens) == 1:
                arcade.exit()
            case Action.CLOSE:
                self.handle(Pop())

    def _source(self) -> Source:
        """That of the level being made, or else of the one being played."""
        return (
            self.top.source if isinstance(self.top, LoadingScreen) else self.journey.current.source
        )

    def _resume(self) -> None:
        self.keep(1 if self.journey.visits else 0)

    def _enter(self) -> None:
        self._note(self.journey.current.source)
        self.kit.hud.forget()
        self.screens[:] = [PlayScreen(self.kit, self.journey.current, self._quit_after_tour)]
        if self._quit_after_tour:
            self.play.start_tour()

    def _work(
        self,
        source: Source,
        steps: Iterator[Step],
        then: Callable[[list[Step]], Message],
        keep_steps: bool = False,
    ) -> None:
        """Drain the steps: at once if that is quick, and otherwise behind a progress bar."""
        self._resume()
        self.handle(Push(loading := LoadingScreen(self.kit, source, steps, then, keep_steps)))
        self.handle(loading.work(until=time.perf_counter() + _WORTH_A_BAR))

    def _watch_building(self, visit: Visit) -> None:
        def watch(steps: list[Step]) -> Message:
            return Push(BuildScreen(self.kit, visit, steps))

        self._work(visit.source, history(visit.walk.level), watch, keep_steps=True)

    def _copy(self, command: str) -> None:
        self.kit.window.set_clipboard_text(command)
        self.kit.trace.write("copied", command=command)
        self.kit.hud.say(f"Copied: {shortened(command, 200)}", seconds=6)
