"""A challenge: its rules, its stored cases and its optional reference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path
from random import Random

from harness.model.case import Case, Grid
from harness.model.values import Signature


class Shape(StrEnum):
    """How a solution takes its input."""

    PROGRAM = "program"
    TEXT = "text"
    ROWS = "rows"
    CELLS = "cells"


class Comparison(StrEnum):
    EXACT = "exact"
    TRIM_ENDS = "trim-ends"
    VALUE = "value"
    TRUTHY = "truthy"
    UNORDERED = "unordered"

    def normalize(self, grid: Grid) -> Grid:
        """Drop whatever this comparison ignores."""
        if self is not Comparison.TRIM_ENDS:
            return grid
        rows = [row.rstrip(" ") for row in grid]
        while rows and not rows[-1]:
            rows.pop()
        return tuple(rows)

    def same(self, first: Grid, second: Grid) -> bool:
        return self.normalize(first) == self.normalize(second)

    def differences(self, expected: Grid, actual: Grid) -> Iterator[tuple[int, int]]:
        """The row and column of each cell that is wrong, missing or extra."""
        absent = " " if self is Comparison.TRIM_ENDS else None
        for y, (wanted, got) in enumerate(zip_longest(expected, actual)):
            if wanted != got:
                pairs = enumerate(zip_longest(wanted or "", got or "", fillvalue=absent))
                cells = [(y, x) for x, (left, right) in pairs if left != right]
                # A missing or extra empty row has no cell to blame.
                yield from cells or ([] if absent else [(y, 0)])


class Derivation(StrEnum):
    SWAPPED = "swapped"
    ROTATED = "rotated"


@dataclass(frozen=True)
class Variant:
    """Another spelling of the cases that a solution may ask for."""

    name: str
    group: str
    replace: tuple[tuple[str, str], ...] = ()
    pad: bool = False


@dataclass(frozen=True)
class Limits:
    seconds: float = 2.0
    memory_mb: int = 512
    output_kb: int = 1024


@dataclass(frozen=True)
class Reference:
    """The functions of a `reference.py`, wrapped so that any fault in them is a GolfError."""

    solve: Callable[[Grid], Grid]
    inputs: Callable[[Random], Iterator[tuple[str, Grid]]] | None
    generate: Callable[[Random, int], Grid] | None
    shrink: Callable[[Grid], Iterator[Grid]] | None
    restore: Callable[[Grid, Grid], Iterator[tuple[Grid, Grid]]] | None


@dataclass(frozen=True)
class Challenge:
    slug: str
    folder: Path
    title: str
    source: str = ""
    shapes: tuple[Shape, ...] = tuple(Shape)
    variants: tuple[Variant, ...] = ()
    comparison: Comparison = Comparison.EXACT
    signature: Signature | None = None
    """Without one, the challenge maps text to text."""
    function: str = ""
    """The name that a function must have."""
    tolerance: float = 0.0
    string_answer: bool = False
    derivations: tuple[Derivation, ...] = ()
    limits: Limits = Limits()
    cases: tuple[Case, ...] = ()
    reference: Reference | None = None
