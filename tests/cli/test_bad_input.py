"""Bad input gets one message with its file and line, and exit status 2."""

import os
import re
import subprocess

import pytest
from conftest import MIRROR

from harness.cli.main import COMMANDS

pytestmark = pytest.mark.usefixtures("in_process", "shared_cache")

CASES, MANIFEST, REFERENCE = (
    f"cases/mirror/{name}" for name in ("more.txt", "challenge.toml", "reference.py")
)
BASELINE = "solutions/baseline.json"
DEEP = "[" * 100_000 + "]" * 100_000


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        (CASES, "Input:\n[a]\nb\nOutput:\n[a]", 3, "row in brackets"),
        (CASES, "Input:\n[a\nOutput:\n[a]", 2, "row in brackets"),
        (CASES, "\nInput:\n[a]\n", 2, "no 'Output:'"),
        (CASES, "Input:\n[a]\nInput:\n[a]\nOutput:\n[a]", 1, "no 'Output:'"),
        (CASES, "Output:\n[a]", 1, "no 'Input:'"),
        (CASES, "Input:\n[a]\nOutput:\n", 3, "no rows"),
        (CASES, b"Input:\n\x81\x00", 2, "not text"),
        (MANIFEST, 'title = "x"\nforms = [', 2, "not valid TOML"),
        (MANIFEST, 'title = "x"\ncompair = "exact"', 2, "did you mean 'compare'"),
        (MANIFEST, '\nforms = ["grid"]', 2, "unknown value 'grid'"),
        (MANIFEST, "title = 3", 1, "must be a string"),
        (MANIFEST, "[limits]\nseconds = 0", 2, "above 0"),
        (MANIFEST, "[variants]\na = {}\nb = { pad = 1 }", 3, "true or false"),
        (REFERENCE, "def solve(grid)", 1, "SyntaxError"),
        (REFERENCE, "x = 1", 1, "must define solve"),
        (REFERENCE, "def solve(grid):\n    return 1 / 0", 2, "ZeroDivisionError"),
        (REFERENCE, "\ndef solve(grid):\n    return 'ab'", 2, "sequence of strings"),
        (REFERENCE, "solve = list\ndef inputs(rng):\n    yield 'a', ['a']\n    exit()", 4, "inputs failed"),
        (BASELINE, '{"version": 1,\n"solutions": [,]}', 2, "not valid JSON"),
        (BASELINE, '{"version": 2, "solutions": []}', 1, "format version 2"),
        (BASELINE, '{"version": 1, "solutions": [\n{"name": "a"}]}', 2, '"challenge" is missing'),
        ("languages.toml", '[awk]\nruntime = "awk"\nprogram = ["{sorce}"]', 3, "did you mean 'source'"),
        ("languages.toml", '[awk]\nruntime = "awk"\nextension = "py"', 3, "already has"),
        (MANIFEST, f"\nforms = {DEEP}", 2, "nested too deeply"),
        (BASELINE, f"\n\n{DEEP}", 3, "nested too deeply"),
        ("languages.toml", "x = " + "{a=" * 5000, 1, "nested too deeply"),
        (MANIFEST, "[limits]\nseconds = " + "9" * 5000, 2, "too large"),
        (MANIFEST, "[limits]\nmemory_mb = " + "9" * 5000, 2, "at most"),
        (BASELINE, '{"solutions": [],\n"version": ' + "9" * 300_000 + "}", 2, "at most 200,000 digits"),
        (MANIFEST, "title = 0001-01-01T00:00:00+10:00", 1, "must be a string"),
        ("languages.toml", '[python]\nruntime = "a\\u0000"', 2, "NUL"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_is_named_with_its_line(bench, name, content, line, cause):
    bench.write(name, content)
    [message] = bench.golf("check", status=2).stderr.splitlines()
    assert message.startswith(f"error: {name}:{line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.cobol", "unknown extension '.cobol'"),
        ("a.cells.py", "does not allow the form 'cells'"),
        ("a.rows.nl.py", "do not go together"),
        ("a.text.rows.py", "do not go together"),
        ("a.rows.c", "C cannot run the form 'rows'"),
        ("a.text+p.rb", "is for programs"),
        ("a+.py", "is not named"),
        ("good.rows.py", "same name and language"),
    ],
)
def test_a_misnamed_solution_does_not_take_the_board_with_it(bench, name, cause):
    bench.write(MANIFEST, 'forms = ["program", "text", "rows"]')
    bench.write("solutions/mirror/good.py", MIRROR)
    bench.write(f"solutions/mirror/{name}", MIRROR)
    done = bench.golf("rank", status=2)
    assert "10/10  pass" in done.stdout
    assert f"solutions/mirror/{name}: " in done.stderr
    assert cause in done.stderr


