"""What the judge concludes."""

from dataclasses import dataclass
from enum import StrEnum

from harness.model.case import Case, Grid
from harness.model.challenge import Comparison
from harness.model.execution import Verdict
from harness.model.form import Form
from harness.model.solution import Solution


class Standing(StrEnum):
    PASS = "pass"
    OVERFIT = "overfit"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Failure:
    """The grids are spelled as the solution's form spells them."""

    verdict: Verdict
    case: str
    input: Grid
    expected: Grid
    actual: Grid
    message: str
    stderr: str = ""
    comparison: Comparison = Comparison.EXACT


@dataclass(frozen=True)
class Scorecard:
    solution: Solution
    form: Form | None
    standing: Standing
    passed: int
    total: int
    failure: Failure | None = None
    noise: str = ""
    """The exit status and stderr that came with a right answer."""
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
    """`passed` and `total` count fresh cases, and the failure is the shrunk one."""
    case: Case | None = None
    """The shrunk case in the default spelling, if it fails in a process of its own."""
    found_as: Case | None = None
