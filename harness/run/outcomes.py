"""Reads a warden's raw outcome, and a driver's reply, as an Execution."""

import json
import re
import signal
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.model.challenge import Limits
from harness.model.execution import Execution, Verdict
from harness.model.language import Language
from harness.run.child import FLOODED, REPLIED, TIMED_OUT
from harness.run.sandbox import WARDEN_KILLED, Outcome

NO_COMPILE = "does not compile"
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
NEARLY_FULL = 0.8
"""A process that dies with this share of its memory in use has run out of it."""


@dataclass(frozen=True)
class OutcomeReader:
    """The methods for drivers also say whether the driver can take another request."""

    language: Language
    limits: Limits
    folder: Path

    def of_program(self, outcome: Outcome, seconds: float) -> Execution:
        return self._execution(outcome, seconds, _describe_exit(outcome.code) if outcome.code else "")

    def of_build(self, outcome: Outcome, seconds: float) -> Execution | None:
        execution = self.of_program(outcome, seconds)
        if execution.fault is None:
            return None
        if execution.fatal:
            return replace(execution, stdout=b"", seconds=0)
        return Execution(stderr=execution.stderr, fault=Verdict.SYNTAX, fault_message=NO_COMPILE, fatal=True)

    def of_fork(self, outcome: Outcome, seconds: float) -> tuple[Execution, bool]:
        reply = _parse(outcome)
        if reply is None or not isinstance(reply.get("code"), int):
            return self._unanswered(outcome, seconds), False
        return self.of_program(outcome._replace(code=reply["code"]), seconds), not reply.get("strays")

    def of_call(self, outcome: Outcome, seconds: float) -> tuple[Execution, bool]:
        reply = _parse(outcome)
        if reply is None:
            return self._unanswered(outcome, seconds), False
        execution = self._execution(outcome, seconds, str(reply.get("error") or ""))
        return replace(execution, returned=reply.get("returned"), argument=reply.get("argument")), True

    def of_load(self, outcome: Outcome, seconds: float) -> tuple[Execution | None, bool]:
        execution, reusable = self.of_call(outcome, seconds)
        return replace(execution, stdout=b"", fatal=True) if execution.fault else None, reusable

    def _unanswered(self, outcome: Outcome, seconds: float) -> Execution:
        problem = f"ended its process instead of returning ({_describe_exit(outcome.code)})"
        return replace(self._execution(outcome, seconds, problem), fatal=True)

    def _execution(self, outcome: Outcome, seconds: float, problem: str) -> Execution:
        stderr = outcome.stderr.decode(errors="replace").replace(f"{self.folder}/", "")
        fault, fatal = None, True
        if outcome.ending == TIMED_OUT:
            fault, problem = Verdict.TIMEOUT, f"still running after {seconds:.3g} s"
        elif outcome.ending == FLOODED:
            fault, problem = Verdict.OUTPUT_LIMIT, f"more than {self.limits.output_kb} KB of output"
        elif outcome.ending == WARDEN_KILLED:
            fault, problem = Verdict.CRASH, WARDEN_KILLED
        else:
            fatal = False
            if problem:
                fault, problem = self._diagnose(stderr, outcome.peak_memory * MAXRSS_BYTES, problem)
        return Execution(outcome.stdout, stderr, outcome.seconds, fault, problem, fatal)

    def _diagnose(self, stderr: str, peak_bytes: int, problem: str) -> tuple[Verdict, str]:
        full = peak_bytes > NEARLY_FULL * (self.limits.memory_mb << 20)
        if full or _shows(self.language.memory_error, stderr):
            return Verdict.MEMORY, f"needs more than {self.limits.memory_mb} MB"
        if _shows(self.language.syntax_error, stderr):
            return Verdict.SYNTAX, NO_COMPILE
        return Verdict.CRASH, problem


def _shows(pattern: str, stderr: str) -> bool:
    return bool(pattern and re.search(pattern, stderr))


def _parse(outcome: Outcome) -> dict[str, Any] | None:
    try:
        reply = json.loads(outcome.reply.decode(errors="surrogateescape"))
    except (ValueError, RecursionError):
        return None
    return reply if outcome.ending == REPLIED and isinstance(reply, dict) else None


def _describe_exit(code: int) -> str:
    if code >= 0:
        return f"exit status {code}"
    return f"killed by signal {-code}: {signal.strsignal(-code)}"
