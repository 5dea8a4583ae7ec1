"""Takes off what authors write after a value: `4 (2+2)`, `[] // no pairs`, `(empty string)`."""

import re
from dataclasses import replace
from itertools import islice

from harness.importing import prose
from harness.importing.literals import EMPTY, is_literal
from harness.importing.proposal import Block, Pair, Remark

OPENER = re.compile(
    r"(?<=\S)(?:[.,;]?\s++(?:\((?=.*\)\W*+$)|//|\#|/\*|<-|←|--? |[–—] |\*|\[[a-zA-Z]|[a-zA-Z]++:? )"
    r"|//|\s{2,}+(?=\S))"
)
COMMENT = re.compile(
    r"(?<=\S)\s++(?P<mark>//|\#|<--?|←)\s*+(?=[^\W\d]{2})|(?<=\S)\s++(?P<bracket>\()(?=[^()]*+\)\s*+$)"
)
MOST_CUTS = 12
MOSTLY = 0.6


def without_remarks(pairs: list[Pair], numbers: list[int], *, labelled: bool) -> list[Pair]:
    """`numbers` has the line of each pair."""
    inputs = _column([pair.input for pair in pairs], [()] * len(pairs), numbers, labelled)
    outputs = _column([pair.output for pair in pairs], [block.rows for block in inputs], numbers, labelled)
    return [
        pair if given is pair.input and wanted is pair.output else replace(pair, input=given, output=wanted)
        for pair, given, wanted in zip(pairs, inputs, outputs, strict=True)
    ]


def _column(
    blocks: list[Block], inputs: list[tuple[str, ...]], numbers: list[int], labelled: bool
) -> list[Block]:
    lasts = [block.rows[-1] if block.rows else "" for block in blocks]
    values = [
        _value(text) if len(block.rows) == 1 or (block.rows and is_literal(block.rows[0])) else None
        for text, block in zip(lasts, blocks, strict=True)
    ]
    bare = sum(value == text for value, text in zip(values, lasts, strict=True))
    are_values = sum(value is not None for value in values) >= MOSTLY * len(blocks)
    comments = [
        COMMENT.search(text) if len(block.rows) == 1 else None
        for text, block in zip(lasts, blocks, strict=True)
    ]
    are_rare = 2 * sum(map(bool, comments)) <= len(blocks)
    quotes = sum('"' in text or "'" in text for text in lasts)
    cleaned = []
    for block, text, value, comment, given, number in zip(
        blocks, lasts, values, comments, inputs, numbers, strict=True
    ):
        caution = None
        if len(block.rows) == 1 and (
            EMPTY.fullmatch(text.strip()) or (text == '""' and quotes == 1 < len(blocks) and not labelled)
        ):
            kept = ""
        elif are_values and value is not None and (bare or _is_plainly_a_remark(text[len(value) :])):
            kept = value
        elif (
            comment
            and not _echoes(comment, given)
            and (are_rare or comment["mark"] or prose.is_wordy(text[comment.end() :]))
            and (given or not labelled)
        ):
            kept = text[: comment.start()]
            caution = Remark(number, f"took '{text[comment.start() :].strip()[:30]}' for a remark")
        else:
            kept = text
        if kept != text:
            block = replace(
                block,
                rows=(*block.rows[:-1], kept),
                around=block.around or block.rows,
                caution=block.caution or caution,
            )
        cleaned.append(block)
    return cleaned


def _value(text: str) -> str | None:
    """The literal that the text is, or starts with."""
    head, bracket, tail = text.rpartition(" (")
    if (
        bracket
        and "(" not in head
        and "," not in head[-1:] + tail
        and tail.rstrip().endswith(")")
        and is_literal(head)
    ):
        return head.rstrip()
    if is_literal(text):
        return text
    for opener in reversed(list(islice(OPENER.finditer(text), MOST_CUTS))):
        head, tail = text[: opener.start()], text[opener.start() :]
        is_marked = (
            not re.match(r"[.,;]?\s++[-*a-zA-Z\d]", tail)
            or prose.is_wordy(tail)
            or tail.startswith("  ")
            and prose.WORD.search(tail)
        )
        if is_marked and not re.match(r",?\s++or\b", tail) and is_literal(head) and not head.endswith(","):
            return head
    return (
        text[:-1] if text.endswith((".", "*")) and not text.endswith("..") and is_literal(text[:-1]) else None
    )


def _is_plainly_a_remark(tail: str) -> bool:
    """For a column in which every value has one, so that it may as well be part of the output."""
    return bool(re.match(r"[.,;]?\s*+(?:\(|//|\#|/\*|<-|←|$)|\s\s", tail))


def _echoes(comment: re.Match[str], given: tuple[str, ...]) -> bool:
    return any((comment["mark"] or comment["bracket"]) in row for row in given)
