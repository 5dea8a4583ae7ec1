"""Python functions that apply one step again and again to their argument.

The step is taken out of whichever form holds it, and put into each of the others. Their constants depend on
the form and on the data, so every likely value is offered.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from harness.squeeze.passes.edits import Edit
from harness.squeeze.passes.expressions import Span
from harness.squeeze.passes.naming import SMALL
from harness.squeeze.passes.patterns import Match, fill, find
from harness.squeeze.passes.source import Source
from harness.squeeze.passes.writing import Phrase, edit, phrase_at, phrase_of, place, rewritten

ROUNDS = (4, 2, 8, 3, 1, 5, 6, 7, 9, 10, 12, 16, 20, 24, 32, 40, 64, 80, 96, 100)
HEIGHTS = (10, 9, 3, *range(4, 9), *range(11, 31))
MOST_DOUBLINGS = 12
MOST_GROWTH = 3

FORMS = (
    # F is the function, G its argument, A the step and P the other parameters. N is fitted by the formula.
    ("lambda G P:[G:=A for X in G][N]", "G", lambda rounds: rounds - 1 if rounds < 31 else -1),
    ("lambda G P:[G:=A for X in G*N][-1]", "G", lambda rounds: rounds if rounds < 10 else None),
    ("lambda G P:[G:=A for X in G*4][N]", "G", lambda rounds: rounds - 1),
    ("lambda G,X=N P:-X*G or F(A,X-1)", "G", lambda rounds: rounds - 1),
    ("lambda G,X=N P:~X*G or F(A,X-1)", "G", lambda rounds: rounds - 2),
    ("lambda G,X=N P:X*G or F(A,X+1)", "G", lambda rounds: 1 - rounds),
    ("lambda G,X=N P:-X*G or A", "F(G,X-1)", lambda rounds: rounds - 1),
    ("lambda G,X=N P:~X*G or A", "F(G,X-1)", lambda rounds: rounds - 2),
    ("lambda G,X=N P:X*G or A", "F(G,X+1)", lambda rounds: 1 - rounds),
    ("lambda G,X=N P:A", "X*G or F(G,X+1)", lambda rounds: 2 - rounds),
    ("lambda G,X=0 P:A", "X or F(G,G)", lambda rounds: 0 if rounds == 2 else None),
    ("lambda G,*X P:A", "X or F(G,*G)", lambda rounds: 0 if rounds == 2 else None),
    ('lambda G P:exec("G[:]=A;"*N)or G', "G", lambda rounds: rounds),
)
DOUBLING_FORMS = (
    # The argument doubles at each call, until a slice of it is not empty. The last number is of extra rounds.
    ("lambda G P:A", "G[N:]or F(G*2)", 1),
    ("lambda G P:G[N:]or A", "F(G*2)", 0),
)


@dataclass(frozen=True)
class Loop:
    function: str
    state: str
    step: str
    """An expression of the state, for the next state."""
    parameters: tuple[str, ...]
    """The others, with their defaults."""
    counter: str | None = None
    """A name that the step may read."""
    rounds: int | None = None


def loop_templates(source: Source) -> Iterator[Edit]:
    if len(source.text) > SMALL:
        return
    for function in find("F=lambda G P:A", source):
        first, stop = function.first + 2, function.stop
        room = len(source.slice(first, stop)) + MOST_GROWTH
        for loop in _loops(source, function):
            for text in _written(source, loop, room):
                yield edit(source, (first, stop, text))
    yield from _counted_loops(source)


def _loops(source: Source, function: Match) -> Iterator[Loop]:
    name, state = function.holes["F"], function.holes["G"]
    known, body = {"F": name, "G": state}, function.spans["A"]
    listed = Source(function.holes["P"].text, source.dialect, is_fragment=True)
    commas = [at for at, text in enumerate(listed.texts) if text == "," and listed.enclosing[at] < 0]
    parameters = tuple(
        listed.slice(at + 1, end) for at, end in zip(commas, [*commas[1:], len(listed.tokens)], strict=False)
    )
    loop = Loop(name.text, state.text, "", parameters)

    def in_body(text: str) -> Iterator[Match]:
        return find(text, source, known, body)

    for match in in_body("[G:=A for X in B][C]"):
        step = rewritten(source, *body, place(source, match.first, match.stop, match.holes["A"]))
        last, counter = match.holes["C"].text, match.holes["X"].text
        each = replace(loop, step=step, counter=counter, rounds=int(last) + 1 if last.isdecimal() else None)
        for shared in find("[A]*N", source, within=match.spans["B"]):
            yield replace(each, parameters=(*parameters, f"{counter}={shared.holes['A'].text}"), counter=None)
        yield each
    for call in in_body("F(A P)"):
        if stopped := _stopped(source, body, call):
            yield _recursion(source, loop, body, call, stopped)
    for text, step in ('exec("G[:]=A;"*N)or G', "A"), ('exec("G[::-1]=A;"*N)or G', "[*A][::-1]"):
        for match in [*in_body(text), *in_body(text.replace('("', '(r"'))]:
            written = re.sub(r"^zip\(.*\)$", r"[*\g<0>]", fill(step, source, **match.holes).text)
            yield replace(loop, step=written, rounds=int(match.holes["N"].text))
    for match in in_body("[*map(X:=A,*map(X,*G))]"):
        yield replace(loop, step=fill("[*map(A,*G)]", source, **match.holes).text, rounds=2)
    for match in in_body('[*eval("map(P,*"*N+S)]'):
        yield replace(
            loop, step=f"[*map({match.holes['P'].text},*{state.text})]", rounds=int(match.holes["N"].text)
        )


def _stopped(source: Source, body: Span, call: Match) -> tuple[Span, Span] | None:
    """The innermost `stop or more` with the call in its second part: the whole, and that part."""
    chains = [
        chain
        for chain in source.expressions.values()
        if chain.power == source.dialect.binary["or"] and not chain.partial and body[0] <= chain.first
        if chain.operands[1][0] <= call.first and call.stop <= chain.stop
    ]
    return (chains[-1][:2], (chains[-1].operands[1][0], chains[-1].stop)) if chains else None


def _recursion(source: Source, loop: Loop, body: Span, call: Match, stopped: tuple[Span, Span]) -> Loop:
    whole, more = stopped
    argument = call.holes["A"]
    if re.fullmatch(rf"{loop.state}\*\d|\d\*{loop.state}", argument.text):
        argument = Phrase(loop.state)
    inner = (
        argument.text if more == call[:2] else rewritten(source, *more, place(source, *call[:2], argument))
    )
    step = rewritten(source, *body, place(source, *whole, phrase_of(inner, source.dialect)))
    tested = source.texts[whole[0] : more[0]]
    for parameter in loop.parameters:
        if (found := re.fullmatch(r"\*?(\w+)(?:=(-?\d+))?", parameter)) and found[1] in tested:
            others = tuple(each for each in loop.parameters if each != parameter)
            start = abs(int(found[2] or 0))
            rounds = start + 1 + ("~" in tested) + (whole != body) if start else 2
            return replace(loop, step=step, parameters=others, counter=found[1], rounds=rounds)
    return replace(loop, step=step)


def _written(source: Source, loop: Loop, room: int) -> Iterator[str]:
    """The loop in every form, with every likely constant, where that fits in the room."""
    rounds = list(dict.fromkeys([*filter(None, [loop.rounds]), *ROUNDS]))
    for step in _turns(Source(loop.step, source.dialect), loop.state):
        counter = loop.counter if loop.counter in step.variables else None
        holes = {
            "F": Phrase(loop.function),
            "G": Phrase(loop.state),
            "X": Phrase(counter or loop.counter or next(iter(source.unused_names), "_")),
            "P": Phrase("".join("," + each for each in loop.parameters)),
            "N": Phrase("\0"),
        }
        outlines = [(form, state, [fitted(each) for each in rounds]) for form, state, fitted in FORMS] + [
            (form, state, _thresholds(rounds[:4], extra))
            for form, state, extra in DOUBLING_FORMS
            if not counter
        ]
        texts = [
            (fill(form, source, **holes, A=body).text, constants)
            for form, state, constants in outlines
            for body in _reading(step, loop.state, fill(state, source, **holes))
        ]
        texts += [(text, list(rounds)) for text in _special_forms(source, loop, step, holes)]
        for text, constants in texts:
            for constant in dict.fromkeys(constants) if len(text) <= room else ():
                if constant is not None and len(written := _with_constant(text, constant)) <= room:
                    yield written


def _with_constant(text: str, constant: int) -> str:
    return re.sub("\0\1", str(constant - 1), text).replace("\0", str(constant)).replace("\2", ")" * constant)


def _thresholds(rounds: list[int], extra: int) -> list[int | None]:
    doublings = [each - extra for each in [*rounds, 5, 12] if 0 < each - extra <= MOST_DOUBLINGS]
    return [height * (2**each - 1) for each, height in product(doublings, HEIGHTS)]


def _reading(step: Source, state: str, instead: Phrase) -> Iterator[Phrase]:
    """The step, reading something else in place of the state, at each of its places by turns."""
    size = len(step.tokens)
    if instead.text == state:
        yield phrase_at(step, 0, size)
        return
    places = step.variables.get(state, [])
    for index in places[:4]:
        yield phrase_of(rewritten(step, 0, size, place(step, index, index + 1, instead)), step.dialect)


def _turns(step: Source, state: str) -> Iterator[Source]:
    """The step, and others that come to the same after whole rounds: begun at another point of its cycle."""
    size, known = len(step.tokens), {"G": Phrase(state)}
    texts = [step.text]
    for inner, outer in _TURNS:
        for match in find(inner, step, known):
            without = phrase_of(
                rewritten(step, 0, size, place(step, match.first, match.stop, known["G"])), step.dialect
            )
            texts.append(fill(outer, step, A=without).text)
        for match in find(outer, step):
            if (match.first, match.stop) == (0, size):
                rest = Source(match.holes["A"].text, step.dialect)
                texts += [each.text for each in _reading(rest, state, fill(inner, step, **known))]
    return (Source(text, step.dialect) for text in dict.fromkeys(texts))


_TURNS = (
    ("G[::-1]", "A[::-1]"),
    ("[*zip(*G)]", "[*zip(*A)]"),
    ("[*zip(*G[::-1])]", "[*zip(*A[::-1])]"),
    ("[*zip(*G[::-1])]", "[*zip(*A)][::-1]"),
    ("[*zip(*G)][::-1]", "[*zip(*A[::-1])]"),
)


def _special_forms(source: Source, loop: Loop, step: Source, holes: dict[str, Phrase]) -> Iterator[str]:
    """Forms that suit only some steps. In these `\\0` stands for the rounds, and `\\0\\1` for one less."""

    def whole(text: str) -> Iterator[dict[str, Phrase]]:
        for match in find(text, step, {"G": holes["G"]}):
            if (match.first, match.stop) == (0, len(step.tokens)):
                yield holes | match.holes

    for text in "[*A]", "[*A][::-1]":
        for more in whole(text):
            target = "G[::-1]" if text.endswith("1]") else "G[:]"
            yield fill(f'lambda G P:exec("{target}=A;"*N)or G', source, **more).text
    for text in "[*zip(*A[::-1])]", "A[::-1]":
        for more in whole(text):
            value = "zip(*A)" if "zip" in text else "A"
            yield fill(f'lambda G P:exec("G[::-1]={value};"*N)or G', source, **more).text
    rows = ("[*map(lambda*Y Q:A,*G{})]", "[A for Y in zip(*G{})]", "[A for*Y,in zip(*G{})]")
    for text, turned in product(rows, ("", "[::-1]")):
        for found in whole(text.format(turned)):
            more = {"Q": Phrase(""), **found, "R": Phrase("[::-1]" if turned else ""), "K": Phrase("\2")}
            more["Q"] = Phrase(more["Q"].text + more["P"].text)
            yield fill("lambda G:[*map(X:=lambda*Y Q:A,*map(X,*G))]", source, **more).text
            yield fill("lambda G,*Y Q:A or[*map(F,G,*map(F,G,*G))]", source, **more).text
            yield fill('lambda G:[*eval("map(lambda*Y Q:AR,*"*N+"GK")]', source, **more).text
    for parameter in loop.parameters:
        name, _, value = parameter.partition("=")
        others = Phrase("".join("," + each for each in loop.parameters if each != parameter))
        more = holes | {
            "P": others,
            "X": Phrase(name),
            "B": Phrase(value),
            "A": phrase_of(step.text, step.dialect),
        }
        yield fill("lambda G P:[G:=A for X in[B]*N][M]", source, **more, M=Phrase("\0\1")).text


def _counted_loops(source: Source) -> Iterator[Edit]:
    """Where a loop's items and its last index are fitted together."""
    for match in find("[G:=A for X in B*N][C]", source):
        (times, _), last = match.spans["N"], match.spans["C"]
        for count, index in product(range(1, 10), (-1, *range(10))):
            repeat = (times, times + 1, str(count)) if count > 1 else (times - 1, times + 1, "")
            yield edit(source, repeat, (*last, str(index)))
