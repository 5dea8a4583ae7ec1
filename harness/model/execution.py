"""What happened when a solution ran once, before anyone asks whether it was right."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    WRONG = "wrong"
    CRASH = "crash"
    SYNTAX = "syntax"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output-limit"


@dataclass(frozen=True)
class Execution:
    stdout: bytes = b""
    stderr: str = ""
    seconds: float = 0.0
    fault: Verdict | None = None
    """How the run went badly, if it did."""
    fault_message: str = ""
    fatal: bool = False
    """The fault fails the case whatever was printed."""
    returned: object = None
    """A function's return value as plain data. Other objects become `{"type": name}`."""
    argument: object = None
    """A function's argument after the call, if it was one that can be changed."""
