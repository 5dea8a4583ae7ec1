"""Reads the lines under a label as a grid: bracketed, fenced, indented or bare."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path

from harness.model.case import Grid
from harness.model.errors import GolfError
from harness.model.published import Block, PublishedCase
from harness.store.labels import is_remark, unbracket

FENCE = re.compile(r"\s*+(```++[\w+-]*+|~~~[a-z]*+|</?pre>)\s*+")
SEPARATOR = re.compile(
    r"[\W_]*+(test([ -]case)?|case|cas|example|exemple|sample)[ #n°]*+\d+[\W_]*+", re.IGNORECASE
)
BREAK = re.compile(r"\s*+(-{3,}|\#+ .*\w.*|\W*+\d+[.)]\W*+)")
"""After a blank line: a rule, a heading or a case's number."""
INDENT = re.compile(r"^(    |\t)")
MOST_CUTS = 4
ADVICE = "put the rows in [brackets] or in a ``` fence"


@dataclass
class Section:
    """A label, and the lines up to the next one."""

    line: int
    is_input: bool
    rest: str
    label: str
    in_fence: bool
    lines: list[str] = field(default_factory=list)
    first_line: str = ""
    """The first that is not blank."""
    fences: list[int] = field(default_factory=list)

    def add(self, line: str) -> None:
        if FENCE.fullmatch(line):
            self.fences.append(len(self.lines))
        if line.strip() and not self.first_line:
            self.first_line = line
        self.lines.append(line)

    @property
    def opens_fence(self) -> bool:
        return not self.in_fence and bool(FENCE.fullmatch(self.first_line))

    @property
    def fence_closed(self) -> bool:
        return len(self.fences) > 1

    @property
    def is_indented(self) -> bool:
        return self.opens_fence or not self.first_line or bool(INDENT.match(self.first_line))


def is_prose(line: str) -> bool:
    return len(re.findall(r"\b[^\W\d_]{2,}\b", line)) >= 3


def read_pair(given: Section, wanted: Section, path: Path, indented: bool) -> PublishedCase:
    """Brackets count as notation if both blocks have them: on one alone they are likelier to be a list."""
    bodies = [_body(section, path) for section in (given, wanted)]
    both = all(unbracket(next(filter(str.strip, lines), "")) is not None for _, lines, _ in bodies)
    both = both and bodies[0][0] != given.line  # Beside its label, too, a bracket is likelier to open a list.
    blocks = []
    for section, (start, lines, fenced) in zip((given, wanted), bodies, strict=True):
        if both:
            blocks.append(Block(section.line, (_bracketed(start, lines, path), _trim(lines))))
            continue
        block = _fenced(section, lines) if fenced else _bare(section, start, lines, indented)
        inner = [unbracket(row) for row in block.readings[0] if row.strip()]
        rows = tuple(row for row in inner if row is not None)
        extra = (rows,) if rows and len(rows) == len(inner) else ()
        blocks.append(Block(block.line, tuple(dict.fromkeys(block.readings + extra)), block.doubt))
    return PublishedCase(*blocks)


def _body(section: Section, path: Path) -> tuple[int, list[str], bool]:
    """The number of a block's first line, its lines, and whether its end is certain."""
    lines, fences = section.lines, section.fences
    if section.rest and not (is_remark(section.rest) and section.first_line):
        value = re.sub(r"^`(.*)`$", r"\1", section.rest)
        return section.line, [value, *lines[: fences[0] if fences else None]], False
    if not section.opens_fence:
        return section.line + 1, lines[: fences[0] if fences else None], False
    if not section.fence_closed:
        raise GolfError("this fence is never closed", path, section.line + fences[0] + 1)
    margin = section.first_line[: -len(section.first_line.lstrip())]
    inside = [line.removeprefix(margin) for line in lines[fences[0] + 1 : fences[1]]]
    return section.line + fences[0] + 2, inside, True


