"""`golf test --watch`: judges files each time that they are saved."""

import time
from collections.abc import Callable
from pathlib import Path

from harness.cli.output import note, show, show_error
from harness.cli.scoring import score_one
from harness.judge.judge import Judge
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.solution import Solution
from harness.report.scorecard import failure_lines, one_try
from harness.report.text import visible
from harness.store.history import History

# Comparing contents, unlike file events, works with any way of saving and on any file system.
POLL_SECONDS = 0.03


def watch(
    judge: Judge, challenge: Challenge, history: History, paths: list[Path], read: Callable[[Path], Solution]
) -> None:
    """Runs until Ctrl-C."""
    note(f"Watching {', '.join(map(str, paths))}. Ctrl-C stops.")
    glimpsed: dict[Path, Solution | str] = {}
    judged: dict[Path, Solution | str] = {}
    passing_size: dict[Path, int] = {}
    while True:
        for path in paths:
            try:
                state: Solution | str = read(path)
            except GolfError as error:
                # An editor that saves by renaming leaves a moment with no file.
                state = error.cause if path.exists() else judged.get(path, "")
            # An editor that saves in place leaves a moment with half a file, so wait until it holds still.
            settled, glimpsed[path] = glimpsed.get(path) == state, state
            if not settled or judged.get(path, "") == state:
                continue
            judged[path] = state
            if isinstance(state, str):
                show_error(GolfError(state, path))
                continue
            card = score_one(judge, challenge, state)
            if card.passes:
                history.record(state, card.tags)
            show(
                one_try(card, passing_size.get(path)) + (f"  {visible(str(path))}" if len(paths) > 1 else "")
            )
            if card.failure:
                hint = [f"  It passes as {card.better_form}."] if card.better_form else []
                show("\n".join([*failure_lines(card.failure), *hint, ""]))
            else:
                passing_size[path] = state.size
        time.sleep(POLL_SECONDS)
