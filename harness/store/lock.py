"""Commands that write take turns."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENT_SECONDS, RETRY_SECONDS = 0.5, 0.01


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """The lock is on the folder itself: it needs no space, cannot be deleted, and ends with its process."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if not _lock_soon(descriptor):
            on_wait()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _lock_soon(descriptor: int) -> bool:
    deadline = time.monotonic() + PATIENT_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            time.sleep(RETRY_SECONDS)
    return False
