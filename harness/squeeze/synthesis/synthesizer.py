"""The pass: choose an expression, trace it, and propose what the banks find in its place."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, Protocol

from harness.squeeze.passes.edits import Edit, apply, saving
from harness.squeeze.passes.source import Source
from harness.squeeze.passes.writing import Phrase
from harness.squeeze.synthesis.chains import chains
from harness.squeeze.synthesis.magic import magic
from harness.squeeze.synthesis.numbers import Leaf, NumberBank
from harness.squeeze.synthesis.objects import Entry, ObjectBank
from harness.squeeze.synthesis.sites import Site, sites, watching
from harness.squeeze.synthesis.trace import Trace, read_digests
from harness.squeeze.synthesis.vocabulary import Vocabulary

ROWS, FEW_ROWS = 48, 8
STORED, PAIRS, OBJECT_TRIES = 12_000, 600_000, 1000
"""The banks' budgets at the first attempt on an expression. They grow with each further one."""
MOST_STORED, MOST_OBJECT_TRIES, MOST_EFFORT = 300_000, 8_000, 200
MOST_PROPOSALS, MOST_TIES, MOST_SITES = 80, 8, 400
MOST_DERIVED = 24
SURVEYS_KEPT, TRACES_KEPT = 500, 60
FULL_TRACE = 100
"""With this many rows known, half of the attempts trace no more."""
PROMISING = 16

Problem = tuple[object, ...]
"""Sites that have this in common, in any codes, very likely ask for the same expression."""


class Tracer(Protocol):
    def trace(self, text: str, probe: str, seed: int) -> Any:
        """Runs instrumented code on a spread of cases, and gives the probe's report."""

    def glance(self, text: str, probe: str) -> Any:
        """The same on one case, which is always the same."""


class Synthesizer:
    """Remembers what it has tried, so that its time goes to what is new, and then to deeper searches."""

    def __init__(self, vocabularies: tuple[Vocabulary, ...]) -> None:
        self._vocabulary, self._vocabularies = vocabularies[0], vocabularies
        self._attempts: Counter[Problem] = Counter()
        self._useless: set[Problem] = set()
        self._traces: dict[tuple[Problem, str], Trace] = {}
        self._surveys: dict[str, dict[Problem, Site]] = {}

    def staleness(self, source: Source, tracer: Tracer) -> float:
        """0 for a code with a long expression that is yet to be tried, and infinite if it has none."""
        return min(
            (self._staleness(*each) for each in self._survey(source, tracer).items()), default=math.inf
        )

    def propose(self, source: Source, tracer: Tracer, rng: Random) -> Iterator[Edit | None]:
        """One attempt on one expression. A None lets the caller stop."""
        if not (survey := self._survey(source, tracer)):
            return
        problem, site = min(survey.items(), key=lambda each: self._staleness(*each) + rng.random() / 4)
        attempt = self._attempts[problem]
        self._attempts[problem] += 1
        if not (trace := self._trace(source.text, problem, site, tracer, rng)):
            if attempt:
                self._useless.add(problem)
            return
        if attempt % 2:
            trace = replace(trace, vocabulary=rng.choice(self._vocabularies))
        seen = {site.text}
        ties = 0
        for phrase in shorter_phrases(site, trace, attempt, rng):
            if not phrase or phrase.text in seen or not (proposal := site.replacing(phrase)):
                yield None
                continue
            seen.add(phrase.text)
            if saving(proposal) > 0 or (saving(proposal) == 0 and (ties := ties + 1) <= MOST_TIES):
                yield proposal
            if len(seen) - ties > MOST_PROPOSALS:
                return

    def _trace(self, text: str, problem: Problem, site: Site, tracer: Tracer, rng: Random) -> Trace | None:
        """Rows add up over the attempts, so that what misled one is less likely to mislead the next."""
        known = self._traces.get((problem, site.text))
        if known and rng.random() > 1 / (1 + (len(known.values) / FULL_TRACE) ** 2):
            return known
        leaves = list(known.leaves) if known else site.leaves(rng)
        report = tracer.trace(
            apply(text, [site.probing(leaves)]), self._vocabulary.probe, rng.getrandbits(31)
        )
        if not (trace := Trace.read(report, leaves, self._vocabulary)):
            return known
        if len(self._traces) >= TRACES_KEPT:
            self._traces = {}
        trace = self._traces[problem, site.text] = known + trace if known else trace
        return trace

    def _survey(self, source: Source, tracer: Tracer) -> dict[Problem, Site]:
        """A change elsewhere can give an old expression new values, and so a shorter form."""
        if (survey := self._surveys.get(source.text)) is None:
            found = list(islice(sites(source, self._vocabulary), MOST_SITES))
            text, names = watching(source.text, found)
            digests = read_digests(tracer.glance(text, self._vocabulary.probe), names)
            survey = {_problem(site, digests): site for site in found}
            if len(self._surveys) >= SURVEYS_KEPT:
                self._surveys = {}
            self._surveys[source.text] = survey
        return survey

    def _staleness(self, problem: Problem, site: Site) -> float:
        """There is more to save in a longer expression, until it is too long to be made anew."""
        if problem in self._useless:
            return math.inf
        promise = (min(len(site.text), PROMISING) / PROMISING) ** 1.5 / max(1, len(site.text) / 20) ** 2
        return math.log((1 + self._attempts[problem]) / promise)


