"""Fill in the Minesweeper clues."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from harness import patterns

Grid = Sequence[str]
MINE = "*"


def solve(grid: Grid) -> Grid:
    """Replace each space by the number of mines around it."""
    if len(set(map(len, grid))) != 1 or set("".join(grid)) - {MINE, " "}:
        raise ValueError("a board is a rectangle of mines and spaces")
    return [numbered(row, grid[max(y - 1, 0) : y + 2]) for y, row in enumerate(grid)]


def numbered(row: str, nearby_rows: Grid) -> str:
    mines = [0, *[column.count(MINE) for column in zip(*nearby_rows, strict=True)], 0]
    clues = zip(row, mines, mines[1:], mines[2:], strict=False)
    return "".join(
        [MINE if cell == MINE else f"{left + middle + right}" for cell, left, middle, right in clues]
    )


def inputs(rng: Random) -> Iterator[tuple[str, Grid]]:
    return patterns.suite(rng, MINE)


def generate(rng: Random, size: int) -> Grid:
    return patterns.generate(rng, size, MINE)


def shrink(grid: Grid) -> Iterator[Grid]:
    return patterns.shrink(grid)


def restore(damaged_input: Grid, output: Grid) -> Iterator[tuple[Grid, Grid]]:
    """An output has no spaces to lose, and blanking its clues gives the input back."""
    yield [re.sub(r"\d", " ", row) for row in output], output
