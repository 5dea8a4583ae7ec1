"""An input as a heading or a lead-in, such as `n = 3`, above its output."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from harness.importing import prose
from harness.importing.blocks import block_below, dedented
from harness.importing.document import Document, Markup, Role, Statement
from harness.importing.literals import STRING, is_literal
from harness.importing.proposal import Block, Pair, Proposal, one_row

TRUST = 3
VALUE = (
    rf"(?:{STRING}|-?\d++(?:\.\d++)?(?![\w^*/+-])|\[(?:[^][]|\[[^][]*+\])*+\]|\((?:[-\d ]++,)++[-\d ]++\))"
)
ASSIGNMENT = re.compile(rf"(?<![\w(])\(?(?P<name>[^\W\d]\w*+) ?= ?(?P<value>{VALUE})")
ASSIGNMENTS = re.compile(
    rf"(?i)\W*+(?:(?:for|if|with|when|given|input|example|test case):? )*+"
    rf"(?:{ASSIGNMENT.pattern}[,;\s]*+(?:and )?)++"
)
REMARK = re.compile(r"\s(?:\(|//|#|<-).*")
TITLED = re.compile(
    rf"\s*+(?P<title>(?:[^\W\d]++ ){{0,5}}+|>++ ?)(?P<values>{VALUE}(?:,? {VALUE}|,{VALUE})*+)"
    r"(?P<after>(?: [^\W\d]++){0,3}+)(?P<colon> ?:)?"
)
NUMBERING = re.compile(
    r"(?i)\b(example|test|case|step|rule|option|part|task|round|hole|stage|version|method|python"
    r"|figure|sample|output|bonus|note|edit|update|line|row|turn|move|player|code)s?\b"
)
NAMED_INPUT = re.compile(
    r"(?i)\b(?:inputs?|string|given|word|size|for)"
    r"(?: (?:of|is|was|were|string|the|input|number|list|array))*+"
    rf" (?P<value>{VALUE}|\w++(?=,))"
)
YIELDS = re.compile(r"(?i)\b(output|print|result|return|get|give|produce|be|look|becomes?|yield|draw)s?\b")


class _Heading(NamedTuple):
    statement: Statement
    pattern: str
    """What the headings of one series have in common."""
    values: tuple[str, ...]


def propose(document: Document) -> Iterator[Proposal]:
    series: dict[str, list[_Heading]] = defaultdict(list)
    for heading in _headings(document):
        series[heading.pattern].append(heading)
    for headings in series.values():
        stops = [heading.statement.start for heading in headings[1:]] + [len(document.lines)]
        pairs = [
            pair
            for heading, stop in zip(headings, stops, strict=True)
            if (pair := _pair(document, heading, stop))
        ]
        if all(dedented(pair.output.rows) != pair.output.rows for pair in pairs):
            pairs = [
                replace(pair, output=replace(pair.output, rows=dedented(pair.output.rows))) for pair in pairs
            ]
        if pairs:
            yield Proposal("inputs as headings", TRUST if len(pairs) > 1 else TRUST - 1.5, pairs)


def _headings(document: Document) -> Iterator[_Heading]:
    held: _Heading | None = None
    for statement in document.statements:
        heading = _heading(document, statement)
        if held and heading and held.statement.end == statement.start and _adds_arguments(held, heading):
            joined = held.statement._replace(end=statement.end)
            heading = _Heading(joined, held.pattern + heading.pattern, held.values + heading.values)
        elif held:
            yield held
        held = heading
    if held:
        yield held


def _adds_arguments(first: _Heading, second: _Heading) -> bool:
    return (
        first.pattern.endswith("=") and second.pattern.endswith("=") and second.pattern not in first.pattern
    )


def _heading(document: Document, statement: Statement) -> _Heading | None:
    text = statement.text
    if len(text) > 1000:
        return None
    bare = REMARK.sub("", text).strip()
    is_lead_in = text.endswith(":") and document.roles[statement.start] in (Role.PROSE, Role.HEADING)
    if "=" in text and (ASSIGNMENTS.fullmatch(bare.rstrip(":")) or is_lead_in):
        last_sentence = text.rpartition(". ")[2] if is_lead_in else bare
        found = list(ASSIGNMENT.finditer(last_sentence))
        if found and len(found) == last_sentence.count("="):
            names = "".join(f"{each['name'].lower()}=" for each in found)
            return _Heading(statement, names, tuple(each["value"] for each in found))
    titled, is_marked = TITLED.fullmatch(bare), document.lines[statement.start].markup is Markup.HEADING
    if titled and (titled["colon"] or titled["title"] or is_marked) and not NUMBERING.search(titled["title"]):
        words = f"{titled['title']}_{titled['after'].rstrip('s')}".lower()
        return _Heading(statement, words, (titled["values"],))
    if is_lead_in:
        last_sentence = text.rpartition(". ")[2]
        named = list(NAMED_INPUT.finditer(last_sentence))
        if (
            len(named) == 1
            and YIELDS.search(last_sentence, named[0].end())
            and named[0]["value"] != "example"
        ):
            return _Heading(statement, "a sentence", (named[0]["value"],))
    return None


def _pair(document: Document, heading: _Heading, stop: int) -> Pair | None:
    first = document.next_filled(heading.statement.end)
    if first >= stop or document.roles[first] is Role.HEADING or document.lines[first].text.endswith(":"):
        return None
    if prose.describes(document.lines[first].text) and not document.lines[first].block:
        return None
    wanted, end = block_below(document, heading.statement.end, stop)
    if not wanted.rows:
        return None
    if len(wanted.rows) == 1 and is_literal(wanted.rows[0]):
        wanted = one_row(wanted.rows[0])
    return Pair(heading.statement.start, end, Block(heading.values), wanted, apart=len(heading.values) > 1)
