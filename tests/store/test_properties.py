"""Seeded properties of the case files and the references."""

import runpy

from conftest import REPOSITORY, SLUGS
from hypothesis import given
from hypothesis import strategies as st

from harness.model.case import Origin
from harness.store.casefile import format_case, read_cases

clues, complement, maze = (
    runpy.run_path(str(REPOSITORY / "cases" / slug / "reference.py")) for slug in SLUGS
)

rows = st.text(" \t[]#*\\é" + "abc", max_size=8) | st.sampled_from(["Input:", "Output:", "# name", "```"])
grids = st.lists(rows, min_size=1, max_size=4).map(tuple)
names = st.sampled_from(["sample 1", "input", "Output: [x]", "tiny 2x2 #5", "é"])


def patterns(mark):
    return st.integers(1, 7).flatmap(
        lambda width: st.lists(st.text(" " + mark, min_size=width, max_size=width), min_size=1, max_size=7)
    )


plans = patterns("#").filter(maze["has_wall"])


@given(st.lists(st.tuples(names, grids, grids), max_size=4))
def test_a_case_file_survives_writing_and_reading(tmp_path_factory, cases):
    path = tmp_path_factory.mktemp("cases") / "cases.txt"
    path.write_bytes("\n".join(format_case(*case) for case in cases).encode())
    assert [(case.name, case.input, case.expected) for case in read_cases(path, Origin.STORED)] == cases


@given(patterns("*"))
def test_the_complement_of_a_complement_is_the_board(mines):
    board = complement["number"](mines)
    assert complement["solve"](complement["solve"](board)) == board


@given(patterns("*"))
def test_the_two_minesweeper_references_number_alike(mines):
    assert [row.replace(".", "0") for row in complement["number"](mines)] == clues["solve"](mines)


@given(plans)
def test_a_drawn_maze_reads_back_as_its_plan(plan):
    assert [row.rstrip() for row in maze["solve"](maze["draw"](plan))] == [row.rstrip() for row in plan]


@given(plans)
def test_a_drawing_is_never_cropped(plan):
    drawing = maze["draw"](plan)
    row, column = next((y, row.index("#")) for y, row in enumerate(plan) if "#" in row)
    assert len(drawing) == 3 * len(plan) + 3
    assert drawing[3 * row].index("+") == 3 * row + 6 * column
