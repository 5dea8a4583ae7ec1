"""The cases that every solution of a challenge meets."""

from collections.abc import Iterator
from random import Random

from harness.model.case import Case, Grid, Origin, pad
from harness.model.challenge import Challenge, Derivation, Reference
from harness.model.errors import GolfError

SEED = 1

Suite = tuple[Case, ...]


def build_suite(challenge: Challenge) -> Suite:
    cases = [*challenge.cases, *_derived(challenge)]
    if (reference := challenge.reference) and reference.inputs:
        cases += [solved_case(reference, name, grid) for name, grid in reference.inputs(Random(SEED))]
    if not cases:
        raise GolfError(f"has no cases; add some with 'golf import {challenge.slug} TEXT'", challenge.folder)
    return tuple(cases)


def solved_case(reference: Reference, name: str, grid: Grid) -> Case:
    return Case(name, Origin.GENERATED, grid, reference.solve(grid))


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
