"""Chooses among the layouts' proposals. Real cases come in runs that share a layout and a signature."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from harness.importing.document import Document, Ground, Role
from harness.importing.layouts import (
    arrows,
    calls,
    fixed,
    headings,
    labels,
    results,
    signs,
    tables,
    truth,
    turns,
)
from harness.importing.proposal import Pair, Proposal, Remark
from harness.importing.reading import Reading, is_header, read_pairs
from harness.model.errors import GolfError

LAYOUTS: tuple[Callable[[Document], Iterator[Proposal]], ...] = tuple(
    layout.propose for layout in (truth, calls, arrows, headings, results, tables, signs, turns, fixed)
)
ENOUGH, CONVINCING = 5.5, 7
"""Points. A proposal has its layout's trust, and gains for its place, its length and its agreement."""
GROUND_POINTS = {Ground.NONE: 0, Ground.LEAD_IN: 1.5, Ground.EXAMPLES: 2.5, Ground.TESTS: 3}
LENGTH_POINTS = (0, 0, 1, 1.5, 1.75, 2)
HEADER_POINTS, VALUE_POINTS, ELSEWHERE_POINTS, UNEXPLAINED_POINTS = 2.5, 1, -1.5, -6
CASES_PER_DOUBT = 3
"""With fewer, the text is refused rather than the doubtful case left out."""
NO_CASES = (
    "holds no cases that could be told from its prose. Looked for 'Input:' and 'Output:' labels, arrows, "
    "calls, tables, truthy and falsy lists, inputs as headings, a fixed output, and JSON. "
    "The smallest text that works is one line, such as: 4 -> 10"
)


@dataclass(frozen=True)
class _Candidate:
    points: float
    reading: Reading
    refusal: Remark | None


def choose(document: Document, *, can_verify: bool) -> Reading:
    """`can_verify` says that a reference will settle doubts about where a block ends."""
    labelled = list(labels.propose(document))
    claimed = [
        (pair.start, pair.end)
        for each in labelled
        for pair in each.pairs
        if pair.input.rows and pair.output.rows
    ]
    rest = document.without(claimed) if claimed else document
    candidates = [_weigh(document, proposal, can_verify) for proposal in labelled]
    candidates += [_weigh(rest, proposal, can_verify) for propose in LAYOUTS for proposal in propose(rest)]
    candidates.sort(key=lambda candidate: -candidate.points)
    usable = [candidate for candidate in candidates if candidate.points >= ENOUGH]
    if not usable or usable[0].refusal:
        refused = next(
            (
                each.refusal
                for each in candidates
                if each.refusal and (each.reading.labelled or each in usable)
            ),
            None,
        )
        raise (
            GolfError(refused.text, document.name, refused.line)
            if refused
            else GolfError(NO_CASES, document.name)
        )
    best = usable[0]
    reading, first = best.reading, best.reading.cases[0].line
    if best.points < CONVINCING:
        reading.warnings.append(Remark(first, "little in the text says that these lines are its cases"))
    for rival in usable[1:]:
        if rival.points >= max(CONVINCING, best.points - 1) and not _overlap(rival.reading, reading):
            line = rival.reading.cases[0].line
            reading.warnings.append(Remark(line, f"there may be cases here too, as {rival.reading.layout}"))
    return reading


def _weigh(document: Document, proposal: Proposal, can_verify: bool) -> _Candidate:
    runs = [_without_header(run) for run in _runs(document, proposal.pairs)]
    seed = max(runs, key=lambda run: _place_points(document, run) + len(run) / 1000)
    pairs, left_out = _gathered(document, proposal, runs, seed)
    doubts = [doubt for pair in pairs if (doubt := _doubt(pair, can_verify))]
    sure = [pair for pair in pairs if not _doubt(pair, can_verify)]
    reading = read_pairs(document, proposal, sure or pairs)
    doubts += _drop_contradictions(reading)
    count = len(reading.cases) if sure else 0
    refusal = doubts[0] if doubts and count <= CASES_PER_DOUBT * len(doubts) else None
    if not count or refusal and not proposal.labelled:
        return _Candidate(0, reading, refusal)

    unexplained = _unexplained(document, [*pairs, *(pair for run in runs for pair in run)], pairs)
    covered = sum(case.pair.end - case.pair.start for case in reading.cases)
    share = (len(unexplained) + len(reading.left_out)) / (len(unexplained) + len(reading.left_out) + covered)
    if not proposal.labelled:
        reading.left_out += [
            Remark(document.lines[at].number, "it is not laid out like the cases") for at in unexplained
        ]
    reading.left_out = sorted({*reading.left_out, *left_out, *doubts})
    cautions = (block.caution for case in reading.cases for block in (case.pair.input, case.pair.output))
    reading.warnings += list(
        {caution.text: caution for caution in list(filter(None, cautions))[::-1]}.values()
    )[::-1]
    if proposal.caution:
        reading.warnings.append(Remark(reading.cases[0].line, proposal.caution))
    points = (
        proposal.trust + _place_points(document, [case.pair for case in reading.cases], seed) + count / 1e6
    )
    points += VALUE_POINTS * (not reading.is_text and bool(reading.signature.arguments))
    return _Candidate(points + UNEXPLAINED_POINTS * share * (not proposal.labelled), reading, refusal)


def _place_points(document: Document, pairs: list[Pair], seed: list[Pair] | None = None) -> float:
    first = (seed or pairs)[0]
    ground = document.grounds[first.end - 1]
    if not document.words:
        ground = Ground.TESTS  # A text with no prose is nothing but its cases.
    elsewhere = document.best_ground is Ground.TESTS and ground is not Ground.TESTS and bool(first.input.rows)
    length = LENGTH_POINTS[min(len(pairs), len(LENGTH_POINTS) - 1)]
    return GROUND_POINTS[ground] + length + HEADER_POINTS * first.headed + ELSEWHERE_POINTS * elsewhere


