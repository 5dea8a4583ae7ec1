"""Every way in which a solution may take its input and give its answer."""

import pytest
from conftest import MIRROR, MIRROR_PROGRAM

pytestmark = pytest.mark.usefixtures("in_process", "few_seeds")

C_SWAP = 'for(char*e,*p,t;*s;s=e+!!*e)for(p=e=s+strcspn(s,"\\n");s<--p;*s++=*p,*p=t)t=*s;'

DETECTED = [
    ("a.py", MIRROR, "rows"),
    ("A.PY", MIRROR, "rows"),
    ("a.py", MIRROR_PROGRAM, "program"),
    ("a.py", "for r in open(0):print(r[-2::-1])", "program.nl"),
    ("a.py", "lambda s:'\\n'.join(r[::-1]for r in s.split())", "text"),
    ("a.py", "lambda a:map(reversed,a+[])", "rows"),
    ("a.py", "def g(a):\n for r in a:r.reverse()", "cells"),
    ("a.py", "def g(a):\n for r in a+[]:print(r[::-1])\n return'junk'", "rows"),
    ("a.py", f"f={MIRROR}\ng=lambda a:0", "rows"),
    ("a.py", f"h=lambda a:0\ng={MIRROR}", "rows"),
    ("a.py", f"f=lambda a:0\n{MIRROR}", "rows"),
    ("a.js", "a=>a.map(r=>r.reverse())", "cells"),
    ("a.js", "function(a){a.forEach(r=>r.reverse())}", "cells"),
    ("a.js", "const h=r=>[...r].reverse(),g=a=>a.map(h)", "rows"),
    (
        "a.js",
        "function f(s){console.log(s.replace(/.+/g,g))}\nfunction g(r){return[...r].reverse().join``}",
        "text",
    ),
    (
        "a.js",
        "console.log((require('fs').readFileSync(0)+'').replace(/.+/g,r=>[...r].reverse().join``))",
        "program",
    ),
    ("a+lp.pl", "$_=reverse", "program"),
    ("a+lp.rb", "$_.reverse!", "program"),
    ("a.rb", "->a{a.map &:reverse}", "rows"),
    ("a.rb", "->s{s.gsub!(/.+/,&:reverse);0}", "text"),
    ("a.rb", "def h(r)=r.reverse\ndef g(a)=a.each{puts h _1}", "rows"),
    ("a+std=c89.c", 'main(){system("rev");}', "program"),
    ("a.c", "f;h(){}g(char*s){" + C_SWAP + "}", "text"),
    ("a.c", "f(char*s){char*o=s;" + C_SWAP + "puts(o);*o=0;}g(){}", "text"),
    (
        "a.c",
        'char b[99];main(n){for(;~scanf("%s",b);puts(""))for(n=strlen(b);n--;)putchar(b[n]);}',
        "program",
    ),
]


@pytest.mark.parametrize(("name", "code", "form"), DETECTED)
def test_the_form_is_detected(bench, name, code, form):
    record = bench.judge(name, code)
    assert (record["standing"], ".".join(record["form"])) == ("pass", form), record["failure"]
    assert record["bytes"] == len(code)


def test_tags_are_binding_and_better_ones_are_suggested(bench):
    bench.write("a.text.py", MIRROR)
    assert "It passes as rows" in bench.golf("test", "mirror", "a.text.py", status=1).stdout
    bench.golf("test", "mirror", "a.text.py", "--as", "cells")


def test_only_trailing_known_words_are_tags(bench):
    record = bench.judge("mine.rows.v2.cells+O.py", MIRROR)
    assert (record["name"], record["form"], record["flags"]) == ("mine.rows.v2", ["cells"], ["-O"])


