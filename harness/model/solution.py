"""A solution: its bytes, and what its file name says about them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.model.language import Language


class Identity(NamedTuple):
    """What stays the same when a solution is edited or retagged."""

    challenge: str
    name: str
    language: str

    def __str__(self) -> str:
        return f"{self.challenge}/{self.name} ({self.language})"


@dataclass(frozen=True)
class Solution:
    challenge: str
    name: str
    language: Language
    path: Path
    code: bytes
    tags: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    @property
    def identity(self) -> Identity:
        return Identity(self.challenge, self.name, self.language.name)

    @property
    def size(self) -> int:
        return len(self.code)

    def mention(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.code.decode("latin-1"))

    @property
    def characters(self) -> int:
        try:
            return len(self.code.decode())
        except UnicodeDecodeError:
            return self.size
