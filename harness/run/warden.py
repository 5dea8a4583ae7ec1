"""The small process that starts a solution's processes, holds them to their limits and clears up.

It stands outside the guards that it applies, and outlives the harness just long enough to clean up,
however the harness ends. It forks once a case, so it imports little. `sandbox.py` is its only client:
requests and answers are marshalled over standard input and output.
"""

import marshal
import os
import resource
import select
import signal
import sys
import time

from harness.run import cleanup, kernel

EXITED, REPLIED, TIMED_OUT, FLOODED = "exited", "replied", "timed out", "flooded"
DISMISSALS = frozenset({signal.SIGTERM, signal.SIGINT, signal.SIGHUP})
STDERR_KEPT = 16 * 1024
LARGEST_FILE = 64 * 1024 * 1024
BUILD_MEMORY = 2048 * 1024 * 1024
REPLY_ALLOWANCE = 16
"""A reply holds two grids as JSON, so it may be this many times larger than printed output."""

Outcome = tuple[str, int, bytes, bytes, bytes, float, int]
"""Ending, exit code, stdout, stderr, reply, seconds and peak memory in bytes."""


class Child:
    """A running process and our ends of its pipes. A resident one also takes requests and replies."""

    def __init__(self, pid: int, outputs: list[int], requests: int | None) -> None:
        self.pid = pid
        self.outputs = outputs
        self.requests = requests

    def kill(self) -> None:
        cleanup.kill_descendants(self.pid)

    def close(self) -> None:
        for descriptor in self.outputs if self.requests is None else [*self.outputs, self.requests]:
            os.close(descriptor)