def _bracketed(start: int, lines: list[str], path: Path) -> Grid:
    numbered = [(number, line) for number, line in enumerate(lines, start) if line.strip()]
    rows = list(takewhile(lambda row: row is not None, (unbracket(line) for _, line in numbered)))
    if rest := numbered[len(rows) :]:
        number, line = rest[0]
        half_open = line.lstrip().startswith("[") and "]" not in line or line.rstrip().endswith("]")
        if half_open or any(unbracket(later) is not None for _, later in rest[:2]):
            raise GolfError("this row is not in brackets, as those around it are", path, number)
    return tuple(row or "" for row in rows)


def _fenced(section: Section, lines: list[str]) -> Block:
    rows = tuple(lines) or ("",)
    return Block(section.line, (rows, _strip_ends(rows), _trim(lines), tuple(filter(None, rows))))


def _bare(section: Section, start: int, lines: list[str], indented: bool) -> Block:
    # Spaces after the label show that every line has gained them, as for Markdown's line breaks.
    line_end = section.label[len(section.label.rstrip()) :]
    lines = [line.removesuffix(line_end) for line in lines] if _all_end_with(lines, line_end) else lines
    first = next((index for index, line in enumerate(lines) if line), len(lines))
    rows = _trim(_up_to_next_passage(lines[first:]))
    if not rows:
        return Block(section.line, (("",),), (section.line, f"no rows follow this label; {ADVICE}"))
    strays = _stray_blanks(rows)
    rows = rows[: max(index + 1 for index in range(len(rows)) if index not in strays)]
    dedent = indented or bool(INDENT.match(section.label))
    readings: list[Grid] = []
    for kept in rows, *islice(_without_comments(rows), MOST_CUTS):
        # Blank lines may be layout, or the empty rows of a grid.
        layouts = [kept, tuple(filter(None, kept)), tuple(filter(str.strip, kept))]
        for layout in *layouts, ("",) * first + kept, ("",) * (first - 1) + kept:
            dedented = tuple(INDENT.sub("", row) for row in layout)
            for reading in (dedented, layout) if dedent else (layout, dedented):
                readings += [reading, _strip_ends(reading)]
    return Block(section.line, tuple(filter(None, readings)), _doubt(section, rows, strays, start + first))


def _up_to_next_passage(lines: list[str]) -> list[str]:
    alphabet = {" "}
    for index, line in enumerate(lines):
        after_gap = index > 0 and not lines[index - 1].strip()
        new_passage = after_gap and (is_prose(line) or BREAK.fullmatch(line)) and not set(line) <= alphabet
        if new_passage or (index and SEPARATOR.fullmatch(line)):
            return lines[:index]
        alphabet |= set(line)
    return lines


def _without_comments(rows: Grid) -> Iterator[Grid]:
    """The rows before each line that may start a comment: it is unlike them, and set off or near prose."""
    alphabet = {" ", *rows[0]}
    for index, row in enumerate(rows[1:], 1):
        set_off = not rows[index - 1].strip() or any(map(is_prose, rows[index : index + 2]))
        if set_off and not set(row) <= alphabet:
            yield _trim(list(rows[:index]))
        alphabet |= set(row)


def _doubt(section: Section, rows: Grid, strays: set[int], start: int) -> tuple[int, str] | None:
    if start == section.line and len(rows) > 1:
        return start, f"cannot tell whether the text after this label is a row or a remark; {ADVICE}"
    for number, row in enumerate(rows, start):
        if number - start in strays:
            return number, f"cannot tell whether this blank line is an empty row; {ADVICE}"
        if is_prose(row) and not is_prose(rows[0]) and not section.is_input:
            return number, f"cannot tell whether this is a row or a comment; {ADVICE}"
    return None


def _all_end_with(lines: list[str], ending: str) -> bool:
    return all(line.endswith(ending) for line in lines if line)


def _stray_blanks(rows: Grid) -> set[int]:
    """The blank lines that are not as wide as any row, as a grid's empty row would be."""
    widths = {len(row) for row in rows if row.strip()} or {len(rows[0])}
    return {index for index, row in enumerate(rows) if len(row) not in widths}


def _trim(lines: list[str]) -> Grid:
    kept = [index for index, line in enumerate(lines) if line]
    return tuple(lines[kept[0] : kept[-1] + 1]) if kept else ()


def _strip_ends(rows: Grid) -> Grid:
    return tuple(row.rstrip() for row in rows)
