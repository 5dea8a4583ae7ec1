import time
from contextlib import suppress
from pathlib import Path

import click

from harness.cli import context, options
from harness.cli.output import Progress, note, show, show_code
from harness.model.errors import GolfError
from harness.report.codediff import code_diff
from harness.report.text import plural
from harness.store.files import write_atomically
from harness.store.solutions import read_solution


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
@options.tags
@options.flags
@options.jobs
@options.timeout
def command(
    slug: str,
    file: Path,
    seconds: float,
    output: Path | None,
    tags: tuple[str, ...] | None,
    flags: tuple[str, ...] | None,
    jobs: int | None,
    timeout: float | None,
) -> None:
    """Search for a shorter version of a passing solution. FILE is left as it is.

    \b
    Example:
      golf squeeze clues try.py --seconds 60 --output shorter.py
    """
    from harness.squeeze.search import Search  # Pygments would slow down `golf --help` and completion.

    workspace = context.current_workspace()
    challenge = context.load_challenge(workspace, slug, timeout)
    original = read_solution(file, challenge, workspace.languages, tags, flags)
    if output and output.exists() and output.samefile(file):
        raise GolfError("is the original, which squeeze never changes; choose another --output", output)
    with context.open_judge(workspace, jobs) as judge, Progress("Squeezing") as progress:
        card = context.score_passing(judge, challenge, original)
        assert card.form
        if not (challenge.reference and challenge.reference.generate):
            note(f"{slug} cannot make fresh cases, so a result may fit only its stored ones.")

        def show_saving(before: bytes, after: bytes) -> None:
            progress.clear()
            show(f"{len(after)} B ({len(after) - len(before)})  {code_diff(before, after)}", err=True)

        def show_progress() -> None:
            progress(
                (time.monotonic() - started) / seconds, f"{search.best.size} B, {search.screen.tried} tried"
            )

        started = time.monotonic()
        search = Search(judge, challenge, original, card.form, show_saving, show_progress)
        with suppress(KeyboardInterrupt):
            search.run(seconds)
    elapsed, best = time.monotonic() - started, search.best
    tried = search.screen.tried
    effort = f"{plural(tried, 'candidate')} in {elapsed:.1f} s, {tried / elapsed:.0f} a second"
    if best.size == original.size:
        note(f"Found nothing shorter than {plural(original.size, 'byte')} ({effort}).")
        return
    note(f"From {original.size} to {plural(best.size, 'byte')}, as {card.form} ({effort}).")
    if not output:
        show_code(best.code)
    try:
        if output:
            write_atomically(output, best.code)
            note(f"Wrote {output}.")
    finally:
        workspace.history(slug).record(best, best.tags)