class Warden:
    def __init__(
        self,
        folder: str,
        lifeline: int,
        env: dict[str, str],
        memory_resource: int,
        memory_bytes: int,
        output_bytes: int,
        readable: list[str],
        listable: list[str],
    ) -> None:
        self.folder = folder
        self.work = f"{folder}/work"
        self.lifeline = lifeline
        self.env = env
        self.memory_resource = memory_resource
        self.memory_bytes = memory_bytes
        self.output_bytes = output_bytes
        self.child: Child | None = None
        self.input = os.open(f"{folder}/input", os.O_WRONLY | os.O_CREAT, 0o600)
        self.stdin = os.open(f"{folder}/input", os.O_RDONLY)
        self.nothing = os.open(os.devnull, os.O_RDONLY)
        self.start_errors, self.start_errors_in = _pipe()

        self.signals, signals_in = _pipe()
        os.set_blocking(signals_in, False)
        signal.set_wakeup_fd(signals_in, warn_on_full_buffer=False)
        # Handlers reset on exec, while an ignored signal would stay ignored in the solution.
        for number in signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ, *DISMISSALS:
            signal.signal(number, lambda *_: None)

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
        self.stop()
        self._write_input(stdin)
        return self._watch(self._start(command, self.memory_bytes, resident=False), seconds)

    def build(self, command: list[str], seconds: float) -> Outcome:
        """Run a compiler, and keep what it writes beside the source."""
        self.stop()
        outcome = self._watch(self._start(command, BUILD_MEMORY, resident=False), seconds)
        for name in os.listdir(self.work):
            os.replace(f"{self.work}/{name}", f"{self.folder}/code/{name}")
        return outcome

    def ask(self, command: list[str], request: str, stdin: bytes, seconds: float, tidy: bool) -> Outcome:
        """Put a request to the resident driver, starting it if need be."""
        if tidy or not self.child:
            cleanup.empty_folder(self.work)
        self._write_input(stdin)
        child = self.child or self._start(command, self.memory_bytes, resident=True)
        assert child.requests is not None
        try:  # noqa: SIM105
            os.write(child.requests, f"{request}\n".encode())
        except BrokenPipeError:
            pass  # Watching it will tell how it died.
        return self._watch(child, seconds)

    def stop(self) -> None:
        if self.child:
            self.child.kill()
            self.child.close()
            self.child = None
        cleanup.empty_folder(self.work)

    def wait_for_request(self) -> None:
        poller = self._poller(select.POLLIN)
        while 0 not in (ready := dict(poller.poll())):
            self._check_for_dismissal(ready)

    def _poller(self, stdin_events: int) -> select.poll:
        poller = select.poll()
        poller.register(0, stdin_events)
        poller.register(self.lifeline, select.POLLIN)
        poller.register(self.signals, select.POLLIN)
        return poller

    def _check_for_dismissal(self, ready: dict[int, int]) -> None:
        signalled = self.signals in ready and not DISMISSALS.isdisjoint(os.read(self.signals, 4096))
        if signalled or self.lifeline in ready or 0 in ready:
            raise EOFError

    def _write_input(self, data: bytes) -> None:
        os.pwrite(self.input, data, 0)
        os.ftruncate(self.input, len(data))
        os.lseek(self.stdin, 0, os.SEEK_SET)

    def _start(self, command: list[str], memory_bytes: int, *, resident: bool) -> Child:
        (stdout, stdout_in), (stderr, stderr_in) = _pipe(), _pipe()
        outputs, theirs, requests = [stdout, stderr], [stdout_in, stderr_in], None
        if resident:
            (requests_out, requests), (replies, replies_in) = os.pipe(), _pipe()
            outputs.append(replies)
            theirs += [requests_out, replies_in]
        if not (pid := os.fork()):
            try:
                self._become(command, [self.nothing if resident else self.stdin, *theirs], memory_bytes)
            except BaseException as error:
                os.write(self.start_errors_in, f"cannot start {command[0]}: {error}".encode())
            os._exit(127)
        for descriptor in theirs:
            os.close(descriptor)
        self.child = Child(pid, outputs, requests)
        return self.child

    def _become(self, command: list[str], descriptors: list[int], memory_bytes: int) -> None:
        os.setsid()
        os.chdir(self.work)
        if len(descriptors) > 3:
            kernel.adopt_orphans()  # So that a fork server sees what a case leaves running.
        if self.ruleset is not None:
            kernel.enter_landlock(self.ruleset)
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
        _limit(self.memory_resource, memory_bytes)
        os.execve(command[0], command, self.env)

    def _watch(self, child: Child, seconds: float) -> Outcome:
        started = time.monotonic()
        received = {descriptor: bytearray() for descriptor in child.outputs}
        stdout, stderr, reply, *_ = *received.values(), bytearray()
        poller = self._poller(0)
        for descriptor in received:
            poller.register(descriptor, select.POLLIN)

        def flooded() -> bool:
            return len(stdout) > self.output_bytes or len(reply) > self.output_bytes * REPLY_ALLOWANCE

        ending, code, peak = "", 0, 0
        while not ending:
            # The process, not its pipes, says when it has ended: its children may hold them open.
            pid, status, usage = os.wait4(child.pid, os.WNOHANG)
            remaining = started + seconds - time.monotonic()
            if pid:
                ending, code = EXITED, os.waitstatus_to_exitcode(status)
                peak = usage.ru_maxrss * (1024 if kernel.LINUX else 1)
            elif remaining <= 0:
                ending = TIMED_OUT
            else:
                ready = dict(poller.poll(min(remaining, 60) * 1000))
                self._check_for_dismissal(ready)
                for descriptor in ready.keys() & received.keys():
                    if not _receive(descriptor, received[descriptor]):
                        poller.unregister(descriptor)
                del stderr[:-STDERR_KEPT]
                ending = FLOODED if flooded() else REPLIED if reply.endswith(b"\n") else ""
        elapsed = time.monotonic() - started

        if ending != REPLIED:
            child.kill()
        for descriptor in child.outputs[:2]:
            _receive(descriptor, received[descriptor])
        if flooded():
            ending = FLOODED
            child.kill()
        if ending != REPLIED:
            child.close()
            self.child = None
        if code == 127 and _receive(self.start_errors, error := bytearray()):
            raise OSError(error.decode())
        return ending, code, bytes(stdout), bytes(stderr[-STDERR_KEPT:]), bytes(reply), elapsed, peak


def _pipe() -> tuple[int, int]:
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    return read_end, write_end


def _receive(descriptor: int, buffer: bytearray) -> bool:
    """Append what is waiting in a pipe, and say whether there was anything."""
    size = len(buffer)
    try:
        while len(buffer) - size < 1 << 20 and (chunk := os.read(descriptor, 1 << 16)):
            buffer += chunk
    except BlockingIOError:
        pass
    return len(buffer) > size


def _limit(which: int, value: int) -> None:
    try:  # noqa: SIM105
        resource.setrlimit(which, (value, value))
    except (ValueError, OSError):
        pass  # Already lower, or not supported, as with memory on macOS.


def main(folder: str, lifeline: int) -> None:
    os.set_inheritable(lifeline, False)
    warden = None
    try:
        warden = Warden(folder, lifeline, **marshal.load(sys.stdin.buffer))
        _answer(True, None)
        while True:
            warden.wait_for_request()
            method, arguments = marshal.load(sys.stdin.buffer)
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
    marshal.dump((fine, value), sys.stdout.buffer)  # type: ignore[arg-type]
    sys.stdout.buffer.flush()
