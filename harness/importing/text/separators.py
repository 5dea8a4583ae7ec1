"""Finds the sign between an input and its output, where quotes and remarks may hold the same sign."""

import re
from dataclasses import replace

from harness.importing.proposal import Pair, one_row

ARROW = re.compile(
    r"(?<![-=<>])(?:<?-{1,6}+>|<?={1,6}+>|[–—]++>|~>|\|->)(?!>)|[→↔⇔⇒⟶⟹↦⇨➔➜➞➝⮕]|(?<=\s)(?:>>>?|[-=] >)(?=\s)"
)
COVERED = re.compile(
    r""""(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'(?!\w)|`[^`]*+`|\([^()]*+\)|\s(?://|\#|<--?)\s.*"""
)
BULLET = re.compile(r"(?:[-*•]|\d++[.)]|\#\d++[.:]?)\s++(?=\S)")


def find_outside(sign: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Where the sign stands. One with a space on each side wins over one without."""
    found = list(sign.finditer(text))
    if len(found) < 2:
        return found
    masked = COVERED.sub(lambda covered: "\0" * len(covered[0]), text)
    found = [each for each in found if masked[each.start()] != "\0"] or found
    spaced = [
        each
        for each in found
        if not (text[each.start() - 1 : each.start()] + text[each.end() : each.end() + 1]).strip()
    ]
    return spaced or found


def without_bullets(pairs: list[Pair]) -> list[Pair]:
    """For cases that are the items of a list. A lone `1. ` or `- ` may be data, so most must have one."""
    bullets = [BULLET.match(pair.input.rows[0]) if pair.input.rows else None for pair in pairs]
    if 2 * sum(map(bool, bullets)) <= len(pairs) or len(pairs) < 2:
        return pairs
    return [
        replace(pair, input=one_row(pair.input.rows[0][bullet.end() :]))
        if bullet and len(pair.input.rows) == 1
        else pair
        for pair, bullet in zip(pairs, bullets, strict=True)
    ]
