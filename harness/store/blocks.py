"""Reads the lines under a label as a grid: bracketed, fenced, indented or bare."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from harness.model.case import Grid
from harness.model.errors import GolfError
from harness.model.published import Block, PublishedCase
from harness.store.labels import is_remark, unbracket

FENCE = re.compile(r"\s*+(```++[\w+-]*+|~~~[a-z]*+|</?pre>)\s*+")
HEADING = re.compile(r"[\W_]*+(test|case|cas|example|exemple|sample|illustration)\b.*", re.IGNORECASE)
INDENT = re.compile(r"    |\t")
MOST_ENDS = 4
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
    return len(re.findall(r"\b[^\W\d_]{2,}\b", line)) >= 3 or bool(HEADING.fullmatch(line))


def read_pair(given: Section, wanted: Section, path: Path, indented: bool) -> PublishedCase:
    """Brackets count as notation if both blocks have them: on one alone they are likelier to be a list."""
    bodies = [_body(section, path) for section in (given, wanted)]
    both = all(unbracket(next(filter(str.strip, lines), "")) is not None for _, lines, _ in bodies)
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
    first = next((index for index, line in enumerate(lines) if line), len(lines))
    # Blank lines may be layout, or the empty rows of a grid.
    ends, doubt = _possible_ends(section, start, lines, first)
    dedent = indented or bool(INDENT.match(section.label))
    readings: list[Grid] = []
    for end in ends:
        spaced = tuple(lines[first:end])
        starts = [tuple(lines[:end]), tuple(lines[1:end])] if first else []
        for rows in spaced, tuple(filter(None, spaced)), tuple(filter(str.strip, spaced)), *starts:
            dedented = tuple(INDENT.sub("", row, 1) if INDENT.match(row) else row for row in rows)
            for reading in (dedented, rows) if dedent else (rows, dedented):
                readings += [reading, _strip_ends(reading)]
    if not readings[0]:
        doubt = (section.line, f"nothing follows this label; if the block is empty, {ADVICE}")
    return Block(section.line, tuple(dict.fromkeys(readings)), doubt)


def _possible_ends(
    section: Section, start: int, lines: list[str], first: int
) -> tuple[list[int], tuple[int, str] | None]:
    """Where the rows may end, likeliest first. Only text that is unlike them is ever cut off."""
    last = first + len(_trim(lines[first:]))
    last_visible = max((index + 1 for index in range(first, last) if lines[index].strip()), default=last)
    ends, doubt = [], None
    alphabet = {" "}
    for index in range(first, last):
        line = lines[index]
        after_gap = index > first and not lines[index - 1].strip()
        if line.strip() and index > first:
            unlike = not set(line) <= alphabet
            prose = is_prose(line) and not is_prose(lines[first])
            if unlike and (after_gap or prose or any(map(is_prose, lines[index + 1 : index + 2]))):
                ends.append(first + len(_trim(lines[first:index])))
            if after_gap and (is_prose(line) or re.fullmatch(r"\s*([-*_=])\1{2,}\s*", line)) and unlike:
                if not section.is_input or prose:
                    return ends[::-1][:MOST_ENDS], doubt
            if doubt is None and after_gap:
                doubt = (start + index, f"a blank line splits this block; {ADVICE}")
            if doubt is None and prose:
                doubt = (start + index, f"cannot tell whether this is a row or a comment; {ADVICE}")
        alphabet |= set(line)
    return [last, last_visible, *ends[:MOST_ENDS]], doubt


def _trim(lines: list[str]) -> Grid:
    kept = [index for index, line in enumerate(lines) if line]
    return tuple(lines[kept[0] : kept[-1] + 1]) if kept else ()


def _strip_ends(rows: Grid) -> Grid:
    return tuple(row.rstrip() for row in rows)
