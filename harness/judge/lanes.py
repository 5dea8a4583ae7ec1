"""Runs cases side by side, and finds the first failure in their order."""

import threading
from collections.abc import Callable, Sequence

from harness.judge.attempt import Attempt
from harness.judge.cores import Cores
from harness.model.case import Case

LARGEST_SHARE = 64

Worker = Callable[[int, Sequence[Case]], list[Attempt]]
"""In a given lane, tries the first of some cases, and as many more as are done in a moment."""


def first_failure(cases: Sequence[Case], work: Worker, cores: Cores | None) -> Attempt:
    """Or, if there is none, the attempt on the first case. Without `cores` there is only lane 0."""
    lock = threading.Lock()
    notable: dict[int, Attempt] = {}
    taken, end = 0, len(cases)

    def lane(number: int, recruit: Callable[[], None]) -> None:
        nonlocal taken, end
        index = stop = 0
        size = 1
        while True:
            with lock:
                if index == stop:
                    index, stop = taken, taken + size
                    taken = stop
                if index >= end:
                    return
            try:
                attempts = work(number, cases[index : min(stop, end)])
            except BaseException:
                end = 0
                raise
            # A lane takes as many at once as it gets through, so that none sits on a long queue.
            size = min(2 * len(attempts), LARGEST_SHARE)
            for attempt in attempts:
                if attempt.failure or not index:
                    notable[index] = attempt
                if attempt.failure:
                    with lock:
                        end = min(end, index)
                    return
                index += 1
            if end - taken > 1:
                recruit()

    if cores:
        cores.in_lanes(lane)
    else:
        lane(0, lambda: None)
    return notable[end if end < len(cases) else 0]._replace(passed=end)
