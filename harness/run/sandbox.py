"""The harness's side of a warden: a temporary folder, and guarded processes that run in it."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from harness.model.challenge import Limits
from harness.model.errors import GolfError
from harness.model.language import Language, Runtime
from harness.run import cleanup, messages
from harness.run.access import access_for

PACKAGE = Path(__file__).resolve().parents[1]
START_WARDEN = (
    "import sys; sys.path.append(sys.argv[1]); from harness.run.warden import main;"
    "main(sys.argv[2], int(sys.argv[3]))"
)
WARDEN_KILLED = "killed its supervisor"


class Cancelled(Exception):
    """The launcher closed while a sandbox was at work."""


class Outcome(NamedTuple):
    ending: str
    code: int = 0
    stdout: bytes = b""
    stderr: bytes = b""
    reply: bytes = b""
    seconds: float = 0.0
    peak_memory: int = 0
    """In the unit of `ru_maxrss`."""


class Launcher:
    """Starts wardens. Closing it ends them all, whichever thread is using them."""

    def __init__(self, secrets: list[Path]) -> None:
        self.hidden = [path.resolve() for path in [*secrets, PACKAGE, Path(os.path.expanduser("~"))]]
        self.closed = False
        self._lock = threading.Lock()
        self._wardens: dict[subprocess.Popen[bytes], str] = {}
        # Wardens watch this pipe, which closes even if the harness is killed.
        self._lifeline, self._lifeline_held = os.pipe()
        self._spares: list[tuple[subprocess.Popen[bytes], str]] = []

    def start_warden(self) -> tuple[subprocess.Popen[bytes], str]:
        with self._lock:
            if self.closed:
                raise Cancelled
            if self._spares:
                return self._spares.pop()
            folder = os.path.realpath(tempfile.mkdtemp(prefix="golf-"))
            for name in "code", "work":
                os.mkdir(f"{folder}/{name}")
            arguments = [str(PACKAGE.parent), folder, str(self._lifeline)]
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", START_WARDEN, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[self._lifeline],
                start_new_session=True,
                cwd="/",
            )
            self._wardens[process] = folder
            return process, folder

    def wait_for(self, process: subprocess.Popen[bytes]) -> None:
        process.wait()
        with self._lock:
            if folder := self._wardens.pop(process, None):
                cleanup.remove(folder)

    def close(self) -> None:
        with self._lock:
            if self.closed:
                return
            self.closed = True
            os.close(self._lifeline_held)
            os.close(self._lifeline)
            remaining = list(self._wardens)
        for process in remaining:
            self.wait_for(process)

    def __enter__(self) -> Self:
        self._spares.append(self.start_warden())  # It boots while the suite is being built.
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Sandbox:
    """`code` is read-only to solutions, and may be another sandbox's. They start in an empty `work`."""

    def __init__(
        self, launcher: Launcher, language: Language, runtime: Runtime, limits: Limits, code: Path | None
    ) -> None:
        self._launcher = launcher
        self._process, folder = launcher.start_warden()
        self.code = code or Path(folder, "code")
        self.input = Path(folder, "input")
        access = access_for(language, runtime, [*launcher.hidden, Path(folder).parent])
        search_path = f"{Path(runtime.executable).parent}:/usr/local/bin:/usr/bin:/bin"
        work = f"{folder}/work"
        env = {"PATH": search_path, "HOME": work, "TMPDIR": work, "LANG": "C.UTF-8", **dict(language.env)}
        by_data = language.memory_limit == "data"
        self._setup: dict[str, object] | None = {
            "env": env,
            "memory_resource": resource.RLIMIT_DATA if by_data else resource.RLIMIT_AS,
            "memory_bytes": limits.memory_mb << 20,
            "output_bytes": limits.output_kb << 10,
            "readable": [*access.readable, str(self.code)],
            "listable": access.listable,
        }

    def run(self, command: list[str], stdin: bytes, seconds: float) -> Outcome:
        return Outcome(*self._request("run", command, stdin, seconds) or [WARDEN_KILLED])

    def build(self, command: list[str], seconds: float) -> Outcome:
        return Outcome(*self._request("build", command, seconds) or [WARDEN_KILLED])

    def ask(
        self, command: list[str], request: str, inputs: list[bytes], seconds: float, *, tidy: bool
    ) -> list[Outcome]:
        """Outcomes for one or more of the inputs, in order. `tidy` empties the folder before each."""
        outcomes = self._request("ask", command, request, inputs, seconds, tidy) or [[WARDEN_KILLED]]
        return [Outcome(*outcome) for outcome in outcomes]

    def stop(self) -> None:
        self._request("stop")

    def close(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._launcher.wait_for(self._process)

    def _request(self, method: str, *arguments: object) -> Any:
        if self._setup:
            self._exchange(self._setup)
            self._setup = None
        return self._exchange((method, arguments))

    def _exchange(self, message: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            messages.send(self._process.stdin, message)
            fine, value = messages.take(self._process.stdout)
        except (EOFError, BrokenPipeError):
            if self._launcher.closed:
                raise Cancelled from None
            if self._process.wait() > 0:
                raise GolfError("the process that supervises solutions failed") from None
            return None  # Killed, as it can be where the kernel cannot confine signals.
        if not fine:
            raise GolfError(value)
        return value
