"""The cases that every solution of a challenge meets."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from harness.model.case import Case, Grid, Origin, pad
from harness.model.challenge import Challenge, Derivation
from harness.model.errors import GolfError
from harness.model.values import Arguments

SEED = 1
GENERATED_SIZES = [size for size in range(1, 11) for _ in range(10)]
"""For a typed reference. Larger ones are left to fuzzing, where a slow answer costs no rank."""


def with_suite(challenge: Challenge) -> Challenge:
    cases = [*map(challenge.with_values, [*challenge.cases, *_derived(challenge)]), *_generated(challenge)]
    if not cases:
        raise GolfError(f"has no cases; add some with 'golf import {challenge.slug} TEXT'", challenge.folder)
    return replace(challenge, suite=tuple(cases))


def solved_rows(challenge: Challenge, name: str, grid: Grid) -> Case:
    assert challenge.reference
    return challenge.with_values(Case(name, Origin.GENERATED, grid, challenge.reference.solve(grid)))


def solved_arguments(challenge: Challenge, name: str, args: Arguments) -> Case:
    assert challenge.typed_reference
    return challenge.case_of_values(name, Origin.GENERATED, args, challenge.typed_reference.answer(args))


def _generated(challenge: Challenge) -> Iterator[Case]:
    rng = Random(SEED)
    if challenge.reference and challenge.reference.inputs:
        yield from (solved_rows(challenge, name, grid) for name, grid in challenge.reference.inputs(rng))
    elif challenge.typed_reference and (arguments := challenge.typed_reference.arguments):
        known = {case.args for case in challenge.cases}
        fresh = [
            args
            for args in dict.fromkeys(arguments(rng, size) for size in GENERATED_SIZES)
            if args not in known
        ]
        yield from (
            solved_arguments(challenge, f"random {number}", args) for number, args in enumerate(fresh, 1)
        )


def _derived(challenge: Challenge) -> Iterator[Case]:
    seen = {case.input for case in challenge.cases}
    for sample in (case for case in challenge.cases if case.origin is Origin.SAMPLE):
        forms = [(sample.name, sample.input, sample.expected)]
        if Derivation.SWAPPED in challenge.derivations:
            forms.append((f"{sample.name} swapped", sample.expected, sample.input))
        if Derivation.ROTATED in challenge.derivations:
            for name, given, wanted in list(forms):
                for degrees in 90, 180, 270:
                    given, wanted = _rotate(given), _rotate(wanted)
                    forms.append((f"{name} rotated {degrees}", given, wanted))
        for name, given, wanted in forms:
            if given not in seen:
                seen.add(given)
                yield Case(name, Origin.DERIVED, given, wanted, sample.location)


def _rotate(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*pad(grid)[::-1], strict=True)))
