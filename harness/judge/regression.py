"""Compares today's results with the baseline, and stored cases with their reference."""

from collections.abc import Iterator

from harness.judge.suite import Suite
from harness.model.baseline import Accepted, Baseline, Finding, Severity
from harness.model.case import Origin
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.result import Scorecard, Standing


def compare_with_baseline(baseline: Baseline, cards: list[Scorecard]) -> Iterator[Finding]:
    """Only a solution that was accepted as passing can regress: a failing attempt is work in progress."""
    current = {card.solution.identity: card for card in cards}
    for identity, accepted in baseline.items():
        if identity not in current:
            severity = Severity.REGRESSION if accepted.standing is Standing.PASS else Severity.NEWS
            yield Finding(severity, f"{identity} vanished")
    for identity, card in current.items():
        size, before = card.solution.size, baseline.get(identity)
        if before is None:
            yield Finding(Severity.NEWS, f"{identity} is new: {size} bytes, {card.standing}")
        elif before.standing is not Standing.PASS:
            if card.passes:
                yield Finding(Severity.NEWS, f"{identity} now passes, with {size} bytes")
        elif card.failure:
            failure = card.failure
            yield Finding(Severity.REGRESSION, f"{identity} now fails: {failure.verdict} on {failure.case}")
        elif size > before.size:
            yield Finding(Severity.REGRESSION, f"{identity} grew from {before.size} to {size} bytes")
        elif size < before.size:
            yield Finding(Severity.NEWS, f"{identity} is shorter: from {before.size} to {size} bytes")


def check_rejections(wrong: list[Scorecard]) -> Iterator[Finding]:
    for card in wrong:
        if card.passes:
            yield Finding(Severity.FAULT, f"{card.solution.path} passes, but the suite should reject it")


def check_stored_cases(challenge: Challenge, suite: Suite) -> Iterator[Finding]:
    if not challenge.reference:
        return
    reported = set()
    for case in suite:
        if case.origin is Origin.GENERATED or case.location in reported:
            continue
        try:
            answer = challenge.reference.solve(case.input)
        except GolfError as error:
            raise GolfError(
                f"{error.cause} (on the case at {case.location})", error.path, error.line
            ) from None
        if not challenge.comparison.same(answer, case.expected):
            reported.add(case.location)
            yield Finding(Severity.FAULT, f"{case.location}: '{case.name}' disagrees with the reference")


def check_skips(cards: list[Scorecard]) -> Iterator[Finding]:
    for card in cards:
        if card.standing is Standing.SKIPPED:
            yield Finding(Severity.FAULT, f"{card.solution.path} was skipped")


def updated_baseline(baseline: Baseline, cards: list[Scorecard]) -> Baseline:
    """A skipped solution keeps its entry: nothing has been learnt about it."""
    updated = {}
    for card in cards:
        identity = card.solution.identity
        if card.standing is not Standing.SKIPPED:
            updated[identity] = Accepted(card.solution.size, card.standing)
        elif identity in baseline:
            updated[identity] = baseline[identity]
    return updated
