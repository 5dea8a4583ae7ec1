"""`4: 10`, `4 = 10`, `4 gives 10`. Prose and formulas use these too, so it takes a run of them."""

import re
from collections.abc import Iterator

from harness.importing import prose
from harness.importing.document import Document, Role
from harness.importing.proposal import Pair, Proposal, one_row
from harness.importing.separators import ARROW, find_outside, without_bullets

SIGNS = {
    "words": (
        r"(?<=\s)(?:(?:should|must|will|would) )?"
        r"(?:returns?|outputs?|gives?|yields?|becomes?|prints?):?(?=\s)",
        2.5,
    ),
    "a colon": (r":", 1.5),
    "an equals sign": (r"(?<![<>!=])={1,3}+(?!>)", 1.25),
    "a dash": (r"(?<=\s)(?:--?|[–—])(?=\s)", 1.25),
    "a greater-than sign": (r"(?<=\s)>(?=\s)", 1.25),
    "a comment sign": (r"(?<=\s)(?://|\#)", 1.25),
    "a semicolon": (r";(?=\s)", 0.5),
}
FEWEST = 2


def propose(document: Document) -> Iterator[Proposal]:
    statements = [
        statement
        for statement in document.statements
        if document.roles[statement.start] in (Role.DATA, Role.PROSE) and not ARROW.search(statement.text)
    ]
    for name, (pattern, trust) in SIGNS.items():
        sign = re.compile(pattern)
        pairs = []
        for start, end, text in statements:
            if not (found := find_outside(sign, text)):
                continue
            left, right = text[: found[0].start()], text[found[0].end() :]
            is_prose = prose.is_sentence(left) or prose.describes(re.sub(r"\(.*", "", right))
            if left.strip() and right.strip() and not is_prose and (len(found) == 1 or "(" in right):
                pairs.append(Pair(start, end, one_row(left), one_row(right)))
        if len(pairs) >= FEWEST:
            yield Proposal(f"lines split by {name}", trust, without_bullets(pairs))
