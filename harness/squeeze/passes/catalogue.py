"""The passes for each language."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from harness.squeeze.passes import (
    constants,
    loops,
    moves,
    mutations,
    naming,
    regexes,
    strings,
    tidy,
    wrappers,
)
from harness.squeeze.passes.dialects import PYTHON, Dialect
from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.rules import apply_rules
from harness.squeeze.passes.source import Source

Propose = Callable[[Source], Iterator[Edit]]

IDIOMS: dict[str, dict[str, tuple[str, ...]]] = {
    "python": {"idioms": ("python", "arithmetic"), "loop idioms": ("python-loops",)},
    "javascript": {"idioms": ("javascript", "braces", "steps", "logic", "arithmetic")},
    "c": {"idioms": ("c", "braces", "steps", "logic", "arithmetic")},
    "perl": {"idioms": ("perl", "steps", "logic", "arithmetic")},
    "ruby": {"idioms": ("ruby", "logic", "arithmetic")},
}
"""For each language, its passes of rules, with their files."""
OTHER_IDIOMS = {"idioms": ("braces", "steps", "logic", "arithmetic")}


@dataclass(frozen=True)
class Pass:
    name: str
    propose: Propose
    """Lazy and pure, with likelier edits first. An edit may tie, grow the code, or repeat another."""


def passes_for(dialect: Dialect) -> list[Pass]:
    """Small and precise passes come before large and blind ones."""
    idioms = IDIOMS.get(dialect.name, OTHER_IDIOMS)
    own: dict[str, Propose] = {name: partial(apply_rules, files) for name, files in idioms.items()}
    if dialect is PYTHON:
        own |= {
            "loop templates": loops.loop_templates,
            "strings": strings.spellings,
            "folds": strings.folded_loops,
        }
    general: dict[str, Propose] = {
        "tidying": tidy.each_alone,
        "repeats": naming.repeats,
        "inlining": naming.inlining,
        "definitions": naming.moved_definitions,
        "shared names": naming.shared_names,
        "reorderings": moves.reorderings,
        "letters": mutations.letters,
        "deletions": mutations.deletions,
        "regexes": regexes.regex_edits,
        "tables": constants.tables,
        "hoists": moves.hoists,
        "regroupings": moves.regroupings,
        "operators": mutations.operators,
        "numbers": constants.numbers,
        "wrappers": wrappers.carried_wrappers,
        "variables": mutations.variables,
        "substitutions": mutations.substitutions,
        "number pairs": constants.number_pairs,
    }
    return [Pass(name, partial(_in_strings_too, propose)) for name, propose in (own | general).items()]


def _in_strings_too(propose: Propose, source: Source) -> Iterator[Edit]:
    yield from propose(source)
    for offset, inner in source.inner:
        quote = source.text[offset - 1]
        requoted = str.maketrans({'"': "'"} if quote == '"' else {"'": '"'} if quote == "'" else {})
        for edit in _in_strings_too(propose, inner):
            yield tuple((start + offset, end + offset, text.translate(requoted)) for start, end, text in edit)
