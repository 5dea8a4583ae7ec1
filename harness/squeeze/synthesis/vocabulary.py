"""What synthesis can say in each language, and what that means there."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.squeeze.passes import dialects
from harness.squeeze.passes.dialects import Dialect

Numbers = NDArray[Any]
LONGEST_REPEAT = 99


class Operator(NamedTuple):
    """Arithmetic on whole columns. Overflow may wrap: a false match costs only a failed candidate."""

    symbol: str
    apply: Callable[..., Numbers]
    commutes: bool = False
    takes_right: Callable[[Numbers], Numbers] | None = None
    """Which values may stand on its right."""
    solve_right: Callable[[Numbers, Numbers], Numbers] | None = None
    """The right operand, from the result and the left one."""


class Form(NamedTuple):
    """An operation on any values, a row at a time."""

    template: str
    apply: Callable[..., Any]
    operands: tuple[str, ...]
    """For each hole, the sorts that fit it: `n`umber, `b`ig number, `s`tring, `l`ist, or `o`ther."""
    cost: int = 1
    symbol: str = ""
    """The operator whose binding power it has, if it has any."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    name: str
    """In this module, which is all that need be sent to another process."""
    dialect: Dialect
    dtype: type
    prefixes: tuple[Operator, ...]
    operators: tuple[Operator, ...]
    forms: tuple[Form, ...]
    constants: tuple[tuple[str, Any], ...]
    truth: Callable[[Any], bool]
    pure: frozenset[str]
    """Functions and methods that change nothing."""
    function: str
    """A template for a function of `parameters` that gives `body`."""
    negation: str
    probe: str
    """The file in `drivers` that records values."""

    def __reduce__(self) -> str:
        return self.name


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _nonzero(values: Numbers) -> Numbers:
    return values != 0  # type: ignore[no-any-return]


def _below(bound: int) -> Callable[[Numbers], Numbers]:
    return lambda values: (values >= 0) & (values < bound)


def _either(left: Numbers, right: Numbers) -> Numbers:
    return np.where((left != 0) & (left == left), left, right)


def _both(left: Numbers, right: Numbers) -> Numbers:
    return np.where((left != 0) & (left == left), right, left)


def _on_int32(function: Callable[..., Numbers]) -> Callable[..., Numbers]:
    """As in JavaScript, where NaN and the infinities become 0: NumPy gives them a low half of 0 too."""
    return lambda *columns: function(*[each.astype(np.int64).astype(np.int32) for each in columns])


def _repeat(left: Any, right: Any) -> Any:
    if right > LONGEST_REPEAT:
        raise OverflowError
    return left * right


def _item(sequence: Any, index: Any) -> Any:
    return sequence[int(index)] if 0 <= index < len(sequence) and index == int(index) else None


def _to_number(text: str) -> float:
    return float(text) if text.strip().isdecimal() else 0 if not text.strip() else float("nan")


SUMS = (
    Operator("+", np.add, commutes=True, solve_right=np.subtract),
    Operator("-", np.subtract, solve_right=lambda result, left: left - result),
    Operator("*", np.multiply, commutes=True),
)
COMPARISONS = (
    Operator("<", np.less),
    Operator("==", np.equal, commutes=True),
    Operator("!=", np.not_equal, commutes=True),
    Operator("<=", np.less_equal),
)
"""With the operands swapped, these give the others."""
MIRRORED = {"<": ">", "<=": ">="}
ANY, SEQUENCE, COLLECTION = "nbslo", "sl", "slo"


def _infix(symbol: str, apply: Callable[[Any, Any], Any], left: str, right: str) -> Form:
    return Form(f"{{}}{symbol}{{}}", apply, (left, right), 1 + (len(symbol) > 1), symbol)


def _call(function: Callable[[Any], Any], sorts: str) -> Form:
    return Form(f"{function.__name__}({{}})", function, (sorts,), 2)


