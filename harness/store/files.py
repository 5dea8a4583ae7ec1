"""Reading files as people save them, and writing files so that no interruption can damage them."""

import codecs
import os
import stat
import threading
from pathlib import Path

from harness.model.errors import GolfError

TEXT_LIMIT = 10_000_000
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
END_OF_FILE_MARK = "\x1a"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), limit, path)
    except OSError as error:
        raise GolfError(f"cannot be read: {error.strerror}", path) from None


def within_limit(data: bytes, limit: int, path: Path) -> bytes:
    if len(data) > limit:
        raise GolfError(f"is larger than the limit of {limit // 1_000_000} MB", path)
    return data


def read_text(path: Path) -> str:
    """The text of a file, with plain line ends and plain spaces, whatever its encoding."""
    data = read_bytes(path, TEXT_LIMIT)
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GolfError("is not text in UTF-8, UTF-16 or Windows-1252", path, line) from None
    if "\0" in text:
        raise GolfError(
            "is not text: it holds a NUL character", path, text.count("\n", 0, text.find("\0")) + 1
        )
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    # A doubled CR comes from converting line ends twice, and a BOM inside from joining files.
    for line_end in "\r\r\n", "\r\n", "\r", "\n\ufeff":
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff").removesuffix(END_OF_FILE_MARK)


def _decode(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    if data.count(0) > len(data) // 3:
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Readers see the old content or the new, never a part."""
    scratch = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if path.exists():
                scratch.chmod(stat.S_IMODE(path.stat().st_mode))
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise GolfError(f"cannot be written: {error.strerror}", path) from None
