"""A club's uploads: a few may arrive at once, and one is scored at a time."""

import shutil
from collections.abc import Callable, Iterable
from threading import Lock

from companion.club.club import Club
from companion.club.table import Table
from companion.errors import NotFound, TooMany
from companion.live.uploads.files import Files, Piece
from companion.live.uploads.upload import Upload
from companion.messages import Message

FOLDER_NAME = "uploads-in-progress"
MAX_BUSY = 4

_REMEMBERED = 20
_STOP_SECONDS = 2.0


class Uploads:
    """Thread-safe. It lasts as long as the club's archive is open."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._folder = club.archive.path and club.archive.path.with_name(FOLDER_NAME)
        self._uploads: dict[str, Upload] = {}
        self._lock, self._turn = Lock(), Lock()
        self._sweep()  # the data folder is this program's alone, so anything there was left by a kill
        club.archive.on_close.callback(self._close)

    def prepare(self, start_game: Callable[[Table], object], size: int) -> Upload:
        """Refuses all that it can before a long upload begins. `start_game` is given an empty table."""
        files = Files(self._folder)
        files.check_room(size)
        self._check_busy()
        table = Table(None, self._club.word_library, now=lambda: 0.0)  # a recording runs no game clock
        table.choices = self._club.choices
        try:
            start_game(table)
        except BaseException:
            table.close()
            raise
        upload = Upload(self._club, table, files, self._turn)
        with self._lock:
            self._uploads[upload.id] = upload
            for old in [each for each in self._uploads.values() if not each.is_busy][:-_REMEMBERED]:
                self._uploads.pop(old.id).cancel()
        return upload

    def receive(self, upload_id: str, pieces: Iterable[Piece], size: int | None) -> Upload:
        upload = self.get(upload_id)
        self._check_busy()
        upload.receive(pieces, size)
        return upload

    def get(self, upload_id: str) -> Upload:
        if upload := self._uploads.get(upload_id):
            return upload
        raise NotFound(Message("upload.no_such_upload"))

    def newest_first(self) -> list[Upload]:
        with self._lock:
            return list(reversed(self._uploads.values()))

    def forget(self, upload_id: str) -> Upload:
        """Cancels it, unless it has ended. A game that it stored stays."""
        with self._lock:
            upload = self._uploads.pop(self.get(upload_id).id)
        upload.cancel(_STOP_SECONDS)
        return upload

    def _check_busy(self) -> None:
        if sum(each.is_busy for each in self.newest_first()) >= MAX_BUSY:
            raise TooMany(Message("upload.too_many", {"limit": MAX_BUSY}))

    def _close(self) -> None:
        for upload in self.newest_first():
            upload.cancel(_STOP_SECONDS)
        self._sweep()

    def _sweep(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
