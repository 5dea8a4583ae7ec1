"""A quick, unofficial test of candidates: a few telling cases, under the usual guards."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Self

from harness.judge.executor import Executor
from harness.judge.judge import Judge
from harness.model.case import Case
from harness.model.challenge import Challenge
from harness.model.form import Form
from harness.model.solution import Solution

SPREAD, SECONDS = 12, 0.2


class Screen:
    def __init__(
        self, judge: Judge, challenge: Challenge, original: Solution, form: Form, tick: Callable[[], None]
    ) -> None:
        self._rig, self._challenge, self._original, self._form, self._tick = (
            judge.rig,
            challenge,
            original,
            form,
            tick,
        )
        self._lock = threading.Lock()
        self._deck: list[Case] = []
        self.tried = 0

    def deal(self) -> None:
        suite = self._challenge.suite
        self._deck = [*suite[:3], *suite[:: -max(1, len(suite) // SPREAD)]]

    def learn(self, killer: Case) -> None:
        self._deck = [killer, *self._deck]

    def passes(self, code: str) -> bool:
        self.tried += 1
        self._tick()
        candidate = replace(self._original, code=code.encode("latin-1"))
        with (
            Executor(self._rig, self._challenge, candidate) as executor,
            executor.sitting(self._form, seconds=SECONDS) as sitting,
        ):
            return not sitting.run(self._form, self._deck).failure

    def first_passing(self, candidates: Iterable[str]) -> list[str]:
        queue, passing = iter(candidates), list[str]()

        def work(_: int) -> None:
            while not passing:
                with self._lock:
                    code = next(queue, None)
                if code is None:
                    return
                if self.passes(code):
                    passing.append(code)

        self._rig.cores.each(work, range(self._rig.cores.count))
        return sorted(passing, key=len)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass
