"""A language, as declared in `languages.toml`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

DRIVERS = Path(__file__).parents[1] / "run" / "drivers"

Command = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]


class Recipe(NamedTuple):
    """How to run a solution one way: as a program, as a function or through a fork server."""

    run: Command
    driver: str = ""
    """A file in `harness/run/drivers` that stays resident and serves the cases."""
    prepare: Command = ()
    """Builds the driver, so its failure is never the solution's."""
    build: Command = ()
    reloads: bool = False
    """Loading the solution again makes the driver forget what it did before."""


class Seeding(NamedTuple):
    """Makes the runtime draw its random numbers, and shift its clock, by `GOLF_SEED`."""

    file: str = ""
    env: Pairs = ()


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    extension: str
    runtime: str
    program: Recipe
    function: Recipe | None = None
    fork_server: Recipe | None = None
    function_shapes: tuple[str, ...] = ("text", "rows", "cells")
    function_modifiers: tuple[str, ...] = ()
    spreads_rows: bool = False
    flags: tuple[str, ...] = ()
    program_flags: tuple[str, ...] = ()
    version: Command = ("--version",)
    locate: Command = ()
    install: str = ""
    packages: Pairs = ()
    needs: Pairs = ()
    echo: str | None = None
    lexer: str = ""
    memory_limit: str = "address-space"
    reserved_mb: int = 32
    syntax_error: str = ""
    memory_error: str = ""
    hints: Pairs = ()
    chance: str = ""
    seeding: Seeding = Seeding()
    shared_memory: str = ""
    reads: tuple[str, ...] = ()
    env: Pairs = ()
    beside_runtime: Pairs = ()

    def allows(self, flag: str, *, in_program: bool) -> bool:
        patterns = self.flags + self.program_flags if in_program else self.flags
        return any(re.fullmatch(pattern, flag) for pattern in patterns)
