"""Five challenges, from a pasted text to a leaderboard. Each answer is written as it would be posted."""

import pytest
from conftest import is_installed

pytestmark = pytest.mark.usefixtures("in_process", "few_seeds")

TRIANGLE = "Add up the numbers from 1 to n.\n\nTest cases\n\n1 -> 1\n4 -> 10\n7 -> 28\n0 -> 0\n100 -> 5050\n"
LARGEST = """Give the k largest items, largest first.

[3, 1, 2], 2 => [3, 2]
[5], 1 => [5]
[4, 9, 4, 10], 3 => [10, 9, 4]
[7, 8], 0 => []
"""
PALINDROME = "Is the word the same backwards?\n\nTruthy:\nlevel\nnoon\na\n\nFalsy:\nab\ngolf\nabca\n"
ROOT = "Take the square root.\n\n2 -> 1.41421\n9 -> 3.0\n10 -> 3.16228\n0 -> 0.0\n1234 -> 35.12834\n"
STAIRS = "Print these stairs. There is no input.\n\nOutput:\n\n```\n#\n##\n###\n```\n"

# Each solution has its form if it is right, or else a part of the message that says why not.
CHALLENGES = {
    "a number": (
        TRIANGLE,
        {
            "a.py": ("lambda n:n*-~n/2", "function"),
            "b.py": ("n=int(input());print(n*-~n/2)", "program"),
            "a.js": ("f=n=>n&&n+f(n-1)", "function"),
            "b.js": ("n=>n*++n/2n", "function.bigint"),
            "a+p.pl": ("$_=$_*($_+1)/2", "program"),
            "b.pl": ("sub{($n=pop)*($n+1)/2}", "function"),
            "a.rb": ("->n{(1..n).sum}", "function"),
            "b.rb": ("p (1..$*[0].to_i).sum", "program.argv"),
            "a.c": ("f(n){return n*-~n/2;}", "function.returns"),
            "b.c": ('f(n){printf("%d",n*-~n/2);}', "function"),
        },
        {
            "off.py": ("lambda n:n*~-n/2", "expected 1, got 0.0"),
            "text.py": ("lambda n:str(n*-~n//2)", "must return a number or print it"),
            "near.py": ("lambda n:n*-~n/2+1e-9", "expected 1, got 1.000000001"),
            "list.js": ("n=>[n*-~n/2]", "got the list [1]"),
            "off.pl": ("sub{($n=pop)*$n}", "expected 10, got 16"),
            "off.c": ("f(n){return n*n;}", "expected 10, got 16"),
            "more.program.rb": ("n=gets.to_i;p n*-~n/2,n", "is not of type int"),
        },
    ),
    "two arguments with a list": (
        LARGEST,
        {
            "a.py": ("lambda a,k:sorted(a)[::-1][:k]", "function"),
            "b.py": ("lambda k,*a:iter(sorted(a)[::-1][:k])", "function.reversed.spread"),
            "c.py": ("a,k=eval(input());print(*sorted(a)[::-1][:k])", "program"),
            "d.py": ("def f(a,k):a.sort();a.reverse();del a[k:]", "function"),
            "e.py": ("for x in sorted(eval(input()))[::-1][:int(input())]:print(x)", "program.lines"),
            "a.js": ("k=>a=>a.sort((x,y)=>y-x).slice(0,k)", "function.curried.reversed"),
            "a.pl": ("sub{($r,$k)=@_;(sort{$b<=>$a}@$r)[0..$k-1]}", "function"),
            "a.rb": ("->a,k{a.max k}", "function"),
            "a.c": (
                'f(a,n,k,i,m)int*a;{for(;k--;printf("%d ",a[m]),a[m]=0)for(m=i=0;i<n;i++)m=a[i]>a[m]?i:m;}',
                "function",
            ),
        },
        {
            "order.py": ("lambda a,k:sorted(a)[len(a)-k:]", "at [0]: expected 3, got 2"),
            "text.js": ("(a,k)=>a.sort().reverse().slice(0,k)", "at [0]: expected 10, got 9"),
            "long.rb": ("->a,k{a.max k+1}", "expected 2 items, got 3"),
            "glued.program.py": (
                "a,k=eval(input());print(*sorted(a)[::-1][:k],sep='')",
                "expected 3, got 32",
            ),
        },
    ),
    "yes or no": (
        PALINDROME,
        {
            "a.py": ("lambda s:s==s[::-1]", "function"),
            "b.py": ("lambda s:[s]*(s==s[::-1])", "function"),
            "c.py": ("s=input();print(+(s==s[::-1]))", "program"),
            "a.js": ("s=>s==[...s].reverse().join``?[]:''", "function"),
            "a.pl": ("sub{$_[0]eq reverse@_}", "function"),
            "b+p.pl": ("$_=$_ eq reverse", "program"),
            "a.rb": ("->s{s=~/^#{s.reverse}/}", "function"),
            "a.c": ("f(char*s){char*e=s+strlen(s);for(;*s&&*s==*--e;s++);return!*s;}", "function.returns"),
        },
        {
            "not.py": ("lambda s:s!=s[::-1]", "expected truthy, got false"),
            "ends.py": ("lambda s:s[0]==s[-1]", "expected falsy, got true"),
            "list.js": ("s=>s==[...s].reverse().join``||[]", "expected falsy, got []"),
            "zero.rb": ("->s{s==s.reverse ? 1:0}", "expected falsy, got 0"),
            "crash.program.py": ("s=input();print(1/(s==s[::-1]))", "ZeroDivisionError"),
        },
    ),
    "a float": (
        ROOT,
        {
            "a.py": ("lambda n:n**.5", "function"),
            "b.py": ("from math import*\nsqrt", "function"),
            "a.js": ("Math.sqrt", "function"),
            "a.pl": ("sub{sqrt pop}", "function"),
            "a.rb": ("Math.method:sqrt", "function"),
            "a+lm.c": ("double f(n){return sqrt(n);}", "function.returns"),
            "b.c": (
                "float f(float n){float x=n+1;for(int i=40;i--;)x=(x+n/x)/2;return x;}",
                "function.returns",
            ),
        },
        {
            "rough.py": ("lambda n:round(n**.5,2)", "expected 1.41421, got 1.41"),
            "floor.js": ("n=>n**.5|0", "expected 1.41421, got 1"),
            "nan.js": ("n=>NaN", "got NaN"),
        },
    ),
    "a fixed output": (
        STAIRS,
        {
            "a.py": ("for i in 1,2,3:print('#'*i)", "program"),
            "b.py": ("lambda _:['#','##','###']", "function"),
            "c.py": ("lambda:'#\\n##\\n###'", "function"),
            "a.js": ("_=>`#\n##\n###`", "function"),
            "a.pl": ("print'#'x$_,$/for 1..3", "program"),
            "a.rb": ("->_{puts (1..3).map{?#*_1}}", "function"),
            "a.c": ('f(){puts("#\\n##\\n###");}', "function"),
            "b.c": ('char*f(){return"#\\n##\\n###";}', "function.returns"),
        },
        {
            "short.py": ("for i in 1,2:print('#'*i)", "expected 3 rows, got 2"),
            "space.py": ("for i in 1,2,3:print('#'*i,'')", "row 1, column 2"),
            "once.js": ("s='';_=>s+=`#\n##\n###`", "row 3, column 4"),
        },
    ),
}


@pytest.mark.parametrize("kind", CHALLENGES)
def test_from_a_pasted_text_to_a_leaderboard(bench, kind):
    text, right, wrong = CHALLENGES[kind]
    bench.golf("import", "new", "-", stdin=text.encode())
    solutions = {name: each for name, each in (right | wrong).items() if is_installed(name)}
    for name, (code, _) in solutions.items():
        bench.write(f"solutions/new/{name}", code)
    board = {record["path"].rpartition("/")[2]: record for record in bench.json("rank", "new")}
    assert board.keys() == solutions.keys()
    said = {
        name: record["failure"]["message"] if record["failure"] else ".".join(record["form"])
        for name, record in board.items()
    }
    assert {name: said[name] for name in right if name in said} == {
        name: form for name, (_, form) in right.items() if name in said
    }
    assert {name: said[name] for name in wrong if name in said and wrong[name][1] not in said[name]} == {}
    assert {name for name, record in board.items() if record["rank"]} == right.keys() & board.keys()
