"""Cases as a challenge text shows them, before and after they are verified."""

from dataclasses import dataclass

from harness.model.case import Grid


@dataclass(frozen=True)
class Block:
    """What follows a label. Layout can be ambiguous, so it may be read in several ways."""

    line: int
    readings: tuple[Grid, ...]
    """Likeliest first."""
    doubt: tuple[int, str] | None = None
    """A line and a cause, if only a reference could choose among the readings."""


@dataclass(frozen=True)
class PublishedCase:
    input: Block
    output: Block


@dataclass(frozen=True)
class ImportedCase:
    line: int
    published: tuple[Grid, Grid]
    input: Grid
    expected: Grid
    restored: bool = False
    ambiguous: bool = False
    """More than one case fits the damaged one."""
