"""Swap the mines and the safe cells of a numbered Minesweeper board."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from harness import patterns

Grid = Sequence[str]
MINE = "*"
CLUES = ".12345678"


def solve(grid: Grid) -> Grid:
    """Put a mine on every safe cell, clear the old mines, and number the result."""
    if len(set(map(len, grid))) != 1 or number(grid) != list(grid):
        raise ValueError("a board is a rectangle of mines and their right clues")
    return number(["".join([" " if cell == MINE else MINE for cell in row]) for row in grid])


def number(mines: Grid) -> Grid:
    """Write its clue in every cell that is not a mine."""
    board = []
    for y, row in enumerate(mines):
        nearby_rows = mines[max(y - 1, 0) : y + 2]
        per_column = [0, *[column.count(MINE) for column in zip(*nearby_rows, strict=True)], 0]
        cells = [MINE if cell == MINE else CLUES[sum(per_column[x : x + 3])] for x, cell in enumerate(row)]
        board.append("".join(cells))
    return board


def inputs(rng: Random) -> Iterator[tuple[str, Grid]]:
    return ((name, number(mines)) for name, mines in patterns.suite(rng, MINE))


def generate(rng: Random, size: int) -> Grid:
    return number(patterns.generate(rng, size, MINE))


def shrink(grid: Grid) -> Iterator[Grid]:
    """Shrink the mines and renumber: a board with a row cut out would have wrong clues."""
    return map(number, patterns.shrink([re.sub(r"[^*]", " ", row) for row in grid]))
