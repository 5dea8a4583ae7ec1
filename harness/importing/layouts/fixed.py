"""No input, and one output: under a lone `Output:`, or after "print this text:"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from harness.importing import prose
from harness.importing.blocks import block_below, dedented
from harness.importing.document import Document, Role
from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row
from harness.store.labels import parse_label

TRUST = 5.5
LEAD_IN = re.compile(
    r"\b(?:print|output|produce|display|draw|write out|generate|reproduce|recreate)(?:s|ing|ting)?\b"
    r"[^.:]{0,50}?\b(?:following|this|these|below|exact(?:ly)?)\b"
    r"|\b(?:desired|expected|required|exact|full) (?:output|result|text)\b"
    r"|\boutput (?:should|must) (?:be|look)\b[^.]{0,30}:",
    re.IGNORECASE,
)
NO_INPUT = re.compile(
    r"\b(?:no|without(?: any| taking)?|not take(?: any)?|unused|empty) inputs?\b|\binput\W++none"
)
TAKES_INPUT = re.compile(
    r"\binputs?\b|\bgiven (?:an?|two|three|the|some|any)\b"
    r"|\b(?:takes?|accepts?|receives?) (?:in |an? |two )|\bany given\b|\bparameter"
)
OMISSION = re.compile(r"\W*+(?:\.\.\.|…|etc\b).*")


def propose(document: Document) -> Iterator[Proposal]:
    labels = [(at, label) for at, line in enumerate(document.lines) if (label := parse_label(line.raw))]
    for at, label in labels if len(labels) == 1 else ():
        is_bare = len(document.words) < 200 or not _takes_input(document)
        if not label.is_input and is_bare and (pair := _pair(document, at, label.rest, is_labelled=True)):
            yield Proposal("a fixed output", TRUST + 2, [pair])
            return
    if _takes_input(document):
        return
    for at, (line, role) in enumerate(zip(document.lines, document.roles, strict=True)):
        leads_in = (
            role is not Role.BLANK and not line.block and LEAD_IN.search(line.text[-300:].rpartition(". ")[2])
        )
        if leads_in and (pair := _pair(document, at, "", is_labelled=False)):
            yield Proposal("a fixed output", TRUST, [pair])
            return


def _takes_input(document: Document) -> bool:
    return bool(TAKES_INPUT.search(document.words)) and not NO_INPUT.search(document.words)


def _pair(document: Document, at: int, beside: str, *, is_labelled: bool) -> Pair | None:
    if beside:
        return None if prose.describes(beside) else Pair(at, at + 1, Block(()), one_row(beside))
    first = document.next_filled(at + 1)
    if first == len(document.lines):
        return None
    line = document.lines[first]
    if not line.block:
        is_promised = (
            is_labelled or document.lines[at].text.rstrip().endswith(":") or not prose.is_wordy(line.text)
        )
        is_talk = prose.describes(line.text) or prose.ADDRESS.fullmatch(line.text) or line.text.endswith(":")
        if is_talk or not is_promised or document.roles[first] is Role.HEADING:
            return None
    wanted, end = block_below(document, at + 1, len(document.lines))
    if (
        not wanted.rows
        or OMISSION.fullmatch(wanted.rows[-1])
        and len(set(wanted.rows[-1])) < len(wanted.rows[-1]) < 12
    ):
        return None
    if not line.block:
        wanted = replace(wanted, rows=dedented(wanted.rows))
        after = document.next_filled(end)
        if after < len(document.lines) and prose.is_wordy(line.text) and _may_go_on(document, after):
            caution = Remark(document.lines[after].number, "took the output to end above this line")
            wanted = replace(wanted, caution=caution)
    return Pair(at, end, Block(()), wanted)


def _may_go_on(document: Document, at: int) -> bool:
    text = document.lines[at].text
    return (
        document.roles[at] is not Role.HEADING
        and not prose.describes(text)
        and not prose.RULES_TALK.search(text)
    )
