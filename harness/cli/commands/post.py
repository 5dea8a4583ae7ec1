from pathlib import Path

import click

from harness.cli import context, options
from harness.cli.output import note, show
from harness.model.version import earlier_sizes
from harness.report.post import answer
from harness.report.scorecard import hints
from harness.store.solutions import read_solution


@click.command("post")
@options.slug
@options.file
@options.tags
@options.flags
@options.timeout
def command(
    slug: str, file: Path, tags: tuple[str, ...] | None, flags: tuple[str, ...] | None, timeout: float | None
) -> None:
    """Print a passing solution as an answer for Code Golf Stack Exchange.

    \b
    Example:
      golf post clues solutions/clues/mine.cells.py
    """
    workspace = context.current_workspace()
    challenge = context.load_challenge(workspace, slug, timeout)
    solution = read_solution(file, challenge, workspace.languages, tags, flags)
    with context.open_judge(workspace, None) as judge:
        card = context.score_passing(judge, challenge, solution)
        runtime = judge.runtime(solution.language)
    assert card.form and runtime
    sizes = earlier_sizes(solution, workspace.history(slug).versions())
    show(answer(solution, card.form, runtime.version, sizes))
    for hint in hints(card):
        note(hint)
