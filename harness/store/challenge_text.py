"""Finds the labelled cases in a pasted challenge text. `blocks.py` reads what follows each label."""

import re
from pathlib import Path

from harness.model.errors import GolfError
from harness.model.published import PublishedCase
from harness.store.blocks import FENCE, Section, is_prose, read_pair
from harness.store.files import read_text
from harness.store.labels import parse_label

CASES_HEADING = re.compile(
    r"[\W_]*+(test[ -]?cases?|tests|examples?|samples?( i/?o)?"
    r"|cas de tests?|exemples?|échantillons?( io)?)[\W_]*+",
    re.IGNORECASE,
)


def read_challenge_text(path: Path) -> tuple[list[PublishedCase], list[str]]:
    """The cases of a text, and notes on what was passed over."""
    lines = read_text(path).split("\n")
    sections = _sections(lines)
    headings = [number for number, line in enumerate(lines, 1) if CASES_HEADING.fullmatch(line)]
    notes = []
    # "Input: a grid of..." above a heading such as "Test cases" describes the task.
    while sections and headings and sections[0].line < headings[-1] and _describes(sections[0]):
        notes.append(f"{path}:{sections.pop(0).line}: passed over: it reads as a description, not as a case")
    if not sections:
        raise GolfError("holds no cases: expected 'Input:' and 'Output:' labels, each above its rows", path)
    for index, section in enumerate(sections):
        if not section.is_input and index % 2 == 0:
            raise GolfError("this output has no input before it", path, section.line)
        if section.is_input and (index + 1 == len(sections) or sections[index + 1].is_input):
            raise GolfError("this input has no output after it", path, section.line)
    indented = all(section.is_indented for section in sections)
    pairs = zip(sections[::2], sections[1::2], strict=True)
    return [read_pair(given, wanted, path, indented) for given, wanted in pairs], notes


def _sections(lines: list[str]) -> list[Section]:
    sections: list[Section] = []
    in_fence = False
    for number, line in enumerate(lines, 1):
        # A fence around one block makes all of it data, but one fence may also hold whole cases.
        own_fence = in_fence and bool(sections) and sections[-1].opens_fence and not sections[-1].fence_closed
        if not own_fence and (label := parse_label(line)):
            sections.append(Section(number, label.is_input, label.rest, line, in_fence))
            continue
        if FENCE.fullmatch(line):
            in_fence = not in_fence
        if sections:
            sections[-1].add(line)
    return sections


def _describes(section: Section) -> bool:
    return is_prose(section.rest or section.first_line) and not section.opens_fence
