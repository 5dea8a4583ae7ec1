"""Edits of regular expressions. Their replacements, and references to their groups, are kept in step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from harness.squeeze.passes.dialects import PYTHON
from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.source import Source, string_body
from harness.squeeze.passes.tokens import Kind, Token

PIECE = re.compile(
    r"(?s)\(\?(?:[:=!]|<[=!])|\[\^?\]?(?:\\.|[^\]\\])*\]|\\\\\d|\\.|%[ds]|(?:[*+?]|\{[\d,]+\}|\{%d\})\??|."
)
QUANTIFIER = re.compile(r"[*+?]\??|\{.+")
REFERENCE = re.compile(r"(\\+g<|\\+|\$)([1-9])")
LONGEST = 400
LONGEST_RUN = 7
ANY_ONE = (".", r"\d", r"\w", r"\D", r"\S", r"\W", "[^0]")
ANY_MANY = (".*", ".+", ".*?", ".+?")
USERS = {"re", "sub", "findall", "search", "match", "split", "finditer", "RegExp"}

Rewrite = tuple[str, str]
"""A pattern and its replacement."""


@dataclass(frozen=True)
class Regex:
    text: str
    replacement: str
    mark: str
    """What a replacement puts before a group's number."""

    @cached_property
    def pieces(self) -> list[str]:
        return PIECE.findall(self.text)

    @cached_property
    def groups(self) -> dict[int, int]:
        """The piece that opens each group, with the one that closes it."""
        groups, opened = {}, []
        for index, piece in enumerate(self.pieces):
            if piece[0] == "(":
                opened.append(index)
            elif piece == ")" and opened:
                groups[opened.pop()] = index
        return dict(sorted(groups.items()))

    def runs(self) -> Iterator[tuple[int, int]]:
        """Spans of whole items, each an atom or a group, with its quantifier."""
        pieces = self.pieces
        for first, piece in enumerate(pieces):
            stop = first
            for _ in range(0 if QUANTIFIER.fullmatch(piece) else LONGEST_RUN):
                if stop == len(pieces) or pieces[stop] == ")":
                    break
                stop = self.groups.get(stop, stop) + 1
                stop += stop < len(pieces) and bool(QUANTIFIER.fullmatch(pieces[stop]))
                yield first, stop

    def width(self, first: int, stop: int) -> int | None:
        """How many characters a run matches, if that is fixed."""
        width = last = 0
        while first < stop:
            piece = self.pieces[first]
            if count := re.fullmatch(r"\{(\d{1,4})\}", piece):
                width += last * (int(count[1]) - 1)
            elif QUANTIFIER.fullmatch(piece) or piece in "|^$" or piece[0] == "%":
                return None
            elif first in self.groups:
                inside = self.width(first + 1, self.groups[first]) if piece in ("(", "(?:") else 0
                if inside is None:
                    return None
                width, last, first = width + inside, inside, self.groups[first]
            else:
                width, last = width + 1, 1
            first += 1
        return width

    def changed(self, changes: dict[int, str], replacement: str | None = None) -> Rewrite:
        """With some pieces replaced, and the groups numbered anew. A new group is referred to as 0."""
        pieces = [changes.get(index, piece) for index, piece in enumerate(self.pieces)]
        numbers: dict[str, int] = {}
        old = new = 0
        for before, after in zip(self.pieces, pieces, strict=True):
            old += before == "("
            opened = PIECE.findall(after).count("(") if "(" in after else 0
            new += opened
            if opened:
                numbers[str(old) if before == "(" else "0"] = new

        def renumbered(text: str) -> str:
            text = REFERENCE.sub(
                lambda found: found[1] + str(numbers[found[2]]) if found[2] in numbers else "", text
            )
            return text.replace("\0", self.mark + str(numbers.get("0", 1)))

        pattern, replacement = "".join(pieces), self.replacement if replacement is None else replacement
        is_same = all(key == str(number) for key, number in numbers.items()) and old == new
        return (pattern, replacement) if is_same else (renumbered(pattern), renumbered(replacement))

    def replaced(self, first: int, stop: int, text: str, replacement: str | None = None) -> Rewrite:
        return self.changed(dict.fromkeys(range(first, stop), "") | {first: text}, replacement)


def regex_edits(source: Source) -> Iterator[Edit]:
    for pattern, replacement in _regexes(source):
        text = source.text[slice(*replacement)] if replacement else ""
        used = REFERENCE.search(text)
        mark = (
            used[1]
            if used and "g" not in used[1]
            else "\\"
            if source.dialect.name in ("python", "ruby")
            else "$"
        )
        regex = Regex(source.text[slice(*pattern)], text, mark)
        for new_pattern, new_text in rewrites(regex):
            made = [(*pattern, new_pattern)]
            if replacement and new_text != text:
                made.append((*replacement, new_text))
                quote = replacement[0] - 1
                if source.dialect is PYTHON and mark == "\\":
                    is_raw = source.text[quote - 1] == "r"
                    if is_raw != ("\\" in new_text):
                        made.append((quote - is_raw, quote, "" if is_raw else "r"))
            if len(new_pattern + new_text) <= len(regex.text + text) + 2:
                yield tuple(made)


