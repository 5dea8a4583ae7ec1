"""The passes for each language."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from harness.squeeze.passes import mutations, tidy
from harness.squeeze.passes.dialects import Dialect
from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.idioms import idioms
from harness.squeeze.passes.source import Source


@dataclass(frozen=True)
class Pass:
    name: str
    propose: Callable[[Source], Iterator[Edit]]
    """Lazy and pure, with likelier edits first. An edit may tie, grow the code, or repeat another."""


def passes_for(dialect: Dialect) -> list[Pass]:
    """Small and precise passes come before large and blind ones."""
    return [
        Pass("idioms", idioms),
        Pass("names", tidy.names),
        Pass("deletions", mutations.deletions),
        Pass("letters", mutations.letters),
        Pass("operators", mutations.operators),
        Pass("numbers", mutations.numbers),
    ]


def every_edit(source: Source, language: str) -> Iterator[Edit]:
    for each in passes_for(source.dialect):
        yield from each.propose(source)
