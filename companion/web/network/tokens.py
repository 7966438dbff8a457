"""The secrets in the QR codes. Each outlives a restart in mid-game, but not the evening."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from companion.private_files import write_private
from companion.storage.archive import FIRST_BOARD

FORMAT = 1
REUSE_SECONDS = 12 * 3600
JUDGE = "judge"  # stands for the board in the word judge's token, which so opens none


@dataclass(frozen=True)
class Token:
    board: str = FIRST_BOARD
    watching: bool = False  # it can only look,
    delay: int = 0  # and sees the board as it was this many seconds ago
    device: str = ""  # the digits of the one device that it was given to; empty for a link's
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    issued: float = field(default_factory=time.time)

    @property
    def is_first(self) -> bool:
        """The only kind that a table with one board and no viewers has."""
        return self.board == FIRST_BOARD and not self.watching and not self.device

    @property
    def is_fresh(self) -> bool:
        return abs(time.time() - self.issued) < REUSE_SECONDS


def saved_tokens(folder: Path) -> list[Token]:
    """Those that are still fresh."""
    try:
        saved = json.loads((folder / "token.json").read_bytes())
        found = [Token(**fields) for fields in saved.get("others", [])]
        if "token" in saved:  # where earlier releases kept the first board's
            found.append(Token(token=str(saved["token"]), issued=saved["issued"]))
        if saved["format"] == FORMAT:
            return [token for token in found if token.is_fresh]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass  # a new token costs only a scan
    return []


def save_tokens(folder: Path, tokens: Sequence[Token]) -> None:
    saved = {"format": FORMAT, "others": list(map(asdict, tokens))}
    write_private(folder / "token.json", json.dumps(saved).encode())


def forget_tokens(folder: Path) -> None:
    saved = folder / "token.json"
    try:
        saved.unlink()
    except OSError:
        if saved.exists():
            saved.write_bytes(b"")  # a read-only folder still lets its files be emptied
