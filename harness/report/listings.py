"""Plain tables: a suite's cases, and the machine's languages and guards."""

from collections.abc import Iterable

from click import style
from tabulate import tabulate

from harness.model.case import Case, width
from harness.model.guard import Guard
from harness.model.language import Language, Runtime
from harness.model.result import Scorecard
from harness.report.text import visible

LanguageStatus = tuple[Language, Runtime | None, Scorecard | None]


def case_table(cases: Iterable[Case]) -> str:
    rows = [
        [
            visible(case.name),
            case.origin.value,
            *(f"{len(grid)}x{width(grid)}" for grid in (case.input, case.expected)),
        ]
        for case in cases
    ]
    return _table(rows, ["Case", "Origin", "Input", "Expected"])


def language_table(statuses: list[LanguageStatus]) -> str:
    rows = []
    for language, runtime, card in statuses:
        if not runtime:
            result = style("missing", fg="yellow") + f": {visible(language.install_hint)}"
        elif not card:
            result = "none: it declares no echo program"
        elif card.failure:
            result = style("failed", fg="red") + f": {visible(card.failure.message)}"
        else:
            result = style("ok", fg="green")
        rows.append([visible(language.title), runtime.version or "?" if runtime else "-", result])
    return _table(rows, ["Language", "Version", "Self-test"])


def guard_table(guards: list[Guard]) -> str:
    rows = [[g.name, style("on", fg="green") if g.on else style("off", fg="yellow"), g.how] for g in guards]
    return _table(rows, ["Guard", "State", "How"])


def _table(rows: list[list[str]], headers: list[str]) -> str:
    return tabulate(rows, headers, disable_numparse=True)
