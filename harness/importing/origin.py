"""From a file, standard input or an address to the cases that it holds."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from harness.importing.agreement import choose
from harness.importing.hints import add_hints
from harness.importing.reading import Reading
from harness.importing.records import is_json, read_json
from harness.importing.sources.markup import as_document
from harness.model.errors import GolfError
from harness.store.files import TEXT_LIMIT, decode_text, read_text, within_limit

if TYPE_CHECKING:
    from harness.importing.sources.stackexchange import Credit

STANDARD_INPUT = "standard input"


@dataclass(frozen=True)
class Text:
    name: str
    content: str
    credit: "Credit | None" = None
    """Only what was fetched has one."""

    def read(self, lines: tuple[int, int] | None = None, *, can_verify: bool = False) -> Reading:
        rows = self.content.split("\n")
        if lines and lines[0] > len(rows):
            raise GolfError(f"has no line {lines[0]}: its last is {len(rows)}", self.name)
        part = "\n" * (lines[0] - 1) + "\n".join(rows[lines[0] - 1 : lines[1]]) if lines else self.content
        if is_json(part, self.name):
            return read_json(part, self.name)
        # Markup is read first, since the range may start inside a code block.
        document = as_document(self.content, self.name, is_fetched=bool(self.credit))
        document = document.between(*lines) if lines else document
        reading = choose(document, can_verify=can_verify)
        add_hints(document, reading)
        return reading


def open_text(origin: str, state: Path, tell: Callable[[str], None]) -> Text:
    if origin == "-":
        name = Path(STANDARD_INPUT)
        data = sys.stdin.buffer.read(TEXT_LIMIT + 1) if sys.stdin else b""
        return Text(STANDARD_INPUT, decode_text(within_limit(data, TEXT_LIMIT, name), name))
    if re.match(r"(?i)https?://", origin):
        from harness.importing.sources.stackexchange import fetch_question  # Loading TLS takes a while.

        return Text(origin, *fetch_question(origin, state, tell))
    return Text(str(Path(origin)), read_text(Path(origin)))
