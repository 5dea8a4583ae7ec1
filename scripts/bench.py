"""Times whole `golf` commands beside `oj test -j 2`. docs/performance.md gives the method and the figures."""

import compileall
import json
import os
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator
from pathlib import Path

from tabulate import tabulate

from harness.store.template import copy_workspace

ROUNDS = 5
FIRST_RELEASE = "ef02542"
BIN = Path(sys.executable).parent
GOLF = str(BIN / "golf")
CHECKOUT = Path(__file__).resolve().parents[1]
UNTAGGED = [
    *("complement/product.*", "complement/mirror.*", "complement/*.js", "maze/*.js"),
    *("complement/ratio.*", "complement/*.rb", "complement/*.c"),
]
UNCACHED = ["--jobs", "2", "--no-cache"]

# Fixed here, and not taken from solutions/, so that golfing does not move the figures.
CELL = "[str(str([r[x-(x>0):x+2]for r in a[y-(y>0):y+2]]).count('*')),c][c>' ']for x,c in enumerate(r)"
FUNCTION = f"lambda a:[[{CELL}]for y,r in enumerate(a)]"
PROGRAM = f"a=open(0).read().splitlines()\nfor y,r in enumerate(a):print(''.join({CELL}))"
PERL = '/\\n/;$w=$+[0];s/ /$i=$-[0];0+grep{$i+$_>=0&&$F[$i+$_]eq"*"}map{$_-$w,$_,$_+$w}-1..1/ge'
C = (
    'char s[9999];n,w,j,k;main(i){n=read(0,s,9999);w=strcspn(s,"\\n")+1;for(i=0;i<n;i++)if(s[i]==32)'
    "for(s[i]=48,j=9;j--;)k=i+j%3-1+(j/3-1)*w,s[i]+=k>=0&&s[k]==42;write(1,s,n);}"
)
TENFOLD_INPUTS = """
once = inputs
def inputs(rng):
    return ((f"{name}, round {number}", grid) for number in range(10) for name, grid in once(rng))
"""

