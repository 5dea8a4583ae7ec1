"""What the judge concludes."""

from dataclasses import dataclass
from enum import StrEnum

from harness.model.case import Case, Grid
from harness.model.execution import Execution, Verdict
from harness.model.form import Form
from harness.model.posing import Question
from harness.model.solution import Solution


class Standing(StrEnum):
    PASS = "pass"
    SLOW = "slow"
    FLAKY = "flaky"
    OVERFIT = "overfit"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    question: Question
    message: str
    actual: Grid = ()
    """The answer as rows: a value in our own spelling, and nothing if there was none."""
    got: tuple[object, ...] = ()
    """The answer as a value, if it can be read as one."""
    stderr: str = ""

    @property
    def case(self) -> Case:
        return self.question.case


@dataclass(frozen=True)
class Scorecard:
    solution: Solution
    form: Form | None
    standing: Standing
    passed: int
    """Of the `total` cases that it was to meet, how many come before its failure."""
    total: int
    failure: Failure | None = None
    noise: str = ""
    """The exit status and stderr that came with a right answer."""
    skip_reason: str = ""
    better_form: Form | None = None
    """A form in which a tagged solution would pass."""
    rank: int | None = None

    @property
    def passes(self) -> bool:
        return self.standing is Standing.PASS

    @property
    def tags(self) -> tuple[str, ...]:
        return self.form.tags if self.form else self.solution.tags


@dataclass(frozen=True)
class FuzzResult:
    card: Scorecard
    """On the fresh cases, unless the suite failed already. Its failure is the shrunk one."""
    found_as: Case | None = None
    alone: bool = False
    """The case also fails in a process of its own, and so could be shrunk."""

    @property
    def case(self) -> Case | None:
        return self.card.failure.case if self.card.failure and self.alone else None


@dataclass(frozen=True)
class Observation:
    """One run, to be looked at."""

    solution: Solution
    question: Question
    execution: Execution
    answer_is_known: bool
    failure: Failure | None


@dataclass(frozen=True)
class Survey:
    failures: dict[int, Failure]
    """By the number of the case, from 1."""
    tried: int
    total: int
