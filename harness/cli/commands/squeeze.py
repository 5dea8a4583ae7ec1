import time
from contextlib import suppress
from pathlib import Path

import click

from harness.cli import context, options, scoring
from harness.cli.output import Progress, note, show, show_code
from harness.cli.signals import ending_like_ctrl_c
from harness.model.errors import GolfError
from harness.model.solution import Solution
from harness.report.codediff import code_diff
from harness.report.text import plural
from harness.store.destination import write_through
from harness.workflows.judging import Settings, load_challenge, open_judge
from harness.workflows.lookup import Reading, find_solution
from harness.workflows.savings import Savings


@click.command("squeeze")
@options.slug
@options.file
@click.option("--seconds", type=options.Seconds(), default=30, help="How long to search. Default: 30.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the result here. Default: print it.",
)
@options.reading
@options.judging
def command(
    slug: str,
    file: Path,
    seconds: float,
    output: Path | None,
    reading: Reading,
    settings: Settings,
) -> None:
    """Search for a shorter version of a passing solution. FILE is left as it is.

    \b
    Example:
      golf squeeze clues try.py --seconds 60 --output shorter.py
    """
    from harness.squeeze.search import Search  # Pygments would slow down `golf --help` and completion.

    workspace = context.current_workspace()
    challenge = load_challenge(workspace, slug, settings.timeout)
    original = find_solution(workspace, challenge, file, reading)
    if output and output.exists() and output.samefile(original.path):
        raise GolfError("is the original, which squeeze never changes; choose another --output", output)
    savings = Savings(workspace.history(slug))
    with ending_like_ctrl_c(), open_judge(workspace, settings) as judge, Progress("Squeezing") as progress:
        card = scoring.score_passing(judge, challenge, original)
        assert card.form
        if not (challenge.reference and challenge.reference.generate):
            note(f"{slug} cannot make fresh cases, so a result may fit only its stored ones.")

        def keep_saving(before: bytes, after: bytes) -> None:
            savings.keep(search.best)
            progress.clear()
            show(f"{len(after)} B ({len(after) - len(before)})  {code_diff(before, after)}", err=True)

        def show_progress() -> None:
            progress(
                (time.monotonic() - started) / seconds, f"{search.best.size} B, {search.screen.tried} tried"
            )

        started = time.monotonic()
        search = Search(judge, challenge, original, card.form, keep_saving, show_progress)
        try:
            with suppress(KeyboardInterrupt):
                search.run(seconds)
        finally:
            progress.clear()
            _hand_over(
                original, search.best, output, _effort(search.screen.tried, time.monotonic() - started)
            )


def _effort(tried: int, elapsed: float) -> str:
    return f"{plural(tried, 'candidate')} in {elapsed:.1f} s, {tried / elapsed:.0f} a second"


def _hand_over(original: Solution, best: Solution, output: Path | None, effort: str) -> None:
    if best.size == original.size:
        note(f"Found nothing shorter than {plural(original.size, 'byte')} ({effort}).")
        return
    note(f"From {original.size} to {plural(best.size, 'byte')}, as {'.'.join(best.tags)} ({effort}).")
    if not output:
        show_code(best.code)
        return
    try:
        write_through(output, best.code)
    except GolfError as error:
        show_code(best.code)
        raise GolfError(f"{error.cause}; the result is on standard output", error.path) from None
    note(f"Wrote {output}.")
