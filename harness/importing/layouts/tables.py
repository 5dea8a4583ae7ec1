"""Columns, set apart by bars, tabs, runs of spaces, or only by being one value each."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from harness.importing import headers, prose
from harness.importing.document import Document, Role, Statement
from harness.importing.literals import is_literal, split_values
from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.importing.separators import ARROW

FEWEST_WITHOUT_HEADER = 3
CELL = re.compile(r"""(?:"[^"]*+"|\[[^][]*+\]|\S| (?=\S))++""")


class _Row(NamedTuple):
    statement: Statement
    cells: list[str]


def _by_bars(text: str) -> list[str]:
    text = text.strip()
    if text[0] in "|│║" and text[-1] in "|│║":
        text = text[1:-1]
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)[|│║]", text)]


def _by_tabs(text: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"\t++", text.strip(" ").lstrip("\t"))]


def _by_gaps(text: str) -> list[str]:
    *cells, last = CELL.findall(text.strip())
    return [*(cell.removesuffix(",") or cell for cell in cells), last]


SPLITS: dict[str, tuple[Callable[[str], list[str]], float]] = {
    "bars": (_by_bars, 2),
    "tabs": (_by_tabs, 2),
    "gaps": (_by_gaps, 1.1),
    "values": (split_values, 1),
}


def propose(document: Document) -> Iterator[Proposal]:
    for name, (split, trust) in SPLITS.items():
        by_width: dict[int, list[Pair]] = defaultdict(list)
        for rows in _tables(document, split, is_marked=name in ("bars", "tabs")):
            if pairs := _pairs(document, rows, in_one_row=name == "values"):
                by_width[len(rows[-1].cells)] += pairs
        for pairs in by_width.values():
            yield Proposal("a table", trust, pairs)


def _tables(
    document: Document, split: Callable[[str], list[str]], *, is_marked: bool
) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    for statement in document.statements:
        role, text = document.roles[statement.start], statement.text
        if prose.RULER.fullmatch(text):
            continue
        cells = split(text) if len(text) > 2 and not ARROW.search(text) else []
        is_header = len(cells) > 1 and len(text) < 120 and any(map(headers.names_output, cells[1:]))
        is_header = (
            is_header
            and not (role is Role.PROSE and split is split_values)
            and not any(map(is_literal, cells))
        )
        is_row = len(cells) > 1 and (
            role is Role.DATA or is_header or (split is not split_values and bool(rows) or is_marked)
        )
        after_gap = len(rows) > 1 and document.lines[statement.start - 1].blank
        if rows and (not is_row or is_header or (after_gap and len(cells) != len(rows[-1].cells))):
            yield rows
            rows = []
        if is_row:
            rows.append(_Row(statement, cells))
    if rows:
        yield rows


def _pairs(document: Document, rows: list[_Row], *, in_one_row: bool) -> list[Pair]:
    header = rows[0] if len(rows) > 1 and _is_header(document, rows) else None
    body = rows[1:] if header else rows
    width, count = Counter(len(row.cells) for row in body).most_common(1)[0]
    names = header.cells if header else []
    named = [index for index, name in enumerate(names) if headers.names_output(name)]
    if (
        header
        and named
        and len(names) == 2
        and not in_one_row
        and count < len(body)
        or (len(names) == 2 < width and named and not in_one_row)
    ):
        return [pair for row in body for pair in _under_two_headings(row, rows[0])]
    if (not named and len(body) < FEWEST_WITHOUT_HEADER) or 4 * count < 3 * len(body):
        return []
    columns = list(range(width))
    if len(names) == width:
        columns = [index for index in columns if index in named or not headers.ASIDE.search(names[index])]
    if len(columns) < 2:
        return []
    is_named = len(names) == width and len(named) == 1
    output = named[0] if is_named else columns[-1]
    inputs = [index for index in columns if index < output] or columns[1:]
    is_sure = is_named or len(columns) == 2 or (bool(named) and named[-1] == len(names) - 1)
    caution = (
        None
        if is_sure
        else Remark(document.lines[body[0].statement.start].number, "took the last column for the output")
    )
    pairs = []
    for (start, end, text), cells in (row for row in body if len(row.cells) == width):
        given = Block(tuple(one_row(cells[index]).rows[0] for index in inputs))
        apart = len(inputs) > 1
        if in_one_row and apart and output == width - 1 and all(map(is_literal, given.rows)):
            given, apart = one_row(text[: text.rindex(cells[-1])].rstrip(" \t,")), False
        wanted = replace(one_row(cells[output]), caution=caution)
        pairs.append(Pair(start, end, given, wanted, apart, headed=bool(named)))
    if header:
        pairs[0] = replace(pairs[0], above=header.statement.start)
    return pairs


def _is_header(document: Document, rows: list[_Row]) -> bool:
    (statement, cells), second = rows[0], rows[1]
    if any(map(is_literal, cells)):
        return False
    is_ruled = bool(prose.RULER.fullmatch(document.lines[statement.end].text))
    return is_ruled or any(map(headers.names_output, cells)) or any(map(is_literal, second.cells))


def _under_two_headings(row: _Row, header: _Row) -> Iterator[Pair]:
    """With more cells than headings, the one under the second heading starts the output."""
    start, end, text = row.statement
    column = header.statement.text.rindex(header.cells[1])
    gaps = [gap.end() for gap in re.finditer(r"(?<=\S)(?:\s{2,}+|\t)", text)]
    if gaps:
        cut = min(gaps, key=lambda gap: abs(gap - column))
        yield Pair(start, end, one_row(text[:cut]), one_row(text[cut:]), headed=True)
