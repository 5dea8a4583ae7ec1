"""Reads a run of pairs as cases with one signature, and leaves out those that break the run."""

import re
from dataclasses import dataclass, field, replace

from harness.importing import headers
from harness.importing.columns import Column, read_column, read_inputs
from harness.importing.document import Document
from harness.importing.literals import TooDeep, is_literal
from harness.importing.proposal import Pair, Proposal, Remark
from harness.importing.remarks import without_remarks
from harness.model.errors import GolfError
from harness.model.values import BOOL, Signature, Value

UNSPECIFIED = re.compile(
    r"(?i)\b(undefined|unspecified|error|exception|invalid|anything|any \w++|whatever|crash|or)\b"
)
CUT_SHORT = re.compile(r"\s*+(?:\[?\.\.\.\]?|…|⋮|etc\.?)\s*+")
ANSWERS = {"yes": True, "no": False, "y": True, "n": False, "t": True, "f": False}


@dataclass(frozen=True)
class Found:
    """A case as published."""

    line: int
    pair: Pair
    args: tuple[Value, ...]
    value: Value
    name: str = ""


@dataclass
class Reading:
    layout: str
    cases: list[Found]
    signature: Signature
    is_text: bool = False
    """Both sides are rows with no other meaning."""
    labelled: bool = False
    left_out: list[Remark] = field(default_factory=list)
    misfits: list[Remark] = field(default_factory=list)
    """Those of the lines left out that are cases, but of another signature."""
    warnings: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    is_exact: bool = False
    """The source states the values, so they are never read another way."""


def read_pairs(document: Document, proposal: Proposal, pairs: list[Pair]) -> Reading:
    numbers = [document.lines[pair.start].number for pair in pairs]
    if not proposal.bracketed:
        pairs = without_remarks(pairs, numbers, labelled=proposal.labelled)
    left_out: list[Remark] = []
    misfits: list[Remark] = []
    inputs, result = _columns(document, proposal, pairs)
    odd = {index for column in (*inputs, result) for index in column.odd}
    kept, warnings = [], []
    for index, (pair, number) in enumerate(zip(pairs, numbers, strict=True)):
        cause = _breach(pair, index, inputs, result, labelled=proposal.labelled)
        if cause:
            left_out.append(Remark(number, cause))
            if all(map(is_literal, pair.input.rows + pair.output.rows)):
                misfits.append(left_out[-1])
        else:
            kept.append(pair)
            if index in odd:
                warnings.append(Remark(number, "this case is not spelled like the others"))
    if left_out and kept:
        inputs, result = _columns(document, proposal, kept)
    result = _as_truth(document, result)
    cases = [
        Found(
            document.lines[pair.start].number,
            pair,
            tuple(column.values[index] for column in inputs),
            result.values[index],
        )
        for index, pair in enumerate(kept)
    ]
    signature = Signature(tuple(column.type for column in inputs), result.type)
    is_text = result.is_text and len(inputs) == 1 and inputs[0].is_text
    return Reading(
        proposal.layout,
        cases,
        signature,
        is_text,
        proposal.labelled,
        left_out,
        misfits,
        warnings,
        list(proposal.notes),
    )


def is_header(pair: Pair, following: list[Pair]) -> bool:
    """`Input -> Output`, or names above columns of values."""
    given, wanted = (" ".join(block.rows) for block in (pair.input, pair.output))
    if is_literal(given) or is_literal(wanted) or not following:
        return False
    if headers.names_output(wanted) and (
        headers.names_input(given) or not headers.names_output(" ".join(following[0].output.rows))
    ):
        return True
    sides = [
        [" ".join(each.input.rows) for each in following[:5]],
        [" ".join(each.output.rows) for each in following[:5]],
    ]
    has_digits = [all(re.search(r"\d", text) for text in side) for side in sides]
    is_named = not re.search(r"\d\d|\b\d", given + " " + wanted) and bool(
        re.search(r"[^\W\d]", given) and re.search(r"[^\W\d]", wanted)
    )
    return is_named and (all(has_digits) or any(all(map(is_literal, side)) for side in sides))


def _columns(document: Document, proposal: Proposal, pairs: list[Pair]) -> tuple[list[Column], Column]:
    try:
        apart = 2 * sum(pair.apart for pair in pairs) > len(pairs)
        inputs = read_inputs([pair.input.rows for pair in pairs], apart=apart, bracketed=proposal.bracketed)
        return inputs, read_column([pair.output.rows for pair in pairs], is_result=True)
    except TooDeep as error:
        deepest = max(pairs, key=lambda pair: "".join(pair.input.rows + pair.output.rows).count("["))
        raise GolfError(str(error), document.name, document.lines[deepest.start].number) from None


def _breach(pair: Pair, index: int, inputs: list[Column], result: Column, *, labelled: bool) -> str:
    """Why this pair is no case of the run, if it is not."""
    output = " ".join(pair.output.rows)
    if (
        len(pair.output.rows) > 2
        and any(map(CUT_SHORT.fullmatch, pair.output.rows))
        and output.count(".") <= 6
        and not labelled
    ):
        return "its output is cut short"
    if index in result.odd:
        if re.search(r"\.\.\.|…", output):
            return "its output is cut short"
        if UNSPECIFIED.search(output) and (" " in output.strip() or not labelled):
            return "it has no one exact output"
        if not labelled and " " in output.strip():
            return "its output is not spelled like the others"
    if (
        result.is_text
        and not labelled
        and re.search(r"\S or \S", output)
        and " or " not in " ".join(pair.input.rows)
    ):
        first, _, second = output.partition(" or ")
        if len(first.split()) == len(second.split()):
            return "it has no one exact output"
    if any(index in column.odd for column in inputs) and (not labelled or len(inputs) > 1):
        return "its input is not spelled like the others"
    return ""


def _as_truth(document: Document, result: Column) -> Column:
    """Where the text asks for truthy and falsy, yes and no only stand for them."""
    if not re.search(r"truth[y]|fals(?:y|ey)", document.words):
        return result
    truths = [ANSWERS.get(value.lower()) if isinstance(value, str) else None for value in result.values]
    if None in truths or len(set(truths)) < 2:
        return result
    return replace(result, values=list(truths), type=BOOL, is_text=False)