Row = tuple[str, str, str]


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"exit status {process.returncode}: {shlex.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def medians(*commands: list[str], rounds: int = ROUNDS) -> list[float]:
    """The commands take turns, so that a busy moment costs them all alike."""
    times = [[measure(command)[0] for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def prepare_oj() -> None:
    for number, case in enumerate(
        json.loads(subprocess.check_output([GOLF, "cases", "clues", "--format", "json"]))
    ):
        write(f"test/{number}.in", "\n".join(case["input"]) + "\n")
        write(f"test/{number}.out", "\n".join(case["expected"]) + "\n")
    # With a fresh record of the latest versions, oj does not ask PyPI for them.
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    write(
        "xdg/online-judge-tools/pypi.json",
        json.dumps({"online-judge-tools": fresh, "online-judge-api-client": fresh}),
    )
    os.environ["XDG_CACHE_HOME"] = str(Path("xdg").resolve())
    venv.create("bare", symlinks=True)


def beside_oj() -> Iterator[Row]:
    prepare_oj()
    program, function = write("a.program.nl.py", PROGRAM), write("a.rows.py", FUNCTION)
    perl, c = write("a.program.nl+0pF.pl", PERL), write("a.program.nl.c", C)
    subprocess.run(
        ["gcc", "-std=gnu17", "-w", "-fpermissive", "-o", "compiled", c], check=True, capture_output=True
    )
    contests = [
        (f"bare/bin/python {program}", [("Python program", program, 10), ("Python function", function, 30)]),
        (f"perl -0pF {perl}", [("Perl program", perl, 3)]),
        ("./compiled", [("C program", c, 3)]),
    ]
    for peer_command, works in contests:
        commands = [[GOLF, "test", "clues", file, *UNCACHED] for _, file, _ in works]
        peer, *ours = medians([str(BIN / "oj"), "test", "-j", "2", "-c", peer_command], *commands)
        for (name, _, target), seconds in zip(works, ours, strict=True):
            yield name, f"{seconds:.2f} s, oj {peer:.2f} s: {peer / seconds:.1f}x", f"{target}x"


def unpack_first_release() -> None:
    Path("first").mkdir()
    archive = subprocess.check_output(["git", "-C", str(CHECKOUT), "archive", FIRST_RELEASE])
    subprocess.run(["tar", "-x", "-C", "first"], input=archive, check=True)
    compileall.compile_dir("first/harness", quiet=1)


def beside_first_release() -> Iterator[Row]:
    """Both judge that release's workspace, with its 27 solutions."""
    start_first = "import sys; sys.path.insert(0, 'first'); from harness.cli.main import main; main()"
    works = [
        ("Ruby program", ["test", "clues", "first/solutions/clues/mirror.program+0p.rb"], 2.5),
        ("golf rank --no-cache", ["rank"], 1.8),
    ]
    for name, arguments, target in works:
        commands = (
            [*golf, "--root", "first", *arguments, *UNCACHED]
            for golf in ([sys.executable, "-c", start_first], [GOLF])
        )
        first, ours = medians(*commands, rounds=3)
        yield name, f"{ours:.2f} s, release 1.0 {first:.2f} s: {first / ours:.1f}x", f"{target}x"
    measure([GOLF, "--root", "first", "rank"])
    [warm] = medians([GOLF, "--root", "first", "rank", "--jobs", "2"])
    yield "golf rank, nothing changed", f"{warm:.2f} s", "0.5 s"


def detection() -> Iterator[Row]:
    """Solutions whose forms come late in the order of detection."""
    ratios = {}
    for pattern in UNTAGGED:
        [tagged] = Path("first/solutions").glob(pattern)
        flags = "".join(f"+{flag}" for flag in tagged.stem.split("+")[1:])
        untagged = shutil.copy(tagged, f"untagged{flags}{tagged.suffix}")
        commands = ([GOLF, "test", tagged.parent.name, str(file), *UNCACHED] for file in (tagged, untagged))
        known, detected = medians(*commands, rounds=3)
        ratios[f"{tagged.parent.name}/{tagged.name}"] = detected / known
    worst = max(ratios, key=ratios.__getitem__)
    yield "Untagged against tagged", f"{min(ratios.values()):.2f}x to {ratios[worst]:.2f}x ({worst})", "1.5x"


def scaling() -> Iterator[Row]:
    shutil.copytree("cases/clues", "cases/tenfold")
    write("cases/tenfold/reference.py", Path("cases/clues/reference.py").read_text() + TENFOLD_INPUTS)
    copies = [write(f"copy{number}.rows.py", FUNCTION + " " * number) for number in range(100)]
    program = write("a.program.nl.py", PROGRAM)
    works = [
        ("10x the cases", ["clues", program], ["tenfold", program]),
        ("10x the solutions", ["clues", *copies[:10]], ["clues", *copies]),
    ]
    for name, *sizes in works:
        small, large = ([GOLF, "test", *arguments, *UNCACHED] for arguments in sizes)
        once, tenfold = medians(small, large, rounds=3)
        yield (
            name,
            f"{tenfold:.1f} s, from {once:.2f} s: {tenfold / once:.1f}x; {measure(large)[1]:.0f} MB",
            "11x; 200 MB",
        )


def watch_latency() -> Iterator[Row]:
    scratch = write("try.py", FUNCTION)
    waits = []
    command = [GOLF, "test", "clues", scratch, "--watch", *UNCACHED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        for number in range(1, 2 * ROUNDS):
            write(scratch, FUNCTION + " " * number)
            started = time.perf_counter()
            verdict = watcher.stdout.readline()
            waits.append(time.perf_counter() - started)
            assert verdict.endswith("pass\n"), verdict
        watcher.send_signal(signal.SIGINT)
    yield "--watch, save to verdict", f"{statistics.median(waits):.2f} s", "0.2 s"


def main() -> None:
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        copy_workspace(Path(), Path(folder))
        os.chdir(folder)
        os.environ.pop("GOLF_ROOT", None)
        unpack_first_release()
        for benchmark in beside_oj, beside_first_release, detection, scaling, watch_latency:
            if sys.argv[1:] and benchmark.__name__ not in sys.argv:
                continue
            print(f"{benchmark.__name__} ...", file=sys.stderr)
            rows += benchmark()
    print(tabulate(rows, ["Work", "Measured", "Target"], tablefmt="github"))


if __name__ == "__main__":
    main()
