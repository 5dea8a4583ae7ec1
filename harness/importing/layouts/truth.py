"""Inputs listed under `Truthy:` and `Falsy:`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from harness.importing import prose
from harness.importing.blocks import dedented
from harness.importing.document import Document, Role, Statement
from harness.importing.literals import is_literal, items, split_values
from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.importing.separators import ARROW, without_bullets

TRUST = 4.5
PLAIN = re.compile(r"\b(?:(?P<yes>tr(?:uth|ue?th?|u)e?y|true)|fals(?:e?y|e))\b", re.IGNORECASE)
OTHER = re.compile(
    r"\W*+(?:(?P<yes>valid|yes|accept(?:ed)?|positive|matching)"
    r"|invalid|no|reject(?:ed)?|negative|not? ?-?\w++)"
    r"(?: (?:test ?)?(?:cases?|inputs?|examples?|\w++s))?\W*+",
    re.IGNORECASE,
)
SMALL_ALPHABET = 4


class _Heading(NamedTuple):
    statement: Statement
    truth: bool
    rest: str


def propose(document: Document) -> Iterator[Proposal]:
    headings = [heading for statement in document.statements if (heading := _heading(document, statement))]
    positions = {statement.start: position for position, statement in enumerate(document.statements)}
    stops = [positions[heading.statement.start] for heading in headings[1:]] + [len(positions)]
    lists = [
        (heading, paragraphs)
        for heading, stop in zip(headings, stops, strict=False)
        if (
            paragraphs := _paragraphs(
                document, heading, document.statements[positions[heading.statement.start] + 1 : stop]
            )
        )
    ]
    if len({heading.truth for heading, _ in lists}) < 2:
        return
    paragraphs = [paragraph for _, each in lists for paragraph in each]
    are_grids = len(paragraphs) > len(lists) and 2 * sum(map(_is_grid, paragraphs)) > len(paragraphs)
    are_series = all(len(each) == 1 and _is_series(each[0]) for _, each in lists)
    pairs = []
    for heading, each in lists:
        wanted = Block(("true" if heading.truth else "false",))
        if not are_grids and all(map(_is_grid, each)) and _may_be_one_grid(each[0]):
            number = document.lines[each[0][0].start].number
            wanted = replace(wanted, caution=Remark(number, "took each of these lines for a case"))
        found = [
            Pair(start, end, given, wanted)
            for paragraph in each
            for start, end, given in _inputs(paragraph, as_grid=are_grids, as_series=are_series)
        ]
        pairs += [replace(found[0], above=heading.statement.start), *found[1:]]
    yield Proposal("truthy and falsy lists", TRUST, without_bullets(pairs))


def _heading(document: Document, statement: Statement) -> _Heading | None:
    if len(statement.text) < 2 or ARROW.search(statement.text):
        return None
    title, colon, rest = (
        statement.text.rpartition(":") if statement.text.endswith(":") else statement.text.partition(":")
    )
    sentence = re.sub(r"\([^()]*+\)", "", title[-200:]).rpartition(". ")[2]
    if re.search(r"""["\[\d]""", sentence) or len(sentence.split()) > (20 if colon and not rest else 4):
        return None
    if len(found := list(PLAIN.finditer(sentence))) == 1:
        word = found[0]
        is_case = (
            not colon
            and word.end() == len(sentence.rstrip())
            and word.start() > 0
            and not prose.TESTS.search(sentence)
        )
        if is_case and not re.search(r"(?i)return|output|should|[#*/]", sentence):
            return None
    elif found or not (other := OTHER.fullmatch(sentence)) or not (colon or sentence.strip()[0].isupper()):
        return None
    else:
        word = other
    return _Heading(statement, bool(word["yes"]), rest.strip(" *"))


def _paragraphs(document: Document, heading: _Heading, statements: list[Statement]) -> list[list[Statement]]:
    paragraphs = [[heading.statement._replace(text=heading.rest)]] if heading.rest else []
    if heading.rest and not is_literal(heading.rest):
        return []
    are_sentences = False
    for statement in statements:
        role = document.roles[statement.start]
        if (
            role is Role.CAPTION
            and not prose.RULER.fullmatch(statement.text)
            or (not paragraphs and role is Role.CAPTION)
        ):
            continue
        is_talk = role is Role.PROSE and not is_literal(re.sub(r"\s(\(|//|#|<?--? ).*", "", statement.text))
        are_sentences = are_sentences or (is_talk and not paragraphs and not prose.describes(statement.text))
        follows = bool(paragraphs) and paragraphs[-1][-1].end == statement.start
        is_data = (
            are_sentences and (follows or not paragraphs) and not prose.RULES_TALK.search(statement.text)
        )
        if role is Role.HEADING or (is_talk and not is_data) or statement.text.endswith(":"):
            break
        if not follows:
            paragraphs.append([])
        paragraphs[-1].append(statement)
    return paragraphs


def _is_grid(paragraph: list[Statement]) -> bool:
    if len(paragraph) < 2 or any(statement.text.lstrip()[0] in "\"'" for statement in paragraph):
        return False
    if all(is_literal(statement.text) for statement in paragraph):
        return len({len(split_values(statement.text.strip().strip("[]"))) for statement in paragraph}) == 1
    return True


def _may_be_one_grid(paragraph: list[Statement]) -> bool:
    rows = [statement.text for statement in paragraph]
    return (
        len(set(map(len, rows))) == 1
        and len(set("".join(rows))) <= SMALL_ALPHABET
        and not is_literal(rows[0])
    )


def _is_series(paragraph: list[Statement]) -> bool:
    """Many inputs on a line, which may wrap."""
    text = " ".join(statement.text for statement in paragraph).rstrip(".…, ")
    wraps = all(statement.text.endswith(",") for statement in paragraph[:-1])
    return wraps and is_literal(text) and len(items(text) or ()) > 1


def _inputs(
    paragraph: list[Statement], *, as_grid: bool, as_series: bool
) -> Iterator[tuple[int, int, Block]]:
    if as_grid:
        yield paragraph[0].start, paragraph[-1].end, Block(dedented(tuple(each.text for each in paragraph)))
        return
    for start, end, text in paragraph:
        for value in split_values(text.rstrip(".…, ")) if as_series else [text]:
            yield start, end, one_row(value)
