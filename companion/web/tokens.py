"""The secret in the QR code. It outlives a restart in mid-game, but not the evening."""

import json
import secrets
import time
from pathlib import Path

from companion.private_files import write_private

FORMAT = 1
REUSE_SECONDS = 12 * 3600


def saved_token(folder: Path) -> str | None:
    """The last token, if it is still fresh."""
    try:
        saved = json.loads((folder / "token.json").read_bytes())
        if saved["format"] == FORMAT and 0 <= time.time() - saved["issued"] < REUSE_SECONDS:
            return str(saved["token"])
    except (OSError, ValueError, KeyError, TypeError):
        pass  # a new token costs only a scan
    return None


def new_token(folder: Path) -> str:
    token = secrets.token_urlsafe(16)
    saved = {"format": FORMAT, "token": token, "issued": time.time()}
    write_private(folder / "token.json", json.dumps(saved).encode())
    return token


def forget_token(folder: Path) -> None:
    (folder / "token.json").unlink(missing_ok=True)
