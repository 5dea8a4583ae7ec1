"""Blind rewrites, which only the judge can vouch for. Likelier families come first."""

import re
from collections.abc import Iterator
from itertools import product

from harness.squeeze import tidy
from harness.squeeze.edits import Edit
from harness.squeeze.idioms import idiom_edits
from harness.squeeze.tokens import Code, Kind

LONGEST_RUN = 12
LONGEST_REPLACED = 5
LONGEST_OPERAND = 7
OPERATORS = [
    "+",
    "-",
    "*",
    "/",
    "%",
    "&",
    "|",
    "^",
    "<",
    ">",
    "==",
    "!=",
    "<=",
    ">=",
    "&&",
    "||",
    "//",
    "**",
    "<<",
    ">>",
]
WORD_OPERATORS = ["and", "or", "eq", "ne", "===", "!=="]
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
SEPARATORS = (",", ";")


def mutations(code: Code, language: str) -> Iterator[Edit]:
    yield from _unbracket(code)
    yield from _drop_runs(code, 1, 1)
    yield from idiom_edits(code.text, language)
    yield from tidy.names(code)
    yield from _drop_statements(code)
    yield from _inline(code)
    yield from _drop_runs(code, 2, LONGEST_RUN)
    yield from _swap_operands(code)
    yield from _change_operators(code)
    yield from _change_numbers(code)
    yield from _merge_names(code)
    yield from _drop_letters(code)
    yield from _replace_runs(code)


def _runs(code: Code, shortest: int, longest: int) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of tokens that splits no pair of brackets."""
    steps = dict.fromkeys(code.pairs, 1) | dict.fromkeys(code.pairs.values(), -1)
    for first in range(len(code.tokens)):
        depth = 0
        for last in range(first, min(first + longest, len(code.tokens))):
            if (depth := depth + steps.get(last, 0)) < 0:
                break
            if depth == 0 and last - first + 1 >= shortest:
                yield first, last


def _splice(code: Code, first: int, last: int, text: str) -> Edit:
    return ((code.tokens[first].start, code.tokens[last].end, text),)


def _text(code: Code, first: int, last: int) -> str:
    return code.text[code.tokens[first].start : code.tokens[last].end]


def _drop_runs(code: Code, shortest: int, longest: int) -> Iterator[Edit]:
    for first, last in _runs(code, shortest, longest):
        yield _splice(code, first, last, "")


def _unbracket(code: Code) -> Iterator[Edit]:
    for first, last in sorted(code.pairs.items()):
        for opening, closing in product(("", " "), repeat=2):
            yield _splice(code, first, first, opening) + _splice(code, last, last, closing)
        if first and code.tokens[first - 1].kind is Kind.WORD:
            yield _splice(code, first - 1, first, "") + _splice(code, last, last, "")
        if last - first > LONGEST_RUN:
            yield _splice(code, first, last, "")


def _drop_statements(code: Code) -> Iterator[Edit]:
    for pattern in r"(?m)^( *)\S.*(\n\1 .*)+\n?", r"(?m)^.+\n?", r"[^;\n{}]+;":
        for found in re.finditer(pattern, code.text):
            yield ((*found.span(), ""),)


def _inline(code: Code) -> Iterator[Edit]:
    """Put an assigned value where its name is next used."""
    for found in re.finditer(r"(?<![^;\n{: ])([$@]?[A-Za-z_]\w*)=(?!=)([^;\n]+)[;\n] *", code.text):
        name, value = found[1], found[2]
        uses = re.compile(rf"(?<![\w.]){re.escape(name)}\b").finditer(code.text, found.end())
        spans = [use.span() for use in uses]
        for count, text in product(range(1, min(len(spans), 3) + 1), (value, f"({value})")):
            yield ((*found.span(), ""), *((*span, text) for span in spans[:count]))


def _swap_operands(code: Code) -> Iterator[Edit]:
    runs = list(_runs(code, 1, LONGEST_OPERAND))
    starts: dict[int, list[int]] = {}
    ends: dict[int, list[int]] = {}
    for first, last in [*runs, *code.pairs.items()]:
        if _is_operand(_text(code, first, last)):
            starts.setdefault(last, []).append(first)
            ends.setdefault(first, []).append(last)
    for index, token in enumerate(code.tokens):
        if token.text in OPERATORS or token.text in SEPARATORS:
            for first, last in product(starts.get(index - 1, []), ends.get(index + 1, [])):
                operator = MIRRORED.get(token.text, token.text)
                yield _splice(
                    code, first, last, _text(code, index + 1, last) + operator + _text(code, first, index - 1)
                )


def _is_operand(text: str) -> bool:
    return bool(re.fullmatch(r"""(?s)(?=[\w$@?~!(\['"-]).*[\w)\]'"`]""", text))


def _change_operators(code: Code) -> Iterator[Edit]:
    for index, token in enumerate(code.tokens):
        if token.text in OPERATORS or token.text in WORD_OPERATORS:
            start, end = (
                token.start - code.text.endswith(" ", 0, token.start),
                token.end + code.text.startswith(" ", token.end),
            )
            for operator in OPERATORS:
                yield (
                    ((start, end, operator),)
                    if token.kind is Kind.WORD
                    else _splice(code, index, index, operator)
                )


def _change_numbers(code: Code) -> Iterator[Edit]:
    for index, token in enumerate(code.tokens):
        if token.kind is Kind.NUMBER and len(token.text) < 20:
            value = int(token.text, 16 if "x" in token.text.lower() else 10)
            nearby = [
                value,
                value - 1,
                value + 1,
                value // 2,
                value // 10,
                int("9" * max(1, len(token.text) - 1)),
            ]
            for number in dict.fromkeys([*nearby, *range(10)]):
                yield _splice(code, index, index, str(number))
            yield _splice(code, index, index, f"1e{len(token.text) - 1}")


def _short_names(code: Code) -> list[str]:
    return [
        name for name, tokens in code.words.items() if len(name) == 1 and not all(t.quoted for t in tokens)
    ]


def _merge_names(code: Code) -> Iterator[Edit]:
    """Reusing a variable can make its declaration needless."""
    for old, new in product(_short_names(code), repeat=2):
        yield tuple((token.start, token.end, new) for token in code.words[old] if not token.quoted)


def _drop_letters(code: Code) -> Iterator[Edit]:
    for token in code.tokens:
        if len(token.text) > 1 and (token.quoted or token.kind is not Kind.WORD):
            for position in range(token.start, token.end):
                yield ((position, position + 1, ""),)


def _replace_runs(code: Code) -> Iterator[Edit]:
    atoms = ["0", "1", *_short_names(code)]
    for first, last in _runs(code, 1, LONGEST_REPLACED):
        if _is_operand(_text(code, first, last)):
            for atom in atoms:
                yield _splice(code, first, last, atom)
