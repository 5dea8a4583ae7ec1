"""`4: 10`, `4 = 10`, `4 gives 10`. Prose and formulas use these too, so it takes a run of them."""

import re
from collections.abc import Iterator

from harness.importing.proposal import Pair, Proposal, one_row
from harness.importing.text import prose
from harness.importing.text.document import Document, Role, Statement
from harness.importing.text.separators import ARROW, find_outside, without_bullets

VERB = r"(?:(?:should|must|will|would) )?(?:returns?|outputs?|gives?|yields?|becomes?|prints?)"
SIGNS = {
    "words": (re.compile(rf"(?i)(?<=\s)(?:the )?{VERB}(?: ?[:=]| is| should be)?(?=\s)"), 2),
    "a colon": (re.compile(r":(?!//)"), 1.5),
    "an equals sign": (re.compile(r"(?<![<>!=])={1,3}+(?!>)"), 1.25),
    "a dash": (re.compile(r"(?<=\s)(?:--?|[–—])(?=\s)"), 1.25),
    "a greater-than sign": (re.compile(r"(?<=\s)>(?=\s)"), 1.25),
    "a comment sign": (re.compile(r"(?<=\s)(?://|\#)"), 1.25),
    "a semicolon": (re.compile(r";(?=\s)"), 0.5),
}
TIME = re.compile(r"\d:[0-5]\d(?!\d)")
FEWEST = 2


def propose(document: Document) -> Iterator[Proposal]:
    statements = [
        statement
        for statement in document.statements
        if document.roles[statement.start] in (Role.DATA, Role.PROSE) and not ARROW.search(statement.text)
    ]
    for name, (sign, trust) in SIGNS.items():
        found = [(statement, pair) for statement in statements if (pair := _pair(statement, sign))]
        are_times = name == "a colon" and 2 * sum(bool(TIME.search(each.text)) for each, _ in found) > len(
            found
        )
        if len(found) >= FEWEST and not are_times:
            yield Proposal(f"lines split by {name}", trust, without_bullets([pair for _, pair in found]))


def _pair(statement: Statement, sign: re.Pattern[str]) -> Pair | None:
    start, end, text = statement
    if not (found := find_outside(sign, text)):
        return None
    left, right = text[: found[0].start()].rstrip().removesuffix(","), text[found[0].end() :]
    is_prose = text.endswith(";") or prose.is_sentence(left) or prose.describes(right.partition("(")[0])
    if not left.strip() or not right.strip() or is_prose or (len(found) > 1 and "(" not in right):
        return None
    return Pair(start, end, one_row(left), one_row(right))
