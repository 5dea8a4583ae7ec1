"""Pulling cases from texts, and reading case files, as people really save them."""

import re

import pytest
from conftest import REPOSITORY, SLUGS

pytestmark = pytest.mark.usefixtures("in_process")

CASES = [(["ab ", " cd"], [" ba", "dc "]), (["é"], ["é"])]


def text(block, labels=("Input:", "Output:"), gap="\n"):
    parts = [
        f"{label}{gap}{block(grid)}\n" for case in CASES for label, grid in zip(labels, case, strict=True)
    ]
    return gap[1:].join(parts)


def bracketed(grid):
    return "\n".join(f"[{row}]" for row in grid)


def bare(grid):
    return "\n".join(grid)


def fenced(grid):
    return f"```text\n{bare(grid)}\n```"


def indented(grid):
    return "\n".join(f"    {row}" for row in grid)


CLEAN = text(bracketed)
SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-be"),
    "windows-1252": text(bracketed, ("Entrée\u00a0:", "Sortie\u00a0:")).encode("cp1252"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "title": "Mirror the rows\n===\n\n" + CLEAN,
    "shouted": text(bracketed, ("ENTRÉE :", "SORTIE :")),
    "bold": text(bracketed, ("**input:**", "**output**:")),
    "numbered": text(bracketed, ("1. Input #1:", "Sample Output 1")),
}
PASTED = {
    "fenced": text(fenced, gap="\n\n") + "\nThanks for reading, and good luck!\n",
    "fenced and bracketed": text(lambda grid: f"```\n{bracketed(grid)}\n```"),
    "in one fence": f"```\n{text(bare)}```\nGood luck to you all.",
    "indented": text(indented, gap="\n\n"),
    "bare": text(bare),
    "bare with hard line breaks": text(bare).replace("\n", "  \n"),
    "bare with a line of spaces after": text(bare) + "    \n",
    "bare with prose after": text(bare, gap="\n\n") + "\nThe shortest answer wins.\n",
    "headings": text(fenced, ("### Input", "### Output")),
    "numbered cases": text(bare).replace("Input:", "Test case 1:\nInput: (mind the spaces)"),
    "described first": "Input: a grid of letters\nOutput: the same grid mirrored\n\nTest cases\n"
    + text(bare),
}


def pairs(records):
    return [(record["input"], record["expected"]) for record in records]


@pytest.mark.parametrize("style", SAVED | PASTED)
def test_a_text_gives_the_same_cases_however_it_was_saved(bench, style):
    bench.write("text.txt", (SAVED | PASTED)[style])
    for slug in "mirror", "without-a-reference":
        assert pairs(bench.json("import", slug, "text.txt", "--dry-run")) == CASES
    assert not (bench.root / "cases/without-a-reference").exists()


@pytest.mark.parametrize("style", SAVED)
def test_a_case_file_gives_the_same_cases_however_it_was_saved(bench, style):
    bench.write("cases/mirror/samples.txt", SAVED[style])
    assert pairs(bench.json("cases", "mirror")[:2]) == CASES


def test_values_beside_their_labels_keep_their_brackets(bench):
    bench.write("text.txt", "Input: [1, 2]\nOutput: [2, 1]\n\nInput: `[]`\nOutput: `[]`\n")
    assert pairs(bench.json("import", "lists", "text.txt")) == [(["[1, 2]"], ["[2, 1]"]), (["[]"], ["[]"])]


def test_a_refusal_names_the_line_and_leaves_nothing(bench):
    bench.write("text.txt", "Input:\na\n\nb\nOutput:\nab")
    assert bench.golf("import", "new", "text.txt", status=2).stderr.startswith("error: text.txt:3: ")
    assert not (bench.root / "cases/new").exists()


@pytest.mark.parametrize(
    ("slug", "restored", "ambiguous"), [("clues", 5, 0), ("complement", 0, 0), ("maze", 6, 1)]
)
def test_importing_the_published_cases_gives_the_samples(bench, slug, restored, ambiguous):
    bench.add_shipped(slug)
    folder = bench.root / "cases" / slug
    published, samples = (folder / "published.txt").rename(bench.root / "text.txt"), folder / "samples.txt"
    expected = samples.read_bytes()
    samples.unlink()
    report = bench.golf("import", slug, published).stdout
    assert samples.read_bytes() == expected
    assert (report.count("restored"), report.count("more than one fits")) == (restored, ambiguous)

    stored = {path: path.read_bytes() for path in folder.iterdir()}
    for again in published, folder / "published.txt":
        assert "nothing changed" in bench.golf("import", slug, again).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == stored


def test_a_reference_tells_a_stray_comment_from_the_last_rows(bench):
    bench.add_shipped("complement")
    published = (REPOSITORY / "cases/complement/published.txt").read_text()
    bench.write("text.txt", f"Some prose above.\n{published}?\n) may there be a newline at the end?")
    assert "4 cases, 0 restored, 0 new" in bench.golf("import", "complement", "text.txt").stderr


@pytest.mark.parametrize("slug", SLUGS)
def test_a_case_that_cannot_be_verified_is_never_stored(bench, slug):
    bench.add_shipped(slug)
    published = (REPOSITORY / "cases" / slug / "published.txt").read_text()
    bench.write("text.txt", re.sub(r"(?s)(.*)[*#]", r"\g<1>7", published))
    before = bench.json("cases", slug)
    assert "cannot verify" in bench.golf("import", slug, "text.txt", status=2).stderr
    assert bench.json("cases", slug) == before


def test_another_text_adds_to_the_samples(bench):
    bench.write("text.txt", CLEAN)
    bench.golf("import", "mirror", "text.txt")
    assert [case["input"] for case in bench.json("cases", "mirror")[:4]] == [
        ["ab", "cd"],
        ["xyz"],
        ["ab ", " cd"],
        ["é"],
    ]
