"""A protection against misbehaving solutions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guard:
    name: str
    on: bool
    how: str
