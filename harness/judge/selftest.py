"""Checks that a language can run its own echo program under the guards."""

from pathlib import Path

from harness.judge.judge import Judge
from harness.model.case import Case, Origin
from harness.model.challenge import Challenge
from harness.model.language import Language
from harness.model.result import Scorecard
from harness.model.solution import Solution

LINE = ("ping",)
ECHO = Challenge("echo", Path(), "Echo a line", cases=(Case("echo", Origin.SAMPLE, LINE, LINE),))


def self_test(judge: Judge, language: Language) -> Scorecard:
    path = Path(f"echo.{language.extension}")
    return judge.score(
        ECHO, Solution(ECHO.slug, "echo", language, path, language.echo.encode(), ("program", "nl"))
    )
