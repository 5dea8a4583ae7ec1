from pathlib import Path

import click

from harness.cli import context, options, scoring
from harness.cli.output import note, show
from harness.model.version import earlier_sizes
from harness.report.post import answer
from harness.report.scorecard import hints
from harness.workflows.judging import Settings, load_challenge, open_judge
from harness.workflows.lookup import Reading, find_solution


@click.command("post")
@options.slug
@options.file
@options.reading
@options.judging
def command(slug: str, file: Path, reading: Reading, settings: Settings) -> None:
    """Print a passing solution as an answer for Code Golf Stack Exchange.

    \b
    Example:
      golf post clues window
    """
    workspace = context.current_workspace()
    challenge = load_challenge(workspace, slug, settings.timeout)
    solution = find_solution(workspace, challenge, file, reading)
    with open_judge(workspace, settings) as judge:
        card = scoring.score_passing(judge, challenge, solution)
        runtime = judge.rig.runtime(solution.language)
    assert card.form and runtime
    sizes = earlier_sizes(solution, workspace.history(slug).versions())
    show(answer(solution, card.form, runtime.version, sizes))
    for hint in hints(card):
        note(hint)
