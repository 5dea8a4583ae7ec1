"""Known golfing idioms, as regular expressions. None need be always right: the judge checks each use."""

import re
from collections.abc import Callable, Iterator

from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.source import Source

Idiom = tuple[str, str | Callable[[re.Match[str]], str]]

ATOM = r"([$@]?\w+(?:\[[^\[\]]*\])?)"
FLAT = r"((?:[^()]|\([^()]*\))*)"
"""Text in which brackets nest at most once."""

EVERYWHERE: list[Idiom] = [
    (r"<=(\d{1,9})\b", lambda found: f"<{int(found[1]) + 1}"),
    (r">=(\d{1,9})\b", lambda found: f">{int(found[1]) - 1}"),
    (r"\b(\d{1,9})<=", lambda found: f"{int(found[1]) - 1}<"),
    (r"\b(\d{1,9})>=", lambda found: f"{int(found[1]) + 1}>"),
    (r"===?(\d{1,9})\b", lambda found: f"<{int(found[1]) + 1}"),
    (r"===?(\d{1,9})\b", lambda found: f">{int(found[1]) - 1}"),
    (r"!==?", "-"),
    (rf"{ATOM}===?0\b", r"!\1"),
    (rf"\({ATOM}\+1\)", r"-~\1"),
    (rf"\({ATOM}-1\)", r"~-\1"),
    (rf"-{ATOM}-1\b", r"~\1"),
    (rf"-{ATOM}-1\b", r"+~\1"),
    (rf"{ATOM}\+1\b", r"-~\1"),
    (rf"{ATOM}-1\b", r"~-\1"),
    (rf"{ATOM}=\1([-+*/%|&^])", r"\1\2="),
    (rf"{ATOM}([-+])=1\b", r"\1\2\2"),
    (rf"{ATOM}(\+\+|--)", r"\2\1"),
    (rf"(\+\+|--){ATOM}", r"\2\1"),
    (r"\b0\.(\d)", r".\1"),
    (r"\b(?:true|True)\b", "1"),
    (r"\b(?:false|False|None|null|nil|NULL)\b", "0"),
    (r"\?([^?:]+):([^?:;,)]+)", r"&&\1||\2"),
]

BRACES: list[Idiom] = [
    (r"\bwhile\(" + FLAT + r"\)", r"for(;\1;)"),
    (r"([^;{}()]+);for\(;", r"for(\1;"),
    (r"\{([^;{}]+);([^;{}]+);?\}", r"\1,\2;"),
    (r"\bif\(" + FLAT + r"\)([^;{}]+);else ?([^;{}]+)", r"\1?\2:\3"),
    (r"\bif\(" + FLAT + r"\)", r"\1&&"),
]

BY_LANGUAGE: dict[str, list[Idiom]] = {
    "python": [
        (r"(?m)^def (\w+)\(([^()]*)\):return ?", r"\1=lambda \2:"),
        (r"(?m)^def \w+\(([^()]*)\):return ?(.*)\Z", r"lambda \1:\2"),
        (r"\n +", ";"),
        (r"\blist\(" + FLAT + r"\)", r"[*\1]"),
        (r"\bset\(" + FLAT + r"\)", r"{*\1}"),
        (r"\.append\(" + FLAT + r"\)", r"+=\1,"),
        (r"\+=\[([^\[\]]+)\]", r"+=\1,"),
        (rf"\bnot {ATOM}", r"\1<1"),
        (rf"\bmax\({ATOM}-1,0\)", r"\1-(\1>0)"),
        (rf"\bmax\(0,{ATOM}-1\)", r"\1-(\1>0)"),
        (r"""('[^']*'|"[^"]*"|\w+) ?if ?(.+?) ?else ?('[^']*'|"[^"]*"|\w+)""", r"[\3,\1][\2]"),
        (r"(?m)^import (\w+)$", r"from \1 import*"),
        (r"\.splitlines\(\)", r".split('\\n')"),
        (r",strict=\w+", ""),
    ],
    "javascript": [
        *BRACES,
        (r"\bfunction ?\(([^()]*)\)", r"(\1)=>"),
        (r"\bfunction (\w+)\(([^()]*)\)", r"\1=(\2)=>"),
        (r"=>\{return ?([^;{}]*);?\}", r"=>\1"),
        (r"""\((['"])([^'"]*)\1\)""", r"`\2`"),
        (r"""(['"])\\n\1""", "`\n`"),
        (r"\\n", "\n"),
        (r"\.forEach\b", ".map"),
        (rf"{ATOM}\.split``", r"[...\1]"),
        (r"\bMath\.floor\(" + FLAT + r"\)", r"(\1|0)"),
        (r"\(\)=>", "_=>"),
    ],
    "perl": [
        (r"\bforeach\b", "for"),
        (r"\\n", "\n"),
        (r'"\\n"', "$/"),
        (r'" "', '$"'),
        (r"\$_=~", ""),
        (r"\blength\b", "y///c"),
        (r"\btr\b", "y"),
        (r"\bprint\b", "say"),
        (r"""(['"])(\w+)\1""", r"\2"),
    ],
    "ruby": [
        (r"""(['"])(\S)\1""", r"?\2"),
        (r'"\\n"', "$/"),
        (r"\.length\b", ".size"),
        (r"\.(?:each|collect)\b", ".map"),
        (r"\.join(?:\(\))?(?!\()", '*""'),
        (r"\.join\(" + FLAT + r"\)", r"*\1"),
        (r"\.push\(" + FLAT + r"\)", r"<<\1"),
        (r"(?s)\bdo\b(.*?)\bend\b", r"{\1}"),
        (r"\{\|(\w+)\|([^{}]*)\}", lambda found: "{" + re.sub(rf"\b{found[1]}\b", "_1", found[2]) + "}"),
    ],
    "c": [
        *BRACES,
        (r"'([ -~])'", lambda found: str(ord(found[1]))),
        (r"'\\n'", "10"),
        (rf"{ATOM}\[0\]", r"*\1"),
        (r"\*\((\w+)\+([^()]+)\)", r"\1[\2]"),
        (r"\bstrchr\b", "index"),
    ],
}


def idioms(source: Source) -> Iterator[Edit]:
    text, language = source.text, source.dialect.name
    for pattern, replacement in EVERYWHERE + BY_LANGUAGE.get(language, []):
        for found in re.finditer(pattern, text):
            yield (
                (*found.span(), replacement(found) if callable(replacement) else found.expand(replacement)),
            )
