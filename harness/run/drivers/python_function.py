"""Loads a Python function and calls it on request. See docs/architecture.md for the protocol."""

from __future__ import annotations

import _ast  # The `ast` wrapper would double this driver's start-up.
import builtins
import os
import sys
from _json import encode_basestring_ascii as quote
from types import FunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SOURCE, INPUT = sys.argv[1:]
BUILTINS = dict(vars(builtins))
THIS_MODULE = sys.modules["__main__"]  # Kept alive once the solution takes its name.


def load() -> Callable[[Any], Any] | None:
    vars(builtins).update(BUILTINS)
    with open(SOURCE, "rb") as file:
        code = file.read()
    if not code.isascii():
        check_encoding(code)
    tree: Any = compile(code, SOURCE, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], _ast.Expr) else None
    body = compile(tree, SOURCE, "exec", dont_inherit=True)
    expression = last and compile(_ast.Expression(last.value), SOURCE, "eval", dont_inherit=True)

    module = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(module)
    exec(body, names)
    value = expression and eval(expression, names)
    defined = [
        each for each in names.values() if isinstance(each, FunctionType) and each.__globals__ is names
    ]
    defined.sort(key=lambda function: function.__code__.co_firstlineno)
    return next(filter(callable, [value, names.get("f"), *reversed(defined)]), None)


def check_encoding(code: bytes) -> None:
    """compile() lets bad bytes pass in a comment, where a real run does not."""
    import io
    import tokenize

    try:
        code.decode(tokenize.detect_encoding(io.BytesIO(code).readline)[0])
    except (SyntaxError, UnicodeDecodeError) as error:
        raise SyntaxError(str(error)) from None


def call(function: Callable[[Any], Any], shape: str) -> str:
    with open(INPUT, "rb") as file:
        text = file.read().decode()
    if shape == "text":
        return f'{{"returned":{to_json(function(text))}}}'
    rows = text.split("\n")
    argument = rows if shape == "rows" else [list(row) for row in rows]
    return f'{{"returned":{to_json(function(argument))},"argument":{to_json(argument)}}}'


def to_json(value: Any, depth: int = 0) -> str:
    """Only characters and numbers get through, so no object can rig the comparison."""
    if isinstance(value, str):
        return quote(value)
    if value is None:
        return "null"
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return '{"type":"number"}'
    iterable = hasattr(value, "__iter__") or hasattr(value, "__getitem__")
    if depth == 2 or not iterable or isinstance(value, (bytes, bytearray)):
        return f'{{"type":{quote(type(value).__name__)}}}'
    return (
        "["
        + ",".join([quote(item) if type(item) is str else to_json(item, depth + 1) for item in value])
        + "]"
    )


def report(error: BaseException) -> str:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != SOURCE:
        trace = trace.tb_next
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    return '{"error":"raised an error"}'


def main() -> None:
    sys.argv = [SOURCE]
    function = None
    with open(3) as requests, open(4, "w") as replies:
        for request in requests:
            try:
                if request == "load\n":
                    function = load()
                    reply = "{}" if function else '{"error":"defines no function"}'
                else:
                    assert function
                    reply = call(function, request.strip())
            except Exception as error:
                reply = report(error)
            for stream in sys.stdout, sys.__stdout__, sys.stderr:
                try:
                    if stream:
                        stream.flush()
                except (AttributeError, OSError, ValueError):
                    pass  # The solution closed or replaced it.
            replies.write(reply + "\n")
            replies.flush()
    os._exit(0)


main()
