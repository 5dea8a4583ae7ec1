"""A quick, unofficial test of candidates: a few telling cases, in warm processes, under the usual guards."""

import threading
from collections.abc import Callable, Iterable
from random import Random
from typing import Self

from harness.judge.answer import check_answer
from harness.judge.judge import Judge
from harness.model.case import Case, Origin
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.execution import Execution, Verdict
from harness.model.form import Form
from harness.model.solution import Solution
from harness.run.runner import Runner

FEWEST_CASES, MOST_CASES, DECK_SECONDS = 6, 80, 0.06
SLOWDOWN, GRACE_SECONDS = 5, 0.04
"""A candidate may take this many times as long as the original on a case, and this much more."""


class Screen:
    def __init__(
        self, judge: Judge, challenge: Challenge, original: Solution, form: Form, tick: Callable[[], None]
    ) -> None:
        self._judge = judge
        self._challenge = challenge
        self._original = original
        self._form = form
        self._tick = tick
        self._lock = threading.Lock()
        self._runners = [judge.runner(challenge, original) for _ in range(judge.jobs)]
        self._deck: dict[Case, tuple[str, float]] = {}
        """Each case with its input and its time limit, the latest killer first."""
        self.tried = 0

    def deal(self) -> None:
        """Start with the samples and a spread of the rest: as many as the original gets through quickly."""
        suite = self._judge.suite(self._challenge)
        samples = [case for case in suite if case.origin is Origin.SAMPLE]
        late = [case for case in suite[len(suite) * 3 // 4 :] if case.origin is not Origin.SAMPLE]
        rng = Random(0)
        spread = [
            *rng.sample(late, min(len(late), FEWEST_CASES)),
            *rng.sample(suite, min(len(suite), MOST_CASES)),
        ]
        spent = 0.0
        for case in [*samples[:3], *spread][:MOST_CASES]:
            if len(self._deck) >= FEWEST_CASES and spent > DECK_SECONDS:
                break
            spent += self._time(case).seconds

    def learn(self, killer: Case) -> None:
        """Add a case that a candidate failed after it had passed here."""
        self._runners[0].restart()
        self._runners[0].replace_code(self._original.code)
        execution = self._time(killer)
        failure = check_answer(self._challenge, self._form, killer, execution)
        if failure and failure.verdict is not Verdict.TIMEOUT:
            cause = f"itself fails on '{killer.name}', so nothing shorter can be trusted; see golf fuzz"
            raise GolfError(cause, self._original.path)
        self._promote(killer)

    def passes(self, code: str) -> bool:
        return self._passes(self._runners[0], code)

    def first_passing(self, candidates: Iterable[str]) -> list[str]:
        """Takes candidates on all cores until one passes. Others that were under way may pass too."""
        queue, passing = iter(candidates), list[str]()

        def work(runner: Runner) -> None:
            while not passing:
                with self._lock:
                    code = next(queue, None)
                if code is None:
                    return
                if self._passes(runner, code):
                    passing.append(code)

        self._judge.each(work, self._runners)
        return sorted(passing, key=len)

    def _time(self, case: Case) -> Execution:
        text, limit = self._form.input_text(case.input), self._challenge.limits.seconds
        execution = self._runners[0].execute(self._form.shape, text, limit, forked=True)
        self._deck[case] = text, min(limit, SLOWDOWN * execution.seconds + GRACE_SECONDS)
        return execution

    def _passes(self, runner: Runner, code: str) -> bool:
        self.tried += 1
        self._tick()
        runner.replace_code(code.encode("latin-1"))
        for case, (text, limit) in self._deck.items():
            execution = runner.execute(self._form.shape, text, limit, forked=True)
            if check_answer(self._challenge, self._form, case, execution):
                self._promote(case)
                return False
        return True

    def _promote(self, case: Case) -> None:
        # A new dict, since other threads may be walking the old one.
        if next(iter(self._deck)) is not case:
            self._deck = {case: self._deck[case]} | self._deck

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for runner in self._runners:
            runner.close()