def test_variants_respell_input_and_output(bench):
    bench.add_shipped("complement")
    code = (
        "a=open(0).read().split()\nfor y,r in enumerate(a):print(''.join([str(sum(c>'*'"
        "for r in a[y-(y>0):y+2]for c in r[x-(x>0):x+2])),'*'][c>'.']for x,c in enumerate(r)))"
    )
    assert bench.judge("a.py", code, slug="complement")["form"] == ["program", "zero"]


def test_padded_input_and_trimmed_comparison(bench):
    bench.add_shipped("maze")
    code = "lambda a:[[' #'[a[y][y::6][:x+1].count('\\\\')%2]for x in range(len(a[0])//6)]"
    code += "for y in range(1,len(a),3)]"
    assert bench.judge("a.py", code, slug="maze")["form"] == ["rows", "padded"]


@pytest.mark.parametrize("code", [MIRROR, "def g(a):\n for r in a:r.reverse()"])
def test_a_challenge_can_insist_on_a_string(bench, code):
    bench.write("cases/mirror/challenge.toml", "string_answer = true")
    assert bench.verdict("a.cells.py", code) == "wrong"


@pytest.mark.parametrize(
    ("ending", "exact", "trimmed"),
    [
        ("", True, True),
        ("\\n", True, True),
        ("\\n\\n", False, True),
        (" ", False, True),
        ("\\r\\n", False, False),
    ],
)
def test_comparisons(bench, ending, exact, trimmed):
    code = f"lambda a:'\\n'.join(r[::-1]for r in a)+'{ending}'"
    assert (bench.verdict("a.rows.py", code) == "pass") == exact
    bench.write("cases/mirror/challenge.toml", 'compare = "trim-ends"')
    assert (bench.verdict("a.rows.py", code) == "pass") == trimmed


@pytest.mark.parametrize("start", [" ", "\\n"])
def test_leading_space_always_counts(bench, start):
    bench.write("cases/mirror/challenge.toml", 'compare = "trim-ends"')
    assert bench.verdict("a.rows.py", f"lambda a:'{start}'+'\\n'.join(r[::-1]for r in a)") == "wrong"


def test_a_warning_is_not_taken_for_the_error(bench):
    assert bench.judge("a.rows.py", "x=1is 1")["failure"]["message"] == "defines no function"


def test_stderr_and_exit_status_are_shown_but_do_not_fail_a_right_answer(bench):
    bench.write("a.py", "while 1:print(input()[::-1])")
    report = bench.golf("test", "mirror", "a.py").stdout
    assert "exit status 1" in report
    assert "EOFError" in report


@pytest.mark.parametrize(
    ("name", "code", "verdict", "shown"),
    [
        ("a.py", "lambda a:1/0", "crash", "ZeroDivisionError"),
        ("a.py", "lambda a:(", "syntax", "never closed"),
        ("a.rows.py", MIRROR.encode() + b"#\xff", "syntax", "SyntaxError"),
        ("a.js", "a=>a.b.c", "crash", "TypeError"),
        ("a.js", "a=>{", "syntax", "SyntaxError"),
        ("a.text.js", "a=>{", "syntax", "SyntaxError"),
        ("a.pl", "die'oh no'", "crash", "oh no"),
        ("a.pl", "print(", "syntax", "syntax error"),
        ("a.rb", "->a{a.nope}", "crash", "nope"),
        ("a.text.rb", "->a{", "syntax", "SyntaxError"),
        ("a.c", "main(){", "syntax", "error"),
        ("a.c", "f(char*s){*(int*)0=1;}", "crash", "signal"),
        ("a.rows.py", "lambda a:[[1]]", "wrong", "a number, but cells must be characters"),
        ("a.py", "import sys;sys.stdout.buffer.write(b'\\xff')", "wrong", "not UTF-8"),
    ],
)
def test_a_failure_says_what_went_wrong(bench, name, code, verdict, shown):
    record = bench.judge(name, code)
    assert (record["standing"], record["failure"]["verdict"]) == ("fail", verdict)
    assert shown in record["failure"]["message"]
