"""An answer for Code Golf Stack Exchange, in its Markdown."""

import re

from harness.model.challenge import Modifier, Shape, Variant
from harness.model.form import Form
from harness.model.solution import Solution
from harness.report.size import size_phrase
from harness.report.text import decode, fenced, markdown, visible

TAKES = {
    Shape.FUNCTION: "A function",
    Shape.PROGRAM: "A full program that reads standard input",
    Shape.TEXT: "A function that takes a string",
    Shape.ROWS: "A function that takes a list of strings",
    Shape.CELLS: "A function that takes a list of lists of characters",
}


def answer(solution: Solution, form: Form, version: str, earlier_sizes: list[int]) -> str:
    language = markdown(f"{solution.language.title} {version}".strip())
    flags = " " + _code_span(" ".join(solution.flags)) if solution.flags else ""
    struck = "".join(f"<s>{size}</s> " for size in earlier_sizes)
    text = decode(solution.code)
    shown = re.sub(r"[^\t\n]+", lambda stretch: visible(stretch[0]), text)
    parts = [
        f"# {language}{flags}, {struck}{size_phrase(solution)}",
        fenced(shown, markdown(solution.language.lexer)),
    ]
    if shown != text:
        parts.append(
            "Unprintable bytes are shown above as escapes. `xxd -r -p` turns this into the exact file:"
        )
        parts.append(fenced(solution.code.hex("\n", -32)))
    return "\n\n".join([*parts, _note(form)])


def _note(form: Form) -> str:
    sentences = [TAKES[form.shape]]
    if form.shape in (Shape.PROGRAM, Shape.TEXT):
        sentences[0] += (
            ", with a trailing newline" if Modifier.NL in form.modifiers else ", with no trailing newline"
        )
    for variant in form.variants:
        sentences += _requirements(variant)
    return " ".join(f"{sentence}." for sentence in sentences)


def _requirements(variant: Variant) -> list[str]:
    subject = f"For the {markdown(variant.group)}, input" if variant.group != variant.name else "Input"
    needs = [f"{subject} and output use {_name(new)} instead of {_name(old)}" for old, new in variant.replace]
    return [*needs, "Input lines must be right-padded with spaces to one width"] if variant.pad else needs


def _name(text: str) -> str:
    return {" ": "a space", "": "nothing"}.get(text) or _code_span(text)


def _code_span(text: str) -> str:
    ticks = "`" * (text.count("`") + 1)
    return f"{ticks} {visible(text)} {ticks}" if "`" in text else f"`{visible(text)}`"
