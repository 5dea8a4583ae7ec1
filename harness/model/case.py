"""Grids and the cases made of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

Grid = tuple[str, ...]


class Origin(StrEnum):
    SAMPLE = "sample"
    STORED = "stored"
    DERIVED = "derived"
    GENERATED = "generated"


@dataclass(frozen=True)
class Case:
    name: str
    origin: Origin
    input: Grid
    expected: Grid
    location: str = ""
    """`file:line` of a stored case."""


def width(grid: Grid) -> int:
    return max(map(len, grid), default=0)


def area(grid: Grid) -> int:
    return len(grid) * width(grid)


def differences(expected: Grid, actual: Grid) -> Iterator[tuple[int, int]]:
    """The row and column of each cell that is wrong, missing or extra. A missing empty row counts as one."""
    for y, (wanted, got) in enumerate(zip_longest(expected, actual)):
        if wanted != got:
            pairs = enumerate(zip_longest(wanted or "", got or ""))
            yield from [(y, x) for x, (left, right) in pairs if left != right] or [(y, 0)]


def pad(grid: Grid) -> Grid:
    columns = width(grid)
    return tuple(row.ljust(columns) for row in grid)
