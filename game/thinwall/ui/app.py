"""The running program: which level is being played, and the keys that work on every screen."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import shortened
from thinwall.generation.origin import steps_that_built
from thinwall.generation.running import level_from_steps
from thinwall.level.editing.steps import Step
from thinwall.level.level import Level
from thinwall.play.game import Game, Visit
from thinwall.play.history import History
from thinwall.play.source import Source
from thinwall.play.trace import Trace
from thinwall.ui.input.keys import Action, Keymap
from thinwall.ui.layers.world import World
from thinwall.ui.next_level import NextLevel
from thinwall.ui.screens.build import BuildScreen
from thinwall.ui.screens.help import help_card
from thinwall.ui.screens.loading import LoadingScreen
from thinwall.ui.screens.map import MapScreen
from thinwall.ui.screens.play import PlayScreen
from thinwall.ui.screens.screen import (
    Arrive,
    Continue,
    Export,
    Helped,
    Message,
    Open,
    OpenEditor,
    OpenTable,
    PopScreen,
    PushScreen,
    Refused,
    Services,
    TakeStairs,
    Toured,
    Travel,
)
from thinwall.ui.screens.stack import ScreenStack
from thinwall.ui.storage.exporter import Exporter, command_for
from thinwall.ui.storage.settings import TEXT_SIZES, Settings
from thinwall.ui.storage.storage import Storage
from thinwall.ui.window import Window

if TYPE_CHECKING:
    from thinwall.editor.opening import Opened
    from thinwall.table.saved_evenings import SavedEvening

_VIEW_NAMES = {"painted": "Painted", "rooms": "Rooms in colour", "borders": "Borders only"}
_COUNTED_AS_HELP = Action.REVEAL, Action.TOUR, Action.BUILD
_WORTH_A_BAR = 0.15  # seconds of work


class App(ScreenStack):
    """The game's screen stack. Once a level is open, its `PlayScreen` is the lowest screen."""

    def __init__(
        self,
        window: Window,
        trace: Trace,
        quit_after_tour: bool = False,
        note: Callable[[Source], None] = lambda source: None,
    ) -> None:
        """Set up the game. `note` is called with the source of each level that is opened."""
        super().__init__(Services.of(window, trace))
        self._quit_after_tour, self._note = quit_after_tour, note
        self.toured = False
        self.history = History()
        self.exporter = Exporter(self.services.hud, trace)
        self.storage = Storage(self.services.hud, trace, keeps=not quit_after_tour)
        self._making: tuple[Source, Game | None, Visit | None] | None = None
        self.next_level: NextLevel | None = None
        self._window_size = window.size
        self._apply_settings(self.storage.settings)

    @property
    def play(self) -> PlayScreen:
        assert isinstance(self.screens[0], PlayScreen)
        return self.screens[0]

    def resume(self) -> bool:
        """Go on with the last game, and return whether there was one."""
        if history := self.storage.last_history():
            self.history = history
            self._show_current_level()
        return history is not None

    def open(
        self,
        source: Source,
        game: Game | None = None,
        above: Visit | None = None,
    ) -> None:
        """Make a level and enter it, as part of `game` or else of a new game."""
        self._note(source)
        self._making = source, game, above
        self._drain(
            source, source.steps(), lambda last: Arrive(source, level_from_steps(last), game, above)
        )

    def edit(self, opened: "Opened") -> None:
        """Open the editor on top of the current screen."""
        from thinwall.ui.screens.editor.editor import EditorScreen  # late, as few games need it

        self.handle(PushScreen(EditorScreen(self.services, opened, lambda: self.storage.settings)))

    def run_table(self, saved: "SavedEvening") -> None:
        """Open the table's screen for a saved evening, on top of the current screen."""
        from thinwall.ui.screens.table.table import TableScreen  # late, as few games need it

        self.handle(PushScreen(TableScreen(self.services, saved, lambda: self.storage.settings)))

    def _open_table(self, level: Level) -> None:
        from thinwall.table.saved_evenings import evening_on

        try:
            self.run_table(evening_on(level))
        except ThinwallError as error:
            self.handle(Refused(error))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Open the first file dropped: in the editor or at the table if one is open, or to play."""
        self.services.window.keep_awake()
        takers = [screen for screen in self.screens if screen.takes_files]
        try:
            if takers and takers[-1] is not self.top:
                raise ThinwallError("Close this screen first, and then drop the file again.")
            for path in map(Path, paths[:1]):
                self.handle(takers[-1].open_file(path) if takers else Open(Source.of_file(path)))
        except ThinwallError as error:
            self.handle(Refused(error))

    def _edit_level(self, level: Level) -> None:
        """Open the editor on a level, or on its file if it came from one."""
        from thinwall.editor.opening import open_file, open_level

        stored = self.history.current.source.stored
        try:
            self.edit(open_file(stored[0]) if stored and stored[1] is level else open_level(level))
        except ThinwallError:  # the file has gone, or been spoilt
            self.edit(open_level(level))

    def handle(self, message: Message) -> None:
        """Act on a screen's message. A `Refused` is raised if no screen is there to show it."""
        match message:
            case Open(source):
                self.open(source)
            case Continue(folder):
                self._continue_saved_game(folder)
            case Arrive(source, level, game, above):
                _print_shortfalls(source, level)
                game = game or Game()
                self._move_to_visit(game, game.add(source, level, above))
            case TakeStairs(down):
                self._take_stairs(down)
            case Travel(cell):
                self.play.travel(self.play.walk.route_to(cell))
            case OpenEditor(level):
                self._edit_level(level)
            case OpenTable(level):
                self._open_table(level)
            case Export(level, depths, view, bare, purpose):
                from thinwall.play.exporting import Order  # late, so that the game starts sooner

                settings = self.storage.settings
                self.exporter.ask(
                    Order(level, settings.paper, depths, view, settings.units, bare, purpose)
                )
            case Refused(error) if not self.screens:
                raise error
            case Refused(error):
                self.services.hud.say(shortened(str(error), 400), seconds=8)
            case Helped(then):
                self.history.game.helped = True
                self.handle(then)
            case Toured(complete):
                self.toured = complete
                if self._quit_after_tour:
                    arcade.exit()
            case Settings():
                self.storage.settings = message
                self._apply_settings(message)
                if self.history.stops:
                    self.history.game.follow_setting(message.calm)
            case Action():
                self._perform_action(message)
            case _:
                super().handle(message)

    def on_update(self, delta_time: float) -> None:
        """Update the screens, and do a frame's share of exporting, saving and digging ahead."""
        super().on_update(delta_time)
        self.exporter.update()
        if self.history.stops:
            self._remember_window_size()
            self.storage.update(self.history)
            self._prepare_the_next_level()
        if self.storage.busy:
            self.services.window.keep_awake()

    def finish_saving(self) -> None:
        """Close every screen, then save the game and the settings, even if a screen fails."""
        with ExitStack() as closing:  # one that fails must not keep the others from saving
            closing.callback(self.storage.finish, self.history)
            for screen in self.screens:
                closing.callback(screen.close)
            self._remember_window_size()

    def _prepare_the_next_level(self) -> None:
        """Do a frame's share of making a fresh level ahead, while the play screen is on top."""
        if self.top is not self.play or not self.play.drawn or self._quit_after_tour:
            return
        if not self.next_level:
            source = self.history.current.source
            self.next_level = NextLevel(self.services, source, lambda: self.look)
        if self.next_level.busy:
            self.next_level.work()
            self.services.window.keep_awake()

    def _open_a_fresh_level(self) -> None:
        """Start a new game on a fresh seed, using the level made ahead if it is ready."""
        prepared = self.next_level
        self.next_level = None
        if not prepared or isinstance(self.top, LoadingScreen):
            self.open(self._level_in_hand()[0].fresh())
        elif not prepared.ready:
            self.open(prepared.source)
        else:
            game, world = prepared.ready
            _print_shortfalls(prepared.source, game.here.walk.level)
            self._close_screens_above_play()
            self._move_to_visit(game, game.here, world)

    def _remember_window_size(self) -> None:
        window = self.services.window
        if not window.fullscreen and window.size != self._window_size and min(window.size) > 0:
            self._window_size = window.size
            self.storage.settings = self.storage.settings.but(window=window.size)

    def _perform_action(self, action: Action) -> None:
        """Carry out an action that the screens left to the app. Some mark the game as helped."""
        services = self.services
        history = self.history
        settings = self.storage.settings
        if action in _COUNTED_AS_HELP:
            history.game.helped = True
        match action:
            case Action.FRESH:
                self._open_a_fresh_level()
            case Action.STYLE:
                source, game, above = self._level_in_hand()
                if game and (visit := game.visit_like(source.next_style())):
                    self._move_to_visit(game, visit)
                else:
                    self.open(source.next_style(), game, above)
            case Action.BACK:
                self.storage.note(history)
                if history.go_back(self.storage.game_named):
                    self._show_current_level()
                else:
                    services.hud.say("There is no level before this one.")
            case Action.TOUR:
                self._close_screens_above_play()
                self.play.start_tour()
            case Action.MAP | Action.REVEAL:
                self._close_screens_above_play()
                self.handle(
                    PushScreen(MapScreen(services, history.current, action is Action.REVEAL))
                )
            case Action.BUILD:
                self._watch_building(history.current)
            case Action.VIEW:
                self.look = self.look.next_view()
                services.hud.say(_VIEW_NAMES[self.look.view])
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                steps = 1 if action is Action.ZOOM_IN else -1
                self.look = self.look.zoomed(steps, services.window.height)
                self.storage.settings = settings.but(zoom=self.look.zoom_change)
            case Action.EXPORT:
                self.handle(Export(history.current.level))
            case Action.COPY:
                self._copy_command_to_clipboard(history.current)
            case Action.MUTE:
                self.handle(settings.but(muted=not settings.muted))
                services.hud.say("Sound on" if settings.muted else "Sound off")
            case Action.FULL_SCREEN:
                self.handle(settings.but(full_screen=not services.window.fullscreen))
            case Action.HELP:
                self.handle(PushScreen(help_card(services)))
            case Action.MENU:
                self._open_menu()
            case Action.CLOSE if len(self.screens) == 1:
                arcade.exit()
            case Action.CLOSE:
                self.handle(PopScreen())

    def _open_menu(self) -> None:
        from thinwall.ui.screens.menu import menu  # late, so that the game starts sooner

        storage = self.storage
        self._close_screens_above_play()
        self.services.hud.forget()
        self.handle(
            PushScreen(
                menu(
                    self.services, self.history.current, storage.autosave, lambda: storage.settings
                )
            )
        )

    def _level_in_hand(self) -> tuple[Source, Game | None, Visit | None]:
        """Return the source, game and visit above of the level being made, or else played."""
        if (
            isinstance(self.top, LoadingScreen)
            and self._making
            and self._making[0] is self.top.source
        ):
            return self._making
        return self.history.current.source, self.history.game, self.history.current.above

    def _take_stairs(self, down: bool) -> None:
        """Go to the level above or below, making the one below if it has not been visited."""
        game, here = self.history.game, self.history.current
        self.services.sounds.play("stairs" if down else "climb")
        if visit := game.visit_below(here) if down else here.above:
            visit.walk.stand(visit.walk.level.start if down else visit.walk.level.exit)
            self._move_to_visit(game, visit)
        elif below := here.source.below(here.level):
            self.open(below, game, here)

    def _continue_saved_game(self, folder: Path) -> None:
        if game := self.storage.load_game(folder):
            self._move_to_visit(game, game.here)
        else:
            self._close_screens_above_play()

    def _move_to_visit(self, game: Game, visit: Visit, world: World | None = None) -> None:
        """Queue the game being left for saving, then add `visit` to the history and show it."""
        left = self.history.current if self.history.stops else None
        if left:
            self.storage.note(self.history)
        self.history.arrive(game, visit)
        self._show_current_level(world)
        if left and left is not visit.above and visit is not left.above:
            hud = self.services.hud
            way_back = f"{hud.keymap.name_of(Action.BACK)} goes back to the level you left."
            hud.say(f"{hud.message}\n{way_back}".strip(), seconds=8 if hud.message else 4)

    def _close_screens_above_play(self) -> None:
        self.keep(1 if self.history.stops else 0)

    def _show_current_level(self, world: World | None = None) -> None:
        """Replace all screens with a play screen for the current level, and start any tour."""
        self._note(self.history.current.source)
        self.services.hud.forget()
        self.next_level = None
        self.history.game.follow_setting(self.storage.settings.calm)
        self.screens[:] = [
            PlayScreen(self.services, self.history.game, self._quit_after_tour, world)
        ]
        if self._quit_after_tour:
            self.play.start_tour()

    def _drain(
        self,
        source: Source,
        steps: Iterator[Step],
        then: Callable[[list[Step]], Message],
        keep_steps: bool = False,
    ) -> None:
        """Take all the steps, behind a progress bar if that is slow. Handle what `then` gives."""
        self._close_screens_above_play()
        loading = LoadingScreen(self.services, source, steps, then, keep_steps)
        self.handle(PushScreen(loading))
        self.handle(loading.work(until=time.perf_counter() + _WORTH_A_BAR))

    def _watch_building(self, visit: Visit) -> None:
        """Build the visit's level again step by step, and open the replay of those steps."""

        def watch(steps: list[Step]) -> Message:
            return PushScreen(BuildScreen(self.services, visit, steps))

        self._drain(visit.source, steps_that_built(visit.level), watch, keep_steps=True)

    def _copy_command_to_clipboard(self, visit: Visit) -> None:
        try:
            command = command_for(visit)
        except ThinwallError as error:
            return self.handle(Refused(error))
        self.services.window.set_clipboard_text(command)
        self.services.trace.write("copied", command=command)
        return self.services.hud.say(f"Copied: {shortened(command, 200)}", seconds=6)

    def _apply_settings(self, settings: Settings) -> None:
        services = self.services
        services.sounds.volume = 0 if settings.muted else settings.volume / 100
        services.panels.text_size = TEXT_SIZES[settings.text_size]
        self.use_keys(Keymap.of(settings.keys))
        self.look = self.look._replace(
            zoom_change=settings.zoom,
            brightness=settings.brightness / 100,
            still=settings.reduced_motion,
        )
        self.on_resize(*services.window.size)
        if settings.full_screen != services.window.fullscreen:
            self.keep(len(self.screens))
            services.window.set_fullscreen(settings.full_screen)


def _print_shortfalls(source: Source, level: Level) -> None:
    """Print to stderr where a level falls short, unless it is a file's or an expedition's."""
    if not source.stored and not source.stage:
        for shortfall in level.shortfalls:
            print(f"thinwall: {shortfall}", file=sys.stderr)
