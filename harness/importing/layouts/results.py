"""An input with no label, and under it a line that names its result: `Output: 3`, `returns 3`, `sum = 3`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from harness.importing import headers
from harness.importing.blocks import block_below, dedented
from harness.importing.document import Document, Role, Statement
from harness.importing.proposal import Block, Pair, Proposal, Remark, one_row

TRUST, TRUST_IN_OTHER_NAMES = 3.5, 1.5
RESULT = re.compile(
    r"\s*+(?:(?P<verb>(?:(?:should|would|will) )?(?:outputs?|returns?|gives|becomes|yields))\b:?"
    r"|(?P<name>[^\W\d][\w ]{0,24}+)[:=])(?P<value>.*)",
    re.IGNORECASE,
)
FIELD = re.compile(r"\s*+[^\W\d][\w ]{0,24}+[:=]\s*+(?P<value>\S.*)")
FEWEST = 2


def propose(document: Document) -> Iterator[Proposal]:
    by_name: dict[str, list[Pair]] = defaultdict(list)
    above: list[Statement] = []
    statements = document.statements
    taken = 0
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if statement.start < taken:
            continue
        found = RESULT.fullmatch(statement.text)
        name = found and (
            "output" if found["verb"] or headers.names_output(found["name"]) else found["name"].strip()
        )
        is_last = (
            not following
            or following.start > statement.end
            or document.roles[following.start] is not Role.DATA
        )
        if found and name and above and (name == "output" or (is_last and above[-1].end == statement.start)):
            if pair := _pair(document, above, statement, found["value"]):
                by_name[name].append(pair if name == "output" else _with_caution(document, pair, name))
                taken = pair.end
            above = []
        elif document.roles[statement.start] is not Role.DATA or statement.text.endswith(":"):
            above = []
        elif above and above[-1].end == statement.start:
            above.append(statement)
        else:
            above = [statement]
    for name, pairs in by_name.items():
        if len(pairs) >= FEWEST:
            yield Proposal(
                "results under their inputs", TRUST if name == "output" else TRUST_IN_OTHER_NAMES, pairs
            )


def _pair(document: Document, above: list[Statement], statement: Statement, value: str) -> Pair | None:
    wanted, end = one_row(value), statement.end
    if not value.strip():
        first = document.next_filled(end)
        stop = next(
            (at for at in range(first, len(document.lines)) if document.lines[at].blank), len(document.lines)
        )
        wanted, end = block_below(document, end, stop)
        if not wanted.rows or document.roles[first] is not Role.DATA:
            return None
    fields = [found["value"] for each in above if (found := FIELD.fullmatch(each.text))]
    if len(fields) == len(above) > 1:
        return Pair(above[0].start, end, Block(tuple(fields)), wanted, apart=True)
    rows = dedented(tuple(each.text for each in above))
    return Pair(above[0].start, end, Block(rows) if len(rows) > 1 else one_row(rows[0]), wanted)


def _with_caution(document: Document, pair: Pair, name: str) -> Pair:
    caution = Remark(document.lines[pair.end - 1].number, f"took '{name}' for the output")
    return replace(pair, output=replace(pair.output, caution=caution))
