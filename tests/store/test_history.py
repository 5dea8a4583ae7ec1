"""The history is safe from `git clean`, and follows its workspace."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.model.solution import Solution
from harness.store.workspace import Workspace


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, stderr=subprocess.STDOUT)


def opened(root):
    workspace = Workspace(root)
    workspace.settle()
    return workspace


def record(root, code):
    root.mkdir(exist_ok=True)
    workspace = opened(root)
    solution = Solution("mirror", "mine", workspace.languages["python"], Path("mine.py"), code)
    workspace.history("mirror").record(solution, ("rows",))


def codes(root):
    return [version.code for version in opened(root).history("mirror").versions()]


@pytest.fixture
def repository(tmp_path):
    git(tmp_path, "init", "repository")
    return tmp_path / "repository"


def test_it_survives_git_clean_and_never_shows(repository):
    record(repository, b"a")
    assert git(repository, "status", "--porcelain") == b""
    git(repository, "clean", "-xdff")
    assert codes(repository) == [b"a"]


def test_one_from_before_git_init_is_made_safe_with_its_damaged_files(tmp_path):
    record(tmp_path, b"a")
    (tmp_path / ".golf/history/mirror/torn.json").write_text("{")
    git(tmp_path, "init")
    assert len(Workspace(tmp_path).history("mirror").versions()) == 1
    opened(tmp_path)
    git(tmp_path, "clean", "-xdf")
    record(tmp_path, b"b")
    assert codes(tmp_path) == [b"a", b"b"]
    assert (tmp_path / ".git/golf/history/mirror/torn.json").read_text() == "{"


def test_one_that_cannot_be_moved_still_opens(tmp_path):
    record(tmp_path, b"a")
    git(tmp_path, "init")
    (tmp_path / ".git/golf").write_text("in the way")
    assert codes(tmp_path) == [b"a"]


def test_it_outlasts_a_worktree(repository):
    git(repository, "commit", "--allow-empty", "-m", "start")
    git(repository, "worktree", "add", "../tree")
    record(repository.parent / "tree", b"a")
    git(repository, "worktree", "remove", "--force", "../tree")
    assert codes(repository) == [b"a"]


def test_each_workspace_of_a_repository_has_its_own(repository):
    roots = [repository, repository / "one", repository / "history", repository / "history/mirror"]
    for root in roots:
        record(root, root.name.encode())
    assert [codes(root) for root in roots] == [[root.name.encode()] for root in roots]


@pytest.mark.parametrize("place", ["repository/two", "outside", "other/one"])
def test_it_follows_a_workspace_that_is_moved(repository, place):
    git(repository.parent, "init", "other")
    record(repository / "one", b"a")
    moved = (repository / "one").rename(repository.parent / place)
    record(moved, b"b")
    shutil.rmtree(repository / ".git/golf/one")
    assert codes(moved) == [b"a", b"b"]


def test_it_follows_a_repository_that_is_moved_or_copied(repository):
    record(repository, b"a")
    moved = repository.rename(repository.with_name("moved"))
    copy = shutil.copytree(moved, moved.with_name("copy"))
    record(copy, b"b")
    assert (codes(moved), codes(copy)) == ([b"a"], [b"a", b"b"])


@pytest.mark.parametrize(
    "flaw",
    [
        {"saved": "0001-01-01T00:00:00+10:00"},
        {"saved": "9999-12-31T23:59:59-10:00"},
        {"saved": 3},
        {"version": 2},
        {"code_base64": "?"},
        "[" * 100_000,
        "[]",
    ],
    ids=lambda flaw: str(flaw)[:30],
)
def test_a_damaged_version_is_named_and_spares_the_rest(tmp_path, flaw):
    record(tmp_path, b"a")
    [good] = tmp_path.glob(".golf/history/mirror/*")
    bad = good.with_name("bad.json")
    bad.write_text(flaw if isinstance(flaw, str) else json.dumps(json.loads(good.read_text()) | flaw))
    history = Workspace(tmp_path).history("mirror")
    assert [version.code for version in history.versions()] == [b"a"]
    assert list(history.damaged) == [bad]
