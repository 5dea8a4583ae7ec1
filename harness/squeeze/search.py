"""The search: tidy up in bulk, then take any shorter step, and where there is none, steps of equal length."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

from harness.judge.executor import Executor
from harness.judge.judge import Judge
from harness.judge.sources import CaseSource
from harness.model.case import Case
from harness.model.challenge import Challenge
from harness.model.form import Form
from harness.model.solution import Solution
from harness.squeeze.passes import tidy
from harness.squeeze.passes.catalogue import every_edit as mutations
from harness.squeeze.passes.dialects import dialect_of as lexer_for
from harness.squeeze.passes.edits import Edit, apply, harmless, saving, signature
from harness.squeeze.passes.minify import minified
from harness.squeeze.passes.source import Source as Code
from harness.squeeze.screen import Screen

FRESH_CASES = 180
TIDY_ROUNDS = 3
"""Tidying starts over when verification has taught the screen a new case."""


class Search:
    """`best` is always verified, so the search can be interrupted at any moment."""

    def __init__(
        self,
        judge: Judge,
        challenge: Challenge,
        original: Solution,
        form: Form,
        on_saving: Callable[[bytes, bytes], None],
        on_tick: Callable[[], None],
    ) -> None:
        self.best = replace(original, tags=form.tags)
        self.screen = Screen(judge, challenge, original, form, on_tick)
        self._judge = judge
        self._challenge = challenge
        self._form = form
        self._on_saving = on_saving
        self._lexer = lexer_for(original.language)
        self._rng = random.Random(0)
        self._deadline = self._next_verification = 0.0
        self._trail = [original.code.decode("latin-1")]
        """The verified code, then each shorter step that has passed only the screen."""
        self._seen: set[int] = set()
        self._stale: set[int] = set()
        """Signatures of edits that were tried already, in other code."""

    def run(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        with self.screen:
            self.screen.deal()
            for _ in range(TIDY_ROUNDS):
                self._tidy_up()
                if self._verify():
                    break
            while self._has_time() and (self._find_shorter() or self._find_shorter_pair()):
                if time.monotonic() > self._next_verification:
                    self._verify()
            self._verify()

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _step(self, text: str) -> None:
        if len(text) < len(self._trail[-1]):
            self._trail.append(text)

    def _tidy_up(self) -> None:
        def passes(text: str) -> bool:
            return self._has_time() and self.screen.passes(text)

        head_starts = sorted(set(minified(self.best.code, self.best.language.name)), key=len)
        passing = filter(passes, (code.decode("latin-1") for code in head_starts))
        for text in [self._trail[0], *islice(passing, 1)]:
            self._step(text)
            for family in tidy.FAMILIES:
                edits = [edit for edit in family(Code(text, self._lexer)) if saving(edit) > 0]
                text = apply(text, harmless(text, edits, passes))
                self._step(text)

    def _find_shorter(self) -> bool:
        """Walk among codes of the current length until one has a shorter neighbour. False if none has."""
        plateau = [self._trail[-1]]
        # The first round skips edits that failed before in the same surroundings; the second does not.
        for thorough in False, True:
            waiting = list(plateau)
            while waiting and self._has_time():
                text = waiting.pop(self._rng.randrange(len(waiting)))
                edits = list(mutations(Code(text, self._lexer), self.best.language.name))
                shorter = [edit for edit in edits if saving(edit) > 0]
                # The code as it stands gets every edit before any tie is looked at.
                for retry in False, thorough or text is plateau[0]:
                    if found := self.screen.first_passing(self._untried(text, shorter, retry)):
                        self._step(found[0])
                        return True
                if not self._verify():
                    return True  # The search was sent back, and goes on from there.
                ties = self._ties(text, [edit for edit in edits if saving(edit) == 0], thorough)
                waiting += ties
                plateau += ties
        return False

    def _find_shorter_pair(self) -> bool:
        """The last resort: two edits at once, neither of which works alone."""
        text = self._trail[-1]
        edits = [edit for edit in mutations(Code(text, self._lexer), self.best.language.name) if edit]

        def pairs() -> Iterator[Edit]:
            for _ in range(len(edits) ** 2):
                pair = tuple(sorted(self._rng.choice(edits) + self._rng.choice(edits)))
                if saving(pair) > 0 and all(left[1] <= right[0] for left, right in pairwise(pair)):
                    yield pair

        found = self.screen.first_passing(self._untried(text, pairs(), retry=True))
        for shorter in found:
            self._step(shorter)
        return bool(found)

    def _ties(self, text: str, edits: list[Edit], retry: bool) -> list[str]:
        candidates = self._untried(text, edits, retry)
        ties: list[str] = []
        while found := self.screen.first_passing(candidates):
            ties += found
        return ties

    def _untried(self, text: str, edits: Iterable[Edit], retry: bool) -> Iterator[str]:
        for edit in edits:
            if not self._has_time():
                return
            mark = signature(text, edit)
            if mark in self._stale and not retry:
                continue
            self._stale.add(mark)
            candidate = apply(text, [edit])
            if hash(candidate) not in self._seen and candidate != text:
                self._seen.add(hash(candidate))
                yield candidate

    def _verify(self) -> bool:
        """Judge the latest step in earnest. If it fails, go back to the last that survives the lesson."""
        if len(self._trail) == 1:
            return True
        started, latest = time.monotonic(), self._trail[-1]
        while len(self._trail) > 1:
            candidate = replace(self.best, code=self._trail[-1].encode("latin-1"))
            if killer := self._refute(candidate):
                self._seen.add(hash(self._trail.pop()))
                self.screen.learn(killer)
                while len(self._trail) > 1 and not self.screen.passes(self._trail[-1]):
                    self._trail.pop()
            else:
                previous, self.best = self.best, candidate
                self._trail = self._trail[-1:]
                self._on_saving(previous.code, candidate.code)
        # Spend at most a third of the time on verifying.
        self._next_verification = time.monotonic() + 2 * (time.monotonic() - started)
        return self._trail[-1] == latest

    def _refute(self, candidate: Solution) -> Case | None:
        """A case that the candidate fails: of the whole suite in real processes, or else a fresh one."""
        cases = self._challenge.suite
        if not (source := CaseSource(self._challenge)).lack:
            cases += tuple(islice(source.fresh(random.randrange(1_000_000)), FRESH_CASES))
        with Executor(self._judge.rig, self._challenge, candidate) as executor:
            failure = executor.examine(self._form, cases).failure
        return failure.case if failure else None
