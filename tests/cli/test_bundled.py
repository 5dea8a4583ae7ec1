"""The workspace that comes with the package."""

from conftest import MIRROR, SLUGS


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
