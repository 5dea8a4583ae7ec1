"""Building blocks for a `reference.py` whose inputs derive from a pattern of marked cells.

A pattern is a rectangle of one mark character and spaces. This module is part of the public interface.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

Pattern = list[str]

TINY_CELLS = 6
LARGEST_SQUARE = 40
LARGEST_STRIP = (3, 300)
RANDOM_COUNT = 64


def suite(rng: Random, mark: str) -> Iterator[tuple[str, Pattern]]:
    """About 500 named patterns: all tiny ones, then edge cases, large ones and random ones."""
    yield from _tiny(mark)
    for name, rows in _edge_cases():
        yield name, [row.replace("x", mark) for row in rows]
    yield from _large(rng, mark)
    for number in range(1, RANDOM_COUNT + 1):
        height, width = rng.randint(2, 12), rng.randint(2, 12)
        yield f"random {height}x{width} #{number}", _scatter(rng, mark, height, width, rng.uniform(0.1, 0.9))


def generate(rng: Random, size: int, mark: str) -> Pattern:
    """A pattern at most `size` by `size`, or now and then a strip that is wide in proportion."""
    if rng.random() < 0.15:
        height, longest = rng.randint(1, LARGEST_STRIP[0]), size * LARGEST_STRIP[1] // LARGEST_SQUARE
        width = rng.choice([longest, rng.randint(1, longest)])
    else:
        height, width = (rng.choice([size, rng.randint(1, size)]) for _ in range(2))
    density = rng.choice([0.03, 0.97, rng.random(), rng.random(), rng.random()])
    rows = _scatter(rng, mark, height, width, density)
    if rng.random() < 0.25:
        rows[rng.randrange(height)] = rng.choice([" " * width, mark * width, rng.choice(rows)])
    return rows


def shrink(pattern: Sequence[str]) -> Iterator[Pattern]:
    """Simpler patterns, boldest cut first: fewer rows, fewer columns, then fewer marks."""
    rows = list(pattern)
    for start, stop in cuts(len(rows)):
        yield rows[:start] + rows[stop:]
    for start, stop in cuts(len(rows[0])):
        yield [row[:start] + row[stop:] for row in rows]
    width, cells = len(rows[0]), "".join(rows)
    for start, stop in [(0, len(cells)), *cuts(len(cells))]:
        if cells[start:stop].strip():
            cleared = cells[:start] + " " * (stop - start) + cells[stop:]
            yield [cleared[offset : offset + width] for offset in range(0, len(cells), width)]


def cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to leave out of a sequence: its halves, its quarters and so on."""
    step = length // 2
    while step:
        for start in range(0, length - step + 1, step):
            yield start, start + step
        step //= 2


def _scatter(rng: Random, mark: str, height: int, width: int, density: float) -> Pattern:
    return ["".join([mark if rng.random() < density else " " for _ in range(width)]) for _ in range(height)]


def _tiny(mark: str) -> Iterator[tuple[str, Pattern]]:
    for area in range(1, TINY_CELLS + 1):
        for height in (height for height in range(1, area + 1) if area % height == 0):
            width = area // height
            lines = ["".join(cells) for cells in product(" " + mark, repeat=width)]
            for number, rows in enumerate(product(lines, repeat=height), 1):
                yield f"tiny {height}x{width} #{number}", list(rows)


def _edge_cases() -> Iterator[tuple[str, Pattern]]:
    for count in range(1, 9):
        ring = "x" * count + " " * (8 - count)
        rows = [ring[:3], ring[3] + " " + ring[4], ring[5:]]
        yield f"centre with {count} marked neighbours", rows
        yield f"centre with {count} unmarked neighbours", [_invert(row) for row in rows]
    yield "full", ["xxxxx"] * 5
    yield "empty", ["     "] * 5
    yield "chequered", ["x x x", " x x "] * 3
    yield "repeated rows", ["x  x ", "x  x ", "  xx ", "x  x ", "xxxx ", "x  x "]
    yield "corners", ["x    x", *["      "] * 3, "x    x"]
    base = ["xx xx", "x xxx", "xxx x", " xxxx", "xx xx"]
    for place, lines in [("first", [0]), ("middle", [2]), ("last", [4]), ("two middle", [1, 2])]:
        yield f"empty {place} row", [" " * 5 if y in lines else row for y, row in enumerate(base)]
        columns = ["".join(" " if x in lines else cell for x, cell in enumerate(row)) for row in base]
        yield f"empty {place} column", columns


def _large(rng: Random, mark: str) -> Iterator[tuple[str, Pattern]]:
    side = LARGEST_SQUARE
    for height, width in [(1, side), (side, 1), (side, 2), (17, 23), (1, LARGEST_STRIP[1])]:
        yield f"large {height}x{width}", _scatter(rng, mark, height, width, 0.5)
    for height, width in [(side, side), LARGEST_STRIP]:
        for name, density in [("mixed", 0.45), ("sparse", 0.04)]:
            yield f"large {height}x{width} {name}", _scatter(rng, mark, height, width, density)
        yield f"large {height}x{width} full", [mark * width] * height


def _invert(row: str) -> str:
    return row.translate(str.maketrans("x ", " x"))