def _runs(document: Document, pairs: list[Pair]) -> list[list[Pair]]:
    runs: list[list[Pair]] = []
    for pair in pairs:
        between = document.roles[runs[-1][-1].end : pair.start] if runs else [Role.PROSE]
        if (
            Role.PROSE in between
            or Role.HEADING in between
            or (Role.DATA in between and _is_captioned(document, pair))
        ):
            runs.append([])
        runs[-1].append(pair)
    return runs


def _is_captioned(document: Document, pair: Pair) -> bool:
    lines = [line.text for line in document.lines[max(pair.start - 2, 0) : pair.start] if not line.blank]
    return bool(lines) and lines[-1].rstrip().endswith(":")


def _without_header(run: list[Pair]) -> list[Pair]:
    if not is_header(run[0], run[1:]):
        return run
    return [replace(run[1], headed=True, above=run[0].start), *run[2:]]


def _gathered(
    document: Document, proposal: Proposal, runs: list[list[Pair]], seed: list[Pair]
) -> tuple[list[Pair], list[Remark]]:
    """The seed, with the other runs that stand in as good a place, look like it, and do not contradict it."""
    ground = document.grounds[seed[0].end - 1]
    looks = [{_look(pair.input.rows) for pair in seed}, {_look(pair.output.rows) for pair in seed}]
    known = {pair.input.rows: pair.output.rows for pair in seed}
    pairs, left_out = [], []
    for run in runs:
        place = document.grounds[run[0].end - 1]
        alike = any(_look(pair.input.rows) in looks[0] for pair in run) and any(
            _look(pair.output.rows) in looks[1] for pair in run
        )
        if proposal.labelled:
            joins = (
                run is seed
                or (any(not pair.doubt for pair in run) and (alike or place >= ground))
                or place >= max(ground, Ground.EXAMPLES)
            )
        else:
            is_prose = (
                len(run) == 1
                and document.roles[run[0].start] is Role.PROSE
                and document.roles[seed[0].start] is Role.DATA
            )
            is_series = (
                run[0].end - run[0].start > 1
                and len(seed) == 1
                or seed[0].output.rows in (("true",), ("false",))
            )
            joins = run is seed or (
                not is_prose
                and (alike or is_series)
                and place >= ground
                and (ground > Ground.NONE or is_series or len(run) > 1)
            )
        clashes = run is not seed and any(
            known.get(pair.input.rows, pair.output.rows) != pair.output.rows for pair in run
        )
        if joins and not (clashes and not proposal.labelled):
            pairs += run
            known |= {pair.input.rows: pair.output.rows for pair in run}
        elif place >= max(ground, Ground.EXAMPLES) and (
            len(run) > 1 or document.roles[run[0].start] is Role.DATA
        ):
            cause = (
                "its run contradicts the cases that were read"
                if clashes
                else "its run is unlike the cases that were read"
            )
            left_out += [Remark(document.lines[pair.start].number, cause) for pair in run]
    return pairs, left_out


def _look(rows: tuple[str, ...]) -> str:
    first = rows[0].lstrip()[:2] if rows else ""
    return (
        "number"
        if re.match(r"-?\d", first)
        else "list"
        if first[:1] in tuple("[({")
        else "string"
        if first[:1] in tuple("\"'")
        else "text"
    )


def _doubt(pair: Pair, can_verify: bool) -> Remark | None:
    return None if can_verify and pair.input.around and pair.output.around else pair.doubt


def _drop_contradictions(reading: Reading) -> list[Remark]:
    """Cases that give one input several outputs show a choice of answers, or chance."""
    first: dict[object, int] = {}
    clashes = []
    for index, case in enumerate(reading.cases):
        other = reading.cases[first.setdefault(case.pair.input.rows, index)]
        if other.pair.output.rows != case.pair.output.rows and other.value != case.value:
            clashes.append((case, other))
    spoilt = {case.pair.input.rows for case, _ in clashes}
    reading.cases = [case for case in reading.cases if case.pair.input.rows not in spoilt]
    return [
        Remark(case.line, f"this case has the input of line {other.line}, but another output")
        for case, other in clashes
    ]


def _unexplained(document: Document, known: list[Pair], pairs: list[Pair]) -> list[int]:
    """The lines of data that stand among the cases, with no prose between, and belong to none."""
    taken = {at for pair in known for at in range(pair.start if pair.above is None else pair.above, pair.end)}
    starts = {pair.start for pair in pairs}
    unexplained = []
    for is_talk, group in groupby(
        range(len(document.lines)),
        lambda at: at not in taken and document.roles[at] in (Role.PROSE, Role.HEADING),
    ):
        stretch = list(group)
        if not is_talk and not starts.isdisjoint(stretch):
            unexplained += [
                at
                for at in stretch
                if at not in taken
                and document.roles[at] is Role.DATA
                and not _is_title(document.lines[at].text)
            ]
    return unexplained


def _is_title(text: str) -> bool:
    return text.rstrip().endswith(":") or bool(
        re.fullmatch(
            r"\s*+(?:[A-Z][a-z][A-Za-z /-]*+[.!?]?|\(.*[a-z]{3}.*\)|\.\.\.|…|(?://|#) ?[A-Za-z].*)\s*+", text
        )
    )


def _overlap(first: Reading, second: Reading) -> bool:
    lines = {at for case in first.cases for at in range(case.pair.start, case.pair.end)}
    return any(not lines.isdisjoint(range(case.pair.start, case.pair.end)) for case in second.cases)
