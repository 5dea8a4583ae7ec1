"""Inputs and outputs by turns, unmarked. Only a heading above, and their shapes, give them away."""

import re
from collections.abc import Iterator
from itertools import groupby

from harness.importing.proposal import Block, Pair, Proposal, one_row
from harness.importing.text import headers, prose
from harness.importing.text.blocks import dedented
from harness.importing.text.document import Document, Ground, Paragraph, Role, Statement, as_paragraphs
from harness.importing.text.separators import ARROW, without_bullets
from harness.importing.values.literals import is_literal

NAME, TRUST = "inputs and outputs by turns", 1.5
FEWEST = 2
LOOKS = {"list": r"[\[({]", "string": r"[\"']", "truth": r"[^\W\d]", "numbers": r""}
Turns = list[tuple[Paragraph, Paragraph]]


def propose(document: Document) -> Iterator[Proposal]:
    for paragraphs in _stretches(document):
        if turns := next(filter(_sides_differ, _ways(paragraphs)), None):
            yield Proposal(NAME, TRUST, _pairs(turns))
        elif len(paragraphs) >= FEWEST and all(len(each) == 2 for each in paragraphs):
            caution = "took the first line of each pair for the input, and the second for the output"
            yield Proposal(
                NAME, TRUST, _pairs([(each[:1], each[1:]) for each in paragraphs]), caution=caution
            )


def _stretches(document: Document) -> Iterator[list[Paragraph]]:
    """The paragraphs of data under a heading for cases, from one piece of prose to the next."""

    def is_data(statement: Statement) -> bool:
        text, role = statement.text, document.roles[statement.start]
        if document.grounds[statement.start] < Ground.EXAMPLES or text.endswith(":") or "://" in text:
            return False
        if headers.names_input(text) or headers.names_output(text):
            return False
        return document.is_row(statement.start) or (
            role is Role.PROSE and statement.start in in_pairs and not prose.speaks_of_rules(text)
        )

    # Sentences can be data, where each has one other line to go with it.
    in_pairs = {
        line.start
        for each in document.paragraphs
        if len(each) == 2 and not any(prose.describes(line.text) for line in each)
        for line in each
    }
    statements = [each for each in document.statements if not _sets_apart(document, each)]
    for is_wanted, stretch in groupby(statements, is_data):
        paragraphs = as_paragraphs(stretch) if is_wanted else []
        if not all(any(ARROW.search(line.text) for line in each) for each in paragraphs):
            yield paragraphs


def _sets_apart(document: Document, statement: Statement) -> bool:
    """A case's number does. So does a ruled line, unless it may be the edge of a picture."""
    if document.roles[statement.start] is not Role.CAPTION:
        return False
    neighbours = document.rows(max(statement.start - 1, 0), statement.start) + document.rows(
        statement.end, statement.end + 1
    )
    return not (
        document.is_row(statement.start) and any(row.strip() and _look(row) == "art" for row in neighbours)
    )


def _ways(paragraphs: list[Paragraph]) -> Iterator[Turns]:
    if len(paragraphs) % 2 == 0:
        yield list(zip(paragraphs[::2], paragraphs[1::2], strict=True))
    if all(len(each) > 1 for each in paragraphs):
        yield [(each[:1], each[1:]) for each in paragraphs]
        yield [(each[:-1], each[-1:]) for each in paragraphs]
    if len(paragraphs) == 1 and len(lines := paragraphs[0]) % 2 == 0:
        yield [([given], [wanted]) for given, wanted in zip(lines[::2], lines[1::2], strict=True)]


def _sides_differ(turns: Turns) -> bool:
    """Whether one side always has one look, which the other side never has."""
    given, wanted = ({_look(statement.text) for turn in turns for statement in turn[side]} for side in (0, 1))
    return len(turns) >= FEWEST and given.isdisjoint(wanted) and 1 in (len(given), len(wanted))


def _look(text: str) -> str:
    if is_literal(text):
        return next(look for look, start in LOOKS.items() if re.match(start, text.lstrip()))
    return "words" if re.search(r"\w", text) else "art"


def _pairs(turns: Turns) -> list[Pair]:
    pairs = [Pair(given[0].start, wanted[-1].end, _block(given), _block(wanted)) for given, wanted in turns]
    return without_bullets(pairs)


def _block(paragraph: Paragraph) -> Block:
    rows = dedented(tuple(statement.text for statement in paragraph))
    return Block(rows) if len(rows) > 1 else one_row(rows[0])
