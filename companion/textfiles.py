"""Reads text as people save it: any usual encoding, any line ending, accents in either form."""

import math
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from companion.errors import CompanionError
from companion.messages import Message

__all__ = ["UnreadableFile", "check_size", "decode_text", "printable", "quoted", "read_bytes"]

# Unicode, then the code pages of Western, Polish and old Mac files.
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_32",
    "cp1252",
    "cp1250",
    "iso8859_2",
    "mac_roman",
    "utf_16_le",
    "utf_16_be",
]
# An old Mac's accents are control codes in ISO 8859-2, so these three also disagree on its files.
_RIVALS = ("cp1252", "cp1250", "iso8859_2")
_JOINERS = "\u200c\u200d"  # unseen, but part of Persian names and of emoji
_QUOTED_CHARACTERS = 40  # keeps an error message on one line
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
# Composing accents takes time quadratic in a run of them, and no real text has such a run.
_ENDLESS_MARKS = re.compile(r"[^\w\s\x00-\x7f]{500}")


class UnreadableFile(CompanionError):
    """A file is missing, too large, or not text."""


def read_bytes(path: Path, what: str | Message, limit: int) -> bytes:
    """The file's content, never reading more than `limit` bytes. `what` is, say, "the word list a.txt"."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableFile(Message("textfiles.missing", {"path": printable(str(path))})) from None
    except (OSError, ValueError) as error:
        if path.is_dir():
            raise UnreadableFile(Message("textfiles.folder", {"what": what})) from None
        cause = getattr(error, "strerror", None) or str(error)
        raise UnreadableFile(Message("textfiles.unreadable", {"what": what, "cause": cause})) from None
    check_size(data, what, limit)
    return data


def check_size(data: bytes, what: str | Message, limit: int) -> None:
    """Refuses more than `limit` bytes."""
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >= 1 << 20 else f"{limit >> 10} kB"
        raise UnreadableFile(Message("textfiles.too_large", {"what": what, "size": size}))


def decode_text(data: bytes, what: str | Message, letters: Iterable[str] = (), *, exact: str = "") -> str:
    """The text, with composed accents and "\\n" line ends.

    A file that is not Unicode can be read in several ways. The tile set's `letters` choose among them.
    Where they cannot, and the ways differ on a line that matches the pattern `exact`, the file is refused.
    """
    from charset_normalizer import from_bytes  # only when needed: a verdict should come at once

    # No reading is dropped for being unlike prose, which a word list or a record is not.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    texts = {each.encoding: str(each) for match in found for each in (match, *match.submatch)}
    alphabet = "".join(letters)
    expected = re.compile(f"[\t-\r -~{re.escape(alphabet + alphabet.lower())}]+")
    oddness = {name: len(expected.sub("", text)) / (len(text) or 1) for name, text in texts.items()}
    best = min(
        texts, key=lambda name: (name != "utf_8" or b"\0" in data, oddness[name], _ENCODINGS.index(name))
    )
    text = texts[best]
    if _BINARY.search(text) or (not text.isascii() and _ENDLESS_MARKS.search(text)):
        raise UnreadableFile(Message("textfiles.not_text", {"what": what}))
    for rival in _RIVALS if exact and not best.startswith("utf") else ():
        if oddness.get(rival) == oddness[best]:
            _refuse_doubt(_lines(text), _lines(texts[rival]), what, exact)
    # Files joined end to end keep their byte-order marks, and DOS ends a file with a mark of its own.
    return unicodedata.normalize("NFC", "\n".join(_lines(text)).replace("\ufeff", "").rstrip("\x1a"))


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _refuse_doubt(lines: list[str], others: list[str], what: str | Message, exact: str) -> None:
    for number, (line, other) in enumerate(zip(lines, others, strict=True), 1):
        if line != other and re.match(exact, line):
            raise UnreadableFile(Message("textfiles.in_doubt", {"what": what, "line": str(number)}))


def printable(text: str) -> str:
    """A file's text without the control characters that could drive a terminal."""
    return "".join(char if char.isprintable() or char in _JOINERS else " " for char in text)


def quoted(text: str) -> str:
    """A user's text, short and printable, for an error message."""
    shown = printable(text[:_QUOTED_CHARACTERS])
    return f'"{shown}…"' if len(text) > _QUOTED_CHARACTERS else f'"{shown}"'
