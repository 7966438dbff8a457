"""The files in the data folder through which the launcher and the server know of each other."""

import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from companion.private_files import write_private


class AppFiles:
    """The system frees a lock when its process dies, so a crash leaves nothing to clear up."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "app.log"
        self.findings = folder / "app" / "doctor.json"
        self.launching = FileLock(folder / "app" / "launching.lock")
        self.running = FileLock(folder / "app" / "running.lock")
        self._address = folder / "app" / "address"

    def is_running(self) -> bool:
        try:
            with self.running.acquire(blocking=False):
                return False
        except Timeout:
            return True

    def address(self) -> str | None:
        """None while the server is coming up or going down."""
        try:
            return self._address.read_text(encoding="utf-8")
        except (FileNotFoundError, PermissionError):  # Windows refuses a file that is being replaced
            return None

    def publish_address(self, url: str) -> None:
        write_private(self._address, url.encode())

    def withdraw_address(self) -> None:
        self._address.unlink(missing_ok=True)

    def start_log(self) -> None:
        """Keeps the last one, since people start again before they look."""
        self.log.touch(0o600)
        # Windows would refuse to rename it while the last server is still ending.
        shutil.copy(self.log, self.log.with_name("app.previous.log"))
        self.log.write_bytes(b"")
