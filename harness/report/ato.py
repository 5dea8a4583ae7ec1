"""A link to Attempt This Online, which holds everything that it runs, and so is made offline.

The format is that of `frontend/lib/urls.ts` in attempt-this-online/attempt-this-online, schema 1.
"""

import base64
import json
import zlib
from typing import NamedTuple

import msgpack

ADDRESS = "https://ato.pxeger.com/run?1="
RAW_DEFLATE = -15


class Page(NamedTuple):
    language: str
    options: tuple[str, ...]
    header: str
    code: bytes
    footer: str
    arguments: tuple[str, ...]
    input: str
    counts_characters: bool = False
    """The code is in a code page, so the page counts a byte for each character."""


def link(page: Page) -> str:
    code, encoding = _field(page.code)
    fields = [
        page.language,
        _words(page.options),
        *_field(page.header),
        code,
        "sbcs" if page.counts_characters and encoding == "utf-8" else encoding,
        *_field(page.footer),
        _words(page.arguments),
        *_field(page.input),
    ]
    packed = zlib.compress(msgpack.packb(fields), 9, RAW_DEFLATE)
    return ADDRESS + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _field(content: str | bytes) -> tuple[str, str]:
    """A browser's text box would change a carriage return, and cannot hold what is not UTF-8."""
    data = content if isinstance(content, bytes) else content.encode(errors="surrogatepass")
    text = data.decode(errors="replace")
    if text.encode() == data and "\r" not in text and "\0" not in text:
        return text, "utf-8"
    return base64.b64encode(data).decode(), "base64"


def _words(words: tuple[str, ...]) -> str:
    return json.dumps(words) if words else ""
