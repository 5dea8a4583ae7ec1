"""The search runs until it is interrupted or has nothing left to try, so no test depends on speed."""

import signal

import pytest
from conftest import MIRROR, MIRROR_REFERENCE, require_language


def squeeze_down_to(bench, name, code, size):
    """Interrupt the search as soon as it reports `size` or less, and return the code that it gives."""
    require_language(name)
    original = bench.write(name, code)
    with bench.start("squeeze", "mirror", name, "--seconds", 120) as search:
        for line in search.stderr:
            if line[0].isdigit() and int(line.split()[0]) <= size:
                search.send_signal(signal.SIGINT)
                break
        best, _ = search.communicate()
    assert search.returncode == 0
    assert original.read_text() == code
    assert not list(bench.temp.iterdir())
    return best


@pytest.mark.parametrize(
    ("name", "code", "size"),
    [
        (
            "a.rows.py",
            'def mirror(grid):\n    """Flip."""\n    return [(row[::-1]) for row in grid]  # done\n',
            28,
        ),
        ("a.program.py", "for line in open(0):\n    print((line.strip())[::-1])\n", 39),
        ("a.cells.js", "// flip\n( grid ) => grid.map( ( row ) => ( row.reverse() ) ) ;\n", 24),
        ("a.rows.rb", "->(grid) { grid.map { |row| (row.reverse) } } # flip\n", 22),
        ("a.program+lp.pl", "$_ = ( reverse ( $_ ) ) ; # flip\n", 10),
        (
            "a.program.c",
            'char line[99];\nmain(left) {\n  while (~scanf("%s", line)) {\n'
            '    for (left = strlen(line); left--;) putchar((line[left]));\n    puts("");\n  }\n}\n',
            90,
        ),
    ],
)
def test_loose_code_is_squeezed_and_still_passes(bench, name, code, size):
    best = squeeze_down_to(bench, name, code, size)
    assert 0 < len(best) <= size
    assert bench.verdict(name, best) == "pass"


def test_fresh_cases_stop_the_search_from_fitting_the_suite(bench):
    # The suite has no row longer than 5, so it alone would let the bound shrink to one digit.
    wide = "old = generate\ngenerate = lambda rng, size: [row.ljust(size, 'z') for row in old(rng, size)]"
    bench.write("cases/mirror/reference.py", MIRROR_REFERENCE + wide)
    code = "lambda a:[[r[~i]for i in range(999)if r[i:]]for r in a]"
    assert bench.verdict("a.rows.py", code.replace("999", "9")) == "pass"
    best = squeeze_down_to(bench, "a.rows.py", code, len(code) - 1)
    bench.golf("fuzz", "mirror", bench.write("b.rows.py", best), "--seconds", 0.5)


def test_with_nothing_found_it_says_so(bench):
    bench.write("a.py", MIRROR)
    done = bench.golf("squeeze", "mirror", "a.py", "--seconds", 1, "--output", "b.py")
    assert "Found nothing shorter than 28 bytes" in done.stderr
    assert not (bench.root / "b.py").exists()


def test_the_result_goes_to_the_output_file_but_never_over_the_original(bench):
    original = bench.write("a.py", MIRROR + "\n")
    bench.golf("squeeze", "mirror", "a.py", "--output", original, status=2)
    assert original.read_text() == MIRROR + "\n"
    bench.golf("squeeze", "mirror", "a.py", "--seconds", 3, "--output", "b.py")
    assert (bench.root / "b.py").read_text() == MIRROR


def test_a_failing_solution_is_not_squeezed(bench):
    assert "wrong on" in bench.golf("squeeze", "mirror", bench.write("a.py", "lambda a:a"), status=1).stderr
