"""Ways of looking right without being right."""

import pytest
from conftest import MIRROR, MIRROR_PROGRAM

pytestmark = pytest.mark.usefixtures("in_process", "few_seeds")


def test_a_lookup_table_of_the_samples_is_overfit(bench):
    bench.add_shipped("clues")
    samples = [case for case in bench.json("cases", "clues") if case["origin"] == "sample"]
    table = {"\n".join(case["input"]): case["expected"] for case in samples}
    record = bench.judge("a.py", f"{table}.get", slug="clues")
    assert (record["standing"], record["passed"], record["rank"]) == ("overfit", 7, None)


@pytest.mark.parametrize("jobs", [1, 4])
def test_a_function_must_be_reusable(bench, jobs):
    record = bench.judge("a.rows.py", "lambda a,o=[]:o.extend(r[::-1]for r in a)or o", "--jobs", jobs)
    assert (record["standing"], record["passed"]) == ("fail", 1)


def test_a_function_must_be_reusable_even_with_one_case(bench):
    bench.write("cases/one/challenge.toml", "")
    bench.write("cases/one/samples.txt", "Input:\n[ab]\nOutput:\n[ba]\n")
    assert bench.verdict("a.rows.py", "lambda a,o=[]:o.append('ba')or o", slug="one") == "wrong"
    assert bench.judge("b.rows.py", MIRROR, slug="one")["passed"] == 1


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "lambda a:type('',(),{'__eq__':lambda*_:True})()"),
        ("a.py", "lambda a:type('',(str,),{'__eq__':lambda*_:True})('x')"),
        ("a.py", "lambda a:[type('',(list,),{'__eq__':lambda*_:True})()for r in a]"),
        ("a.rb", "->a{o=Object.new;def o.==(x)=true;o}"),
    ],
)
def test_rigged_equality_does_not_help(bench, name, code):
    assert bench.judge(name, code)["standing"] == "fail"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.rows.py", "lambda a:a and[a[0][::-1]]+f(a[1:])"),
        ("a.cells.js", "([r,...a])=>r?[r.reverse(),...f(a)]:[]"),
        ("a.rows.rb", "->a{a[0]?[a[0].reverse]+f[a[1..]]:a}"),
    ],
)
def test_a_recursive_function_pays_for_its_name(bench, name, code):
    assert bench.verdict(name, code) == "crash"
    assert bench.verdict(name, "f=" + code) == "pass"


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("a.pl", "-e$_=reverse"),
        ("a.pl", "-lpe1"),
        ("a.pl", "-Minteger;print"),
        ("a.pl", "-F/x/);print;("),
        ("a.pl", "-icode"),
        ("a.rb", "-e1"),
        ("a.py", "-cprint(1)"),
        ("a.js", "--eval=1"),
        ("a.c", "-DX=main(){}"),
    ],
)
def test_code_cannot_hide_in_a_flag(bench, name, flag):
    bench.write(name, "")
    assert "does not allow the flag" in bench.golf("test", "mirror", name, f"--flags={flag}", status=2).stderr


def test_code_cannot_hide_in_the_file_name(bench):
    code = "for r in open(0):print(r.strip()[::int(__file__[-5:-3])])"
    assert bench.verdict("step-1.py", code) == "crash"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.program.py", MIRROR_PROGRAM + "\nfor _ in range(9999):print(' '*999)"),
        ("a.rows.py", "def f(a):\n for r in a:print(r[::-1])\n print('\\n'*9**7)"),
    ],
)
def test_right_output_followed_by_a_flood_fails(bench, name, code):
    bench.write("cases/mirror/challenge.toml", 'compare = "trim-ends"')
    assert bench.verdict(name, code) == "output-limit"


def test_right_output_followed_by_a_hang_fails(bench):
    code = MIRROR_PROGRAM + "\nimport sys,time;sys.stdout.flush();time.sleep(9)"
    assert bench.verdict("a.program.py", code, "--timeout", 0.5) == "timeout"


def test_the_harness_packages_are_out_of_reach(bench):
    assert "click" in bench.judge("a.rows.py", f"import click\n{MIRROR}")["failure"]["message"]


def test_a_c_function_finds_junk_beyond_its_buffer(bench):
    bench.write("cases/echo/challenge.toml", "")
    bench.write("cases/echo/samples.txt", "Input:\n[ab]\nOutput:\n[ab]\n")
    assert bench.verdict("a.text.c", "f(char*s){puts(s);}", slug="echo") == "pass"
    assert bench.verdict("a.text.c", "f(char*s){puts(s+!!s[-1]);}", slug="echo") == "wrong"


def test_a_c_function_finds_junk_in_uninitialised_locals(bench):
    bench.write("cases/echo/challenge.toml", "")
    bench.write("cases/echo/samples.txt", "Input:\n[ab]\nOutput:\n[ab]\n")
    code = "f(char*s){char*locals[16];for(int i=16;i--;)if(locals[i]==s)*s=0;}"
    assert bench.verdict("a.text.c", code, slug="echo") == "pass"


def test_a_challenge_with_no_cases_is_an_error(bench):
    bench.write("cases/empty/challenge.toml", "")
    assert "has no cases" in bench.golf("test", "empty", bench.write("a.py", MIRROR), status=2).stderr
