"""The editor's menu: new, open, save, resize and leave."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import plain, shortened
from thinwall.editor import work_files
from thinwall.editor.document import ChangedMeanwhile, Document
from thinwall.editor.opening import Opened, open_file, open_level, open_rock, open_work
from thinwall.formats.bundle import safe_name
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.vault import Vault
from thinwall.generation.running import made
from thinwall.geometry.grid import MAX_SIDE, MIN_SIDE, Box
from thinwall.level.editing.salvaging import resized
from thinwall.system.files import unused_paths
from thinwall.ui.screens.rows import Choices, Row, RowScreen, dial
from thinwall.ui.screens.screen import Kit, Message, Pop, Push, Screen
from thinwall.ui.screens.typing import TypingScreen
from thinwall.ui.storage.documents import documents, files_like, level_files

_CHANGES = (-64, -32, -16, -12, *range(-8, 9), 12, 16, 24, 32, 48, 64, 128, 256)  # cells


class Files:
    """Each method returns what the editor should say. From a menu, that is closed first."""

    def __init__(self, kit: Kit, opened: Opened, editor_for: Callable[[Opened], Screen]) -> None:
        self._kit, self._editor_for = kit, editor_for
        self._document, self._kept_at = opened.document, opened.kept_at

    def menu(self) -> Message:
        def fresh(opening: Callable[..., Opened]) -> Message:
            return self._switch(lambda: opening(request_of(self._document.level).fresh()))

        rows = [
            Row("Go on editing", Pop),
            Row("Save", lambda: Pop(self.save()), "Ctrl+S"),
            Row("Save as...", lambda: Pop(self.save_as())),
            Row("Resize the map...", lambda: Pop(Push(_ResizeScreen(self._kit, self._document)))),
            Row("New, on bare rock", partial(fresh, open_rock)),
            Row(
                "New, from a fresh seed", partial(fresh, lambda request: open_level(made(request)))
            ),
            Row("Open a level...", self._levels),
            Row("Unsaved work...", self._unsaved_work),
            Row("Leave the editor", lambda: Pop(self.leave()), "Esc"),
        ]
        return Push(Choices(self._kit, "Editor", rows, "Your work is kept as you go"))

    def leave(self) -> Message:
        if not self._document.unsaved:
            return Pop()
        rows = [
            Row("Go on editing", Pop),
            Row("Save", lambda: Pop(self.save())),
            Row("Leave, and keep it as unsaved work", lambda: Pop(Pop())),
        ]
        return Push(Choices(self._kit, "Leave?", rows, "The level is not saved", width=270))

    # Saving

    def save(self) -> Message:
        file = self._document.file
        return self._save_to(file.path) if file else self.save_as()

    def save_as(self) -> Message:
        def named(name: str) -> Message:
            stem = safe_name(name.strip().removesuffix(".json")) or "level"
            with suppress(OSError):  # saving will say why
                documents().mkdir(parents=True, exist_ok=True)
            return self._save_to(documents() / f"{stem}.json")

        return Push(TypingScreen(self._kit, "Name", named, self._document.level.title))

    def _save_to(self, path: Path, anyway: bool = False) -> Message:
        try:
            self._document.save(path, anyway)
        except ChangedMeanwhile as error:
            copy = next(unused_paths(path))
            rows = [
                Row(f"Save as {shortened(copy.name, 34)}", lambda: Pop(self._save_to(copy))),
                Row("Save over it", lambda: Pop(self._save_to(path, anyway=True))),
                Row("Do not save", Pop),
            ]
            return Push(
                Choices(self._kit, "Save over?", rows, shortened(str(error), 70), width=340)
            )
        except ThinwallError as error:
            self._kit.hud.say(shortened(str(error), 300), seconds=8)
        else:
            self._kit.trace.write("edited", file=str(path))
            self._kit.hud.say(f"Saved {shortened(str(path), 200)}", seconds=5)
        return None

    # Opening. The work in hand is kept, so nothing need be asked.

    def _switch(self, opening: Callable[[], Opened], menus: int = 1) -> Message:
        try:
            message: Message = Pop(Push(self._editor_for(opening())))
        except ThinwallError as error:
            self._kit.hud.say(shortened(str(error), 300), seconds=8)
            return None
        for _ in range(menus):
            message = Pop(message)
        return message

    def _levels(self) -> Message:
        rows = [
            Row(shortened(path.stem, 70), partial(self._switch, partial(open_file, path), 2))
            for path in level_files()
        ]
        return self._list("Levels", rows, f"There is no level in {documents()} yet.")

    def _unsaved_work(self) -> Message:
        rows = [
            Row(
                shortened(work.file.path.name if work.file else work.title or "Untitled", 50),
                partial(self._switch, partial(open_work, work), 2),
                f"{work.when:%d %b %H:%M}",
            )
            for work in work_files.unsaved_work()
            if work.kept_at != self._kept_at
        ]
        return self._list("Unsaved work", rows, "There is no other unsaved work.")

    def _list(self, title: str, rows: list[Row], if_none: str) -> Message:
        if not rows:
            self._kit.hud.say(if_none, seconds=6)
        return Push(Choices(self._kit, title, rows, width=400)) if rows else None


class _ResizeScreen(RowScreen):
    title, width = "Resize", 280

    def __init__(self, kit: Kit, document: Document) -> None:
        super().__init__(kit)
        self._document = document
        self._more = dict.fromkeys(("West", "North", "East", "South"), 0)

    def rows(self) -> list[Row]:
        def turn(side: str, cells: int) -> Message:
            self._more[side] = cells
            return None

        west, north, east, south = self._more.values()
        level = self._document.level
        box = Box(-west, -north, level.width + east, level.height + south)
        self.footer = f"Sides run from {MIN_SIDE} to {MAX_SIDE}"
        return [
            *(
                dial(side, _CHANGES, cells, partial(turn, side), "{:+}".format)
                for side, cells in self._more.items()
            ),
            Row(f"Make it {box.width}x{box.height}", partial(self._resize, box)),
        ]

    def _resize(self, box: Box) -> Message:
        try:
            if box != self._document.level.box:
                self._document.replace(resized(self._document.level, box))
        except ThinwallError as error:
            self.kit.hud.say(str(error), seconds=5)
            return None
        return Pop()


def own_vaults() -> dict[str, Vault]:
    """Those drawn in text files in the user's documents."""
    vaults = {}
    for path in files_like("*.txt"):
        with suppress(ThinwallError):  # other text files lie there too
            vaults[plain(path.stem)] = Vault.from_file(path)
    return vaults
