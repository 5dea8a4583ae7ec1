"""A Python program gets the same verdict from the fork server as from real processes."""

import zlib
from pathlib import Path

import pytest
from conftest import MIRROR_PROGRAM, require_language

from harness.model.challenge import Limits
from harness.model.execution import Call
from harness.model.solution import Solution
from harness.run.build import make_build
from harness.run.launcher import Launcher
from harness.run.runtimes import find_runtime
from harness.run.sessions import ProgramSession
from harness.store.languages import read_languages

pytestmark = pytest.mark.usefixtures("in_process", "few_seeds")

ANSWER = "s='\\n'.join(r[::-1]for r in open(0).read().split())\n"
PACKED = repr(zlib.compress(MIRROR_PROGRAM.encode()).decode("latin-1"))

RIGHT = {
    "exit": ANSWER + "print(s);exit()",
    "quit": ANSWER + "print(s);quit('bye')",
    "atexit": ANSWER + "import atexit;atexit.register(print,s)",
    "thread": ANSWER + "import threading;threading.Timer(.01,print,[s]).start()",
    "held_file": ANSWER + "o=open(1,'w');o.write(s)",
    "finalizer": ANSWER + "class A:__del__=lambda _,s=s,p=print:p(s)\na=A()",
    "os_read": "import os\nfor r in os.read(0,999).split():os.write(1,r[::-1]+b'\\n')",
    "dev_stdin": "for r in open('/dev/stdin'):print(r.strip()[::-1])",
    "sys_stdin": "import sys\nfor r in sys.stdin:print(r.strip()[::-1])",
    "prompt": "r=input()\nwhile 1:r=input(r[::-1]+'\\n')",
    "ends_in_error": "while 1:print(input()[::-1])",
    "warning": ANSWER + "1if print(s)else 0",
    "main": ANSWER + "import sys,__main__\nif(__name__,sys.argv)==('__main__',[__file__]):print(__main__.s)",
    "fresh_state": ANSWER + "import math;math.n=getattr(math,'n',0)+1;print(s*math.n)",
    "packed": f"#coding:L1\nimport zlib;exec(zlib.decompress(bytes({PACKED},'L1')))".encode("latin-1"),
    "bom": b"\xef\xbb\xbf" + MIRROR_PROGRAM.encode(),
    "recursion_limit": ANSWER + "import sys;print(s*(sys.getrecursionlimit()==1000))",
}
WRONG = {
    "os_exit": ANSWER + "import os;print(s);os._exit(0)",
    "bad_comment": MIRROR_PROGRAM.encode() + b"#\xff",
    "driver_names": ANSWER + "sys.stdout.write(s)",
    "late_failure": ANSWER + "print(s*(len(s)<6))",
}


def test_idioms_get_the_same_verdict_with_and_without_exact(bench):
    for name, code in (RIGHT | WRONG).items():
        bench.write(f"solutions/mirror/{name}.program.py", code)
    forked, exact = bench.json("rank"), bench.json("rank", "--exact")
    assert forked == exact
    assert {record["name"] for record in exact if record["standing"] == "pass"} == set(RIGHT)


def test_a_disagreement_after_the_samples_goes_to_real_processes(bench):
    code = ANSWER + "import sys;print(s*(s in('ba\\ndc','zyx')or len(sys.orig_argv)<3))"
    assert bench.verdict("a.program.py", code) == "pass"


def test_the_largest_case_also_runs_in_a_real_process(bench):
    code = ANSWER + "import sys;print(s*(len(s)<6 or len(sys.orig_argv)>2))"
    assert bench.judge("a.program.py", code)["standing"] == "overfit"


def test_passing_only_under_the_fork_server_is_no_pass(bench):
    assert bench.verdict("a.program.py", ANSWER + "import sys;print(s*(len(sys.orig_argv)>2))") == "wrong"


@pytest.fixture(scope="module")
def launcher():
    with Launcher([]) as launcher:
        yield launcher


PYTHON = [
    "def f(n):\n try:return f(n+1)\n except RecursionError:return n\nprint(f(0))",
    "print(hash('golf'),[*{*'abcdef'}])",
    "print(list(vars()))",
    "import sys,random;print(sys.argv[1:],random.random())",
    *(RIGHT[name] for name in RIGHT if name != "recursion_limit"),
]
LONG_COMMENT = "#" * 20_000


@pytest.mark.parametrize(
    ("language", "flags", "code"),
    [
        *(("python", (), code) for code in PYTHON),
        ("ruby", ("-p",), "$_=$_.reverse+$..to_s"),
        ("ruby", (), "#!ruby -nl\nprint $_.upcase"),
        ("ruby", (), f"{LONG_COMMENT}\nputs DATA.read,$*,rand(9**9)\n__END__\ndata"),
        ("ruby", (), "at_exit{p 1};END{p 2};p local_variables,$0==__FILE__;raise"),
        ("perl", ("-0pF", "-Minteger"), '$_=7/2 ."@F"'),
        ("perl", (), "#!perl -lp\n$_=reverse"),
        ("perl", ("-M5.010",), f'{LONG_COMMENT}\nsay<DATA>,"@ARGV $? $. ".rand\n__END__\ndata'),
        ("perl", (), "END{print 2}print 0+@INC;die"),
    ],
    ids=lambda each: str(each)[-24:],
)
def test_the_fork_server_itself_prints_what_a_real_process_prints(launcher, bench, language, flags, code):
    """The judge would hide a difference by falling back, so look beneath it."""
    language = read_languages(bench.root)[language]
    require_language(f"a.{language.extension}")
    solution = Solution(
        "mirror", "a", language, Path("a"), code if isinstance(code, bytes) else code.encode(), (), flags
    )
    calls = [Call(stdin="ab\ncd"), Call(("é x", "") if "rand" in str(code) and not flags else (), "xyz")]
    printed = []
    for recipe in language.program, language.fork_server:
        build = make_build(launcher, solution, find_runtime(language), recipe, Limits())
        with ProgramSession(build, seed=3) as session:
            printed.append([session.run([call], 10)[0].stdout for call in calls])
    assert all(printed[0])
    assert printed[1] == printed[0]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.program.py", ANSWER + "import sys;print(s*(len(s)!={}or len(sys.orig_argv)>2))"),
        ("a.program.rb", 's=$<.map{{_1.chomp.reverse}}*$/;puts s if s.size!={}||$".grep(/fork/)[0]'),
        ("a.program.pl", "$/=$x;$_=<>;s/.+/reverse$&/ge;print if y///c!={}||%GolfForkServer::"),
    ],
)
def test_cases_are_forked_unless_exact_is_asked_for(bench, name, code):
    """On one case, which is neither a sample nor the largest, this is right only in a fork."""
    bench.write("cases/mirror/more.txt", "Input:\n[abcdefg]\nOutput:\n[gfedcba]")
    code = code.format("7 ")
    assert bench.verdict(name, code) == "pass"
    assert bench.verdict(name, code, "--exact") == "wrong"
