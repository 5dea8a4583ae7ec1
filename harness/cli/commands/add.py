import sys
from dataclasses import replace as changed
from pathlib import Path

import click

from harness.cli import context, options
from harness.cli.output import note, show
from harness.judge.judge import Judge
from harness.judge.ranking import rank
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.solution import Solution
from harness.report.scorecard import in_full, landing
from harness.report.size import stray_bytes
from harness.store.files import within_limit
from harness.store.languages import find_language
from harness.store.solutions import SOLUTION_LIMIT, check_name, file_solution, read_solution
from harness.store.workspace import Workspace

STDIN = Path("-")


@click.command("add")
@options.slug
@options.file
@click.option("--name", help="The solution's name. Default: the file's.")
@options.tags
@options.flags
@click.option("--lang", metavar="LANGUAGE", help="The language, when FILE is - for standard input.")
@click.option(
    "--replace", is_flag=True, help="Replace the solution of that name. The old one stays in the history."
)
@click.option("--trim", is_flag=True, help="Drop the file's final newline.")
@options.jobs
@options.timeout
def command(
    slug: str,
    file: Path,
    name: str | None,
    tags: tuple[str, ...] | None,
    flags: tuple[str, ...] | None,
    lang: str | None,
    replace: bool,
    trim: bool,
    jobs: int | None,
    timeout: float | None,
) -> None:
    """Judge an attempt and, if it passes, file it on the leaderboard.

    \b
    Examples:
      golf add clues try.py --name mine --trim
      pbpaste | golf add clues - --lang ruby --flags=-0p --name pasted
    """
    workspace = context.current_workspace()
    workspace.require_writable()
    challenge = context.load_challenge(workspace, slug, timeout)
    attempt = _read_attempt(workspace, challenge, file, lang, tags, flags)
    attempt = changed(attempt, name=attempt.name if name is None else name)
    check_name(attempt.name, challenge)
    if trim:
        attempt = _trimmed(attempt)
    rivals, unreadable = workspace.solutions(challenge)
    old = next((rival for rival in rivals if rival.identity == attempt.identity), None)
    _refuse_duplicates(attempt, rivals, old if replace else None)

    with context.open_judge(workspace, jobs) as judge:
        card = context.score_one(judge, challenge, attempt)
        if not card.passes:
            show(in_full(card))
            note("Not added.")
            context.finish([], failed=True)
        if old and not replace:
            raise GolfError("has that name already; use --replace, or choose another with --name", old.path)
        cards, faults = context.score_all(judge, [(challenge, rival) for rival in rivals])
        before = next((each for each in cards if each.solution is old), None)
        history = workspace.history(slug)
        if old:
            history.record(old, before.tags if before else old.tags, passed=bool(before and before.passes))
        history.record(attempt, card.tags)
        filed = file_solution(workspace.solutions_folder(slug), changed(attempt, tags=card.tags), old)
        board = rank([changed(card, solution=filed), *(each for each in cards if each is not before)])
        show(landing(filed, board, old))
        _point_out_stray_bytes(judge, challenge, filed)
    for error in unreadable + faults:
        note(f"Left out of the ranking: {error}")


def _read_attempt(
    workspace: Workspace,
    challenge: Challenge,
    file: Path,
    lang: str | None,
    tags: tuple[str, ...] | None,
    flags: tuple[str, ...] | None,
) -> Solution:
    language = find_language(workspace.languages, lang) if lang else None
    if file != STDIN:
        return read_solution(file, challenge, workspace.languages, tags, flags, language=language)
    if not language:
        raise click.UsageError("Reading standard input needs --lang.")
    code = within_limit(sys.stdin.buffer.read(SOLUTION_LIMIT + 1), SOLUTION_LIMIT, Path("standard input"))
    return read_solution(
        Path("stdin"), challenge, workspace.languages, tags, flags, code=code, language=language
    )


def _trimmed(solution: Solution) -> Solution:
    return changed(solution, code=solution.code.rstrip(b"\r\n"))


def _refuse_duplicates(attempt: Solution, rivals: list[Solution], replaced: Solution | None) -> None:
    for rival in rivals:
        same = (rival.code, rival.language, rival.flags) == (attempt.code, attempt.language, attempt.flags)
        retagging = rival is replaced and (not rival.tags or attempt.tags not in ((), rival.tags))
        if same and not retagging:
            raise GolfError(f"not added: it is a duplicate of {rival.path}", attempt.path)


def _point_out_stray_bytes(judge: Judge, challenge: Challenge, filed: Solution) -> None:
    trimmed = _trimmed(filed)
    if trimmed.size < filed.size and context.score_one(judge, challenge, trimmed).passes:
        again = context.golf_command("add", challenge.slug, filed.path, "--replace", "--trim")
        note(f"It ends in a newline that it does not need. For {trimmed.size} bytes: {again}")
    if stray := stray_bytes(trimmed.code):
        note(f"The count includes {stray}.")
