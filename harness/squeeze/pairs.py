"""Two edits at once, neither of which need work alone. There are too many, so they are drawn by chance."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from random import Random

from harness.squeeze.passes.edits import Edit, saving

MOST_OF_A_PASS = 1000
NEARBY, NEARBY_SHARE = 14, 0.75
"""Most pairs start within this many bytes of each other."""


class Pairs:
    def __init__(self, passes: Iterable[Iterator[Edit]]) -> None:
        self._edits = sorted({edit for each in passes for edit in islice(each, MOST_OF_A_PASS) if edit})
        self._starts = [edit[0][0] for edit in self._edits]
        self._savings = [saving(edit) for edit in self._edits]

    def draw(self, count: int, least_saving: int, rng: Random) -> Iterator[Edit]:
        edits, starts, savings, random = self._edits, self._starts, self._savings, rng.random
        for _ in range(count if edits else 0):
            first = int(random() * len(edits))
            low, high = 0, len(edits)
            if random() < NEARBY_SHARE:
                low, high = first, bisect_left(starts, starts[first] + NEARBY)
            second = low + int(random() * (high - low))
            # Golfed code seldom has much to give, so a large saving is mostly the loss of something needed.
            surplus = savings[first] + savings[second] - least_saving
            if 0 <= surplus * random() < 2 and are_apart(edits[first], edits[second]):
                yield tuple(sorted(edits[first] + edits[second]))


def are_apart(first: Edit, second: Edit) -> bool:
    return all(left[1] <= right[0] and left[0] < right[0] for left, right in pairwise(sorted(first + second)))
