"""A warden's child process, watched until it replies, ends or breaks a limit."""

import os
import select
import signal
import time
from collections.abc import Callable

from harness.run import cleanup

EXITED, REPLIED, TIMED_OUT, FLOODED = "exited", "replied", "timed out", "flooded"
DISMISSALS = frozenset({signal.SIGTERM, signal.SIGINT, signal.SIGHUP})
HANDLED = (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ, *DISMISSALS)
STDERR_KEPT = 16 * 1024
REPLY_ALLOWANCE = 16
"""A reply holds two grids as JSON, so it may be this many times larger than printed output."""

Outcome = tuple[str, int, bytes, bytes, bytes, float, int]
"""Ending, exit code, stdout, stderr, reply, seconds and peak memory in the unit of `ru_maxrss`."""


class Lookout:
    """Wakes a poll when a child ends, and raises EOFError once the warden is no longer wanted."""

    def __init__(self, lifeline: int) -> None:
        self._lifeline = lifeline
        self._signals, signals_in = pipe()
        os.set_blocking(signals_in, False)
        signal.set_wakeup_fd(signals_in, warn_on_full_buffer=False)
        for number in HANDLED:
            signal.signal(number, lambda *_: None)

    def poller(self, descriptors: list[int]) -> select.poll:
        poller = select.poll()
        poller.register(0, 0)  # Reports only that the harness has closed it.
        for descriptor in self._lifeline, self._signals, *descriptors:
            poller.register(descriptor, select.POLLIN)
        return poller

    def wait(self, poller: select.poll, seconds: float) -> dict[int, int]:
        ready = dict(poller.poll(min(seconds, 60) * 1000))
        signalled = self._signals in ready and not DISMISSALS.isdisjoint(os.read(self._signals, 4096))
        if signalled or self._lifeline in ready or ready.get(0, 0) & select.POLLHUP:
            raise EOFError
        return ready


class Child:
    """It takes requests on descriptor 3 and replies on 4. `become` turns the new process into it."""

    def __init__(self, lookout: Lookout, stdin: int, become: Callable[[], object]) -> None:
        (stdout, stdout_in), (stderr, stderr_in), (replies, replies_in) = pipe(), pipe(), pipe()
        requests_out, self._requests = os.pipe()
        theirs = [stdout_in, stderr_in, requests_out, replies_in]
        self._pid = os.fork()
        if not self._pid:
            try:
                os.setsid()
                signal.set_wakeup_fd(-1)
                for number in HANDLED:
                    signal.signal(number, signal.SIG_DFL)
                for target, descriptor in enumerate([stdin, *theirs]):
                    os.dup2(descriptor, target)
                become()
            finally:
                os._exit(127)
        for descriptor in theirs:
            os.close(descriptor)
        self._outputs = [stdout, stderr, replies]
        self._lookout = lookout
        self._poller = lookout.poller(self._outputs)
        self.alive = True

    def request(self, line: str) -> None:
        try:  # noqa: SIM105 (contextlib would slow the start of every warden)
            os.write(self._requests, f"{line}\n".encode())
        except BrokenPipeError:
            pass  # Watching it will tell how it died.

    def watch(self, seconds: float, output_bytes: int) -> Outcome:
        """Unless it replies, it is dead afterwards, with all that it started."""
        started = time.monotonic()
        received = {descriptor: bytearray() for descriptor in self._outputs}
        stdout, stderr, reply = received.values()

        def flooded() -> bool:
            return len(stdout) > output_bytes or len(reply) > output_bytes * REPLY_ALLOWANCE

        ending, code, peak = "", 0, 0
        while not ending:
            # The process, not its pipes, says when it has ended: its children may hold them open.
            pid, status, usage = os.wait4(self._pid, os.WNOHANG)
            remaining = started + seconds - time.monotonic()
            if pid:
                ending, code, peak = EXITED, os.waitstatus_to_exitcode(status), usage.ru_maxrss
            elif remaining <= 0:
                ending = TIMED_OUT
            else:
                for descriptor in self._lookout.wait(self._poller, remaining).keys() & received.keys():
                    if not receive(descriptor, received[descriptor]):
                        self._poller.unregister(descriptor)
                del stderr[:-STDERR_KEPT]
                ending = FLOODED if flooded() else REPLIED if reply.endswith(b"\n") else ""
        elapsed = time.monotonic() - started

        if ending != REPLIED:
            cleanup.kill_descendants(self._pid)
        for descriptor in self._outputs[:2]:
            receive(descriptor, received[descriptor])
        ending = FLOODED if flooded() else ending
        if ending != REPLIED:
            self.kill()
        return ending, code, bytes(stdout), bytes(stderr[-STDERR_KEPT:]), bytes(reply), elapsed, peak

    def kill(self) -> None:
        if self.alive:
            self.alive = False
            cleanup.kill_descendants(self._pid)
            for descriptor in *self._outputs, self._requests:
                os.close(descriptor)


def pipe() -> tuple[int, int]:
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    return read_end, write_end


def receive(descriptor: int, buffer: bytearray) -> bool:
    """Append what is waiting in a pipe, and say whether there was anything."""
    size = len(buffer)
    try:
        while len(buffer) - size < 1 << 20 and (chunk := os.read(descriptor, 1 << 16)):
            buffer += chunk
            if len(chunk) < 4096:
                break  # The pipe is empty, and finding that out by an exception is slow.
    except BlockingIOError:
        pass
    return len(buffer) > size
