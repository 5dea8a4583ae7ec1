from contextlib import nullcontext
from difflib import get_close_matches
from pathlib import Path

import click

from harness.cli import context, options
from harness.cli.output import note, show
from harness.judge.importing import as_samples, verify
from harness.model.case import Case, width
from harness.model.challenge import Challenge
from harness.model.published import ImportedCase
from harness.report.records import cases_json
from harness.report.text import plural, visible
from harness.store.challenge_text import read_challenge_text
from harness.store.samples import create_challenge, read_samples, store_samples
from harness.store.workspace import check_new_slug


@click.command("import")
@options.slug
@click.argument("text", type=options.FILE, shell_complete=click.Path().shell_complete)
@click.option("--dry-run", is_flag=True, help="Show the cases, and write nothing.")
@options.output_format()
def command(slug: str, text: Path, dry_run: bool, output_format: str) -> None:
    """Pull the cases out of a challenge text. A new SLUG makes a new challenge.

    \b
    Example:
      golf import mirror pasted.txt --dry-run
    """
    workspace = context.current_workspace()
    if not dry_run:
        workspace.require_writable()
    is_new = slug not in workspace.slugs()
    if is_new:
        check_new_slug(slug)
        for close in get_close_matches(slug, workspace.slugs(), n=1, cutoff=0.75):
            note(f"'{slug}' is a new challenge; did you mean '{close}'?")
    folder = workspace.cases_folder(slug)
    challenge = workspace.with_reference(Challenge(slug, folder, slug)) if is_new else workspace.rules(slug)
    published, notes = read_challenge_text(text)
    imported = [verify(challenge, case, text) for case in published]
    with nullcontext() if dry_run else workspace.change() as change:
        stored = read_samples(folder)
        samples = as_samples(challenge, imported, stored, text)
        fresh = [(sample, case) for sample, case in samples.items() if sample not in stored]
        if change:
            if slug not in workspace.slugs():
                create_challenge(change, workspace, slug)
            store_samples(change, folder, fresh)
    for remark in notes:
        note(remark)
    if output_format == "json":
        show(cases_json(samples))
    for sample, case in samples.items():
        show(visible(_describe(sample, case, checked=bool(challenge.reference))), err=output_format == "json")
    restored = sum(case.restored for case in samples.values())
    outcome = "nothing written" if dry_run else f"stored in {folder}" if fresh else "nothing changed"
    note(f"{plural(len(samples), 'case')}, {restored} restored, {len(fresh)} new: {outcome}.")
    if is_new and not dry_run:
        note(f"Play it with: {context.golf_command('add', slug, 'FILE')}")


def _describe(sample: Case, case: ImportedCase, *, checked: bool) -> str:
    sizes = " to ".join(f"{len(grid)}x{width(grid)}" for grid in (sample.input, sample.expected))
    if case.ambiguous:
        status = "restored; more than one fits, so took the likeliest"
    else:
        status = "restored" if case.restored else "verified" if checked else "as published (no reference)"
    return f"{sample.name} (line {case.line}): {sizes}, {status}"
