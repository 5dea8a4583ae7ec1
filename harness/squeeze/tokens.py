"""Splits code into tokens. A wrong guess costs only a failed candidate, so one lexer serves all languages.

Code is held as Latin-1 text, in which a character is a byte.
"""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, is_token_subtype
from pygments.util import ClassNotFound

from harness.model.language import Language

TOKEN = re.compile(
    r"(?P<space>\s+)|(?P<word>[A-Za-z_]\w*)|(?P<number>0[xX][\da-fA-F]+|\d+)"
    r"|(?P<symbol>[=!]==?|[<>]=|&&|\|\||\*\*|//|<<|>>|\+\+|--|=>|->|.)",
    re.ASCII | re.DOTALL,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Kind(Enum):
    SPACE = "space"
    COMMENT = "comment"
    WORD = "word"
    NUMBER = "number"
    SYMBOL = "symbol"


@dataclass(frozen=True)
class Token:
    start: int
    text: str
    kind: Kind
    quoted: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Code:
    text: str
    lexer: Lexer

    @cached_property
    def tokens(self) -> list[Token]:
        quoted = bytearray(len(self.text) + 1)
        comments = {}
        # Pygments knows where strings and comments are, but its tokens are too coarse for golf.
        for start, kind, value in self.lexer.get_tokens_unprocessed(self.text + "\n"):
            if is_token_subtype(kind, String):
                quoted[start : start + len(value)] = b"\1" * len(value)
            elif kind in (Comment, Comment.Single, Comment.Multiline) and value.strip():
                comments[start] = value.rstrip("\n")
        tokens, position = [], 0
        while found := TOKEN.match(self.text, position):
            text, kind_of_token = found[0], Kind(found.lastgroup)
            if position in comments:
                text, kind_of_token = comments[position], Kind.COMMENT
            tokens.append(Token(position, text, kind_of_token, bool(quoted[position])))
            position += len(text)
        return tokens

    @cached_property
    def pairs(self) -> dict[int, int]:
        """The index of each opening bracket, with that of its partner. Quoted ones pair among themselves."""
        pairs = {}
        stacks: dict[tuple[str, bool], list[int]] = {}
        for index, token in enumerate(self.tokens):
            if token.text in CLOSERS:
                stacks.setdefault((CLOSERS[token.text], token.quoted), []).append(index)
            elif stack := stacks.get((token.text, token.quoted)):
                pairs[stack.pop()] = index
        return pairs

    @cached_property
    def words(self) -> dict[str, list[Token]]:
        words: dict[str, list[Token]] = {}
        for token in self.tokens:
            if token.kind is Kind.WORD:
                words.setdefault(token.text, []).append(token)
        return words


def lexer_for(language: Language) -> Lexer:
    try:
        return get_lexer_by_name(language.lexer)
    except ClassNotFound:
        return get_lexer_by_name("text")
