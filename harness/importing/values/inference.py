"""Infers a type, and a tolerance, from the values that were published."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain

from harness.model.values import ANY, BOOL, FLOAT, INT, STR, Type, Value, list_of

EXACT_FLOATS = 2**53
DEFAULT_TOLERANCE, FINEST_TOLERANCE = 1e-6, 1e-9
SCALARS: dict[frozenset[type], Type] = {
    frozenset({int}): INT,
    frozenset({float}): FLOAT,
    frozenset({int, float}): FLOAT,
    frozenset({bool}): BOOL,
    frozenset({str}): STR,
}


def common_type(values: Iterable[Value]) -> Type:
    """The narrowest that holds them all."""
    values = list(values)
    kinds = frozenset(map(type, values))
    if kinds == {tuple}:
        return list_of(
            common_type(chain.from_iterable(value for value in values if isinstance(value, tuple)))
        )
    if kinds == {int, float} and any(
        isinstance(value, int) and abs(value) > EXACT_FLOATS for value in values
    ):
        return ANY
    return SCALARS.get(kinds, ANY)


def tolerance_for(results: Iterable[Value]) -> float:
    """One unit of the last digit of the values that look rounded. Nothing, if there are no floats."""
    floats = [value for value in _leaves(results) if isinstance(value, float) and math.isfinite(value)]
    if not floats:
        return 0
    # Halves and eighths are exact, and so is a short value among long ones.
    shown = [Decimal(repr(value)).normalize() for value in floats if value * 64 % 1]
    most = max((len(number.as_tuple().digits) for number in shown), default=0)
    places = max((-int(number.as_tuple().exponent) for number in shown), default=0)
    if places < 2:
        return DEFAULT_TOLERANCE
    rounded = [
        number
        for number in shown
        if len(number.as_tuple().digits) >= max(most - 1, 3) or -int(number.as_tuple().exponent) == places
    ]
    exponent = max(int(number.as_tuple().exponent) - max(number.adjusted(), 0) for number in rounded)
    return max(float(f"1e{exponent}"), FINEST_TOLERANCE)


def _leaves(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        if not isinstance(value, tuple):
            yield value
        elif set(map(type, value)) != {int}:
            yield from _leaves(value)
