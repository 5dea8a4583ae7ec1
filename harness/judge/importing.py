"""Verifies published cases against the reference, and restores those whose spaces were collapsed."""

from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from harness.model.case import Case, Grid, Origin
from harness.model.challenge import Challenge, Reference
from harness.model.errors import GolfError
from harness.model.published import ImportedCase, PublishedCase


def verify(challenge: Challenge, case: PublishedCase, path: Path) -> ImportedCase:
    line = case.input.line
    if not (reference := challenge.reference):
        for block in case.input, case.output:
            if block.doubt:
                raise GolfError(block.doubt[1], path, block.doubt[0])
        given, wanted = case.input.readings[0], case.output.readings[0]
        return ImportedCase(line, (given, wanted), given, wanted)

    objections: list[str] = []
    for given in case.input.readings:
        try:
            answer = reference.solve(given)
        except GolfError as error:
            objections.append(f"the reference refuses its input ({error})")
            continue
        objections.append("its output is not the reference's")
        for wanted in case.output.readings:
            if challenge.comparison.same(answer, wanted):
                whole = _without_spare_spaces(reference, case, given, answer)
                return ImportedCase(line, (given, wanted), whole, answer)

    if reference.restore:
        for published in product(_distinct(case.input.readings), _distinct(case.output.readings)):
            if fits := list(islice(_fits(challenge, reference, *published), 2)):
                return ImportedCase(line, published, *fits[0], restored=True, ambiguous=len(fits) > 1)
        objections[0] += ", and no way of respacing it fits"
    raise GolfError(f"cannot verify this case: {objections[0]}; nothing was imported", path, line)


def as_samples(
    challenge: Challenge, imported: list[ImportedCase], stored: list[Case], path: Path
) -> dict[Case, ImportedCase]:
    """Match each imported case with its stored sample, or else name it as the next one."""
    known = {case.input: case for case in stored}
    samples: dict[Case, ImportedCase] = {}
    for case in imported:
        numbered = Case(f"sample {len(known) + 1}", Origin.SAMPLE, case.input, case.expected)
        sample = known.setdefault(case.input, numbered)
        if not challenge.comparison.same(sample.expected, case.expected):
            other = f"'{sample.name}'" + (f" ({sample.location})" if sample.location else "")
            raise GolfError(f"this case has the input of {other}, but another output", path, case.line)
        samples.setdefault(sample, case)
    return samples


def _without_spare_spaces(reference: Reference, case: PublishedCase, given: Grid, answer: Grid) -> Grid:
    """Outside brackets, trailing spaces that make no difference came from an editor."""
    stripped = tuple(row.rstrip() for row in given)
    try:
        return stripped if stripped in case.input.readings and reference.solve(stripped) == answer else given
    except GolfError:
        return given


def _fits(
    challenge: Challenge, reference: Reference, given: Grid, wanted: Grid
) -> Iterator[tuple[Grid, Grid]]:
    """A restored case counts only if it is right, and differs from the published one in spaces alone."""
    assert reference.restore
    for whole_input, whole_output in reference.restore(given, wanted):
        if (_collapse(whole_input), _collapse(whole_output)) != (_collapse(given), _collapse(wanted)):
            continue
        try:
            answer = reference.solve(whole_input)
        except GolfError:
            continue
        if challenge.comparison.same(answer, whole_output):
            yield whole_input, answer


def _distinct(readings: tuple[Grid, ...]) -> list[Grid]:
    """Restoring is slow, so skip readings that differ only in the spaces at the ends of rows."""
    distinct: dict[Grid, Grid] = {}
    for reading in readings:
        distinct.setdefault(tuple(row.strip() for row in reading), reading)
    return list(distinct.values())


def _collapse(grid: Grid) -> list[list[str]]:
    return [words for row in grid if (words := row.split())]
