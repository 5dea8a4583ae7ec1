"""What the passes know of each language's syntax."""

import re
from dataclasses import dataclass
from functools import cached_property

from harness.model.language import Language

PRIMARY = 99
"""The binding power of what no operator can split, such as a name, a call or a bracket."""

ASSIGNMENTS = "= += -= *= /= %= &= |= ^= <<= >>= **= &&= ||="
C_LIKE = ("||", "&&", "|", "^", "&", "== != === !==", "< > <= >=", "<< >> >>>", "+ -", "* / %")


@dataclass(frozen=True, eq=False)
class Dialect:
    name: str
    """The name of its Pygments lexer, and of its file of idioms."""
    levels: tuple[str, ...] = (f"{ASSIGNMENTS} ? :", *C_LIKE, "-_ +_ ~_ !_ ++_ --_", "**")
    """Operators, from the loosest to the tightest. A trailing `_` marks a prefix."""
    keywords: frozenset[str] = frozenset({"if", "else", "for", "while", "do", "return"})
    word: str = r"[A-Za-z_]\w*"
    symbols: str = "++ -- ->"
    """Tokens of several characters that are not in `levels`."""
    suffixes: tuple[str, ...] = ("(", "[", ".", "->", "++", "--")
    """What carries an operand on."""
    word_after_number: str = "(?!)"
    """Words that may touch a number before them."""
    kindred: tuple[str, ...] = ()
    """Sets of functions, of which one may serve for another."""
    given: str = ""
    """Short names and literals that have a value without being defined."""
    grammar: str = ""
    """The module of its tree-sitter grammar."""

    @cached_property
    def binary(self) -> dict[str, int]:
        return {each: power for each, power in self._powers if not each.endswith("_")}

    @cached_property
    def prefix(self) -> dict[str, int]:
        return {each[:-1]: power for each, power in self._powers if each.endswith("_")}

    @cached_property
    def reserved(self) -> set[str]:
        """What cannot be a name."""
        return {*self.keywords, *self.binary, *self.prefix}

    @cached_property
    def rightwards(self) -> set[int]:
        """The levels that group from the right."""
        return {self.binary[each] for each in ("=", ":=", "?", "else", "**") if each in self.binary}

    @cached_property
    def chained(self) -> int | None:
        """The level at which `a<b<c` is neither `(a<b)<c` nor `a<(b<c)`."""
        return self.binary["<"] if self.name in ("python", "perl") else None

    @cached_property
    def token(self) -> re.Pattern[str]:
        operators = {*self.binary, *self.prefix, *self.symbols.split()}
        symbols = sorted((each for each in operators if not each[0].isalpha()), key=len, reverse=True)
        return re.compile(
            r"[ \t\r]*(?:(?P<line_break>\n\s*)"
            r"""|(?P<string>(?:[rbf]|[rf][rbf]|br)?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|`[^`]*`)"""
            rf"|(?P<word>{self.word})"
            r"|(?P<number>0[xX][\da-fA-F]+|(?:\d+(?:\.\d+)?|(?<![\w.)\]])\.\d+)(?:e\d+)?)"
            rf"|(?P<symbol>{'|'.join(map(re.escape, symbols))}|[^ \t\r]))",
            re.ASCII | re.DOTALL,
        )

    @property
    def _powers(self) -> list[tuple[str, int]]:
        return [
            (each.replace("·", " "), power)
            for power, level in enumerate(self.levels)
            for each in level.split()
        ]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PYTHON = Dialect(
    "python",
    levels=(
        *(":=", "lambda_", "if else", "or", "and", "not_", "< > <= >= == != in not·in is is·not"),
        *("|", "^", "&", "<< >>", "+ -", "* / // % @", "-_ +_ ~_", "**"),
    ),
    keywords=_words("as assert class def del elif except for from global import return try while with yield"),
    word=r"not in\b|is not\b|[A-Za-z_]\w*",
    symbols="+= -= *= /= //= %= &= |= ^= <<= >>= **= ->",
    suffixes=("(", "[", "."),
    word_after_number=r"(?:and|else|for|if|in|is|not|(?<!\b0)or)\b",
    kindred=("max min sum any all len abs int str set bool sorted", "index find count pop"),
    given="{} [] () id",
    grammar="tree_sitter_python",
)
JAVASCRIPT = Dialect(
    "javascript",
    levels=(
        *(f"{ASSIGNMENTS} ??= >>>= => ? :", "|| ??", *C_LIKE[1:6], "< > <= >= in", *C_LIKE[7:]),
        *("**", "-_ +_ ~_ !_ ++_ --_ typeof_ new_"),
    ),
    keywords=_words("if else for while do return var let const of switch case yield"),
    word=r"[A-Za-z_$][\w$]*",
    symbols="++ -- ... ?.",
    suffixes=("(", "[", ".", "?.", "`", "++", "--"),
    kindred=("map some every find filter flatMap", "indexOf search includes match", "pop shift at"),
    given="{} [] .1",
    grammar="tree_sitter_javascript",
)
C = Dialect(
    "c",
    levels=(f"{ASSIGNMENTS} ? :", *C_LIKE, "-_ +_ ~_ !_ ++_ --_ *_ &_"),
    keywords=_words("if else for while do return switch case goto int char long float double void unsigned"),
    kindred=("puts printf putchar", "strlen index atoi"),
    grammar="tree_sitter_c",
)
PERL = Dialect(
    "perl",
    levels=(
        *("or xor", "and", "not_", f"{ASSIGNMENTS} .= //= ? :", ".. ...", "|| //", "&&", "| ^", "&"),
        *("== != <=> eq ne cmp", "< > <= >= lt gt le ge", "<< >>", "+ - .", "* / % x", "=~ !~"),
        *("-_ +_ ~_ !_", "**", "++_ --_"),
    ),
    keywords=_words("if else elsif unless for foreach while until do return my sub print say"),
    word=r"x(?=\d)|\$#\w+|[$@]\w+|\$[^\s{]|@[-+]|[A-Za-z_]\w*",
    symbols="++ -- -> =>",
    suffixes=("(", "[", "{", "->", "++", "--"),
    word_after_number=r"[a-df-wyz]|eq|(?<!\b0)x",
    kindred=("map grep", "print say", "pop shift", "chop chomp"),
    given='$_ $. $/ $" $& $, $; $- $% $= $| $$ @F',
    grammar="tree_sitter_perl",
)
RUBY = Dialect(
    "ruby",
    levels=(
        *("or and", "not_", f"{ASSIGNMENTS} ? :", ".. ...", "||", "&&", "== != === <=> =~ !~", "< > <= >="),
        *("| ^", "&", "<< >>", "+ -", "* / %", "-_", "**", "+_ ~_ !_"),
    ),
    keywords=_words("if else elsif unless for in while until do end def then return puts print"),
    word=r"[$@]\w+|\$\S|(?<=\.)\w+[?!](?!=)|[A-Za-z_]\w*",
    symbols="-> => &. ::",
    suffixes=("(", "[", "{", ".", "&.", "::"),
    word_after_number=r"(?:and|do|if|unless|until|while|(?<!\b0)or)\b",
    kindred=("sum max min count size map any? all? find", "print puts putc p", "pop shift", "gsub sub tr"),
    given="$_ $. $/ $& $* $$ p",
    grammar="tree_sitter_ruby",
)
DIALECTS = {dialect.name: dialect for dialect in (PYTHON, JAVASCRIPT, C, PERL, RUBY)}


def dialect_of(language: Language) -> Dialect:
    """A language goes by its lexer, so that PyPy is Python. An unknown one is taken to be like C."""
    return DIALECTS.get(language.lexer) or Dialect(language.lexer)
