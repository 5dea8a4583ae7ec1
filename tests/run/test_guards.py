"""Every program here is bounded, and touches only files and listeners that its test has set up."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import MIRROR, MIRROR_PROGRAM, REPOSITORY, require_language

from harness.run.guards import probe_guards

GUARDS = {guard.name: guard.on for guard in probe_guards()}


def needs(guard):
    return pytest.mark.skipif(not GUARDS[guard], reason=f"this machine has no '{guard}' guard")


def running(marker):
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if marker.encode() in path.read_bytes():
                return True
    return False


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def sleeper(marker):
    """Python code that leaves a process asleep in a session of its own, for half a minute."""
    return f"import os\nif not os.fork():os.setsid();os.execl('/bin/sh','sh','-c','sleep 30;:','{marker}')\n"


@pytest.mark.parametrize(
    ("name", "code", "verdict"),
    [
        ("a.py", "import time\nt=time.time()\nwhile time.time()<t+30:0", "timeout"),
        ("a.program.py", "import signal,time;signal.signal(15,signal.SIG_IGN);time.sleep(30)", "timeout"),
        ("a.rows.py", "import time\nlambda a:time.sleep(30)", "timeout"),
        ("a.program.pl", "print 'x'x999 for 1..1e6", "output-limit"),
        ("a.rows.py", "lambda a:'x'*17*10**6", "output-limit"),
        ("a.program.py", "import sys\nfor _ in range(9999):sys.stderr.write('x'*999)", "wrong"),
    ],
)
def test_misbehaviour_gets_its_verdict_and_spares_the_others(bench, name, code, verdict):
    require_language(name)
    bench.write(f"solutions/mirror/{name}", code)
    bench.write("solutions/mirror/good.rows.py", MIRROR)
    good, bad = bench.json("rank", "--timeout", 1)
    assert (good["standing"], bad["failure"]["verdict"]) == ("pass", verdict)
    assert not list(bench.temp.iterdir())


@needs("memory")
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.program.py", "a=[b'x'*10**7+b'%d'%i for i in range(99)]"),
        ("a.rows.py", "lambda a:[b'x'*10**7+b'%d'%i for i in range(99)]"),
        ("a.program.pl", "push@a,'x'x1e7 for 1..99"),
        ("a.program.rb", "(1..99).map{?x*10**7}"),
        ("a.program.js", "a=[];for(i=99;i--;)a.push(Buffer.alloc(1e7,1))"),
        ("a.program.c", "#include<stdlib.h>\nmain(i){for(i=99;i--;)memset(malloc(9999999),i,9999999);}"),
    ],
)
def test_memory_is_limited(bench, name, code):
    bench.write("cases/mirror/challenge.toml", "limits = { seconds = 20, memory_mb = 400 }")
    assert bench.verdict(name, code) == "memory"


def test_a_crawling_solution_runs_out_of_budget(bench):
    bench.add_shipped("clues")
    code = (
        "import time\nlambda a:time.sleep(.2)or[[[str(str([r[x-(x>0):x+2]for r in a[y-(y>0):y+2]])"
        ".count('*')),c][c>' ']for x,c in enumerate(r)]for y,r in enumerate(a)]"
    )
    record = bench.judge("a.rows.py", code, "--timeout", 0.4, slug="clues")
    assert record["failure"]["verdict"] == "timeout"
    assert record["passed"] <= 17


@needs("children")
@pytest.mark.parametrize("arguments", [(), ("--exact",), ("--as", "rows")])
def test_children_are_swept_up(bench, arguments):
    marker = uuid.uuid4().hex
    assert (
        bench.verdict(
            "a.py", sleeper(marker) + (MIRROR if "rows" in arguments else MIRROR_PROGRAM), *arguments
        )
        == "pass"
    )
    assert not running(marker)


@needs("children")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_survives_an_interrupted_run(bench, ending):
    marker = uuid.uuid4().hex
    bench.write("a.program.py", sleeper(marker) + "import time;time.sleep(30)")
    with bench.start("test", "mirror", "a.program.py", "--timeout", 30) as process:
        wait_until(lambda: running(marker))
        process.send_signal(ending)
        assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == (130 if ending == signal.SIGINT else -ending)
    assert not running(marker)
    assert not list(bench.temp.iterdir())


@pytest.mark.parametrize("arguments", [(), ("--exact",)])
def test_each_case_starts_in_an_empty_folder_however_the_last_left_it(bench, arguments):
    mess = "import os;assert not os.listdir();os.makedirs('a/b');open('a/b/c','w')\n"
    mess += "os.chmod('a',0);os.chmod('.',0)\n"
    assert bench.verdict("a.program.py", mess + MIRROR_PROGRAM, *arguments) == "pass"
    assert not list(bench.temp.iterdir())


def assert_denied(bench, action):
    for name, ending in ("a.program.py", MIRROR_PROGRAM), ("a.rows.py", MIRROR):
        assert "PermissionError" in bench.judge(name, f"{action}\n{ending}")["failure"]["message"]


@needs("files")
def test_the_workspace_the_bundled_one_and_home_cannot_be_read(bench):
    (bench.home / "secret").write_text("secret")
    for path in (
        bench.root / "cases/mirror/samples.txt",
        REPOSITORY / "cases/clues/samples.txt",
        bench.home / "secret",
    ):
        assert_denied(bench, f"open({str(path)!r})")


@needs("files")
def test_a_workspace_inside_a_readable_folder_stays_hidden(bench):
    neighbour = bench.root.parent / "neighbour"
    neighbour.write_text("")
    bench.write("languages.toml", f'[python]\nreads = ["{bench.root.parent}"]')
    assert bench.verdict("a.rows.py", f"open({str(neighbour)!r})\n{MIRROR}") == "pass"
    assert_denied(bench, f"open({str(bench.root / 'cases/mirror/samples.txt')!r})")


@needs("files")
def test_the_compiler_cannot_read_the_workspace_either(bench):
    header = bench.write("hidden.h", "main(){}")
    assert "Permission denied" in bench.judge("a.c", f'#include "{header}"')["failure"]["message"]


@needs("files")
def test_nothing_outside_can_be_written(bench):
    victim = bench.write("victim", "kept")
    assert_denied(bench, f"open({str(victim)!r},'w')")
    assert_denied(bench, f"import os;os.remove({str(victim)!r})")
    assert_denied(bench, f"open({str(bench.temp / 'new')!r},'w')")
    assert victim.read_text() == "kept"
    assert not list(bench.temp.iterdir())


@needs("network")
def test_no_connection_can_be_opened(bench):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert_denied(bench, f"import socket;socket.socket().connect({listener.getsockname()})")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@needs("signals")
def test_other_processes_cannot_be_signalled(bench):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert_denied(bench, f"import os;os.kill({bystander.pid},9)")
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_the_environment_is_clean(bench):
    bench.write("a.rows.py", f"import os;assert'GOLF_SECRET'not in os.environ\n{MIRROR}")
    bench.golf("test", "mirror", "a.rows.py", GOLF_SECRET=str(os.getpid()))


def test_doctor_lists_languages_and_guards(bench):
    rows = {line.split()[0]: line.split()[1:] for line in bench.golf("doctor").stdout.splitlines() if line}
    for language in "Python", "JavaScript", "Perl", "Ruby", "C":
        assert rows[language][1] in ("ok", "missing:")
    assert {name: rows[name][0] == "on" for name in GUARDS} == GUARDS