def test_an_unreadable_solution_or_a_broken_challenge_spares_the_rest(bench):
    bench.write("solutions/mirror/good.py", MIRROR)
    (bench.root / "solutions/mirror/gone.py").symlink_to("nowhere")
    bench.write("cases/broken/challenge.toml", "?")
    bench.write("solutions/miror/lost.py", MIRROR)
    done = bench.golf("rank", status=2)
    assert "10/10  pass" in done.stdout
    for cause in "gone.py: cannot be read", "broken/challenge.toml:1", "did you mean 'mirror'":
        assert cause in done.stderr


def test_litter_is_ignored(bench):
    for name in "a.py~", ".a.py.swp", "#a.py#", "a.py.bak", ".DS_Store", "__pycache__/a.pyc", "README.md":
        bench.write(f"solutions/mirror/{name}", "x")
    assert bench.json("rank") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rank", "miror"], "did you mean 'mirror'?"),
        (["rnak"], "did you mean 'rank'?"),
        (["rank", "--lang", "pyhton"], "did you mean 'python'?"),
        (["test", "mirror", "absent.py"], "absent.py: cannot be read"),
        (["test", "mirror", "big.py"], "larger than the limit of 1 MB"),
        (["import", "mirror", "big.txt"], "larger than the limit of 10 MB"),
        (["import", "../outside", "big.py"], "cannot name a challenge"),
        (["test", "mirror", "absent"], "unknown solution 'absent'; there are none"),
        (["test", "mirror", "cases"], "cases: cannot be read"),
        (["--root", "absent", "rank"], "must be a folder"),
    ],
)
def test_bad_usage(bench, arguments, cause):
    os.truncate(bench.write("big.py", ""), 1_000_001)
    os.truncate(bench.write("big.txt", ""), 10_000_001)
    assert cause in bench.golf(*arguments, status=2).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(bench, command):
    assert f"golf {command}" in bench.golf(command, "--help").stdout.partition("Example")[2]


def test_help_groups_every_command_by_job(bench):
    sections = bench.golf("--help").stdout.partition("\nJudge:")[2]
    assert re.findall(r"(?m)^  (\w+)", sections) == list(COMMANDS)
    assert "Shorten:\n  squeeze " in sections
    assert "..." not in sections


@pytest.mark.parametrize("command", ["rank", "test", "fuzz", "check", "add", "post", "squeeze"])
def test_every_command_that_judges_takes_the_shared_options(bench, command):
    assert {"--exact", "--no-cache", "--jobs", "--timeout"} <= set(
        bench.golf(command, "--help").stdout.split()
    )


@pytest.mark.parametrize(
    ("words", "completion"),
    [
        ("golf rank mi", "mirror"),
        ("golf test mirror sh", "short"),
        ("golf test mirror solutions/mirror/sh", "solutions/mirror/short.py"),
        ("golf sq", "squeeze"),
        ("golf ren", "rename"),
        ("golf rename mirror s", "short"),
        ("golf remove mi", "mirror"),
        ("golf remove mirror s", "short"),
        ("golf post mirror short --lang ru", "ruby"),
    ],
)
def test_shell_completion(bench, words, completion):
    bench.write("solutions/mirror/short.py", MIRROR)
    shell = {"_GOLF_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert bench.golf(**shell).stdout.split() == [f"plain,{completion}"]


def test_a_closed_pipe_is_quiet(bench):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = bench.command("cases", "mirror")
    done = subprocess.run(command, stdout=write_end, stderr=subprocess.PIPE, cwd=bench.root, env=bench.env())
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")
