"""Decides what a solution answered, and whether that is right."""

import re

from harness.model.case import Case, Grid
from harness.model.challenge import Challenge, Comparison, Shape
from harness.model.execution import Execution, Verdict
from harness.model.form import Form
from harness.model.result import Failure


class _NoGrid(Exception):
    """Says why a value is no answer."""


def check_answer(challenge: Challenge, form: Form, case: Case, execution: Execution) -> Failure | None:
    comparison = challenge.comparison
    expected = form.spell_output(case.expected)
    actual: Grid = ()
    message = ""
    if not execution.fatal:
        try:
            text, message = _answer_text(challenge, form, case, execution)
        except _NoGrid as reason:
            message = str(reason)
        else:
            rows = tuple(text.split("\n"))
            actual = rows[:-1] if text.endswith("\n") else rows
            # An answer that ends in an empty row may have left out the optional final newline.
            if comparison.same(expected, actual) or rows == expected:
                return None
            actual = actual if text else ()
            message = message or _describe(comparison, expected, actual)
    if execution.fault:
        message = ": ".join(filter(None, [execution.fault_message, _gist(execution)]))
    given = form.spell_input(case.input)
    verdict = execution.fault or Verdict.WRONG
    return Failure(verdict, case.name, given, expected, actual, message, execution.stderr, comparison)


def _answer_text(challenge: Challenge, form: Form, case: Case, execution: Execution) -> tuple[str, str]:
    """The answer, and what to say if it is wrong for a plainer reason than its cells."""
    if execution.stdout or form.shape is Shape.PROGRAM:
        return execution.stdout.decode(
            errors="surrogateescape"
        ), "" if execution.stdout else "printed nothing"
    if execution.fault:
        raise _NoGrid
    try:
        if challenge.string_answer and isinstance(execution.returned, list):
            raise _NoGrid("returned a list, but this challenge wants a string")
        return _as_text(execution.returned), ""
    except _NoGrid as reason:
        if challenge.string_answer or execution.argument is None:
            raise
        changed = _as_text(execution.argument, "left")
        return changed, str(reason) if changed == form.input_text(case.input) else ""


def _as_text(value: object, verb: str = "returned") -> str:
    if isinstance(value, str):
        return value
    if value is None:
        raise _NoGrid("printed nothing and returned nothing")
    if not isinstance(value, list):
        raise _NoGrid(f"{verb} {_kind(value)}, not a grid")
    rows = []
    for y, row in enumerate(value, 1):
        if isinstance(row, list):
            for x, cell in enumerate(row, 1):
                if not isinstance(cell, str) or len(cell) != 1:
                    raise _NoGrid(f"row {y}, column {x}: {verb} {_kind(cell)}, but cells must be characters")
            row = "".join(row)
        if not isinstance(row, str):
            raise _NoGrid(f"row {y}: {verb} {_kind(row)}, but rows must be strings or hold characters")
        if "\n" in row:
            raise _NoGrid(f"row {y}: {verb} a row with a newline in it")
        rows.append(row)
    return "\n".join(rows)


def _kind(value: object) -> str:
    if isinstance(value, str):
        return f"the string {value[:20]!r}"
    if isinstance(value, dict):
        return "a number" if value.get("type") == "number" else f"a value of type {value.get('type')}"
    return "nothing" if value is None else "something else"


def _describe(comparison: Comparison, expected: Grid, actual: Grid) -> str:
    for y, x in comparison.differences(expected, actual):
        if y >= min(len(expected), len(actual)):
            break
        return f"row {y + 1}, column {x + 1}: expected {_cell(expected[y], x)}, got {_cell(actual[y], x)}"
    return f"expected {len(expected)} row{'s' * (len(expected) != 1)}, got {len(actual)}"


def _cell(row: str, x: int) -> str:
    if x >= len(row):
        return "the end of the row"
    if "\udc80" <= row[x] <= "\udcff":
        return f"the byte 0x{ord(row[x]) & 255:02x}, which is not UTF-8"
    return "a space" if row[x] == " " else row[x] if row[x].isprintable() else ascii(row[x])


def _gist(execution: Execution) -> str:
    """The line of stderr that best names the error: a compiler's first, or else the last."""
    lines = [line.strip() for line in execution.stderr.splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"Error\b|\berror\b", line)]
    return (errors or lines or [""])[0 if execution.fault is Verdict.SYNTAX else -1][:200]
