"""A Python program gets the same verdict from the fork server as from real processes."""

import zlib
from pathlib import Path

import pytest
from conftest import MIRROR_PROGRAM

from harness.model.challenge import Limits, Shape
from harness.model.solution import Solution
from harness.run.runner import Runner
from harness.run.runtimes import find_runtime
from harness.run.sandbox import Launcher
from harness.store.languages import read_languages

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


@pytest.mark.parametrize(
    "code",
    [
        "def f(n):\n try:return f(n+1)\n except RecursionError:return n\nprint(f(0))",
        "print(hash('golf'),[*{*'abcdef'}])",
        "print(sorted(vars()))",
        *(RIGHT[name] for name in RIGHT if name != "recursion_limit"),
    ],
)
def test_the_fork_server_itself_prints_what_a_real_process_prints(tmp_path, code):
    """The judge would hide a difference by falling back, so look beneath it."""
    python = read_languages(tmp_path)["python"]
    solution = Solution(
        "mirror", "a", python, Path("a.py"), code if isinstance(code, bytes) else code.encode()
    )
    with Launcher([]) as launcher, Runner(launcher, solution, find_runtime(python), Limits()) as runner:
        real, forked = (
            runner.execute(Shape.PROGRAM, "ab\ncd", 10, forked=each).stdout for each in (False, True)
        )
    assert real
    assert forked == real