PYTHON = Vocabulary(
    "PYTHON",
    dialects.PYTHON,
    np.int32,
    prefixes=(Operator("-", np.negative), Operator("~", np.invert)),
    operators=(
        *SUMS,
        Operator("%", np.remainder, takes_right=_nonzero),
        Operator("&", np.bitwise_and, commutes=True),
        Operator("|", np.bitwise_or, commutes=True),
        Operator("^", np.bitwise_xor, commutes=True, solve_right=np.bitwise_xor),
        *COMPARISONS,
        Operator("//", np.floor_divide, takes_right=_nonzero),
        Operator(">>", np.right_shift, takes_right=_below(1 << 30)),
        Operator("<<", np.left_shift, takes_right=_below(24)),
        Operator("**", np.power, takes_right=_below(10)),
        Operator("or", _either),
        Operator("and", _both),
    ),
    forms=(
        Form("{}[{}]", operator.getitem, (SEQUENCE, "n")),
        Form("{}[{}:]", lambda items, start: items[start:], (SEQUENCE, "n"), 2),
        Form("{}[:{}]", lambda items, stop: items[:stop], (SEQUENCE, "n"), 2),
        Form("{}[::{}]", lambda items, step: items[::step], (SEQUENCE, "n"), 2),
        *(_call(each, COLLECTION) for each in (len, max, min, sum, any, all, sorted)),
        _call(ord, "s"),
        _call(int, "sb"),
        _call(str, "l"),
        Form("[*{}]", list, (COLLECTION,), 2),
        Form("{{*{}}}", set, (SEQUENCE,), 2),
        Form("[{}]", lambda item: [item], (ANY,)),
        Form("[*zip(*{})]", lambda rows: [*zip(*rows, strict=False)], ("l",), 3),
        Form("sum({},{})", sum, ("l", "nl"), 2),
        Form("max({},{})", max, (SEQUENCE, SEQUENCE), 3),
        Form("min({},{})", min, (SEQUENCE, SEQUENCE), 3),
        Form("{}.count({})", lambda items, item: items.count(item), (SEQUENCE, ANY), 3),
        Form("{}.index({})", lambda items, item: items.index(item), ("l", ANY), 3),
        Form("{}.find({})", str.find, ("s", "s"), 3),
        _infix("+", operator.add, SEQUENCE, SEQUENCE),
        _infix("*", _repeat, SEQUENCE, "n"),
        _infix("<", operator.lt, COLLECTION, COLLECTION),
        _infix(">", operator.gt, COLLECTION, COLLECTION),
        _infix("==", operator.eq, COLLECTION, COLLECTION),
        _infix("!=", operator.ne, COLLECTION, COLLECTION),
        _infix("in", lambda item, items: item in items, ANY, COLLECTION),
        _infix("or", lambda left, right: left or right, COLLECTION, COLLECTION),
        _infix("-", operator.sub, "o", "o"),
        _infix("&", operator.and_, "bo", "nbo"),
        _infix("%", operator.mod, "b", "n"),
        _infix(">", operator.gt, "b", "nb"),
        _infix("<", operator.lt, "b", "nb"),
    ),
    constants=(("[]", []), ("()", ())),
    truth=bool,
    pure=_words(
        "abs all any bin bool chr divmod enumerate filter float hex int len list map max min oct ord pow "
        "range repr reversed round set sorted str sum tuple zip bit_count bit_length count find index join "
        "lower replace rfind split strip upper"
    ),
    function="lambda {parameters}:({body})",
    negation="not",
    probe="python_probe.py",
)
JAVASCRIPT = Vocabulary(
    "JAVASCRIPT",
    dialects.JAVASCRIPT,
    np.float64,
    prefixes=(
        Operator("-", np.negative),
        Operator("~", _on_int32(np.invert)),
        Operator("!", lambda values: (values == 0) | (values != values)),
    ),
    operators=(
        *SUMS,
        Operator("%", np.fmod),
        Operator("/", np.divide),
        Operator("&", _on_int32(np.bitwise_and), commutes=True),
        Operator("|", _on_int32(np.bitwise_or), commutes=True),
        Operator("^", _on_int32(np.bitwise_xor), commutes=True, solve_right=_on_int32(np.bitwise_xor)),
        *COMPARISONS,
        Operator(">>", _on_int32(lambda left, right: left >> (right & 31))),
        Operator("<<", _on_int32(lambda left, right: left << (right & 31))),
        Operator("**", np.power, takes_right=_below(10)),
        Operator("||", _either),
        Operator("&&", _both),
    ),
    forms=(
        Form("{}[{}]", _item, (SEQUENCE, "n")),
        Form("{}.length", len, (SEQUENCE,), 2),
        Form("{}.slice({})", lambda items, start: items[int(start) :], (SEQUENCE, "n"), 3),
        Form("+{}", _to_number, ("s",), 1, "+_"),
        Form("!{}", lambda value: value in (None, "", 0), (COLLECTION,), 1, "!_"),
        _infix("+", operator.add, "s", "s"),
        _infix("<", lambda left, right: None not in (left, right) and left < right, "s", "s"),
        _infix(">", lambda left, right: None not in (left, right) and left > right, "s", "s"),
        _infix("==", operator.eq, "s", "s"),
        _infix("!=", operator.ne, "s", "s"),
        _infix("||", lambda left, right: left or right, "s", "ns"),
    ),
    constants=(("{}", "[object Object]"),),
    truth=lambda value: isinstance(value, list) or (bool(value) and value == value),
    pure=_words(
        "abs at charCodeAt ceil concat floor includes indexOf join lastIndexOf match max min padEnd "
        "padStart parseInt pow repeat round search sign slice split sqrt substr toString trim"
    ),
    function="({parameters})=>({body})",
    negation="!",
    probe="javascript_probe.js",
)
PYTHON_REALS = replace(
    PYTHON,
    name="PYTHON_REALS",
    dtype=np.float64,
    prefixes=(
        Operator("-", np.negative),
        Operator("~", lambda values: np.where(values % 1, np.nan, -1 - values)),
    ),
    operators=(
        *SUMS,
        Operator("/", np.divide, takes_right=_nonzero),
        Operator("%", np.remainder, takes_right=_nonzero),
        *COMPARISONS,
        Operator("//", lambda left, right: np.floor(left / right), takes_right=_nonzero),
        Operator("**", np.power, takes_right=_below(10)),
    ),
)
"""True division saves a byte, but leaves numbers that no operator on bits will take."""
VOCABULARIES = {"python": (PYTHON, PYTHON_REALS), "javascript": (JAVASCRIPT,)}
