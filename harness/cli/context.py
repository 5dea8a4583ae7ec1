"""What most commands need: the workspace, a judge, and the files that the user named."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from harness.cli.output import Progress, note, show, show_error
from harness.judge.judge import Entry, Judge
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.language import Language
from harness.model.result import Scorecard, Standing
from harness.model.solution import Solution
from harness.report.scorecard import in_full
from harness.run.sandbox import Launcher
from harness.store.cache import ResultCache
from harness.store.solutions import read_solution
from harness.store.workspace import Workspace, bundled_workspace, find_workspace

FAILED, BROKEN = 1, 2


def current_workspace(context: click.Context | None = None) -> Workspace:
    return find_workspace((context or click.get_current_context()).find_root().params.get("root"))


def load_challenge(workspace: Workspace, slug: str, timeout: float | None) -> Challenge:
    challenge = workspace.challenge(slug)
    return replace(challenge, limits=replace(challenge.limits, seconds=timeout)) if timeout else challenge


@contextmanager
def open_judge(
    workspace: Workspace, jobs: int | None, *, no_cache: bool = False, exact: bool = False
) -> Iterator[Judge]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with Launcher([workspace.root, bundled_workspace().root]) as launcher:
        yield Judge(launcher, jobs or cores, None if no_cache else ResultCache(workspace.state), exact=exact)


def score_all(
    judge: Judge, entries: list[Entry], *, suggest: bool = False
) -> tuple[list[Scorecard], list[GolfError]]:
    with Progress("Judging") as progress:
        return judge.score_all(entries, suggest=suggest, progress=progress)


def score_one(judge: Judge, challenge: Challenge, solution: Solution) -> Scorecard:
    """For commands that can do nothing with a solution that cannot run."""
    cards, errors = score_all(judge, [(challenge, solution)], suggest=True)
    if errors:
        raise errors[0]
    if cards[0].standing is Standing.SKIPPED:
        raise GolfError(_missing(solution.language), solution.path)
    return cards[0]


def score_passing(judge: Judge, challenge: Challenge, solution: Solution) -> Scorecard:
    """For commands whose result is made from a passing solution: a failure goes to stderr, and ends them."""
    card = score_one(judge, challenge, solution)
    if not card.passes:
        show(in_full(card), err=True)
        finish([], failed=True)
    return card


def read_files(
    workspace: Workspace,
    challenge: Challenge,
    paths: tuple[Path, ...],
    tags: tuple[str, ...] | None,
    flags: tuple[str, ...] | None,
) -> tuple[list[Solution], list[GolfError]]:
    solutions, errors = [], []
    for path in dict.fromkeys(paths):
        try:
            solutions.append(read_solution(path, challenge, workspace.languages, tags, flags))
        except GolfError as error:
            errors.append(error)
    return solutions, errors


def note_missing_languages(cards: list[Scorecard]) -> None:
    for language in dict.fromkeys(
        card.solution.language for card in cards if card.standing is Standing.SKIPPED
    ):
        note(f"Skipped: {_missing(language)}")


def _missing(language: Language) -> str:
    return f"{language.title} is not installed; to get it: {language.install_hint}"


def golf_command(*words: object) -> str:
    """A command line that works when pasted, even where `golf` is not on the PATH."""
    script = Path(sys.argv[0])
    if shutil.which("golf"):
        program = ["golf"]
    else:
        started = script if script.name == "golf" else Path(sys.executable)
        near = started.is_relative_to(Path.cwd()) and started.parent != Path.cwd()
        program = [str(started.relative_to(Path.cwd()) if near else started)]
        program += [] if started is script else ["-m", "harness"]
    root = click.get_current_context().find_root().params.get("root")
    return shlex.join([*program, *(["--root", str(root)] if root else []), *map(str, words)])


def finish(errors: list[GolfError], *, failed: bool = False) -> None:
    """Report the errors that did not stop the command, and exit with the status that they call for."""
    for error in errors:
        show_error(error)
    click.get_current_context().exit(BROKEN if errors else FAILED if failed else 0)


def finish_judging(cards: list[Scorecard], errors: list[GolfError]) -> None:
    """A solution that could not be judged is not a pass."""
    skipped = [card.solution for card in cards if card.standing is Standing.SKIPPED]
    errors = errors + [GolfError(_missing(solution.language), solution.path) for solution in skipped]
    finish(errors, failed=any(card.failure for card in cards))
