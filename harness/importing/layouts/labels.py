"""`Input:` and `Output:`, each with its value beside it or its rows below."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.importing.text import prose
from harness.importing.text.blocks import ADVICE, block_below
from harness.importing.text.descriptions import descriptions
from harness.importing.text.document import Document, Role
from harness.importing.text.notation import brackets_are_notation, without_brackets, without_indents
from harness.importing.values.literals import EMPTY, is_literal, open_brackets
from harness.model.case import Grid
from harness.store.labels import is_remark, parse_label

TRUST = 7.5
LOOSE_LABEL = re.compile(
    r"""[\s>\#*_•-]*+ \[?
    (?:(?:possible|final|valid|correct|desired|expected|sample|example|test|the|your)\ ){0,2}
    (?: (?P<input>in|inputs?|stdin|given) | out|outputs?|stdout|expected|answer|results?|returns? )
    \]? (?:\ ?\#?\d++)? (?:\ ?\([^()]*+\))? [\s*_]*+ (?::|=(?![=>])) (?:\*\*)? (?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
NO_COLON = re.compile(r"(?i)\s*+(?:(?P<input>input)|output) ++(?P<rest>\S.*)")
OUTPUT_BESIDE = re.compile(
    r"(?i)(?:[.,;]?\s|[,;])(?:[-=]>\s|→\s|\|\s)?\**+(?:expected )?(?:output|out|result)\**+ ?[:=]\**+"
)
FIELD = re.compile(r"\s*+(?P<name>[A-Za-z][\w ]{0,20}):\s++(?P<value>\S.*)")
WORKINGS = re.compile(
    r"(?i)expla|step|answer|binary|note|why|reason|working|process|calcul|intermediate|alt|out"
)


class _Label(NamedTuple):
    at: int
    is_input: bool
    rest: str
    is_loose: bool = False
    """Such a word could also start a row."""


def propose(document: Document) -> Iterator[Proposal]:
    pairs = list(_pairs(document, list(_labels(document))))
    described = descriptions(document, pairs)
    cause = "passed over: it reads as a description, not as a case"
    notes = tuple(_remark(document, pairs[position].start, cause) for position in sorted(described))
    if pairs := [pair for position, pair in enumerate(pairs) if position not in described]:
        pairs = without_indents(document, pairs)
        if bracketed := brackets_are_notation(pairs):
            pairs = [without_brackets(document, pair) for pair in pairs]
        yield Proposal("labels", TRUST, pairs, labelled=True, bracketed=bracketed, notes=notes)


def _labels(document: Document) -> Iterator[_Label]:
    found = list(_outside_own_blocks(document))
    output_follows, follows = [], False
    for label in reversed(found):
        output_follows.append(follows)
        follows = follows if label.is_loose else not label.is_input
    last: _Label | None = None
    for label, is_answered in zip(found, reversed(output_follows), strict=True):
        if label.is_loose and last and not last.is_loose and not last.rest:
            is_awaited = last.is_input and not label.is_input and not is_answered
            if (
                not is_awaited
                and Role.BLANK not in document.roles[document.next_filled(last.at + 1) : label.at]
            ):
                continue
        last = label
        second = OUTPUT_BESIDE.search(" " + label.rest) if label.is_input and not is_answered else None
        if not second:
            yield label
        elif second.start():  # Otherwise it is the header of a table.
            yield label._replace(rest=label.rest[: second.start() - 1])
            yield _Label(label.at, False, label.rest[second.end() - 1 :].strip())


def _outside_own_blocks(document: Document) -> Iterator[_Label]:
    """A code block right under a label is all data, but one block may also hold whole cases."""
    own_block, awaiting = 0, None
    for at, line in enumerate(document.lines):
        if line.blank:
            continue
        if awaiting and line.block != awaiting.block:
            own_block = line.block
        label = None if line.block and line.block == own_block else _label(document, at)
        awaiting = line if label and (not label.rest or is_remark(label.rest)) else None
        if label:
            yield label


def _label(document: Document, at: int) -> _Label | None:
    text = document.lines[at].raw
    standard = parse_label(text) if len(text) < 200 or ":" in text[:200] else None
    unmarked = NO_COLON.fullmatch(text)
    if unmarked and is_literal(unmarked["rest"]) and not unmarked["rest"].startswith("("):
        # `Input 3` may number a case, but not if the next label is right under it.
        neighbours = document.rows(max(at - 1, 0), at) + document.rows(at + 1, at + 2)
        if not standard or any(NO_COLON.fullmatch(other) for other in neighbours):
            return _Label(at, bool(unmarked["input"]), unmarked["rest"].strip(), is_loose=not standard)
    if standard:
        return _Label(at, *standard)
    loose = LOOSE_LABEL.fullmatch(text)
    return loose and _Label(at, bool(loose["input"]), loose["rest"].strip(), is_loose=True)


def _pairs(document: Document, labels: list[_Label]) -> Iterator[Pair]:
    stops = [label.at for label in labels[1:]] + [len(document.lines)]
    position = 0
    while position < len(labels):
        label = labels[position]
        if label.is_input and position + 1 < len(labels) and not labels[position + 1].is_input:
            yield _pair(document, label, labels[position + 1], stops[position + 1])
            position += 1
        else:
            yield _lone(document, label, stops[position])
        position += 1


def _pair(document: Document, first: _Label, second: _Label, stop: int) -> Pair:
    given, given_end = _block(document, first, second.at)
    wanted, end = _block(document, second, stop, given.rows)
    pair = Pair(first.at, end, given, wanted)
    return _with_other_arguments(document, pair, range(given_end, second.at)) if given.beside else pair


def _with_other_arguments(document: Document, pair: Pair, between: range) -> Pair:
    """Those with labels of their own, such as `Width: 3`, right above the input or under it."""
    above = list(takewhile(lambda at: _field(document, at), range(pair.start - 1, -1, -1)))[::-1]
    if above and above[0] > 0 and document.roles[above[0] - 1] is Role.DATA:
        above = []
    below = [at for at in between if _field(document, at)]
    if not (above or below) or len(pair.input.rows) > 1:
        return pair
    rows = (
        *(_field(document, at) for at in above),
        *pair.input.rows,
        *(_field(document, at) for at in below),
    )
    caution = _remark(document, below[0], "took this line for an argument") if below else None
    return replace(
        pair, above=min(above, default=None), input=Block(rows, caution=caution, beside=True), apart=True
    )


def _field(document: Document, at: int) -> str:
    text = document.lines[at].raw
    if not (found := FIELD.fullmatch(text)) or _label(document, at) or prose.is_sentence(text):
        return ""
    name = found["name"]
    return "" if WORKINGS.search(name) or prose.is_caption(name) or prose.is_heading(name) else found["value"]


def _lone(document: Document, label: _Label, stop: int) -> Pair:
    block, end = _block(document, label, stop)
    if label.is_input:
        missing = Block((), doubt=_remark(document, label.at, "this input has no output after it"))
        return Pair(label.at, end, Block(block.rows), missing)
    return Pair(
        label.at,
        end,
        Block((), doubt=_remark(document, label.at, "this output has no input before it")),
        block,
    )


def _block(document: Document, label: _Label, stop: int, given: Grid = ()) -> tuple[Block, int]:
    start = label.at + 1
    following = document.next_filled(start)
    is_promised = label.is_input or (following == start and not EMPTY.fullmatch(label.rest))
    has_rows = following < stop and (is_promised or document.is_row(following))
    is_aside = (is_remark(label.rest) and not ("," in label.rest and is_literal(label.rest))) or (
        label.rest.startswith(("#", "//")) and document.is_row(start) and bool(prose.WORD.search(label.rest))
    )
    if label.rest and not (is_aside and has_rows):
        block, end = _beside(document, label, stop)
        return replace(block, beside=True), end
    block, end = block_below(document, start, stop, is_input=label.is_input, given=given)
    if block.rows:
        return block, end
    return Block(("",), doubt=_remark(document, label.at, f"no rows follow this label; {ADVICE}")), start


def _beside(document: Document, label: _Label, stop: int) -> tuple[Block, int]:
    """A value on its label's line may go on below: in an open bracket, or lined up with its start."""
    lines, start = document.lines, label.at + 1
    [value] = one_row(label.rest).rows
    around = (value, *(line.raw for line in lines[start:stop]))
    more = tuple(takewhile(str.strip, around[1:]))
    depth = open_brackets(value)
    for count, row in enumerate(more if depth > 0 else (), 1):
        if (depth := depth + open_brackets(row)) == 0:
            return Block((value, *map(str.strip, more[:count])), around), start + count
    margin = lines[label.at].raw.rfind(label.rest)
    if lined_up := tuple(takewhile(lambda row: not row[:margin].strip(), more)):
        if not lined_up[0].lstrip().startswith(("(", "//", "# ")):
            return Block((value, *(row[margin:] for row in lined_up)), around), start + len(lined_up)
    elif more and document.roles[start] is Role.DATA and lines[start].block == lines[label.at].block:
        if value.endswith(",") or (label.is_input and all(map(is_literal, (value, *more)))):
            rows = (value, *takewhile(is_literal, more))
            return Block(rows, around), label.at + len(rows)
        is_title = prose.is_title(more[0]) and " " in more[0].strip()
        if not (
            is_title
            or FIELD.fullmatch(more[0])
            or more[0].rstrip().endswith(":")
            or prose.is_wordy(more[0])
            or " = " in more[0]
        ):
            cause = f"cannot tell whether the text after this label is a row or a remark; {ADVICE}"
            return Block((value,), around, _remark(document, label.at, cause)), start
    return Block((value,), around), start


def _remark(document: Document, at: int, text: str) -> Remark:
    return Remark(document.lines[at].number, text)
