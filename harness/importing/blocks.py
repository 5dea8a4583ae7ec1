"""Finds where the rows under a label or a heading end. Outside a code block, that takes judgement."""

import re
from collections.abc import Sequence

from harness.importing import prose
from harness.importing.document import Document, Line, Markup, Role
from harness.importing.literals import is_literal
from harness.importing.proposal import Block, Remark
from harness.model.case import Grid

INDENT = re.compile(r"    |\t")
ADVICE = "put the rows in [brackets] or in a ``` fence"
LONGEST_TITLE = 40


def block_below(
    document: Document, start: int, stop: int, *, ends_at_stop: bool = False
) -> tuple[Block, int]:
    """The block between these lines, and the index after it. Without any, the block has no rows.

    `ends_at_stop` is for an input, which runs up to its output whatever it looks like.
    """
    lines = document.lines
    first = next((index for index in range(start, stop) if lines[index].raw or lines[index].block), stop)
    if first == stop:
        return Block(()), start
    if lines[first].block and (first == 0 or lines[first - 1].block != lines[first].block):
        end = _end_of_code(lines, first, len(lines))
        if end <= stop:
            return Block(document.rows(first, end)), end
    if lines[start - 1].block:
        stop = _end_of_code(lines, start - 1, stop)
    end, caution = _end_of_rows(document, first, stop, ends_at_stop)
    rows = _without_blank_end(tuple(line.raw for line in lines[first:end]))
    around = tuple(line.raw for line in lines[start:stop])
    block = Block(rows, around, None, caution)
    return _judged(block, lines[first : first + len(rows)], ends_at_stop), first + len(rows)


def dedented(rows: Grid) -> Grid:
    """Without the indent that marks code, if every row has it."""
    if all(INDENT.match(row) for row in rows if row.strip()):
        return tuple(row[found.end() :] if (found := INDENT.match(row)) else row for row in rows)
    return rows


def stray_blanks(rows: Grid) -> list[int]:
    """The blank lines that are not as wide as any row, as a grid's empty row would be."""
    widths = {len(row) for row in rows if row.strip()} or {len(rows[0])}
    return [index for index, row in enumerate(rows) if len(row) not in widths]


def _without_blank_end(rows: Grid) -> Grid:
    strays = set(stray_blanks(rows)) if rows else set()
    return rows[: max((index + 1 for index in range(len(rows)) if index not in strays), default=0)]


def _end_of_code(lines: Sequence[Line], start: int, stop: int) -> int:
    return next((index for index in range(start, stop) if lines[index].block != lines[start].block), stop)


def _end_of_rows(document: Document, first: int, stop: int, ends_at_stop: bool) -> tuple[int, Remark | None]:
    lines = document.lines
    is_text = prose.is_wordy(lines[first].raw) and not is_literal(lines[first].raw)
    alphabet, widths = {" ", *lines[first].raw}, {len(lines[first].raw)}
    for index in range(first + 1, stop):
        line, role = lines[index], document.roles[index]
        if line.block != lines[first].block and not line.blank:
            return index, None
        if role is Role.BLANK:
            continue
        after_gap, foreign = lines[index - 1].blank, not alphabet.issuperset(line.raw)
        following = document.next_filled(index + 1)
        before_prose = following < stop and document.roles[following] in (Role.PROSE, Role.HEADING)
        if role is Role.CAPTION:
            if _numbers_the_next_case(line, lines[index - 1], foreign, is_last=following >= stop):
                return index, None
        elif role is Role.HEADING and foreign:
            is_certain = (
                line.markup is Markup.HEADING or following < stop or prose.is_cases_heading(line.text)
            )
            if after_gap or (is_certain and not ends_at_stop):
                return index, None
        elif foreign and (
            (after_gap and prose.is_wordy(line.raw))
            or (not ends_at_stop and _is_talk(line.raw, role, is_text))
        ):
            return index, None
        elif foreign and before_prose and not is_text:
            if _is_title(line.raw) and (after_gap or (following == index + 1 and not _has_words(alphabet))):
                return index, None
            if (
                index > first + 1
                and len(widths) == 1
                and len(line.raw) not in widths
                and alphabet.isdisjoint(line.raw)
            ):
                return index, Remark(line.number, "took this line for a comment, and not for a row")
        alphabet.update(line.raw)
        widths.add(len(line.raw))
    return stop, None


def _numbers_the_next_case(line: Line, previous: Line, foreign: bool, *, is_last: bool) -> bool:
    if previous.blank:
        return foreign
    if prose.RULER.fullmatch(line.raw):
        return is_last and foreign and is_literal(previous.raw)
    return is_last and bool(prose.WORD.search(line.raw)) and not prose.CASE_NUMBER.fullmatch(previous.raw)


def _is_talk(text: str, role: Role, among_text: bool) -> bool:
    """Whether a line right under the rows is surely no row."""
    if prose.COMMENT.match(text) or prose.RULES_TALK.search(text[:400]):
        return role is not Role.DATA or not among_text
    if role is not Role.PROSE:
        return False
    if among_text:
        return len(prose.TASK_TALK.findall(text)) > 1
    return not text.lstrip()[0].islower() or len(text.split()) > 6 or prose.describes(text)


def _is_title(text: str) -> bool:
    return len(text) < LONGEST_TITLE and bool(re.fullmatch(r"[A-Z][a-z]++[A-Za-z ,/'-]*+[:?!.]?\s*+", text))


def _has_words(alphabet: set[str]) -> bool:
    return sum(map(str.islower, alphabet)) > 1


def _judged(block: Block, lines: Sequence[Line], is_input: bool) -> Block:
    """With the doubt or the caution that its rows call for."""
    rows = block.rows
    if not rows:
        return block
    if strays := stray_blanks(rows):
        if all(is_literal(row) for row in rows if row.strip()) and is_input:
            return Block(tuple(filter(str.strip, rows)), block.around)
        unsure = Remark(lines[strays[0]].number, "cannot tell whether this blank line is an empty row")
        if is_input or not _alike(rows[: strays[0]], rows[strays[0] :]):
            return Block(rows, block.around, Remark(unsure.line, f"{unsure.text}; {ADVICE}"))
        return Block(rows, block.around, None, unsure)
    if not is_input and not prose.is_wordy(rows[0]):
        for line in lines:
            if prose.is_sentence(line.raw):
                doubt = Remark(line.number, f"cannot tell whether this is a row or a comment; {ADVICE}")
                return Block(rows, block.around, doubt)
    return block


def _alike(above: Grid, below: Grid) -> bool:
    known, new = set("".join(above)), "".join(below)
    return sum(character in known for character in new) >= 0.8 * len(new)
