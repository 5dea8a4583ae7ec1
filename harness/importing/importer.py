"""One import, from the text to the stored samples."""

from dataclasses import dataclass

from harness.importing.creating import create_challenge
from harness.importing.fitting import fit, with_inferred_rules, with_misfits
from harness.importing.origin import Text
from harness.importing.reading import Reading
from harness.importing.samples import Sample, as_samples, store_samples
from harness.model.challenge import Challenge
from harness.store.workspace import Workspace


@dataclass(frozen=True)
class Import:
    text: Text
    reading: Reading
    challenge: Challenge
    samples: list[Sample]
    is_new: bool
    """The challenge is."""


def import_text(
    workspace: Workspace, slug: str, text: Text, lines: tuple[int, int] | None, *, dry_run: bool
) -> Import:
    is_new = slug not in workspace.slugs()
    if is_new:
        challenge = workspace.with_reference(Challenge(slug, workspace.cases_folder(slug), slug))
    else:
        challenge = workspace.rules(slug)
    reading = text.read(lines, can_verify=bool(challenge.reference))
    if is_new:
        challenge = with_inferred_rules(challenge, reading)
    else:
        reading = with_misfits(reading)
    imported = fit(challenge, reading, text.name)
    if dry_run:
        return Import(text, reading, challenge, as_samples(challenge, imported, text.name), is_new)
    with workspace.change() as change:
        if is_new and slug in workspace.slugs():  # Another import made it meanwhile, and its rules hold.
            challenge, is_new = workspace.rules(slug), False
            imported = fit(challenge, reading, text.name)
        samples = as_samples(challenge, imported, text.name)
        if is_new:
            create_challenge(change, workspace, challenge, text.credit)
        store_samples(change, challenge, samples)
    return Import(text, reading, challenge, samples, is_new)
