"""The regression gate."""

import json
import shutil
from types import SimpleNamespace

import pytest
from conftest import MIRROR

from harness.judge.regression import updated_baseline
from harness.model.execution import Verdict
from harness.model.result import Standing
from harness.store.workspace import Workspace
from scripts.readme_board import accepted_board

pytestmark = pytest.mark.usefixtures("in_process")

SOLUTION = "solutions/mirror/a.rows.py"
BASELINE = "solutions/baseline.json"


@pytest.fixture
def accepted(bench, shared_cache):
    bench.write(SOLUTION, MIRROR + " ")
    bench.write("solutions/mirror/wrong/echo.py", "lambda a:a")
    bench.golf("check", "--update")
    return bench


def entries(bench):
    solutions = json.loads((bench.root / BASELINE).read_text())["solutions"]
    return [(entry["name"], entry["bytes"], entry["standing"]) for entry in solutions]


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


def test_update_accepts_that_a_skipped_solution_grew(accepted):
    accepted.write("languages.toml", '[python]\nruntime = "no-such-python"')
    accepted.write(SOLUTION, MIRROR + "  ")
    assert "grew" in accepted.golf("check", status=1).stdout
    accepted.golf("check", "--update")
    accepted.golf("check")
    assert entries(accepted) == [("a", 30, "pass")]


def test_update_never_accepts_a_timeout(accepted):
    accepted.write(SOLUTION, "import time\nlambda a:time.sleep(9)")
    report = accepted.golf("check", "--update", "--timeout", 0.05, status=1).stdout
    assert "a timeout is never accepted" in report
    assert entries(accepted) == [("a", 29, "pass")]


def test_a_wrong_solution_that_does_not_parse_is_no_rejection(accepted):
    accepted.write("solutions/mirror/wrong/echo.py", "(((")
    report = accepted.golf("check", "--update", status=1).stdout
    assert "echo.py does not parse" in report
    assert "0 of 1 wrong ones are rejected" in report


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (SOLUTION, " " * 1_000_001),
        ("cases/mirror/challenge.toml", 'forms = ["program"]'),
        ("cases/mirror/challenge.toml", "?"),
        ("languages.toml", '[python]\nextension = "py3"'),
        (
            "languages.toml",
            '[python.function]\ndriver = "python_function.py"\nprepare = ["false"]\nrun = ["true"]',
        ),
    ],
    ids=["too large", "form not allowed", "broken manifest", "unknown extension", "no driver"],
)
def test_a_solution_that_cannot_be_judged_has_not_vanished(accepted, name, content):
    accepted.write(name, content)
    assert "vanished" not in accepted.golf("check", "--update", status=2).stdout
    assert entries(accepted) == [("a", 29, "pass")]


def test_the_solutions_of_a_deleted_challenge_have_vanished(accepted):
    (accepted.root / "cases/mirror").rename(accepted.root / "cases/other")
    shutil.rmtree(accepted.root / "solutions/mirror")
    assert "mirror/a (python) vanished" in accepted.golf("check", status=1).stdout


def test_the_readme_board_leaves_out_failing_attempts(accepted):
    accepted.write("solutions/mirror/scratch.py", "lambda a:0")
    accepted.golf("check", "--update")
    assert entries(accepted) == [("a", 29, "pass"), ("scratch", 10, "fail")]
    board = accepted_board(Workspace(accepted.root))
    assert "10/10" in board
    assert "scratch" not in board


@pytest.mark.parametrize("standing", sorted(set(Standing) - {Standing.PASS, Standing.SKIPPED}))
@pytest.mark.parametrize("verdict", [Verdict.WRONG, Verdict.TIMEOUT])
def test_a_baseline_holds_no_timeout_and_only_the_standings_of_version_1(standing, verdict):
    solution = SimpleNamespace(identity="new", size=1)
    card = SimpleNamespace(solution=solution, standing=standing, failure=SimpleNamespace(verdict=verdict))
    stored = [entry.standing for entry in updated_baseline({}, [card]).values()]
    assert stored == ([] if verdict is Verdict.TIMEOUT else ["overfit" if standing == "overfit" else "fail"])
