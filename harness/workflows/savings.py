"""Keeps what a search for shorter code has verified, however the search ends."""

from pathlib import Path

from harness.model.solution import Solution
from harness.store.history import History


class Savings:
    """Each result enters the history at once, in place of the one before it from the same search."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._interim: Path | None = None

    def keep(self, best: Solution) -> None:
        if recorded := self._history.record(best, best.tags):
            previous, self._interim = self._interim, recorded
            if previous:
                previous.unlink(missing_ok=True)
