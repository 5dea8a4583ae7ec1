"""Stores what `golf import` pulled from a text."""

from pathlib import Path

from harness.model.case import Case, Origin
from harness.model.published import ImportedCase
from harness.store.casefile import append_cases, read_cases
from harness.store.change import Change
from harness.store.manifest import MANIFEST, new_manifest
from harness.store.workspace import PUBLISHED, SAMPLES, Workspace


def read_samples(folder: Path) -> list[Case]:
    return read_cases(folder / SAMPLES, Origin.SAMPLE) if (folder / SAMPLES).exists() else []


def store_samples(change: Change, folder: Path, fresh: list[tuple[Case, ImportedCase]]) -> None:
    """Add to both files, so that `samples.txt` stays what importing `published.txt` gives."""
    if fresh:
        append_cases(change, folder / PUBLISHED, [("", *case.published) for _, case in fresh])
        append_cases(
            change, folder / SAMPLES, [(sample.name, sample.input, sample.expected) for sample, _ in fresh]
        )


def create_challenge(change: Change, workspace: Workspace, slug: str) -> None:
    folder = workspace.cases_folder(slug)
    change.write_text(folder / MANIFEST, new_manifest(slug))
    if not (folder / "README.md").exists():
        change.write_text(
            folder / "README.md", f"# {slug}\n\nState the challenge here, and credit its source.\n"
        )
    change.make_folder(workspace.solutions_folder(slug))
