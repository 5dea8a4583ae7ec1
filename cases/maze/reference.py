"""Turn a 3D drawing of a maze back into its plan.

The top-left `+` of cell (r, c) is at line 3r, column 3r + 6c. Without the slant of one column a line,
a drawing is a mosaic of tiles, 3 lines by 6 columns: one for each corner where four cells meet.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from random import Random

from harness import patterns

Grid = Sequence[str]
WALL = "#"

WIDEST_RESTORED = 60
RIVAL_WIDTHS = 3
"""How many wider plans to try after the first that fits."""
SEARCH_STEPS = 300_000


def solve(grid: Grid) -> Grid:
    """The line under a row's top edge has a backslash at each change between wall and floor."""
    plan = []
    for line_number in range(1, len(grid) - 3, 3):
        row, inside = "", False
        for mark in grid[line_number][line_number::6]:
            inside ^= mark == "\\"
            row += WALL if inside else " "
        plan.append(row.rstrip())
    if not any(plan) or draw(plan) != [line.rstrip() for line in grid]:
        raise ValueError("this is not the drawing of a maze")
    width = max(map(len, plan))
    return [row.ljust(width) for row in plan]


def draw(plan: Grid) -> list[str]:
    rows = [row.rstrip() for row in plan]
    lines: list[str] = []
    for above, row in zip(["", *rows], [*rows, ""], strict=True):
        lines += band(above + " ", row + " ")
    # A tile starts two columns left of its corner.
    return [(" " * indent + line)[2:].rstrip() for indent, line in enumerate(lines)]


@lru_cache(maxsize=4096)
def band(above: str, row: str) -> tuple[str, ...]:
    """The three lines that start at the top edge of `row`, up to the top-left corner of its last cell."""
    columns = [(" ", " "), *zip_longest(above, row, fillvalue=" ")]
    return tuple(map("".join, zip(*map(tile, columns, columns[1:]), strict=True)))


@cache
def tile(left: tuple[str, str], right: tuple[str, str]) -> tuple[str, str, str]:
    north_west, south_west, north_east, south_east = (cell == WALL for cell in left + right)
    west_edge, east_edge = north_west != south_west, north_east != south_east
    north_edge, south_edge = north_west != north_east, south_west != south_east
    if (west_edge or east_edge) and (north_edge or south_edge):
        corner = "+"
    else:
        corner = "-" if west_edge else "\\" if north_edge else " "
    side_face = "\\" if north_east and north_edge else " "
    front_face = "-" if north_east and not south_east else " "

    top = ("--" if west_edge else side_face + " ") + corner + ("---" if east_edge else "   ")
    middle = side_face + ("|" if corner == "+" else " ") + ("\\" if south_edge else " ") + "   "
    bottom = corner + front_face + ("\\" if south_edge else front_face) + front_face * 3
    if south_west:  # Its top face hides the faces behind it.
        top = top if west_edge else "  " + top[2:]
        middle, bottom = "  " + middle[2:], "  " + bottom[2:]
    return top, middle, bottom


def inputs(rng: Random) -> Iterator[tuple[str, Grid]]:
    return ((name, draw(plan)) for name, plan in patterns.suite(rng, WALL) if has_wall(plan))


def generate(rng: Random, size: int) -> Grid:
    while not has_wall(plan := patterns.generate(rng, size, WALL)):
        pass
    return draw(plan)


def shrink(grid: Grid) -> Iterator[Grid]:
    return (draw(plan) for plan in patterns.shrink(solve(grid)) if has_wall(plan))


def has_wall(plan: Grid) -> bool:
    return any(WALL in row for row in plan)


def restore(drawing: Grid, plan: Grid) -> Iterator[tuple[Grid, Grid]]:
    """Respace the plan until its drawing collapses to the given one. Narrowest first."""
    if len(drawing) != 3 * len(plan) + 3:
        return
    search = Respacing([collapse(line) for line in drawing], [collapse(row) for row in plan])
    last_width = WIDEST_RESTORED
    for width in range(max(map(len, search.rows)), WIDEST_RESTORED + 1):
        if width > last_width:
            return
        for fit in search.plans(width, []):
            # An empty first or last column would only repeat a narrower fit.
            if any(row[0] == WALL for row in fit) and any(row[-1] == WALL for row in fit):
                last_width = min(last_width, width + RIVAL_WIDTHS)
                yield draw(fit), fit


def collapse(line: str) -> str:
    return " ".join(line.split())


class Respacing:
    """A depth-first search for plans, cell by cell, which gives up after SEARCH_STEPS."""

    def __init__(self, lines: list[str], rows: list[str]) -> None:
        self.lines = lines
        self.rows = rows
        self.steps = 0

    def plans(self, width: int, done: list[str]) -> Iterator[list[str]]:
        above = done[-1] if done else " " * width
        if len(done) < len(self.rows):
            for row in self.respaced_rows(len(done), above, ""):
                yield from self.plans(width, [*done, row])
        elif self.band_fits(len(done), above, ""):
            yield done

    def respaced_rows(self, index: int, above: str, start: str) -> Iterable[str]:
        self.steps += 1
        wanted, so_far = self.rows[index], collapse(start)
        too_late = len(wanted[len(so_far) :].lstrip()) > len(above) - len(start)
        if self.steps > SEARCH_STEPS or too_late or not wanted.startswith(so_far):
            return
        if len(start) == len(above):
            if self.band_fits(index, above, start):
                yield start
        elif not start or self.band_starts_well(index, above[: len(start)], start):
            for cell in WALL, " ":
                yield from self.respaced_rows(index, above, start + cell)

    def band_starts_well(self, index: int, above: str, start: str) -> bool:
        return all(map(str.startswith, self.lines[3 * index :], map(collapse, band(above, start))))

    def band_fits(self, index: int, above: str, row: str) -> bool:
        return list(map(collapse, band(above + " ", row + " "))) == self.lines[3 * index : 3 * index + 3]
