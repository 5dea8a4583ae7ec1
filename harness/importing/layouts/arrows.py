"""`4 -> 10`. Either side may take several lines: above and below the arrow, or to its left and right."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.importing.text import prose
from harness.importing.text.blocks import block_below
from harness.importing.text.document import Document, Role, Statement
from harness.importing.text.separators import ARROW, find_outside, without_bullets
from harness.importing.values.literals import is_literal

TRUST = 4
SEVERAL = re.compile(rf"(?:[^\s,;]++\s*+(?:{ARROW.pattern})\s*+[^\s,;]++(?:[,;]\s*+|\s++|$)){{2,}}")
ONE_OF_SEVERAL = re.compile(rf"([^\s,;]+?)\s*+(?:{ARROW.pattern})\s*+([^\s,;]++)")


def propose(document: Document) -> Iterator[Proposal]:
    arrows = {
        statement.start: found
        for statement in document.statements
        if (found := find_outside(ARROW, statement.text)) and not prose.TESTS.search(statement.text[:12])
    }
    starts = [*arrows, len(document.lines)]
    following = dict(zip(starts, starts[1:], strict=False))
    pairs: list[Pair] = []
    previous: list[Statement] = []
    for paragraph in document.paragraphs:
        alone = sum(statement.start in arrows for statement in paragraph) == 1
        for position, statement in enumerate(paragraph):
            if statement.start not in arrows:
                continue
            taken = pairs[-1].end if pairs else 0
            above = _data(document, paragraph, range(position - 1, -1, -1), arrows, taken)[::-1]
            below = _data(document, paragraph, range(position + 1, len(paragraph)), arrows, taken)
            found = arrows[statement.start]
            if (
                position == 0
                and not statement.text[: found[0].start()].strip()
                and not _is_among(paragraph, arrows)
            ):
                above = _data(document, previous, range(len(previous) - 1, -1, -1), arrows, taken)[::-1]
            if len(found) > 1:
                pairs += _several(document, statement, found)
            elif alone and (beside := _side_by_side([*above, statement, *below], found[0])):
                pairs.append(beside)
            else:
                pairs.append(
                    _pair(document, statement, found[0], above, below, following[statement.start], alone)
                )
        previous = paragraph
    if 2 * sum(not any(pair.output.rows) for pair in pairs) < len(pairs) + (
        len(pairs) > 1
    ):  # Or else they are art.
        yield Proposal("arrows", TRUST, without_bullets(pairs))


def _is_among(paragraph: list[Statement], arrows: dict[int, list[re.Match[str]]]) -> bool:
    """Whether the next line has an arrow too, so that a missing input is an empty one."""
    return len(paragraph) > 1 and paragraph[1].start in arrows


def _data(
    document: Document,
    paragraph: list[Statement],
    positions: range,
    arrows: dict[int, list[re.Match[str]]],
    taken: int,
) -> list[Statement]:
    def is_data(statement: Statement) -> bool:
        if statement.start in arrows or statement.start < taken or statement.text.endswith(":"):
            return False
        role = document.roles[statement.start]
        return role is Role.DATA or (role is Role.PROSE and statement.text.lstrip()[0].islower())

    return list(takewhile(is_data, (paragraph[position] for position in positions)))


def _pair(
    document: Document,
    statement: Statement,
    arrow: re.Match[str],
    above: list[Statement],
    below: list[Statement],
    stop: int,
    alone: bool,
) -> Pair:
    left, right = statement.text[: arrow.start()], statement.text[arrow.end() :]
    start, end = statement.start, statement.end
    given, wanted = one_row(left), one_row(right)
    if above and (alone or not left.strip()):
        start = above[0].start
        rows = (*(each.text for each in above), *filter(None, [left.rstrip()]))
        given = Block(rows) if len(rows) > 1 else one_row(rows[0])
    margin = len(statement.text) - len(right.lstrip())
    if not right.strip():
        stop = below[-1].end if below and not alone else stop if alone else end
        block, block_end = block_below(document, end, stop)
        if block.rows and document.is_row(document.next_filled(end)):
            wanted, end = block, block_end
    elif below and right.rstrip().endswith(","):
        wrapped = list(takewhile(lambda each: is_literal(each.text), below))
        wanted = one_row(" ".join([right, *(each.text.strip() for each in wrapped)]))
        end = wrapped[-1].end if wrapped else end
    elif lined_up := list(takewhile(lambda each: not each.text[: arrow.end()].strip(), below)):
        margin = min(margin, *(len(each.text) - len(each.text.lstrip()) for each in lined_up))
        wanted, end = Block(tuple(each.text[margin:] for each in [statement, *lined_up])), lined_up[-1].end
    return Pair(start, end, given, wanted)


def _side_by_side(statements: list[Statement], arrow: re.Match[str]) -> Pair | None:
    others = [statement.text for statement in statements if statement.text is not arrow.string]
    if any(text[arrow.start() - 1 : arrow.end() + 1].strip() for text in others):
        return None
    if not any(text[: arrow.start()].strip() for text in others) or not any(
        text[arrow.end() :] for text in others
    ):
        return None
    left = _column([statement.text[: arrow.start()] for statement in statements])
    right = _column([statement.text[arrow.end() :] for statement in statements])
    return Pair(statements[0].start, statements[-1].end, left, right)


def _column(rows: list[str]) -> Block:
    filled = [index for index, row in enumerate(rows) if row.strip()]
    margin = min((len(rows[index]) - len(rows[index].lstrip()) for index in filled), default=0)
    return Block(
        tuple(row[margin:].rstrip() for row in rows[filled[0] : filled[-1] + 1]) if filled else ("",)
    )


def _several(document: Document, statement: Statement, arrows: list[re.Match[str]]) -> Iterator[Pair]:
    """Cases side by side, or one case with the steps to its result."""
    start, end, text = statement
    if SEVERAL.fullmatch(text.strip()):
        for left, right in ONE_OF_SEVERAL.findall(text):
            yield Pair(start, end, one_row(left), one_row(right))
        return
    caution = Remark(document.lines[start].number, "of several arrows, took the last to point at the output")
    wanted = replace(one_row(text[arrows[-1].end() :]), caution=caution)
    yield Pair(start, end, one_row(text[: arrows[0].start()]), wanted)
