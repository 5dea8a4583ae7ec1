"""Names in place of paths, and renaming and removing by name."""

import json

import pytest
from conftest import MIRROR

pytestmark = pytest.mark.usefixtures("in_process")

LOOSE = "lambda a: [r[::-1] for r in a]"


@pytest.fixture
def filed(bench, shared_cache):
    bench.write("languages.toml", '[ruby]\nruntime = "no-such-ruby"')
    bench.write("solutions/mirror/slice.v2.rows+O.py", MIRROR)
    bench.write("solutions/mirror/twin.rows.py", LOOSE)
    bench.write("solutions/mirror/twin.rows.rb", "->a{a.map &:reverse}")
    bench.write("solutions/mirror/wrong/echo.rows.py", "lambda a:a")
    bench.write("solutions/mirror/wrong/twin.rows.py", "lambda a:a")
    return bench


def paths(bench, *words, status=0):
    return [record["path"] for record in bench.json("test", "mirror", *words, status=status)]


def test_a_name_stands_for_its_file(filed):
    assert paths(filed, "slice.v2", "solutions/mirror/slice.v2.rows+O.py") == [
        "solutions/mirror/slice.v2.rows+O.py"
    ]
    assert paths(filed, "twin", "--lang", "py") == ["solutions/mirror/twin.rows.py"]
    assert paths(filed, "echo", status=1) == ["solutions/mirror/wrong/echo.rows.py"]


def test_a_file_comes_before_a_name(filed):
    filed.write("twin", MIRROR)
    assert paths(filed, "twin", "--lang", "python") == ["twin"]


@pytest.mark.parametrize("command", ["test", "fuzz", "post", "squeeze", "add", "remove"])
def test_every_command_lists_namesakes(filed, command):
    message = filed.golf(command, "mirror", "twin", status=2).stderr
    assert "python (twin.rows.py), ruby (twin.rows.rb); choose with --lang" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["post", "mirror", "twni"], "unknown solution 'twni'; did you mean 'twin'?"),
        (["post", "mirror", "twin", "--lang", "c"], "no 'twin' in C, only in python"),
        (["remove", "mirror", "absent"], "unknown solution 'absent'"),
        (["remove", "mirror", "languages.toml"], "unknown solution"),
        (["remove", "miror", "twin"], "did you mean 'mirror'?"),
        (["rename", "mirror", "absent", "new"], "unknown solution 'absent'"),
        (["rename", "mirror", "slice.v2", "twin"], "twin.rows.py: has that name already"),
        (["rename", "mirror", "slice.v2", "slice.v2"], "has that name already"),
        (["rename", "mirror", "slice.v2", "../out"], "cannot name a solution"),
        (["rename", "mirror", "slice.v2", "a.nl"], "would be read as a tag"),
    ],
)
def test_a_bad_name_changes_nothing(filed, arguments, cause):
    before = filed.files()
    assert cause in filed.golf(*arguments, status=2).stderr
    assert filed.files() == before


def accepted_names(bench):
    return [
        entry["name"]
        for entry in json.loads((bench.root / "solutions/baseline.json").read_text())["solutions"]
    ]


def test_rename_and_remove_keep_the_baseline_and_the_history_in_step(filed):
    filed.golf("add", "mirror", filed.write("try.py", MIRROR), "--name", "twin", "--replace")
    filed.golf("check", "--update")
    filed.golf("rename", "mirror", "twin", "flip", "--lang", "python")
    filed.golf("rename", "mirror", "solutions/mirror/wrong/twin.rows.py", "flip")
    filed.golf("rename", "mirror", "slice.v2", "twin")
    assert (filed.root / "solutions/mirror/twin.rows+O.py").read_text() == MIRROR
    assert accepted_names(filed) == ["flip", "twin"]
    assert filed.golf("log", "mirror", "flip").stdout.startswith("flip (python)  █▁  30 to 28 B")

    assert "log mirror --show 3" in filed.golf("remove", "mirror", "twin", "--lang", "py").stdout
    filed.golf("remove", "mirror", "solutions/mirror/wrong/flip.rows.py")
    assert accepted_names(filed) == ["flip"]
    assert [filed.golf("log", "mirror", "--show", n).stdout for n in (3, 4)] == [MIRROR, "lambda a:a"]
    assert "1 of 2 solutions pass, 1 of 1 wrong ones are rejected" in filed.golf("check").stdout
    assert "No history for mirror in Ruby" in filed.golf("log", "mirror", "--lang", "rb").stderr


def test_a_rename_does_not_hide_a_solution_that_vanished(filed):
    filed.golf("check", "--update")
    (filed.root / "solutions/mirror/twin.rows.py").unlink()
    assert "which vanished" in filed.golf("rename", "mirror", "slice.v2", "twin", status=2).stderr


def test_a_solution_with_flags_that_are_not_allowed_can_be_removed(filed):
    path = filed.write("solutions/mirror/odd+Z.py", b"\xff")
    filed.golf("remove", "mirror", "odd")
    assert not path.exists()
    assert filed.golf("log", "mirror", "odd", "--show", 1).raw == b"\xff"
