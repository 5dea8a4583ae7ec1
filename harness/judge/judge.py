"""Turns solutions into scorecards."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from typing import TypeVar

from harness.judge import caching
from harness.judge.detection import best_attempt, timed_out, try_forms
from harness.judge.suite import Suite, build_suite
from harness.judge.trial import Attempt, Trial
from harness.model.case import Origin
from harness.model.challenge import Challenge
from harness.model.errors import GolfError
from harness.model.execution import Verdict
from harness.model.form import Form, forms_for, legal_forms
from harness.model.language import Language, Runtime
from harness.model.result import Scorecard, Standing
from harness.model.solution import Solution
from harness.run.runner import Runner
from harness.run.runtimes import find_runtime
from harness.run.sandbox import Launcher

Item = TypeVar("Item")
Result = TypeVar("Result")
Entry = tuple[Challenge, Solution]

MAYBE_MISTAGGED = (Verdict.WRONG, Verdict.CRASH, Verdict.SYNTAX)


class Judge:
    def __init__(self, launcher: Launcher, jobs: int, results: caching.Cache | None, *, exact: bool) -> None:
        self.launcher = launcher
        self.jobs = jobs
        self.exact = exact
        self._results = results
        self._cores = threading.Semaphore(jobs)
        self._lock = threading.Lock()
        self._runtimes: dict[Language, Runtime | None] = {}
        self._suites: dict[str, Suite] = {}
        self._digests: dict[str, str] = {}

    def runtime(self, language: Language) -> Runtime | None:
        with self._lock:
            if language not in self._runtimes:
                self._runtimes[language] = find_runtime(language)
            return self._runtimes[language]

    def suite(self, challenge: Challenge) -> Suite:
        with self._lock:
            if challenge.slug not in self._suites:
                suite = self._suites[challenge.slug] = build_suite(challenge)
                self._digests[challenge.slug] = (
                    caching.suite_digest(challenge, suite) if self._results else ""
                )
            return self._suites[challenge.slug]

    def runner(self, challenge: Challenge, solution: Solution) -> Runner:
        runtime = self.runtime(solution.language)
        assert runtime
        return Runner(self.launcher, solution, runtime, challenge.limits)

    def trial(
        self,
        challenge: Challenge,
        solution: Solution,
        *,
        exact: bool = False,
        budgeted: bool = True,
        tick: Callable[[], None] = lambda: None,
    ) -> Trial:
        """Use it inside `each`, which holds a core for it."""
        forked = bool(solution.language.fork_server) and not (exact or self.exact)
        runner = self.runner(challenge, solution)
        return Trial(challenge, runner, self._cores, forked=forked, budgeted=budgeted, tick=tick)

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Do `work` on every item, one a core. Ctrl-C ends whatever is running at once."""

        def on_a_core(item: Item) -> Result:
            with self._cores:
                return work(item)

        with ThreadPoolExecutor(self.jobs) as pool:
            try:
                return list(pool.map(on_a_core, items))
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                self.launcher.close()
                raise

    def score(self, challenge: Challenge, solution: Solution, *, suggest: bool = False) -> Scorecard:
        cards, errors = self.score_all([(challenge, solution)], suggest=suggest)
        if errors:
            raise errors[0]
        return cards[0]

    def score_all(
        self,
        entries: list[Entry],
        *,
        suggest: bool = False,
        progress: Callable[[float], None] = lambda share: None,
    ) -> tuple[list[Scorecard], list[GolfError]]:
        """With `suggest`, a tagged solution that fails is also tried in the other forms."""
        totals = [len(self.suite(challenge)) for challenge, _ in entries]
        done = [0] * len(entries)
        weight = sum(totals)
        overall = 0

        def advance(index: int, cases: int) -> None:
            nonlocal overall
            step = min(cases, totals[index] - done[index])
            done[index] += step
            overall += step
            progress(overall / weight)

        def score(index: int) -> Scorecard | GolfError:
            try:
                return self._score(*entries[index], suggest, lambda: advance(index, 1))
            except GolfError as error:
                return GolfError(str(error), entries[index][1].path)
            finally:
                advance(index, totals[index])

        results = self.each(score, range(len(entries)))
        cards = [result for result in results if isinstance(result, Scorecard)]
        return cards, [result for result in results if isinstance(result, GolfError)]

    def _score(
        self, challenge: Challenge, solution: Solution, suggest: bool, tick: Callable[[], None]
    ) -> Scorecard:
        suite = self.suite(challenge)
        forms = forms_for(challenge, solution.language, solution.flags, solution.tags)
        if not (runtime := self.runtime(solution.language)):
            return Scorecard(solution, forms[0] if len(forms) == 1 else None, Standing.SKIPPED, 0, len(suite))

        with ExitStack() as stack:
            # Started only on a cache miss, and then shared, since the budget is the trial's.
            trial = cache(lambda: stack.enter_context(self.trial(challenge, solution, tick=tick)))

            def best_of(forms: list[Form]) -> Scorecard:
                key = caching.result_key(self._digests[challenge.slug], solution, forms, runtime, self.exact)
                if self._results and (stored := self._results.get(key)):
                    return caching.decode(stored, solution, forms)
                attempts = try_forms(trial(), forms, suite)
                card = scorecard(solution, best_attempt(attempts), len(suite))
                # A timeout may say more about the machine's load than about the code.
                if self._results and not any(map(timed_out, attempts)) and not trial().exhausted:
                    self._results.put(key, caching.encode(card, forms))
                return card

            card = best_of(forms)
            others = [
                form
                for form in legal_forms(challenge, solution.language, solution.flags)
                if form not in forms
            ]
            mistagged = suggest and others and card.failure and card.failure.verdict in MAYBE_MISTAGGED
            if mistagged and (other := best_of(others)).passes:
                return replace(card, better_form=other.form)
            return card


def scorecard(solution: Solution, attempt: Attempt, total: int) -> Scorecard:
    if attempt.failure is None:
        noise = "\n".join(filter(None, [attempt.execution.fault_message, attempt.execution.stderr.strip()]))
        return Scorecard(solution, attempt.form, Standing.PASS, attempt.passed, total, noise=noise)
    assert attempt.case
    standing = Standing.FAIL if attempt.case.origin is Origin.SAMPLE else Standing.OVERFIT
    return Scorecard(solution, attempt.form, standing, attempt.passed, total, attempt.failure)
