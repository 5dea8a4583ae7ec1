"""The workspace that comes with the package."""

import subprocess

import pytest
from conftest import MIRROR, SLUGS

from harness.store.workspace import bundled_workspace

pytestmark = pytest.mark.usefixtures("in_process")


def test_outside_a_workspace_the_bundled_one_is_read_only(bench):
    assert bench.json("cases", "clues", cwd=bench.home)[0]["name"] == "sample 1"
    attempt = bench.write("a.py", MIRROR)
    for arguments in ["add", "clues", attempt], ["check", "--update"], ["import", "new", attempt]:
        assert "golf init" in bench.golf(*arguments, cwd=bench.home, status=2).stderr


def test_init_copies_it_and_overwrites_nothing(bench):
    bench.golf("init", "mine", cwd=bench.home)
    copy = bench.home / "mine"
    assert all((copy / "cases" / slug / "samples.txt").exists() for slug in SLUGS)
    assert (copy / "solutions/baseline.json").exists()
    assert not list(copy.rglob("__pycache__"))
    (copy / "cases/clues/samples.txt").write_text("mine")
    assert "already exists" in bench.golf("init", "mine", cwd=bench.home, status=2).stderr
    assert (copy / "cases/clues/samples.txt").read_text() == "mine"


def test_git_ignores_the_scratch_folder_whatever_else_it_ignores(bench):
    mine = bench.home / "mine"
    subprocess.run(["git", "init", "--quiet", mine], check=True)
    (mine / ".gitignore").write_text("*.log\n")
    assert "scratch" in bench.golf("init", mine).stderr
    (mine / "scratch/try.py").write_text(MIRROR)
    listed = subprocess.check_output(
        ["git", "ls-files", "--others", "--exclude-standard"], cwd=mine, text=True
    )
    assert [name for name in listed.split() if name.startswith(("scratch", ".golf"))] == [
        "scratch/.gitignore"
    ]


@pytest.mark.parametrize(("setting", "place"), [("/state", "/state"), ("state", "/me/.local/state")])
def test_only_an_absolute_state_home_counts(monkeypatch, setting, place):
    monkeypatch.setenv("HOME", "/me")
    monkeypatch.setenv("XDG_STATE_HOME", setting)
    assert str(bundled_workspace().state) == f"{place}/golf-workbench"
