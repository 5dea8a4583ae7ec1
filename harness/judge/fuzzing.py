"""Runs a solution on fresh cases, and shrinks the first that it fails."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, takewhile
from random import Random

from harness.judge.judge import Judge, scorecard
from harness.judge.suite import solved_case
from harness.judge.trial import Attempt, Trial
from harness.model.case import Case, Grid, area
from harness.model.challenge import Challenge, Reference, Shape
from harness.model.errors import GolfError
from harness.model.execution import Verdict
from harness.model.form import Form
from harness.model.result import FuzzResult, Scorecard, Standing

LARGEST_SIZE = 40
SIZES = (*range(1, 13), 15, 20, 25, 30, 35, LARGEST_SIZE)
"""Cycled through, so that a short run meets every scale and most cases are cheap."""
SHRINK_SECONDS = 10.0
SMALLER_TRIES = 200


def require_generator(challenge: Challenge) -> Reference:
    if not (challenge.reference and challenge.reference.generate):
        cause = "fuzzing needs a reference.py with solve(grid) and generate(rng, size)"
        raise GolfError(cause, challenge.folder)
    return challenge.reference


def fresh_cases(reference: Reference, seed: int) -> Iterator[Case]:
    assert reference.generate
    rng = Random(f"fuzz {seed}")
    for number in count():
        grid = reference.generate(rng, SIZES[number % len(SIZES)])
        yield solved_case(reference, f"fuzz seed {seed} #{number + 1}", grid)


def fuzz(
    judge: Judge, challenge: Challenge, card: Scorecard, seed: int, seconds: float, tick: Callable[[], None]
) -> FuzzResult:
    """`card` is the result on the suite. If that is a failure already, it is the one to shrink."""
    reference = require_generator(challenge)
    form = card.form
    if (
        not form
        or card.standing is Standing.SKIPPED
        or (card.failure and card.failure.verdict is Verdict.SYNTAX)
    ):
        return FuzzResult(card)
    with judge.trial(challenge, card.solution, budgeted=False, tick=tick) as trial:
        if card.failure:
            found = judge.suite(challenge)[card.passed]
        else:
            attempt = _hunt(trial, form, fresh_cases(reference, seed), seconds)
            card = scorecard(card.solution, attempt, attempt.passed + bool(attempt.failure))
            if not (attempt.failure and attempt.case):
                return FuzzResult(card)
            found = attempt.case
        alone = trial.check(form, found)
        if not alone.failure:
            return FuzzResult(card, found_as=found)
        smallest = _Shrinker(trial, reference, alone, seed).run()
        return FuzzResult(replace(card, failure=smallest.failure), smallest.case, found)


def _hunt(trial: Trial, form: Form, cases: Iterator[Case], seconds: float) -> Attempt:
    passed, remaining = 0, seconds
    while True:
        deadline = time.monotonic() + remaining
        forked = trial.forked and form.shape is Shape.PROGRAM
        attempt = trial.run(form, _until(deadline, cases), forked=forked)
        passed += attempt.passed
        if result := trial.confirm(attempt) if forked and attempt.failure else attempt:
            return replace(result, passed=passed)
        remaining = deadline - time.monotonic()


def _until(deadline: float, cases: Iterator[Case]) -> Iterator[Case]:
    """However short the time, one case of each size."""
    numbered = takewhile(lambda each: each[0] < len(SIZES) or time.monotonic() < deadline, enumerate(cases))
    return (case for _, case in numbered)


class _Shrinker:
    def __init__(self, trial: Trial, reference: Reference, failing: Attempt, seed: int) -> None:
        assert failing.case
        self.trial = trial
        self.reference = reference
        self.best = failing
        self.case = failing.case
        self.rng = Random(f"shrink {seed}")
        self.seen = {failing.case.input}
        self.deadline = time.monotonic() + SHRINK_SECONDS

    def run(self) -> Attempt:
        self._descend()
        # Cutting can end at a local minimum, so also look at small inputs made anew.
        if self._adopt_first_failing(self._smaller_inputs()):
            self._descend()
        return self.best

    def _descend(self) -> None:
        while self.reference.shrink and self._adopt_first_failing(self.reference.shrink(self.case.input)):
            pass

    def _smaller_inputs(self) -> Iterator[Grid]:
        assert self.reference.generate
        grids = [
            self.reference.generate(self.rng, SIZES[index % len(SIZES)]) for index in range(SMALLER_TRIES)
        ]
        yield from sorted((grid for grid in grids if area(grid) < area(self.case.input)), key=area)

    def _adopt_first_failing(self, grids: Iterator[Grid]) -> bool:
        form = self.best.form
        for grid in grids:
            if time.monotonic() > self.deadline:
                break
            if grid in self.seen:
                continue
            self.seen.add(grid)
            case = solved_case(self.reference, self.case.name.removesuffix(", shrunk") + ", shrunk", grid)
            # The warm process is a quick filter, and a new one has the last word.
            suspect = self.trial.run(form, [case], forked=self.trial.forked).failure
            if suspect and (attempt := self.trial.check(form, case)).failure:
                self.best, self.case = attempt, case
                return True
        return False