def rewrites(regex: Regex) -> Iterator[Rewrite]:
    for family in _deletions, _groups, _shared_ends, _atoms, _quantifiers, _stretches, _moved_brackets:
        yield from family(regex)


def _deletions(regex: Regex) -> Iterator[Rewrite]:
    for first, stop in regex.runs():
        yield regex.replaced(first, stop, "")
    for size in range(1, 5):
        for start in range(len(regex.replacement) - size + 1):
            yield regex.text, regex.replacement[:start] + regex.replacement[start + size :]
    for found in re.finditer(r"\\+g<(\d)>", regex.replacement):
        for gap in " +":
            yield regex.text, regex.replacement.replace(found[0], f"{regex.mark}{found[1]}{gap}")


def _groups(regex: Regex) -> Iterator[Rewrite]:
    for first, last in regex.groups.items():
        opening = regex.pieces[first]
        yield regex.changed({first: "", last: ""})
        yield from (regex.changed({first: other}) for other in ("(", "(?=", "(?!") if other != opening)
        if opening == "(?=":  # Match it after all, and put it back.
            yield regex.changed({first: "("}, regex.replacement + "\0")
            yield regex.changed(
                {first: "", last: ""}, regex.replacement + "".join(regex.pieces[first + 1 : last])
            )
        if opening == "(?<=":
            yield from (regex.changed({first: "("}, "\0" + gap + regex.replacement) for gap in ("", " "))
            yield regex.changed(
                {first: "", last: ""}, "".join(regex.pieces[first + 1 : last]) + regex.replacement
            )
        if opening == "(" and last == len(regex.pieces) - 1:
            yield regex.changed({first: "(?="})
        if opening == "(?=" and first:
            # An empty match, before which the replacement and an operator are put.
            for operator in "|", "^", "+", "*", "":
                yield regex.changed({0: "(?=" + regex.pieces[0], first: ""}, regex.replacement + operator)
        body = regex.pieces[first + 1 : last]
        if len(body) > 2 and body[0] == "(" and regex.groups.get(first + 1, 0) >= last - 2:
            yield regex.changed({first + 1: "", regex.groups[first + 1]: ""})


def _shared_ends(regex: Regex) -> Iterator[Rewrite]:
    """What the pattern matches and the replacement puts back can go from both, or into a group."""
    pieces, replacement = regex.pieces, regex.replacement
    for first, stop in regex.runs():
        text = "".join(pieces[first:stop])
        for literal in {text.replace("\\", ""), text.replace("\\", "").replace(" ", "")} - {""}:
            for found in re.finditer(re.escape(literal), replacement):
                rest = replacement[: found.start()] + replacement[found.end() :]
                yield regex.replaced(first, stop, "", rest)
                if pieces[stop : stop + 1] == ["("]:
                    yield regex.changed({first: "(" + pieces[first], stop: ""}, _keeping(regex, stop, rest))
                if first and pieces[first - 1] == ")":
                    yield regex.changed({first - 1: "", stop - 1: pieces[stop - 1] + ")"}, rest)
                if stop == len(pieces):
                    yield regex.replaced(first, stop, f"(?={text})", rest)


def _keeping(regex: Regex, opening: int, replacement: str) -> str:
    """References to a group whose opening bracket moves become references to the new one."""
    number = regex.pieces[: opening + 1].count("(")
    return REFERENCE.sub(lambda found: "\0" if found[2] == str(number) else found[0], replacement)


def _atoms(regex: Regex) -> Iterator[Rewrite]:
    characters = sorted({*re.findall(r"[\w ,]", re.sub(r"\{.*?\}|\\.", "", regex.text)), *" 0"})
    for index, piece in enumerate(regex.pieces):
        if piece[0] in "()|%" or QUANTIFIER.fullmatch(piece):
            continue
        others = [*ANY_ONE, *characters]
        if piece[0] == "[" and len(piece) > 2:
            others += [f"[^{each}]" for each in [*characters, *"()[]"]]
            others += [piece[:at] + piece[at + 1 :] for at in range(1, len(piece) - 1)]
            others += [
                piece[:at] + each + piece[at + 1 :] for at in range(2, len(piece) - 1) for each in "()]0 ,"
            ]
        for other in others:
            if other != piece and len(other) <= len(piece):
                yield regex.changed({index: other})
                if regex.pieces.count(piece) > 1 and regex.pieces.index(piece) == index:
                    yield regex.changed({at: other for at, each in enumerate(regex.pieces) if each == piece})


