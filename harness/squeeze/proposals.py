"""The edits of a pass, or of pairs, from arguments that can be sent to another process."""

from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from harness.squeeze.pairs import Pairs
from harness.squeeze.passes.catalogue import Propose, passes_for
from harness.squeeze.passes.dialects import DIALECTS, Dialect
from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.source import Source

PAIRS_AT_ONCE = 20_000


class Code(NamedTuple):
    text: str
    dialect: str
    lengths: tuple[int, ...] = ()
    """The usual lengths of the arguments."""


@lru_cache(64)
def parsed(code: Code) -> Source:
    return Source(code.text, _dialect(code.dialect), lengths=code.lengths)


@cache
def passes(dialect: str) -> dict[str, Propose]:
    return {each.name: each.propose for each in passes_for(_dialect(dialect))}


def edits_of(code: Code, name: str) -> Iterator[Edit]:
    return passes(code.dialect)[name](parsed(code))


def pairs_of(code: Code, least_saving: int, seed: float) -> Iterator[Edit]:
    return _pairs(code).draw(PAIRS_AT_ONCE, least_saving, Random(seed))


@lru_cache(32)
def _pairs(code: Code) -> Pairs:
    return Pairs(code.text, (edits_of(code, name) for name in passes(code.dialect)))


@cache
def _dialect(name: str) -> Dialect:
    return DIALECTS.get(name) or Dialect(name)
