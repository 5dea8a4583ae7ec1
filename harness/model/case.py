"""Grids and the cases made of them."""

from dataclasses import dataclass
from enum import StrEnum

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


def pad(grid: Grid) -> Grid:
    columns = width(grid)
    return tuple(row.ljust(columns) for row in grid)
