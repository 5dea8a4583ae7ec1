from contextlib import suppress
from pathlib import Path

import click

from harness.cli import context, exits, options, scoring
from harness.cli.output import note, show
from harness.cli.watch import watch
from harness.judge.judge import Judge
from harness.judge.ranking import rank
from harness.model.challenge import Challenge
from harness.model.result import Scorecard
from harness.report.records import scorecards_json
from harness.report.scorecard import hints, in_full
from harness.report.text import visible
from harness.workflows.judging import Settings, load_challenge, open_judge
from harness.workflows.lookup import Reading, find_solution, find_solutions


@click.command("test")
@options.slug
@options.files("FILE...", required=True)
@options.reading
@click.option(
    "--watch", "watching", is_flag=True, help="Judge again on every save, and keep each passing version."
)
@options.output_format()
@options.judging
def command(
    slug: str,
    files: tuple[Path, ...],
    reading: Reading,
    watching: bool,
    output_format: str,
    settings: Settings,
) -> None:
    """Judge files from anywhere, or solutions by name, and show why they fail.

    \b
    Examples:
      golf test clues try.py --watch
      golf test maze try*.pl --as program.nl --flags='-n -M5.010'
    """
    if watching and output_format == "json":
        raise click.UsageError("--watch prints lines of text, and cannot be combined with --format json.")
    workspace = context.current_workspace()
    challenge = load_challenge(workspace, slug, settings.timeout)
    solutions, errors = find_solutions(workspace, challenge, files, reading)
    with open_judge(workspace, settings) as judge:
        if watching:
            if not errors:
                history, paths = (
                    workspace.history(slug),
                    [solution.path for solution in solutions],
                )
                with suppress(KeyboardInterrupt):
                    watch(
                        judge,
                        challenge,
                        history,
                        paths,
                        lambda path: find_solution(workspace, challenge, path, reading),
                    )
            exits.finish(errors)
        cards, faults = scoring.score_all(
            judge, [(challenge, solution) for solution in solutions], suggest=True
        )
        if output_format == "json":
            show(scorecards_json(rank(cards), workspace.root))
            _note_hints(cards)
        elif len(cards) > 1:
            _show_table(judge, challenge, cards)
        elif cards:
            show(in_full(cards[0]))
    scoring.finish_judging(cards, errors + faults)


def _show_table(judge: Judge, challenge: Challenge, cards: list[Scorecard]) -> None:
    # Importing tabulate would slow down the far more common try of one file.
    from harness.report.leaderboard import as_table
    from harness.workflows.boards import make_board

    board = make_board(judge, challenge, cards)
    show(as_table(board))
    failures = [
        visible(
            f"{card.solution.path}: {card.failure.verdict} on '{card.failure.case}': {card.failure.message}"
        )
        for card in board.cards
        if card.failure
    ]
    if failures:
        show("\n".join(["", *failures]))
    _note_hints(board.cards)


def _note_hints(cards: list[Scorecard]) -> None:
    for card in cards:
        for hint in hints(card):
            note(f"{card.solution.path}: {hint}")
