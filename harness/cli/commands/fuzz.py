import math
import random
import time
from pathlib import Path

import click

from harness.cli import context, options, scoring
from harness.cli.output import Progress, note, show
from harness.judge.fuzzing import fuzz, require_generator
from harness.model.challenge import Challenge
from harness.model.result import FuzzResult, Scorecard
from harness.report.records import scorecards_json
from harness.report.scorecard import fuzz_result
from harness.report.text import plural
from harness.store.casefile import append_cases
from harness.store.workspace import FOUND, Workspace
from harness.workflows.judging import Settings, load_challenge, open_judge
from harness.workflows.lookup import Reading, find_solutions


@click.command("fuzz")
@options.slug
@options.files("[FILE]...", required=False)
@click.option("--seconds", type=options.Seconds(), default=10, help="How long to hunt, in all. Default: 10.")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier run. Default: a new seed.")
@click.option("--save", is_flag=True, help=f"Keep each failing case in {FOUND}.")
@options.reading
@options.output_format()
@options.judging
def command(
    slug: str,
    files: tuple[Path, ...],
    seconds: float,
    seed: int | None,
    save: bool,
    reading: Reading,
    output_format: str,
    settings: Settings,
) -> None:
    """Hunt for a failing input, and shrink it. Without FILE, try all the challenge's solutions.

    \b
    Example:
      golf fuzz clues try.py --seconds 30 --save
    """
    if not files and (reading.tags is not None or reading.flags is not None):
        raise click.UsageError("--as and --flags need a FILE to apply to.")
    workspace = context.current_workspace()
    if save:
        workspace.require_writable()
    challenge = load_challenge(workspace, slug, settings.timeout)
    require_generator(challenge)
    solutions, errors = (
        find_solutions(workspace, challenge, files, reading) if files else workspace.solutions(challenge)
    )
    if language := reading.language(workspace):
        solutions = [solution for solution in solutions if solution.language == language]
    chosen_seed = random.randrange(1_000_000) if seed is None else seed
    note(f"Fuzzing {plural(len(solutions), 'solution')} for {seconds:g} s with --seed {chosen_seed}")
    with open_judge(workspace, settings) as judge:
        cards, faults = scoring.score_all(judge, [(challenge, solution) for solution in solutions])
        rounds = max(1, math.ceil(sum(card.passes for card in cards) / judge.jobs))
        started = time.monotonic()
        with Progress("Fuzzing") as progress:

            def hunt(card: Scorecard) -> FuzzResult:
                return fuzz(
                    judge,
                    challenge,
                    card,
                    chosen_seed,
                    seconds / rounds,
                    lambda: progress((time.monotonic() - started) / seconds),
                )

            results = judge.each(hunt, cards)
    cards = [result.card for result in results]
    if output_format == "json":
        show(scorecards_json(cards, workspace.root))
    elif results:
        show("\n".join(fuzz_result(result) + "\n" * bool(result.card.failure) for result in results).rstrip())
    if save:
        _save(workspace, challenge, results)
    if not files:
        scoring.note_missing_languages(cards)
        cards = [card for card in cards if card.passes or card.failure]
    scoring.finish_judging(cards, errors + faults)


def _save(workspace: Workspace, challenge: Challenge, results: list[FuzzResult]) -> None:
    with workspace.change() as change:
        known = {case.input for case in workspace.challenge(challenge.slug).cases}
        found = {
            case.input: (f"found by fuzzing {result.card.solution.name!r}", case.input, case.expected)
            for result in results
            if (case := result.case) and case.input not in known
        }
        if found:
            append_cases(change, challenge.folder / FOUND, found.values())
    note(
        f"Saved {plural(len(found), 'new case')} in {challenge.folder / FOUND}"
        if found
        else "No new case to save."
    )
