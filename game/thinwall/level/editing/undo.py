"""Edits in transactions. Each is made whole or not at all, and is undone as one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from thinwall.common.errors import ThinwallError
from thinwall.level.editing.edits import Edit, inverse


class UndoHistory:
    def __init__(self, apply: Callable[[Edit], None], keeps: bool = True) -> None:
        """Start a history. With `keeps` off, transactions are atomic but cannot be undone."""
        self._apply, self._keeps = apply, keeps
        self.watchers: list[Callable[[list[Edit]], None]] = []
        """Each is given the edits of a transaction, once those have been made or undone."""
        self._done: list[list[Edit]] = []
        self._undone: list[list[Edit]] = []
        self._open: list[Edit] | None = None

    def make(self, edit: Edit) -> None:
        """Apply an edit, as part of the transaction that is open."""
        assert self._open is not None
        self._apply(edit)
        self._open.append(edit)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the block's edits as one, or none if it raises. An inner one joins the outer."""
        outer = self._open
        edits: list[Edit] = []
        self._open = edits
        try:
            yield
        except BaseException:
            self._take_back(edits)
            self._tell_watchers(edits)
            raise
        finally:
            self._open = outer
        if outer is None:
            self._done += [edits] if self._keeps else []
            self._undone.clear()
            self._tell_watchers(edits)
        else:
            outer += edits

    def undo(self) -> bool:
        """Take back the last change, and tell whether there was one."""
        self._refuse_in_transaction("undo")
        if not self._done:
            return False
        edits = self._done.pop()
        self._undone.append(edits)
        self._take_back(edits)
        self._tell_watchers(edits)
        return True

    def redo(self) -> bool:
        """Make the last undone change again, and tell whether there was one."""
        self._refuse_in_transaction("redo")
        if not self._undone:
            return False
        edits = self._undone.pop()
        self._done.append(edits)
        for edit in edits:
            self._apply(edit)
        self._tell_watchers(edits)
        return True

    def _tell_watchers(self, edits: list[Edit]) -> None:
        for watcher in self.watchers:
            watcher(edits)

    def _take_back(self, edits: list[Edit]) -> None:
        for edit in reversed(edits):
            self._apply(inverse(edit))

    def _refuse_in_transaction(self, name: str) -> None:
        if self._open is not None:
            raise ThinwallError(f"{name}() cannot be called inside `with draft.change()`.")
