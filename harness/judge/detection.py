"""Finds the form in which a solution passes, or else the one in which it comes closest."""

from harness.judge.suite import Suite
from harness.judge.trial import Attempt, Trial
from harness.model.case import Case
from harness.model.execution import Verdict
from harness.model.form import Form

SHORT_LIMIT_SHARE = 0.1
SHORTEST_LIMIT = 0.2


def try_forms(trial: Trial, forms: list[Form], suite: Suite) -> list[Attempt]:
    """Attempt each form in turn, until one passes or the solution's budget is spent."""
    limit = trial.challenge.limits.seconds
    short_limit = min(limit, max(limit * SHORT_LIMIT_SHARE, SHORTEST_LIMIT))
    attempts: list[Attempt] = []
    hung_on: Case | None = None
    for form in forms:
        # Code that hangs in one form is likely to in all, so the others get only a short look at that case.
        if hung_on and timed_out(trial.check(form, hung_on, short_limit)):
            continue
        attempts.append(attempt := trial.examine(form, suite))
        if not attempt.failure or trial.exhausted:
            break
        hung_on = attempt.case if timed_out(attempt) else hung_on
    return attempts


def best_attempt(attempts: list[Attempt]) -> Attempt:
    return max(attempts, key=_closeness)


def timed_out(attempt: Attempt) -> bool:
    return attempt.failure is not None and attempt.failure.verdict is Verdict.TIMEOUT


def _closeness(attempt: Attempt) -> tuple[int, float, int]:
    """Cases passed, then fewest wrong cells, then how much the failure says about the code."""
    if not (failure := attempt.failure):
        return attempt.passed, 1, 0
    wrong_cells = sum(1 for _ in failure.comparison.differences(failure.expected, failure.actual))
    likeness = 1 / (1 + wrong_cells) if failure.actual else 0
    if failure.verdict is Verdict.CRASH:
        telling = 1 if attempt.execution.fatal else 3
    elif failure.verdict is Verdict.WRONG:
        telling = 2 if attempt.execution.returned is None else 4
    else:
        telling = 0 if failure.verdict is Verdict.SYNTAX else 5
    return attempt.passed, likeness, telling