def shorter_phrases(site: Site, trace: Trace, attempt: int, rng: Random) -> Iterator[Phrase | None]:
    """Each attempt at a site draws other rows and leaves, and may go deeper than the one before."""
    longest, dialect = len(site.text), site.source.dialect
    effort = 1 + rng.random() * min(MOST_EFFORT, attempt**1.5)
    guess = rng.random() if attempt else 1
    trace = trace.sample(FEW_ROWS if guess < 0.15 else ROWS, site.parts, rng)
    if 0.15 <= guess < 0.25:
        trace = trace.by_truth()
    entries = _entries(site, trace)
    objects = ObjectBank(trace, dialect, entries, longest)
    is_arithmetic = all(
        map(trace.are_numbers, [trace.values, *(trace.leaves.get(each, (0,)) for each in site.parts)])
    )
    yield from objects.search(
        min(MOST_OBJECT_TRIES, int(OBJECT_TRIES * effort / (4 if is_arithmetic else 1)))
    )
    if not (wanted := trace.wanted):
        return
    leaves = _number_leaves(site, trace, objects.numbers, rng)
    numbers = NumberBank(trace.vocabulary, dialect, leaves, longest)
    yield from numbers.search(wanted, min(MOST_STORED, int(STORED * effort)), int(PAIRS * effort))
    if dialect.chained and wanted.is_truth:
        yield from chains(numbers, wanted, dialect.chained, longest)
    yield from magic(numbers, wanted, trace.vocabulary, dialect, longest, int(PAIRS * effort), rng)


def _problem(site: Site, digests: dict[str, int]) -> Problem:
    names = sorted({site.source.texts[index] for index in site.variables})
    return len(site.text), len(site.context), *((name, digests.get(name)) for name in names)


def _entries(site: Site, trace: Trace) -> list[Entry]:
    """The leaves of the object bank."""
    entries = [Entry(leaf, column, _cost(site, leaf)) for leaf, column in trace.leaves.items()]
    minus = site.source.dialect.prefix["-"]
    constants: list[tuple[Phrase, object, int]] = []
    constants += [(Phrase(str(digit)), digit, 1 + (digit > 2)) for digit in range(10)]
    constants += [(Phrase(f"-{digit}", minus), -digit, digit) for digit in (1, 2, 3)]
    constants += [(Phrase(text), value, 2) for text, value in trace.vocabulary.constants]
    letters = Counter(
        letter
        for column in trace.leaves.values()
        for value in column
        if isinstance(value, str)
        for letter in value[:9]
    )
    constants += [
        (Phrase(f'"{each}"'), each, 1)
        for each, _ in letters.most_common(6)
        if " " <= each <= "~" and each not in '"\\'
    ]
    return entries + [Entry(phrase, (value,) * len(trace.values), cost) for phrase, value, cost in constants]


def _cost(site: Site, leaf: Phrase) -> int:
    """The expression's own leaves are likeliest to be needed again, so they cost the least, however long."""
    return 1 if leaf in site.parts or len(leaf.text) == 1 else 2


def _number_leaves(site: Site, trace: Trace, derived: list[Entry], rng: Random) -> list[Leaf]:
    """Few leaves let the search go deep, and many let it go wide, so each attempt draws its own mix."""
    width = rng.choice((0, 0.3, 1))
    minus = site.source.dialect.prefix["-"]
    entries = []
    for leaf, column in trace.leaves.items():
        if leaf in site.parts:
            is_compound = leaf.power < minus
            if not is_compound or rng.random() < 0.5:
                entries.append(Entry(leaf, column, 1 + is_compound))
        elif rng.random() < max(width, 0.15):
            entries.append(Entry(leaf, column, _cost(site, leaf)))
    own = [part.text for part in site.parts if part.text.isidentifier()]
    derived.sort(
        key=lambda each: (
            len(each.phrase.text) + rng.random() * 3 - 3 * any(name in each.phrase.text for name in own)
        )
    )
    for rank, entry in enumerate(derived[:MOST_DERIVED]):
        entries.append(entry._replace(cost=1 if rank < 3 * width else 2 if rank < 4 + 8 * width else 3))
    rows = len(trace.values)
    two_digits = rng.choice((2, 3, 3))
    entries += [
        Entry(Phrase(str(number)), (number,) * rows, 1 if number < 10 else two_digits)
        for number in range(100)
    ]
    columns = ((entry, trace.numbers(entry.column())) for entry in entries)
    return [Leaf(entry.phrase, column, entry.cost) for entry, column in columns if column is not None]
