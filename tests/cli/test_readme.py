"""The README's examples do what it says."""

import re
import subprocess
import sys
from pathlib import Path

from conftest import REPOSITORY, require_language

README = (REPOSITORY / "README.md").read_text()


def test_the_failure_shown_is_a_real_one(bench, in_process):
    command, shown = re.search(r"(?s)```console\n\$ golf (.*?)\n(.*?)```", README).groups()
    path = shown.partition(":")[0]
    bench.add_shipped("clues")
    bench.write(path, (REPOSITORY / path).read_bytes())
    assert bench.golf(*command.split(), status=1).stdout == shown


def test_the_typed_example_reaches_its_leaderboard(bench):
    require_language("a.js")
    script = re.search(r"(?s)```sh\n(printf .*?)```", README)[1]
    env = bench.env()
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    done = subprocess.run(["bash", "-ec", script], cwd=bench.root, env=env, capture_output=True, text=True)
    assert re.search(r"1 +sort +JavaScript +function.curried.reversed .* pass", done.stdout), done.stderr
