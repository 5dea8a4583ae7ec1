"""The small process that starts a solution's processes under the guards, and clears up after them.

It stands outside the guards that it applies, and outlives the harness just long enough to clean up,
however the harness ends. One starts for every solution, so it imports little. `sandbox.py` is its only
client, over standard input and output.
"""

import os
import resource
import sys
import time

from harness.run import cleanup, kernel, messages
from harness.run.child import EXITED, REPLIED, Child, Lookout, Outcome, pipe, receive

LARGEST_FILE = 64 * 1024 * 1024
BUILD_MEMORY = 2048 * 1024 * 1024
BATCH_SECONDS = 0.02
"""A batch ends early after this long, so that little runs past a solution's first failure."""


class Warden:
    def __init__(
        self,
        folder: str,
        lookout: Lookout,
        env: dict[str, str],
        memory_resource: int,
        memory_bytes: int,
        output_bytes: int,
        readable: list[str],
        listable: list[str],
    ) -> None:
        self.folder = folder
        self.work = f"{folder}/work"
        self.lookout = lookout
        self.env = env
        self.memory_resource = memory_resource
        self.memory_bytes = memory_bytes
        self.output_bytes = output_bytes
        self.child: Child | None = None
        self.command: list[str] = []
        self.input = os.open(f"{folder}/input", os.O_WRONLY | os.O_CREAT, 0o600)
        self.stdin = os.open(f"{folder}/input", os.O_RDONLY)
        self.nothing = os.open(os.devnull, os.O_RDONLY)
        self.start_errors, self.start_errors_in = pipe()

        kernel.adopt_orphans()
        kernel.drop_privileges()
        kernel.forbid_sockets()
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_FSIZE, LARGEST_FILE)
        grants = [(path, kernel.READ) for path in [*readable, f"{folder}/input"]]
        grants += [(path, kernel.LIST) for path in listable]
        grants += [(self.work, kernel.WRITE), (os.devnull, kernel.WRITE)]
        abi = kernel.landlock_abi()
        self.ruleset = kernel.landlock_ruleset(abi, grants) if abi else None

    def run(self, command: list[str], stdin: bytes, seconds: float) -> Outcome:
        """Run a fresh process to its end."""
        cleanup.empty_folder(self.work)
        self._write_input(stdin)
        return self._spawn(command, self.memory_bytes, seconds)

    def build(self, command: list[str], seconds: float) -> Outcome:
        """Run a compiler, and keep what it writes beside the source."""
        self.stop()
        self._write_input(b"")
        outcome = self._spawn(command, BUILD_MEMORY, seconds)
        for name in os.listdir(self.work):
            os.replace(f"{self.work}/{name}", f"{self.folder}/code/{name}")
        return outcome

    def ask(
        self, command: list[str], request: str, inputs: list[bytes], seconds: float, tidy: bool
    ) -> list[Outcome]:
        """Put a request to the resident driver for the first input, and for more while that is quick."""
        child = self._child_for(command, self.memory_bytes, spawner=False)
        deadline = time.monotonic() + BATCH_SECONDS
        outcomes = []
        for data in inputs:
            if tidy:
                cleanup.empty_folder(self.work)
            self._write_input(data)
            outcomes.append(self._exchange(child, request, seconds))
            if not child.alive or time.monotonic() > deadline:
                break
        return outcomes

    def stop(self) -> None:
        if self.child:
            self.child.kill()
        cleanup.empty_folder(self.work)

    def _write_input(self, data: bytes) -> None:
        os.pwrite(self.input, data, 0)
        os.ftruncate(self.input, len(data))
        os.lseek(self.stdin, 0, os.SEEK_SET)

    def _spawn(self, command: list[str], memory_bytes: int, seconds: float) -> Outcome:
        child = self._child_for(command, memory_bytes, spawner=True)
        ending, code, stdout, stderr, reply, elapsed, peak = self._exchange(child, "run", seconds)
        if ending == REPLIED:
            code, peak, strays = map(int, reply.split())
            ending = EXITED
            if strays:
                child.kill()
        return ending, code, stdout, stderr, b"", elapsed, peak

    def _exchange(self, child: Child, request: str, seconds: float) -> Outcome:
        child.request(request)
        outcome = child.watch(seconds, self.output_bytes)
        if not child.alive and receive(self.start_errors, error := bytearray()):
            raise OSError(error.decode(errors="replace"))
        return outcome

    def _child_for(self, command: list[str], memory_bytes: int, *, spawner: bool) -> Child:
        def become() -> None:
            try:
                os.chdir(self.work)
                kernel.adopt_orphans()  # So that it sees what a case leaves running.
                if self.ruleset is not None:
                    kernel.enter_landlock(self.ruleset)
                _limit(self.memory_resource, memory_bytes)
                if spawner:
                    _serve_spawns(command, self.env, keep=self.start_errors_in)
                else:
                    os.execve(command[0], command, self.env)
            except (OSError, MemoryError) as error:
                os.write(self.start_errors_in, os.fsencode(f"cannot start {command[0]}: {error!r}"))

        if not (self.child and self.child.alive and self.command == command):
            self.stop()
            self.child = Child(self.lookout, self.stdin if spawner else self.nothing, become)
            self.command = command
        return self.child


def _serve_spawns(command: list[str], env: dict[str, str], keep: int) -> None:
    """Start `command` on each request. Forking and entering the guards anew would cost 2 ms a case."""
    os.closerange(5, keep)
    os.closerange(keep + 1, keep + 64)
    for channel in 3, 4:
        os.set_inheritable(channel, False)
    while os.read(3, 64):
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, env), 0)
        try:
            strays = bool(os.waitpid(-1, os.WNOHANG))
        except ChildProcessError:
            strays = False
        os.write(4, b"%d %d %d\n" % (os.waitstatus_to_exitcode(status), usage.ru_maxrss, strays))


def _limit(which: int, value: int) -> None:
    try:  # noqa: SIM105 (contextlib would slow the start of every warden)
        resource.setrlimit(which, (value, value))
    except (ValueError, OSError):
        pass  # Already lower, or not supported, as with memory on macOS.


def main(folder: str, lifeline: int) -> None:
    os.set_inheritable(lifeline, False)
    lookout = Lookout(lifeline)
    poller = lookout.poller([0])

    def wait_for_request() -> None:
        while 0 not in lookout.wait(poller, 60):
            pass

    warden = None
    try:
        wait_for_request()
        warden = Warden(folder, lookout, **messages.take(sys.stdin.buffer))
        _answer(True, None)
        while True:
            wait_for_request()
            method, arguments = messages.take(sys.stdin.buffer)
            _answer(True, getattr(warden, method)(*arguments))
    except (EOFError, BrokenPipeError):
        pass
    except OSError as error:
        _answer(False, str(error))
    finally:
        if warden and warden.child:
            warden.child.kill()
        cleanup.remove(folder)
    os._exit(0)


def _answer(fine: bool, value: object) -> None:
    messages.send(sys.stdout.buffer, (fine, value))
