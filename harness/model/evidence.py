"""What a shortened solution has been verified on."""

from typing import NamedTuple


class Evidence(NamedTuple):
    suite: int
    fresh: int
    sanitized: int | None = None
    """For C, how many cases it ran under AddressSanitizer. Only those count where the original is clean."""
