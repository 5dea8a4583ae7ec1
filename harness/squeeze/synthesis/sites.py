"""The expressions that can be traced, and the code that traces one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from harness.squeeze.passes.edits import Edit, apply
from harness.squeeze.passes.expressions import Expression, Span
from harness.squeeze.passes.source import Source
from harness.squeeze.passes.tokens import Kind
from harness.squeeze.passes.writing import Phrase, edit, phrase_at, place, with_brackets
from harness.squeeze.synthesis.context import CHANGES, HOLE, SHORT_CIRCUITS, context_of, is_pure
from harness.squeeze.synthesis.vocabulary import Vocabulary

SHORTEST, LONGEST = 2, 48
MOST_PARTS, MOST_VARIABLES, MOST_BORROWED, NEIGHBOURHOOD = 20, 16, 4, 200
ASSOCIATIVE = {"+", "|", "&", "^", *SHORT_CIRCUITS}


@dataclass(frozen=True)
class Site:
    source: Source
    vocabulary: Vocabulary
    first: int
    stop: int
    offset: int = 0
    """Where `source` starts in the whole code, if it is code in a string."""
    assignment: Span | None = None
    """One in brackets, such as `(i:=i+1)`. It counts as its variable, and is put back at its first use."""

    @cached_property
    def text(self) -> str:
        """With any brackets around it, which a replacement may save."""
        return self._plain(self.source.slice(*with_brackets(self.source, self.first, self.stop)))

    @cached_property
    def context(self) -> str:
        return context_of(self.source, self.vocabulary, self.first, self.stop)

    @cached_property
    def parts(self) -> list[Phrase]:
        """The expressions that it is made of, shortest first."""
        first, stop = self.assignment or (0, 0)
        phrases = {
            Phrase(self._plain(self.source.slice(*each[:2])), each.power)
            if each.first <= first < stop <= each.stop
            else phrase_at(self.source, *each[:2])
            for index in range(self.first, self.stop)
            for each in self.source.starting.get(index, ())
            if each.stop <= self.stop
            and each[:2] != (self.first, self.stop)
            and not first < each.first < stop
            and _stands_alone(self.source, each)
        }
        return sorted(phrases, key=lambda phrase: (len(phrase.text), phrase.text))[:MOST_PARTS]

    @cached_property
    def variables(self) -> list[int]:
        """The tokens that read one."""
        source, in_target, found = self.source, False, []
        for index in range(self.first, self.stop):
            in_target = source.texts[index] == "for" or (in_target and source.texts[index] != "in")
            if not in_target and source.texts[index + 1] not in CHANGES and self._is_variable(index):
                found.append(index)
        return found

    def leaves(self, rng: Random) -> list[Phrase]:
        """What a replacement may be made of: its parts, the variables, and a few pieces from nearby."""
        source = self.source
        near = range(max(0, self.first - NEIGHBOURHOOD), min(len(source.tokens), self.stop + NEIGHBOURHOOD))
        nearest = sorted(near, key=lambda index: abs(index - self.first))
        variables = dict.fromkeys(Phrase(source.texts[each]) for each in nearest if self._is_variable(each))
        pieces = [
            phrase_at(source, each.first, each.stop)
            for index in near
            for each in source.starting.get(index, ())
            if each.stop > index + 1
            and not each.operands
            and len(source.slice(index, each.stop)) < len(self.text)
            and _stands_alone(source, each)
            and is_pure(source, self.vocabulary, index, each.stop)
        ]
        borrowed = rng.sample(pieces, min(len(pieces), MOST_BORROWED))
        return list(dict.fromkeys([*self.parts, *list(variables)[:MOST_VARIABLES], *borrowed]))

    def probing(self, leaves: list[Phrase]) -> Edit:
        """Has the probe record its values. Nothing that is added has quotes, so it can stand in a string."""

        def function(body: str, parameters: str = "") -> str:
            return self.vocabulary.function.format(parameters=parameters, body=body)

        own = [part.text for part in self.parts[: MOST_PARTS // 2] if not part.text[0].isdigit()]
        arguments = [
            f"({self.source.slice(self.first, self.stop)})",
            function(f"[{','.join(own)}]"),
            function(f"[{','.join(function(leaf.text) for leaf in leaves)}]"),
            function(self.context, HOLE),
        ]
        return self._moved(
            edit(self.source, (self.first, self.stop, f"(_probe_.record({','.join(arguments)}))"))
        )

    def replacing(self, phrase: Phrase) -> Edit | None:
        if self.assignment:
            name = re.compile(rf"(?<![\w.]){re.escape(self.source.texts[self.assignment[0] + 1])}\b")
            if not (found := name.search(phrase.text)):
                return None
            text = phrase.text[: found.start()].rstrip() + self.source.slice(*self.assignment)
            phrase = Phrase(text + phrase.text[found.end() :].lstrip(), phrase.power)
        return self._moved(edit(self.source, place(self.source, self.first, self.stop, phrase)))

    def _moved(self, splices: Edit) -> Edit:
        return tuple((start + self.offset, end + self.offset, text) for start, end, text in splices)

    def _plain(self, text: str) -> str:
        if not self.assignment:
            return text
        name, assignment = self.source.texts[self.assignment[0] + 1], self.source.slice(*self.assignment)
        return re.sub(r" (?!\w)|(?<!\w) ", "", text.replace(assignment, f" {name} "))

    def _is_variable(self, index: int) -> bool:
        source = self.source
        is_word = source.tokens[index].kind is Kind.WORD and source.texts[index] not in self.vocabulary.pure
        return is_word and (index, index + 1) in source.expressions


def sites(source: Source, vocabulary: Vocabulary, offset: int = 0) -> Iterator[Site]:
    texts = source.texts
    for (first, stop), expression in source.expressions.items():
        is_target = texts[stop] in CHANGES or texts[first - 1] in ("for", "++", "--")
        is_name = stop == first + 1 and source.tokens[first].kind is Kind.WORD
        if (
            SHORTEST <= source.tokens[stop - 1].end - source.tokens[first].start <= LONGEST
            and not (is_target or is_name or source.is_grouping(first, stop))
            and _stands_alone(source, expression)
            and "lambda" not in texts[first:stop]
        ):
            assignment = _assignment(source, first, stop)
            sides = [(first, assignment[0]), (assignment[1], stop)] if assignment else [(first, stop)]
            if all(is_pure(source, vocabulary, *side) for side in sides):
                yield Site(source, vocabulary, first, stop, offset, assignment)
    for start, inner in source.inner:
        yield from sites(inner, vocabulary, offset + start)


def watching(text: str, found: list[Site]) -> tuple[str, list[str]]:
    """The code with a probe on each variable that these sites read, and the variables by their numbers."""
    reads = {
        (site.offset + token.start, site.offset + token.end, token.text)
        for site in found
        for token in map(site.source.tokens.__getitem__, site.variables)
    }
    names = sorted({name for _, _, name in reads})
    edits = [((start, end, f"_probe_.watch({names.index(name)},{name})"),) for start, end, name in reads]
    return apply(text, edits), names


def _assignment(source: Source, first: int, stop: int) -> Span | None:
    for index in range(first, stop - 3):
        is_named = source.tokens[index + 1].kind is Kind.WORD and source.texts[index + 2] in CHANGES
        if is_named and index in source.pairs and source.is_grouping(index, source.pairs[index] + 1):
            return index, source.pairs[index] + 1
    return None


def _stands_alone(source: Source, expression: Expression) -> bool:
    """Whether brackets around it would leave the meaning as it is."""
    first, stop, power = expression[:3]
    if stop in source.syntax.suffixes and source.texts[stop][0] in "(`":
        return False
    if not expression.partial:
        return True
    starts_chain = source.syntax.binary.get(first - 1) != power
    return power != source.dialect.chained and (starts_chain or source.texts[first - 1] in ASSOCIATIVE)
