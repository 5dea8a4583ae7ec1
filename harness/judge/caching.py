"""What identifies a result, and how a result is written for the cache."""

import hashlib
import json
from dataclasses import asdict
from typing import Protocol

from harness.judge.suite import Suite
from harness.model.challenge import Challenge, Comparison
from harness.model.execution import Verdict
from harness.model.form import Form
from harness.model.language import Runtime
from harness.model.result import Failure, Scorecard, Standing
from harness.model.solution import Solution


class Cache(Protocol):
    def get(self, key: str) -> str | None: ...

    def put(self, key: str, value: str) -> None: ...


def suite_digest(challenge: Challenge, suite: Suite) -> str:
    rules = challenge.comparison, challenge.string_answer, challenge.limits
    cases = [(case.name, case.origin.value, case.input, case.expected) for case in suite]
    return hashlib.sha256(json.dumps([repr(rules), cases]).encode()).hexdigest()


def result_key(suite: str, solution: Solution, forms: list[Form], runtime: Runtime, exact: bool) -> str:
    return repr((suite, solution.code, solution.flags, solution.language, forms, runtime, exact))


def encode(card: Scorecard, forms: list[Form]) -> str:
    assert card.form
    failure = card.failure and asdict(card.failure)
    return json.dumps([forms.index(card.form), card.standing, card.passed, card.total, failure, card.noise])


def decode(text: str, solution: Solution, forms: list[Form]) -> Scorecard:
    form, standing, passed, total, failure, noise = json.loads(text)
    if failure:
        grids = {key: tuple(failure[key]) for key in ("input", "expected", "actual")}
        enums = {"verdict": Verdict(failure["verdict"]), "comparison": Comparison(failure["comparison"])}
        failure = Failure(**failure | grids | enums)
    return Scorecard(solution, forms[form], Standing(standing), passed, total, failure, noise)
