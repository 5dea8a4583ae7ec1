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
    return ["".join([clue(grid, y, x) for x in range(len(row))]) for y, row in enumerate(grid)]


def clue(grid: Grid, y: int, x: int) -> str:
    if grid[y][x] == MINE:
        return MINE
    window = [row[max(x - 1, 0) : x + 2] for row in grid[max(y - 1, 0) : y + 2]]
    return str("".join(window).count(MINE))


def inputs(rng: Random) -> Iterator[tuple[str, Grid]]:
    return patterns.suite(rng, MINE)


def generate(rng: Random, size: int) -> Grid:
    return patterns.generate(rng, size, MINE)


def shrink(grid: Grid) -> Iterator[Grid]:
    return patterns.shrink(grid)


def restore(damaged_input: Grid, output: Grid) -> Iterator[tuple[Grid, Grid]]:
    """An output has no spaces to lose, and blanking its clues gives the input back."""
    yield [re.sub(r"\d", " ", row) for row in output], output
