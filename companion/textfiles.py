"""Reads text as people save it: any usual encoding, any line ending, accents in either form."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from companion.errors import CompanionError

__all__ = ["UnreadableFile", "check_size", "decode_text", "printable", "quoted", "read_bytes"]

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Windows-1252 is Latin-1 with printable extras. The others are what Polish and old Mac files use.
_CODE_PAGES = ("cp1252", "cp1250", "iso8859-2", "mac-roman")
_SNIFFED_BYTES = 4096  # enough to tell UTF-16 and binary files from text
_QUOTED_CHARACTERS = 40  # keeps an error message on one line
_ASCII = bytes(range(128))
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# Composing accents takes time quadratic in a run of them, and no real text has such a run.
_ENDLESS_MARKS = re.compile(r"[^\w\s\x00-\x7f]{500}")


class UnreadableFile(CompanionError):
    """A file is missing, too large, or not text."""


def read_bytes(path: Path, what: str, limit: int) -> bytes:
    """The file's content, never reading more than `limit` bytes. `what` is, say, "the word list a.txt"."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableFile(f"There is no file at {path}; check the path.") from None
    except (OSError, ValueError) as error:
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", None) or error
        raise UnreadableFile(f"Cannot read {what} ({cause}); choose a file that you can open.") from None
    check_size(data, what, limit)
    return data


def check_size(data: bytes, what: str, limit: int) -> None:
    """Refuses more than `limit` bytes."""
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} kB"
        raise UnreadableFile(f"Cannot read {what}: it is over the limit of {size}; choose a smaller file.")


def decode_text(data: bytes, what: str, letters: Iterable[str] = ()) -> str:
    """The text, with composed accents and "\\n" line ends.

    Bytes that are not Unicode are Latin-1, unless another code page gives more of the expected `letters`.
    """
    text = _decode(data, what, "".join(letters))
    if "\0" in text or _CONTROL.search(text, 0, _SNIFFED_BYTES):
        raise _not_text(what)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        if _ENDLESS_MARKS.search(text):
            raise _not_text(what)
        # Files joined end to end keep their marks in the middle.
        text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    return text.rstrip("\x1a")  # the end-of-file mark of DOS programs


def printable(text: str) -> str:
    """A file's text without the control characters that could drive a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def quoted(text: str) -> str:
    """A user's text, short and printable, for an error message."""
    shown = printable(text[:_QUOTED_CHARACTERS])
    return f'"{shown}…"' if len(text) > _QUOTED_CHARACTERS else f'"{shown}"'


def _decode(data: bytes, what: str, letters: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _bare_utf16(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None and not _mostly_utf8(data):
            return _decode_code_page(data, letters)
        line = data[: error.start].decode(encoding or "utf-8", "replace").count("\n") + 1
        raise UnreadableFile(
            f"Line {line} of {what} is damaged or in another encoding than the rest; save it again as UTF-8."
        ) from None


def _bare_utf16(data: bytes) -> str | None:
    """With no mark, UTF-16 shows as a zero in every other byte."""
    head = data[:_SNIFFED_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if min(even, odd) > 0 or max(even, odd) <= len(head) // 4:
        return None
    return "utf-16-le" if odd else "utf-16-be"


def _mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    accented = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return accented >= damaged


def _decode_code_page(data: bytes, letters: str) -> str:
    accented = data.translate(None, _ASCII)
    expected = set(letters + letters.lower())

    def fit(code_page: str) -> int:
        return sum(map(accented.decode(code_page, "replace").count, expected))

    try:
        return data.decode(max(_CODE_PAGES, key=fit))
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _not_text(what: str) -> UnreadableFile:
    return UnreadableFile(f"Cannot read {what}: it is not a text file; save it as plain text.")
