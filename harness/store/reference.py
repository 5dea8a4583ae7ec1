"""Loads a `reference.py`, so that whatever goes wrong in it is reported with its file and line."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from harness.model.case import Grid
from harness.model.challenge import Reference
from harness.model.errors import GolfError
from harness.store.files import TEXT_LIMIT, read_bytes


def load_reference(path: Path) -> Reference:
    source = _Source(path)
    if not source.has("solve"):
        raise GolfError("must define solve(grid)", path, 1)
    return Reference(
        solve=source.solve,
        inputs=source.inputs if source.has("inputs") else None,
        generate=source.generate if source.has("generate") else None,
        shrink=source.shrink if source.has("shrink") else None,
        restore=source.restore if source.has("restore") else None,
    )


class _Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        code = read_bytes(path, TEXT_LIMIT)
        # Dataclasses look their module up by name.
        module = sys.modules[f"reference of {path}"] = ModuleType(f"reference of {path}")
        self.names: dict[str, Any] = vars(module)
        # A stray print must not end up among our results.
        self.names.update(__file__=str(path), print=partial(print, file=sys.stderr))
        with self.blame("loading it"):
            exec(compile(code, str(path), "exec"), self.names)

    def has(self, name: str) -> bool:
        return callable(self.names.get(name))

    def solve(self, grid: Grid) -> Grid:
        with self.blame("solve"):
            return _grid(self.names["solve"](list(grid)))

    def generate(self, rng: Random, size: int) -> Grid:
        with self.blame("generate"):
            return _grid(self.names["generate"](rng, size))

    def inputs(self, rng: Random) -> Iterator[tuple[str, Grid]]:
        with self.blame("inputs"):
            named = self.names["inputs"](rng)
            for name, grid in named.items() if isinstance(named, Mapping) else named:
                yield str(name), _grid(grid)

    def shrink(self, grid: Grid) -> Iterator[Grid]:
        with self.blame("shrink"):
            yield from map(_grid, self.names["shrink"](list(grid)))

    def restore(self, input: Grid, output: Grid) -> Iterator[tuple[Grid, Grid]]:
        with self.blame("restore"):
            for whole_input, whole_output in self.names["restore"](list(input), list(output)):
                yield _grid(whole_input), _grid(whole_output)

    @contextmanager
    def blame(self, name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            function: Callable[..., object] | None = self.names.get(name)
            line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
            trace = error.__traceback__
            while trace:
                if trace.tb_frame.f_code.co_filename == str(self.path):
                    line = trace.tb_lineno
                trace = trace.tb_next
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                line = error.lineno or line
            raise GolfError(f"{name} failed: {type(error).__name__}: {error}", self.path, line) from None


def _grid(value: object) -> Grid:
    rows = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else None
    if rows is None or not all(isinstance(row, str) and "\n" not in row for row in rows):
        raise TypeError(f"a grid is a sequence of strings, one a row, not {repr(value)[:60]}")
    return rows or ("",)
