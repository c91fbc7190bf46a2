"""The menu, and its lists of games and levels."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, shortened
from thinwall.play.game import Visit
from thinwall.play.saves.autosave import Autosave
from thinwall.play.saves.saved_games import Listed
from thinwall.play.score import Best
from thinwall.play.source import Source
from thinwall.ui.input.keys import Action
from thinwall.ui.screens.exporting import ExportScreen
from thinwall.ui.screens.help import help_card
from thinwall.ui.screens.rows import Choices, Row
from thinwall.ui.screens.screen import (
    Continue,
    Helped,
    Message,
    Open,
    OpenEditor,
    OpenTable,
    PopScreen,
    PushScreen,
    Refused,
    Services,
)
from thinwall.ui.screens.settings import Current, SettingsScreen
from thinwall.ui.screens.typing import TypingScreen
from thinwall.ui.screens.workshop import WorkshopScreen
from thinwall.ui.storage.documents import documents, level_files
from thinwall.version import VERSION

_HELPS = "marks the game as helped"


def menu(services: Services, visit: Visit, autosave: Autosave | None, settings: Current) -> Choices:
    """Finish any pending saves, so that best scores are current, and return the main menu."""
    today = date.today().isoformat()
    if autosave:
        autosave.finish()
    best = autosave.saved_games.best_scores(settings().calm) if autosave else {}
    title = "Best calm scores" if settings().calm else "Best scores"
    rows = [
        Row("Continue", PopScreen),
        Row("New expedition", _play_seed),
        Row(
            "Today's expedition",
            partial(_play_seed, today),
            f"best {best[today]}" if today in best else today,
        ),
        Row("Play a seed...", lambda: PushScreen(TypingScreen(services, "Seed", _play_seed))),
        Row("Recent games...", partial(_show_recent_games, services, autosave)),
        *([Row(f"{title}...", partial(_show_best_scores, services, title, best))] if best else []),
        Row(
            "Workshop...",
            lambda: Helped(PushScreen(WorkshopScreen(services, visit, settings))),
            _HELPS,
        ),
        Row("Edit this level...", lambda: PopScreen(Helped(OpenEditor(visit.level))), _HELPS),
        Row("Run it at the table...", lambda: PopScreen(Helped(OpenTable(visit.level))), _HELPS),
        Row("Export...", lambda: PushScreen(ExportScreen(services, visit.level, settings))),
        Row("Open an exported level...", partial(_show_exported_levels, services)),
        Row("Settings...", lambda: PushScreen(SettingsScreen(services, settings))),
        Row("Help", lambda: PopScreen(PushScreen(help_card(services)))),
        Row("Quit", lambda: PopScreen(Action.CLOSE)),
    ]
    return Choices(services, "Thinwall", rows, f"Version {VERSION}", width=320)


def _play_seed(seed: str | None = None) -> Message:
    return Open(Source.expedition(seed))


def _show_best_scores(services: Services, title: str, best: Mapping[str, Best]) -> Message:
    rows = [
        Row(shortened(seed, 40), partial(_play_seed, seed), str(it)) for seed, it in best.items()
    ]
    return PushScreen(Choices(services, title, rows, "Enter plays that seed again", width=340))


def _show_recent_games(services: Services, autosave: Autosave | None) -> Message:
    """Finish pending saves, and open a menu of the saved games in which a step was taken."""

    def row(game: Listed) -> Row:
        about = game.summary
        if about.won:
            place = "won"
        elif about.stage:
            place = f"depth {about.stage}"
        else:
            place = shortened(about.style, 14)
        seed = about.seed.rpartition("@")[0] if about.stage > 1 else about.seed
        label = f"{shortened(seed, 28)}, {place}"
        return Row(
            label,
            lambda: Continue(game.folder),
            f"{counted(about.steps, 'step')}, {game.when:%d %b %H:%M}",
        )

    if autosave:
        autosave.finish()
    games, troubles = autosave.saved_games.recent() if autosave else ([], [])
    games = [game for game in games if game.summary.steps]
    if troubles or not games:
        services.hud.say("\n".join(troubles[:3]) or "No game has been played yet.", seconds=12)
    rows = list(map(row, games))
    return PushScreen(Choices(services, "Recent games", rows, width=400)) if rows else None


def _show_exported_levels(services: Services) -> Message:
    def open_level(path: Path) -> Message:
        try:
            return Open(Source.of_file(path))
        except ThinwallError as error:
            return Refused(error)

    if not (paths := level_files()):
        return Refused(ThinwallError(f"There is no level in {documents()} yet."))
    rows = [Row(shortened(path.stem, 70), partial(open_level, path)) for path in paths]
    return PushScreen(Choices(services, "Levels", rows, width=400))
