"""Runs one solution over cases until its first failure, on as many cores as are free."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from harness.judge.answer import check_answer
from harness.judge.suite import Suite
from harness.model.case import Case, Origin, area
from harness.model.challenge import Challenge, Shape
from harness.model.execution import Execution, Verdict
from harness.model.form import Form
from harness.model.result import Failure
from harness.run.runner import Runner

BUDGET_IN_LIMITS = 8
FREE_TO_START, FREE_WHEN_WARM = 0.1, 0.01
"""Seconds of each case that are not charged to the budget: a runtime can need them just to start."""
MOST_LANES = 256
BATCH = 64


@dataclass(frozen=True)
class Attempt:
    """How far a solution got in one form. `execution` is the failing one, or else the first."""

    form: Form
    passed: int
    case: Case | None = None
    failure: Failure | None = None
    execution: Execution = Execution()


class Trial:
    """The caller holds one of `cores`. A program's cases borrow any others that are free."""

    def __init__(
        self,
        challenge: Challenge,
        runner: Runner,
        cores: threading.Semaphore,
        *,
        forked: bool,
        budgeted: bool = True,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self.challenge = challenge
        self.runner = runner
        self.forked = forked
        self._cores = cores
        self._tick = tick
        self._budget = BUDGET_IN_LIMITS * challenge.limits.seconds if budgeted else float("inf")
        self._spent = 0.0
        self._twins: list[Runner] = []

    @property
    def exhausted(self) -> bool:
        return self._spent > self._budget

    def examine(self, form: Form, suite: Suite) -> Attempt:
        """Run a whole suite. The fork server is believed only while real processes agree with it."""
        self.runner.restart()
        if form.shape is not Shape.PROGRAM:
            # Even a lone case must show that the function can be called again.
            attempt = self.run(form, suite if len(suite) > 1 else suite * 2)
            return replace(attempt, passed=min(attempt.passed, len(suite) - bool(attempt.failure)))
        if not self.forked:
            return self.run(form, suite)
        samples = [case for case in suite if case.origin is Origin.SAMPLE] or suite[:1]
        if (real := self.run(form, samples)).failure:
            return real
        attempt = self.run(form, suite, forked=True)
        if attempt.failure:
            return self.confirm(attempt) or self.run(form, suite)
        # The two are likeliest to differ near the limits of memory and recursion.
        if self.check(form, max(suite, key=lambda case: area(case.input))).failure:
            self.forked = False
            return self.run(form, suite)
        return replace(real, passed=attempt.passed)

    def confirm(self, attempt: Attempt) -> Attempt | None:
        """Repeat a failure under the fork server in a real process. On disagreement, stop forking."""
        assert attempt.case and attempt.failure
        if self.exhausted:
            return attempt
        real = self.check(attempt.form, attempt.case)
        seen = real.failure
        if seen and (seen.verdict, seen.actual) == (attempt.failure.verdict, attempt.failure.actual):
            return replace(real, passed=attempt.passed)
        self.forked = False
        return None

    def check(self, form: Form, case: Case, seconds: float | None = None) -> Attempt:
        """One case in a new, real process."""
        self.runner.restart()
        return self._check(self.runner, form, case, seconds or self.challenge.limits.seconds, forked=False)

    def run(self, form: Form, cases: Iterable[Case], *, forked: bool = False) -> Attempt:
        """The first failure in the order of `cases`, however many run at once."""
        if form.shape is Shape.PROGRAM:
            return self._run_in_lanes(form, cases, forked)
        return self._run_in_one_process(form, cases)

    def _run_in_one_process(self, form: Form, cases: Iterable[Case]) -> Attempt:
        """A function's calls share a process, so that no verdict depends on the number of cores."""
        queue = iter(cases)
        waiting = list(islice(queue, 1))
        first, passed = Attempt(form, 0), 0
        while waiting:
            texts = [form.input_text(case.input) for case in waiting]
            executions = self.runner.call(form.shape, texts, self.challenge.limits.seconds)
            for case, execution in zip(waiting, executions, strict=False):
                attempt = self._assess(form, case, execution, FREE_WHEN_WARM)
                if attempt.failure:
                    return replace(attempt, passed=passed)
                first, passed = first if passed else attempt, passed + 1
            del waiting[: len(executions)]
            waiting += islice(queue, BATCH - len(waiting))
        return replace(first, passed=passed)

    def _run_in_lanes(self, form: Form, cases: Iterable[Case], forked: bool) -> Attempt:
        queue = enumerate(cases)
        lock = threading.Lock()
        stop = threading.Event()
        notable: dict[int, Attempt] = {0: Attempt(form, 0)}
        taken = 0

        def work(runner: Runner, after_pass: Callable[[], None]) -> None:
            nonlocal taken
            while not stop.is_set():
                with lock:
                    index, case = next(queue, (0, None))
                    if case is None:
                        return
                    taken += 1
                attempt = self._check(runner, form, case, self.challenge.limits.seconds, forked=forked)
                if attempt.failure or index == 0:
                    notable[index] = attempt
                if attempt.failure:
                    stop.set()
                else:
                    after_pass()

        def help_out(twin: Runner) -> None:
            try:
                work(twin, lambda: None)
            finally:
                self._cores.release()

        def recruit() -> None:
            if self._cores.acquire(blocking=False):
                if len(helpers) == len(self._twins):
                    self._twins.append(self.runner.twin())
                helpers.append(pool.submit(help_out, self._twins[len(helpers)]))

        helpers: list[Future[None]] = []
        with ThreadPoolExecutor(MOST_LANES) as pool:
            try:
                work(self.runner, recruit)
            finally:
                stop.set()
        for helper in helpers:
            helper.result()
        first = min((index for index, attempt in notable.items() if attempt.failure), default=None)
        return replace(notable[0], passed=taken) if first is None else replace(notable[first], passed=first)

    def _check(self, runner: Runner, form: Form, case: Case, seconds: float, *, forked: bool) -> Attempt:
        execution = runner.execute(form.shape, form.input_text(case.input), seconds, forked=forked)
        return self._assess(form, case, execution, FREE_WHEN_WARM if forked else FREE_TO_START)

    def _assess(self, form: Form, case: Case, execution: Execution, free_seconds: float) -> Attempt:
        self._tick()
        self._spent += max(0.0, execution.seconds - free_seconds)
        failure = check_answer(self.challenge, form, case, execution)
        if self.exhausted and not failure:
            message = f"too slow: used up the {self._budget:g} s that a solution has for all its cases"
            overdue = Execution(fault=Verdict.TIMEOUT, fault_message=message, fatal=True)
            failure = check_answer(self.challenge, form, case, overdue)
        return Attempt(form, int(not failure), case, failure, execution)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for runner in *self._twins, self.runner:
            runner.close()
