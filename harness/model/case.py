"""Cases, and the grids of text that spell them."""

from dataclasses import dataclass
from enum import StrEnum

from harness.model.values import Value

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
    """Like `input`, the rows as published."""
    location: str = ""
    """`file:line` of a stored case."""
    args: tuple[Value, ...] | None = None
    """None where the case is only rows: without a signature, or if they cannot be read by it."""
    value: Value = None

    @property
    def answer(self) -> Value:
        """Rows are a value too: a grid."""
        return self.expected if self.args is None else self.value


def width(grid: Grid) -> int:
    return max(map(len, grid), default=0)


def area(grid: Grid) -> int:
    return len(grid) * width(grid)


def pad(grid: Grid) -> Grid:
    columns = width(grid)
    return tuple(row.ljust(columns) for row in grid)
