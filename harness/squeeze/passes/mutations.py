"""Blind changes to tokens, which only the judge can vouch for."""

import re
from collections.abc import Iterator
from itertools import product

from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.source import Source
from harness.squeeze.passes.tokens import Kind
from harness.squeeze.passes.writing import edit

LONGEST_RUN = 12


def deletions(source: Source) -> Iterator[Edit]:
    for first, last in source.pairs.items():
        yield edit(source, (first, first + 1, ""), (last, last + 1, ""))
        if first and source.tokens[first - 1].kind is Kind.WORD:
            yield edit(source, (first - 1, first + 1, ""), (last, last + 1, ""))
    for pattern in r"(?m)^( *)\S.*(\n\1 .*)+\n?", r"(?m)^.+\n?", r"(?<![^;\n{}])[^;\n{}]+;":
        for found in re.finditer(pattern, source.text):
            yield ((*found.span(), ""),)
    for first, stop in _runs(source):
        yield edit(source, (first, stop, ""))


def _runs(source: Source) -> Iterator[tuple[int, int]]:
    for first in range(len(source.tokens)):
        stop, end = first, source.group_around(first)[1]
        for _ in range(LONGEST_RUN):
            if (stop := source.pairs.get(stop, stop) + 1) > end:
                break
            yield first, stop


def operators(source: Source) -> Iterator[Edit]:
    for index, operator in product(source.syntax.binary, source.dialect.binary):
        yield edit(source, (index, index + 1, operator))


def numbers(source: Source) -> Iterator[Edit]:
    for index, token in enumerate(source.tokens):
        if token.text.isdecimal() and len(token.text) < 20:
            value = int(token.text)
            nearby = [value - 1, value + 1, value // 2, value // 10, "9" * max(1, len(token.text) - 1)]
            for number in dict.fromkeys([*nearby, *range(10), f"1e{len(token.text) - 1}"]):
                yield edit(source, (index, index + 1, str(number)))


def letters(source: Source) -> Iterator[Edit]:
    for token in source.tokens:
        if len(token.text) > 1 and token.kind is not Kind.WORD:
            for position in range(token.start, token.end):
                yield ((position, position + 1, ""),)
