"""Rewrites that are usually safe. The edits of one family are independent, and are tried in bulk."""

import re
from collections.abc import Callable, Iterator
from string import ascii_lowercase, ascii_uppercase

from pygments.token import Keyword, Operator, is_token_subtype

from harness.squeeze.edits import Edit
from harness.squeeze.tokens import Code, Kind, Token


def comments(code: Code) -> Iterator[Edit]:
    for token in code.tokens:
        if token.kind is Kind.COMMENT:
            yield ((token.start, token.end, ""),)


def indentation(code: Code) -> Iterator[Edit]:
    """One space a level, with no blank lines."""
    breaks = list(re.finditer(r"[ \t\r]*\n\s*", code.text))
    depths = [len(found[0].rpartition("\n")[2]) for found in breaks]
    levels = sorted({0, *depths})
    yield tuple(
        (*found.span(), "\n" + " " * levels.index(depth)) for found, depth in zip(breaks, depths, strict=True)
    )


def spaces(code: Code) -> Iterator[Edit]:
    return _close_up(code, lambda token: not token.quoted and "\n" not in token.text)


def line_breaks(code: Code) -> Iterator[Edit]:
    return _close_up(code, lambda token: not token.quoted and "\n" in token.text)


def spaces_in_strings(code: Code) -> Iterator[Edit]:
    """Golfers keep code in strings and patterns, and a lexer can mistake code for them."""
    return _close_up(code, lambda token: token.quoted)


def names(code: Code) -> Iterator[Edit]:
    yield from _renames(code, in_strings=True)


def names_outside_strings(code: Code) -> Iterator[Edit]:
    yield from _renames(code, in_strings=False)


def brackets(code: Code) -> Iterator[Edit]:
    for first, last in code.pairs.items():
        opening, closing = code.tokens[first], code.tokens[last]
        is_call = re.search(r"[\w)\]]$", code.text[max(0, opening.start - 1) : opening.start])
        if opening.text == "(" and not is_call and last > first + 1:
            yield (opening.start, opening.end, ""), (closing.start, closing.end, "")


FAMILIES: list[Callable[[Code], Iterator[Edit]]] = [
    comments,
    indentation,
    names,
    names_outside_strings,
    spaces,
    line_breaks,
    spaces_in_strings,
    brackets,
]


def _close_up(code: Code, chosen: Callable[[Token], bool]) -> Iterator[Edit]:
    """Drop the chosen whitespace, but for one space where the neighbours would otherwise fuse."""
    for token in code.tokens:
        if token.kind is Kind.SPACE and chosen(token):
            neighbours = (
                code.text[max(0, token.start - 1) : token.start] + code.text[token.end : token.end + 1]
            )
            yield ((token.start, token.end, " " if re.fullmatch(r"\w\w", neighbours) else ""),)


def _renames(code: Code, *, in_strings: bool) -> Iterator[Edit]:
    # A capital can carry meaning, as with Ruby's constants, so keep one.
    free = {True: ascii_uppercase, False: ascii_lowercase + ascii_uppercase}
    taken = {*code.words, "f"}  # A function named f would become the solution.
    for name, tokens in sorted(code.words.items(), key=lambda item: -len(item[0]) * len(item[1])):
        places = [token for token in tokens if in_strings or not token.quoted]
        if len(name) == 1 or not places or _is_keyword(code, name):
            continue
        if letter := next((letter for letter in free[name[0].isupper()] if letter not in taken), ""):
            taken.add(letter)
            yield tuple((token.start, token.end, letter) for token in places)


def _is_keyword(code: Code, word: str) -> bool:
    _, kind, _ = next(iter(code.lexer.get_tokens_unprocessed(word + " \n")))
    return any(is_token_subtype(kind, each) for each in (Keyword, Operator.Word))
