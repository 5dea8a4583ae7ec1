"""The regression gate."""

import json

import pytest
from conftest import MIRROR

SOLUTION = "solutions/mirror/a.rows.py"
BASELINE = "solutions/baseline.json"


@pytest.fixture
def accepted(bench):
    bench.write(SOLUTION, MIRROR + " ")
    bench.write("solutions/mirror/wrong/echo.py", "lambda a:a")
    bench.golf("check", "--update")
    return bench


def test_the_format_of_version_1(accepted):
    entry = {"challenge": "mirror", "name": "a", "language": "python", "bytes": 29, "standing": "pass"}
    assert json.loads((accepted.root / BASELINE).read_text()) == {"version": 1, "solutions": [entry]}


@pytest.mark.parametrize(
    ("name", "content", "finding"),
    [
        (SOLUTION, "lambda a:a", "now fails"),
        (SOLUTION, MIRROR + "  ", "grew from 29 to 30"),
        (SOLUTION, None, "vanished"),
        ("solutions/mirror/wrong/echo.py", MIRROR, "should reject"),
        ("cases/mirror/more.txt", "\nInput:\n[ab]\nOutput:\n[ab]\n", "more.txt:2: 'more 1' disagrees"),
    ],
)
def test_regressions_fail_and_leave_the_baseline_alone(accepted, name, content, finding):
    before = (accepted.root / BASELINE).read_bytes()
    if content is None:
        (accepted.root / name).unlink()
    else:
        accepted.write(name, content)
    assert finding in accepted.golf("check", status=1).stdout
    assert (accepted.root / BASELINE).read_bytes() == before


def test_new_shorter_and_retagged_solutions_are_no_failure(accepted):
    (accepted.root / SOLUTION).unlink()
    accepted.write("solutions/mirror/a.cells.py", MIRROR)
    accepted.write("solutions/mirror/attempt.py", "lambda a:0")
    report = accepted.golf("check").stdout
    assert "is shorter" in report
    assert "attempt (python) is new" in report


def test_update_accepts_growth_but_not_a_hole_in_the_suite(accepted):
    accepted.write(SOLUTION, MIRROR + "  ")
    accepted.golf("check", "--update")
    accepted.golf("check")
    accepted.write("solutions/mirror/wrong/echo.py", MIRROR)
    assert "unchanged" in accepted.golf("check", "--update", status=1).stdout


def test_skipped_solutions_keep_their_entries_and_fail_only_when_strict(accepted):
    before = (accepted.root / BASELINE).read_bytes()
    accepted.write("languages.toml", '[python]\nruntime = "no-such-python"')
    accepted.golf("check", "--update")
    assert (accepted.root / BASELINE).read_bytes() == before
    assert "was skipped" in accepted.golf("check", "--strict", status=1).stdout
