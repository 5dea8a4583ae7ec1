"""A language, as declared in `languages.toml`."""

import re
from dataclasses import dataclass

Command = tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    """How to run a solution one way: as a program, as a function or through a fork server."""

    run: Command
    driver: str = ""
    """A file in `harness/run/drivers` that stays resident and serves the cases."""
    prepare: Command = ()
    """Runs once, before any solution is built."""
    build: Command = ()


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
    flags: tuple[str, ...] = ()
    program_flags: tuple[str, ...] = ()
    version: Command = ("--version",)
    locate: Command = ()
    install: str = ""
    echo: str = ""
    lexer: str = ""
    memory_limit: str = "address-space"
    syntax_error: str = ""
    memory_error: str = ""
    reads: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    beside_runtime: tuple[tuple[str, str], ...] = ()

    def allows(self, flag: str, *, in_program: bool) -> bool:
        patterns = self.flags + self.program_flags if in_program else self.flags
        return any(re.fullmatch(pattern, flag) for pattern in patterns)

    @property
    def install_hint(self) -> str:
        return self.install or f"install {self.runtime}"


@dataclass(frozen=True)
class Runtime:
    """The installed interpreter or compiler of a language."""

    executable: str
    version: str
    fingerprint: str
    """Changes whenever the runtime does."""
