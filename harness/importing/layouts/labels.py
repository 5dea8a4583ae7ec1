"""`Input:` and `Output:`, each with its value beside it or its rows below."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from harness.importing import prose
from harness.importing.blocks import ADVICE, INDENT, block_below, dedented
from harness.importing.document import Document, Ground, Role
from harness.importing.literals import is_literal, items, open_brackets
from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.store.labels import is_remark, parse_label, unbracket

TRUST = 7
OTHER_LABEL = re.compile(
    r"""[\s>\#*_•-]*+ \[?
    (?:(?:possible|final|valid|correct|desired|expected|sample|example|test|the|your)\ ){0,2}
    (?: (?P<input>in|inputs?|stdin|given) | out|outputs?|stdout|expected|answer|results?|returns? )
    \]? (?:\ ?\#?\d++)? (?:\ ?\([^()]*+\))? [\s*_]*+ (?::|=(?!>)) (?:\*\*)? (?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
OUTPUT_BESIDE = re.compile(
    r"(?:[.,;]?\s|[,;])(?:[-=]>\s|→\s|\|\s)?\**+(?:expected )?(?:output|out|result)\**+ ?[:=]\**+", re.I
)
FIELD = re.compile(r"\s*+(?P<name>[A-Za-z][\w ]{0,20}):\s++(?P<value>\S.*)")
WORKINGS = re.compile(
    r"expla|step|answer|binary|note|why|reason|working|process|calcul|intermediate|alt", re.I
)


class _Label(NamedTuple):
    at: int
    is_input: bool
    rest: str


def propose(document: Document) -> Iterator[Proposal]:
    labels = list(_labels(document))
    stops = [label.at for label in labels[1:]] + [len(document.lines)]
    pairs: list[Pair] = []
    notes: list[Remark] = []
    position = 0
    while position < len(labels):
        label = labels[position]
        paired = label.is_input and position + 1 < len(labels) and not labels[position + 1].is_input
        stop = stops[position + paired]
        follows_case = bool(pairs) and _nothing_but_gaps(document, pairs[-1].end, label.at)
        pair = _pair(document, label, labels[position + 1], stop) if paired else _lone(document, label, stop)
        if not follows_case and _is_description(document, pair):
            notes.append(_remark(document, label.at, "passed over: it reads as a description, not as a case"))
        else:
            pairs.append(pair)
        position += 1 + paired
    if pairs:
        pairs = _without_margins(document, pairs)
        bracketed = _brackets_are_notation(pairs)
        pairs = [_unbracketed(document, pair) for pair in pairs] if bracketed else pairs
        yield Proposal("labels", TRUST, pairs, labelled=True, bracketed=bracketed, notes=tuple(notes))


def _labels(document: Document) -> Iterator[_Label]:
    own_block = awaited = 0
    for at, line in enumerate(document.lines):
        if line.blank:
            continue
        # A code block right under a label is all data, but one block may also hold whole cases.
        if awaited and line.block and line.block != document.lines[awaited - 1].block:
            own_block = line.block
        awaited = 0
        if line.block and line.block == own_block:
            continue
        if found := parse_label(line.raw):
            is_input, rest = found
        elif other := OTHER_LABEL.fullmatch(line.raw):
            is_input, rest = bool(other["input"]), other["rest"].strip()
        else:
            continue
        if is_input and (second := OUTPUT_BESIDE.search(" " + rest)):
            if second.start():  # Otherwise it is the header of a table.
                yield _Label(at, True, rest[: second.start() - 1])
                yield _Label(at, False, rest[second.end() - 1 :].strip())
            continue
        awaited = at + 1 if not rest or is_remark(rest) else 0
        yield _Label(at, is_input, rest)


def _pair(document: Document, first: _Label, second: _Label, stop: int) -> Pair:
    given, given_end = _block(document, first, second.at)
    wanted, end = _block(document, second, stop)
    start = first.at
    if first.rest and given.rows == one_row(first.rest).rows:
        # Further arguments may have labels of their own.
        before = list(takewhile(lambda at: _field(document, at), range(first.at - 1, -1, -1)))[::-1]
        before = (
            before if before and (before[0] == 0 or document.roles[before[0] - 1] is not Role.DATA) else []
        )
        after = [at for at in range(given_end, second.at) if _field(document, at)]
        if before or after:
            rows = (
                *(_field(document, at) for at in before),
                *given.rows,
                *(_field(document, at) for at in after),
            )
            caution = _remark(document, after[0], "took this line for an argument") if after else None
            return Pair(
                min(before, default=start), end, Block(rows, caution=caution, beside=True), wanted, apart=True
            )
    return Pair(start, end, given, wanted)


def _field(document: Document, at: int) -> str:
    text = document.lines[at].raw
    found = FIELD.fullmatch(text)
    if (
        not found
        or WORKINGS.search(found["name"])
        or prose.is_caption(found["name"])
        or prose.describes(text)
    ):
        return ""
    return (
        ""
        if parse_label(text) or OTHER_LABEL.fullmatch(text) or prose.is_heading(found["name"])
        else found["value"]
    )


def _lone(document: Document, label: _Label, stop: int) -> Pair:
    block, end = _block(document, label, stop)
    cause = "this input has no output after it" if label.is_input else "this output has no input before it"
    missing = Block((), doubt=_remark(document, label.at, cause))
    return Pair(label.at, end, *((Block(block.rows), missing) if label.is_input else (missing, block)))


def _block(document: Document, label: _Label, stop: int) -> tuple[Block, int]:
    start = label.at + 1
    below, end = block_below(document, start, max(start, stop), ends_at_stop=label.is_input)
    has_rows = (
        bool(below.rows) and document.roles[document.next_filled(start) % len(document.lines)] is Role.DATA
    )
    if label.rest and not (is_remark(label.rest) and has_rows and not _is_tuple(label.rest)):
        beside, end = _beside(document, label, max(start, stop))
        return replace(beside, beside=True), end
    if not below.rows:
        return Block(("",), doubt=_remark(document, label.at, f"no rows follow this label; {ADVICE}")), start
    return below, end


def _is_tuple(text: str) -> bool:
    return is_literal(text) and "," in text


def _beside(document: Document, label: _Label, stop: int) -> tuple[Block, int]:
    """A value on its label's line may go on below: in an open bracket, or lined up with its start."""
    lines, start = document.lines, label.at + 1
    [value] = one_row(label.rest).rows
    around = (value, *(line.raw for line in lines[start:stop]))
    more = tuple(takewhile(str.strip, around[1:]))
    margin = lines[label.at].raw.rfind(label.rest)
    depth = open_brackets(value)
    if depth > 0:
        for count, row in enumerate(more, 1):
            if (depth := depth + open_brackets(row)) == 0:
                return Block((value, *map(str.strip, more[:count])), around), start + count
    if lined_up := tuple(takewhile(lambda row: not row[:margin].strip(), more)):
        if not lined_up[0].lstrip().startswith(("(", "//", "# ")):
            return Block((value, *(row[margin:] for row in lined_up)), around), start + len(lined_up)
    elif more and document.roles[start] is Role.DATA and lines[start].block == lines[label.at].block:
        if value.endswith(",") or (is_literal(value) and all(map(is_literal, more)) and label.is_input):
            rows = (value, *takewhile(is_literal, more))
            return Block(rows, around), label.at + len(rows)
        if not (FIELD.fullmatch(more[0]) or more[0].rstrip().endswith(":") or prose.is_wordy(more[0])):
            cause = f"cannot tell whether the text after this label is a row or a remark; {ADVICE}"
            return Block((value,), around, _remark(document, label.at, cause)), start
    return Block((value,), around), start


def _is_description(document: Document, pair: Pair) -> bool:
    """As in "Input: a list of numbers". Sentences can be data too, but then one side echoes the other."""
    sides = [next(filter(str.strip, block.rows), "") for block in (pair.input, pair.output)]
    first = document.lines[pair.start]
    is_heading = not first.block and document.grounds[pair.start] < Ground.EXAMPLES
    if not pair.input.rows or not pair.output.rows:
        return (
            is_heading
            and (prose.is_wordy("".join(sides)) or not "".join(sides))
            or prose.describes("".join(sides))
        )
    if document.lines[pair.end - 1].block and document.lines[document.next_filled(pair.start + 1) - 1].block:
        return False
    given, wanted = (set(prose.WORD.findall(side.lower())) for side in sides)
    if len(sides[0]) == len(sides[1]) or len(given & wanted) > 0.6 * len(given | wanted):
        return False
    talks = [prose.describes(side) for side in sides]
    if all(talks):
        return True
    if not any(talks) or not is_heading:
        return False
    other = sides[talks.index(False)]
    tests_follow = document.best_ground >= Ground.EXAMPLES
    return (
        tests_follow
        or talks[1]
        or not other
        or bool(prose.TASK_TALK.search(other))
        or prose.is_sentence(other)
    )


def _nothing_but_gaps(document: Document, start: int, end: int) -> bool:
    return all(role is Role.BLANK for role in document.roles[start:end])


def _without_margins(document: Document, pairs: list[Pair]) -> list[Pair]:
    """Take off what Markdown adds to every row: an indent for code, or spaces for a line break."""

    blocks = [block for pair in pairs for block in (pair.input, pair.output) if block.rows]
    indented = all(INDENT.match(block.rows[0]) for block in blocks if block.around and not block.beside)
    trimmed = []
    for pair in pairs:
        label = document.lines[pair.start].raw
        ending = label[len(label.rstrip()) :]
        sides = []
        for block in pair.input, pair.output:
            rows = block.rows
            if block.around and not block.beside:
                if all(row.endswith(ending) for row in rows if row):
                    rows = tuple(row.removesuffix(ending) for row in rows)
                rows = dedented(rows) if indented or INDENT.match(label) else rows
            sides.append(block if rows == block.rows else replace(block, rows=rows))
        trimmed.append(replace(pair, input=sides[0], output=sides[1]))
    return trimmed


def _brackets_are_notation(pairs: list[Pair]) -> bool:
    """They are if both blocks of a case have them below their labels, unless they hold lists of lists."""
    candidates = [pair for pair in pairs if _is_bracketed(pair)]
    rows = [row for pair in candidates for block in (pair.input, pair.output) for row in block.rows]
    return bool(candidates) and not any(map(_is_list_of_lists, rows))


def _is_bracketed(pair: Pair) -> bool:
    return not pair.input.beside and all(
        unbracket(next(filter(str.strip, block.rows), "")) is not None for block in (pair.input, pair.output)
    )


def _is_list_of_lists(row: str) -> bool:
    inner = unbracket(row)
    if inner is None:
        return row.lstrip().startswith("[[") and open_brackets(row) > 0
    if "," not in inner or "[" not in inner and "(" not in inner:
        return False
    return is_literal(row) and (len(items(inner) or ()) > 1 or len(items(row) or ()) > 1)


def _unbracketed(document: Document, pair: Pair) -> Pair:
    if not _is_bracketed(pair):
        return pair
    return replace(
        pair, input=_inside(document, pair, pair.input), output=_inside(document, pair, pair.output)
    )


def _inside(document: Document, pair: Pair, block: Block) -> Block:
    lines = list(filter(str.strip, block.around or block.rows))
    rows = tuple(row or "" for row in takewhile(lambda row: row is not None, map(unbracket, lines)))
    doubt = None
    if rest := lines[len(rows) :]:
        half_open = rest[0].lstrip().startswith("[") and "]" not in rest[0] or rest[0].rstrip().endswith("]")
        if half_open or any(unbracket(later) is not None for later in rest[:2]):
            at = next(
                at for at in range(pair.start, len(document.lines)) if document.lines[at].raw == rest[0]
            )
            doubt = _remark(document, at, "this row is not in brackets, as those around it are")
    return Block(rows, tuple(lines[: len(rows)]), doubt, is_bracketed=True)


def _remark(document: Document, at: int, text: str) -> Remark:
    return Remark(document.lines[at].number, text)
