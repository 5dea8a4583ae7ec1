"""How far a solution got in one form."""

from typing import NamedTuple

from harness.model.execution import Execution, Verdict
from harness.model.form import Form
from harness.model.result import Failure


class Attempt(NamedTuple):
    form: Form
    passed: int
    """The cases before the failure, or all."""
    failure: Failure | None = None
    execution: Execution = Execution()
    """The failing one, or else the first."""
    out_of_budget: bool = False

    @property
    def timed_out(self) -> bool:
        return self.failure is not None and self.failure.verdict is Verdict.TIMEOUT

    @property
    def outcome(self) -> object:
        """Equal for two attempts on one case if they gave the same answer."""
        return self.failure and (self.failure.verdict, self.failure.actual)
