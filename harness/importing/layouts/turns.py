"""Inputs and outputs by turns, unmarked. Only a heading above, and their shapes, give them away."""

import re
from collections.abc import Iterator
from itertools import groupby

from harness.importing import headers
from harness.importing.blocks import dedented
from harness.importing.document import Document, Ground, Role, Statement
from harness.importing.literals import is_literal
from harness.importing.proposal import Block, Pair, Proposal, one_row
from harness.importing.separators import ARROW, without_bullets

TRUST = 0.4
FEWEST = 2
Paragraph = list[Statement]


def propose(document: Document) -> Iterator[Proposal]:
    for paragraphs in _stretches(document):
        lines = [[statement] for paragraph in paragraphs for statement in paragraph]
        by_paragraph = list(zip(paragraphs[::2], paragraphs[1::2], strict=False))
        ways = [
            (len(paragraphs) % 2 == 0, by_paragraph),
            (all(len(each) > 1 for each in paragraphs), [(each[:1], each[1:]) for each in paragraphs]),
            (all(len(each) > 1 for each in paragraphs), [(each[:-1], each[-1:]) for each in paragraphs]),
            (len(paragraphs) == 1 and len(lines) % 2 == 0, list(zip(lines[::2], lines[1::2], strict=False))),
        ]
        fitting = [turns for fits, turns in ways if fits and len(turns) >= FEWEST]
        if turns := next(filter(_sides_differ, fitting), None):
            yield Proposal("inputs and outputs by turns", TRUST, _pairs(turns))
        elif len(paragraphs) > FEWEST and all(len(each) == 2 for each in paragraphs):
            caution = "took the first line of each pair for the input, and the second for the output"
            turns = [(each[:1], each[1:]) for each in paragraphs]
            yield Proposal("inputs and outputs by turns", TRUST, _pairs(turns), caution=caution)


def _stretches(document: Document) -> Iterator[list[Paragraph]]:
    """The paragraphs of data under a heading for cases, from one piece of prose to the next."""

    def is_data(statement: Statement) -> bool:
        text = statement.text
        if headers.names_input(text) or headers.names_output(text) or text.endswith(":"):
            return False
        return (
            document.grounds[statement.start] >= Ground.EXAMPLES
            and document.roles[statement.start] is Role.DATA
        )

    statements = [each for each in document.statements if document.roles[each.start] is not Role.CAPTION]
    for wanted, stretch in groupby(statements, is_data):
        paragraphs: list[Paragraph] = []
        for statement in stretch if wanted else ():
            if not paragraphs or paragraphs[-1][-1].end != statement.start:
                paragraphs.append([])
            paragraphs[-1].append(statement)
        if paragraphs and not all(any(ARROW.search(line.text) for line in each) for each in paragraphs):
            yield paragraphs


def _sides_differ(turns: list[tuple[Paragraph, Paragraph]]) -> bool:
    """Whether every input has one look, which no line of an output has, or the other way round."""
    given, wanted = ({_look(statement.text) for turn in turns for statement in turn[side]} for side in (0, 1))
    return given.isdisjoint(wanted) and 1 in (len(given), len(wanted))


def _look(text: str) -> str:
    if not is_literal(text):
        return "words" if re.search(r"\w", text) else "art"
    first = text.lstrip()[0]
    return (
        "list"
        if first in "[({"
        else "string"
        if first in "\"'"
        else "truth"
        if first.isalpha()
        else "numbers"
    )


def _pairs(turns: list[tuple[Paragraph, Paragraph]]) -> list[Pair]:
    return without_bullets(
        [Pair(given[0].start, wanted[-1].end, _block(given), _block(wanted)) for given, wanted in turns]
    )


def _block(paragraph: Paragraph) -> Block:
    rows = dedented(tuple(statement.text for statement in paragraph))
    return Block(rows) if len(rows) > 1 else one_row(rows[0])
