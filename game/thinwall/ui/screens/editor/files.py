"""The editor's menu: new, open, save, resize and leave."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import normalised, shortened
from thinwall.editor import work_files
from thinwall.editor.document import ChangedMeanwhile
from thinwall.editor.opening import Opened, open_file, open_level, open_rock, open_work
from thinwall.editor.work_files import Claim, Work
from thinwall.editor.work_saver import WorkSaver
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.vault import Vault
from thinwall.generation.running import make_level
from thinwall.system.file_names import safe_file_name, typed_path
from thinwall.system.files import unused_paths
from thinwall.ui.input.keys import COMMAND
from thinwall.ui.screens.editor.resizing import ResizeScreen
from thinwall.ui.screens.rows import Choices, Row
from thinwall.ui.screens.screen import Message, PopScreen, PushScreen, Refused, Screen, Services
from thinwall.ui.screens.typing import TypingScreen
from thinwall.ui.storage.documents import documents, files_like, level_files


class FileActions:
    """The editor's file commands. Each returns the message for the editor to send."""

    def __init__(
        self,
        services: Services,
        opened: Opened,
        saver: WorkSaver,
        editor_for: Callable[[Opened], Screen],
    ) -> None:
        self._services, self._saver, self._editor_for = services, saver, editor_for
        self._document, self._kept_at = opened.document, opened.claim.path
        self.resizing = ResizeScreen(services, self._document)

    def menu(self) -> Message:
        def fresh(opening: Callable[..., Opened]) -> Message:
            return self.switch_level(lambda: opening(request_of(self._document.level).fresh()))

        rows = [
            Row("Go on editing", PopScreen),
            Row("Save", lambda: PopScreen(self.save()), f"{COMMAND}+S"),
            Row("Save as...", lambda: PopScreen(self.save_as())),
            Row("Resize the map...", lambda: PopScreen(PushScreen(self.resizing))),
            Row("New, on bare rock", partial(fresh, open_rock)),
            Row(
                "New, from a fresh seed",
                partial(fresh, lambda request: open_level(make_level(request))),
            ),
            Row("Open a level...", self._show_level_files),
            Row("Unsaved work...", self._show_unsaved_work),
            Row("Leave the editor", lambda: PopScreen(self.leave()), "Esc"),
        ]
        return PushScreen(Choices(self._services, "Editor", rows, "Your work is kept as you go"))

    def leave(self, then: Message = None) -> Message:
        """Close the editor, once the user has said what is to become of unsaved work."""

        def keep() -> Message:
            if self._saver.keep_now():
                return PopScreen(PopScreen(then))
            self._services.hud.say(self._cannot_keep_message, seconds=15)
            return None

        def discard() -> Message:
            try:
                self._saver.discard()
            except ThinwallError as error:
                return Refused(error)
            return PopScreen(PopScreen(then))

        if not self._document.unsaved:
            return PopScreen(then)
        rows = [
            Row("Go on editing", PopScreen),
            Row("Save", lambda: PopScreen(self.save())),
            Row("Leave, and keep it as unsaved work", keep),
            Row("Leave, and discard my changes", discard),
        ]
        return PushScreen(
            Choices(self._services, "Leave?", rows, "The level is not saved", width=270)
        )

    @property
    def _cannot_keep_message(self) -> str:
        return f"Your work cannot be kept. {self._saver.trouble} Save it somewhere else."

    def save(self) -> Message:
        """Save to the document's file, or ask for a name if it has none."""
        file = self._document.file
        return self._save_to(file.path) if file else self.save_as()

    def save_as(self) -> Message:
        def named(name: str) -> Message:
            with suppress(OSError):  # saving will say why
                documents().mkdir(parents=True, exist_ok=True)
            return self._save_to(typed_path(name, documents(), ".json").resolve())

        file = self._document.file
        name = file.path.stem if file else safe_file_name(self._document.level.title)
        return PushScreen(TypingScreen(self._services, "Name or path", named, name))

    def _save_to(self, path: Path, anyway: bool = False) -> Message:
        """Save to `path` and say so. Unless `anyway`, ask before replacing unseen contents."""
        try:
            self._document.save(path, anyway)
        except ChangedMeanwhile as error:
            copy = next(unused_paths(path))
            rows = [
                Row(f"Save as {shortened(copy.name, 34)}", lambda: PopScreen(self._save_to(copy))),
                Row("Save over it", lambda: PopScreen(self._save_to(path, anyway=True))),
                Row("Do not save", PopScreen),
            ]
            return PushScreen(
                Choices(self._services, "Save over?", rows, shortened(str(error), 70), width=340)
            )
        except ThinwallError as error:
            self._services.hud.say(shortened(str(error), 300), seconds=8)
        else:
            self._services.trace.write("edited", file=str(path))
            self._services.hud.say(f"Saved {shortened(str(path), 200)}", seconds=5)
        return None

    def switch_level(self, opening: Callable[[], Opened], menus: int = 1) -> Message:
        """Keep the work, close `menus` menus, and replace the editor with one on `opening()`."""
        try:
            if not self._saver.keep_now():
                raise ThinwallError(self._cannot_keep_message)
            message: Message = PopScreen(PushScreen(self._editor_for(opening())))
        except ThinwallError as error:
            self._services.hud.say(shortened(str(error), 300), seconds=8)
            return None
        for _ in range(menus):
            message = PopScreen(message)
        return message

    def _show_level_files(self) -> Message:
        rows = [
            Row(shortened(path.stem, 70), partial(self.switch_level, partial(open_file, path), 2))
            for path in level_files()
        ]
        return self._show_list("Levels", rows, f"There is no level in {documents()} yet.")

    def _show_unsaved_work(self) -> Message:
        rows = [
            Row(
                shortened(work.file.path.name if work.file else work.title or "Untitled", 50),
                partial(self._ask_to_open_or_discard, work),
                f"{work.when:%d %b %H:%M}",
            )
            for work in work_files.unsaved_work()
            if work.kept_at != self._kept_at
        ]
        return self._show_list("Unsaved work", rows, "There is no other unsaved work.")

    def _ask_to_open_or_discard(self, work: Work) -> Message:
        def discard() -> Message:
            try:
                claim = Claim(work.kept_at)
                work_files.discard(claim.path)
                claim.release()
            except ThinwallError as error:
                return Refused(error)
            return PopScreen(PopScreen(self._show_unsaved_work()))

        rows = [
            Row("Open it", partial(self.switch_level, partial(open_work, work), 3)),
            Row("Discard it for good", discard),
        ]
        return PushScreen(Choices(self._services, "Unsaved work", rows, f"{work.when:%d %b %H:%M}"))

    def _show_list(self, title: str, rows: list[Row], if_none: str) -> Message:
        """Open a menu of the rows, or say `if_none` if there are none."""
        if not rows:
            self._services.hud.say(if_none, seconds=6)
        return PushScreen(Choices(self._services, title, rows, width=400)) if rows else None


def vaults_in_documents() -> dict[str, Vault]:
    """Return the vaults drawn in text files in the user's documents, by name."""
    vaults = {}
    for path in files_like("*.txt"):
        with suppress(ThinwallError):  # other text files lie there too
            vaults[normalised(path.stem)] = Vault.from_file(path)
    return vaults
