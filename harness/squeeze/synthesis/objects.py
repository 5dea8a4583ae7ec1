"""Enumerates expressions over lists, strings and sets by cost, keeping one for each column of values.

Those that give numbers, such as `len(r)` or `c>" "`, go on to be leaves of the number bank.
"""

import marshal
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from harness.squeeze.passes.dialects import PRIMARY, Dialect
from harness.squeeze.passes.writing import Phrase, join
from harness.squeeze.synthesis.trace import Column, Trace
from harness.squeeze.synthesis.vocabulary import Form

DEAREST = 9
LARGEST = 1000
FIRST_ROWS = 8
"""Python works a row at a time, so the others are worked out only for an expression that is of use."""
MISTAKES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Entry(NamedTuple):
    phrase: Phrase
    values: Column
    """All rows for a leaf, and otherwise the first."""
    cost: int
    form: Form | None = None
    operands: tuple["Entry", ...] = ()

    def column(self) -> Column | None:
        """All rows, if it has a value in each."""
        if not self.form:
            return self.values
        columns = [column for each in self.operands if (column := each.column())]
        try:
            return tuple(map(self.form.apply, *columns)) if len(columns) == len(self.operands) else None
        except MISTAKES:
            return None


class ObjectBank:
    def __init__(self, trace: Trace, dialect: Dialect, leaves: list[Entry], longest: int) -> None:
        self._trace, self._dialect, self._leaves, self._longest = trace, dialect, leaves, longest
        self._levels: dict[tuple[int, str], list[tuple[Entry, Column]]] = {}
        self._shortest: dict[int, int] = {}
        self.numbers: list[Entry] = []

    def search(self, tries: int) -> Iterator[Phrase | None]:
        """Expressions that serve, cheapest first, with a None now and then so that the caller can stop."""
        for cost in range(1, DEAREST + 1):
            for leaf in self._leaves:
                if leaf.cost == cost and self._keep(leaf) and len(leaf.phrase.text) <= self._longest:
                    yield leaf.phrase
            for form in self._trace.vocabulary.forms:
                for operands in self._operands(form, cost - form.cost):
                    if (tries := tries - 1) < 0:
                        return
                    if (entry := self._make(form, operands, cost)) and self._keep(entry):
                        yield entry.phrase
                yield None

    def _operands(self, form: Form, cost: int) -> Iterator[tuple[tuple[Entry, Column], ...]]:
        splits = [(cost,)] if len(form.operands) == 1 else [(left, cost - left) for left in range(1, cost)]
        for costs in splits:
            choices = [
                [entry for sort in sorts for entry in self._levels.get((each, sort), ())]
                for each, sorts in zip(costs, form.operands, strict=True)
            ]
            yield from product(*choices)

    def _make(self, form: Form, operands: tuple[tuple[Entry, Column], ...], cost: int) -> Entry | None:
        entries, columns = zip(*operands, strict=True)
        if sum([len(each.phrase.text) - 2 for each in entries]) + len(form.template) > self._longest + 2:
            return None
        try:
            values = tuple(map(form.apply, *columns))
        except MISTAKES:
            return None
        phrase = self._spell(form, [each.phrase for each in entries])
        return Entry(phrase, values, cost, form, entries) if len(phrase.text) <= self._longest else None

    def _spell(self, form: Form, operands: list[Phrase]) -> Phrase:
        dialect = self._dialect
        if form.symbol.endswith("_"):
            power = dialect.prefix[form.symbol[:-1]]
            return Phrase(form.template.format(operands[0].within(power)), power)
        if form.symbol:
            power = dialect.binary[form.symbol]
            left, right = (
                operands[0].within(power + (power == dialect.chained)),
                operands[1].within(power + 1),
            )
            return Phrase(join([left, form.symbol, right], dialect), power)
        first = operands[0].within(PRIMARY) if form.template.startswith("{}") else operands[0].text
        return Phrase(form.template.format(first, *(each.text for each in operands[1:])))

    def _keep(self, entry: Entry) -> bool:
        """Store it if it is new, and say whether it serves."""
        values, length = entry.values[:FIRST_ROWS], len(entry.phrase.text)
        sort = self._sort(entry.values)
        if sort in "sl" and any(len(each or ()) > LARGEST for each in values):
            return False
        mark = hash(values) if sort in "nb" else hash(marshal.dumps(values, 2))
        if length < self._shortest.get(mark, self._longest + 1):
            self._shortest[mark] = length
            self._levels.setdefault((entry.cost, sort), []).append((entry, values))
            if sort == "n" and entry.form and len(set(values)) > 1:
                self.numbers.append(entry)
        return self._trace.is_served_by(values) and bool(
            (column := entry.column()) and self._trace.is_served_by(column)
        )

    def _sort(self, values: Column) -> str:
        kinds = set(map(type, values))
        if kinds <= {int, bool, float, type(None)}:
            return "n" if self._trace.are_numbers(values) else "b"
        return "s" if kinds <= {str, type(None)} else "l" if kinds <= {list, tuple, bytes} else "o"