def _quantifiers(regex: Regex) -> Iterator[Rewrite]:
    for index, piece in enumerate(regex.pieces):
        if QUANTIFIER.fullmatch(piece):
            yield from (
                regex.changed({index: other}) for other in ("", "*", "+", "?", "*?", "+?") if other != piece
            )
            for found in re.finditer(r"\d{1,4}", piece):
                count = int(found[0])
                for other in dict.fromkeys(["", *range(10), *range(max(0, count - 6), count + 7)]):
                    yield regex.changed({index: f"{piece[: found.start()]}{other}{piece[found.end() :]}"})


def _stretches(regex: Regex) -> Iterator[Rewrite]:
    """A run of items as any characters: as many as it matched, or any number."""
    pieces = regex.pieces
    for first, stop in regex.runs():
        text = "".join(pieces[first:stop])
        others = [*ANY_MANY, ".", "[^)]*", "[^(]*", "[0, ]*", "[0, ]+"]
        if width := regex.width(first, stop):
            others += [
                "." * count if count < 5 else f".{{{count}}}" for count in (width, width - 1, width + 1)
            ]
        others += [
            f"[{''.join(sorted({*found}))}]{each}"
            for found in re.findall(r"^\(([\w, ]+)\)[*+]$", text)
            for each in "*+"
        ]
        if re.fullmatch(r"\((\?:)?\w(\|\w)+\)", text):
            others.append("[" + "".join(re.findall(r"\w", text)) + "]")
        if repeat := re.fullmatch(r"(.+?)\1+", text):
            times = len(text) // len(repeat[1])
            others += [
                f"{unit}{count}" for unit in (repeat[1], f"({repeat[1]})") for count in (f"{{{times}}}", "+")
            ]
        for other in others:
            if len(other) <= len(text) and other != text:
                yield regex.replaced(first, stop, other)
        # What goes from one place can be made up for in a count elsewhere.
        for index, piece in enumerate(pieces) if width and width < 7 else ():
            if (count := re.fullmatch(r"\{(\d{1,4})\}", piece)) and not first <= index < stop:
                for sign in 1, -1:
                    fitted = {index: f"{{{int(count[1]) + sign * (width or 0)}}}"}
                    yield regex.changed(dict.fromkeys(range(first, stop), "") | fitted)


def _moved_brackets(regex: Regex) -> Iterator[Rewrite]:
    pieces = regex.pieces
    for index, step in product([*regex.groups, *regex.groups.values()], (-3, -2, -1, 1, 2, 3)):
        passed = pieces[index + 1 : index + step + 1] if step > 0 else pieces[max(0, index + step) : index]
        if len(passed) == abs(step) and not any(piece[0] in "()" for piece in passed):
            moved = [*pieces[:index], *pieces[index + 1 :]]
            moved.insert(index + step, pieces[index])
            yield "".join(moved), regex.replacement


def _regexes(source: Source) -> Iterator[tuple[tuple[int, int], tuple[int, int] | None]]:
    """Where each pattern is, and its replacement if it has one."""
    uses_strings = not USERS.isdisjoint((source.outer or source).words) and source.dialect.name != "ruby"
    for index, token in enumerate(source.tokens):
        if token.kind is not Kind.STRING or len(token.text) > LONGEST:
            continue
        if source.dialect.name == "perl" and (
            parts := re.match(r"(?s)(?:s|m)(\W)((?:\\.|.)*?)\1(?:(.*)\1)?", token.text)
        ):
            yield _moved(parts.span(2), token), _moved(parts.span(3), token) if parts[3] is not None else None
        elif (body := string_body(token)) and (token.text[0] == "/" or (uses_strings and _is_pattern(token))):
            yield body, _replacement(source, index)


def _is_pattern(token: Token) -> bool:
    return bool(re.search(r"[.(\[|]|\\[a-zA-Z]", token.text)) and not re.search(r"[a-z]{3}\(", token.text)


def _replacement(source: Source, index: int) -> tuple[int, int] | None:
    """The string that is the next argument."""
    for _ in range(20):
        index = source.pairs.get(index, index) + 1
        if index >= len(source.tokens) - 1 or source.texts[index] in (")", "]", ";"):
            break
        if source.texts[index] == ",":
            following = source.tokens[index + 1]
            return string_body(following) if following.kind is Kind.STRING else None
    return None


def _moved(span: tuple[int, int], token: Token) -> tuple[int, int]:
    return token.start + span[0], token.start + span[1]
