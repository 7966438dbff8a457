"""An upload's files on the disk: written as they arrive, and gone as soon as they are not needed."""

import secrets
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from companion.capture import BadPicture
from companion.capture.folders import in_order, is_picture_name
from companion.capture.frames import Photo
from companion.capture.pictures import open_header
from companion.errors import CompanionError, NotNow, TooLarge
from companion.messages import Message
from companion.textfiles import printable

MAX_BYTES = 64 * 2**30  # an hour of a phone's 4K at 60 frames a second is 25 to 45 GB
MAX_FILES = 500

_SPARE_BYTES = 256 * 2**20  # left free, so that the live games can still be saved
_LONGEST_NAME = 100  # characters

Piece = str | bytes  # the name of the next file, or more of its content


class Files:
    def __init__(self, parent: Path | None) -> None:
        """With no `parent`, the system's folder for temporary files is used."""
        self._parent = parent
        self._folder: Path | None = None
        self._files: list[Photo] = []
        self.size = 0

    def check_room(self, size: int) -> None:
        if self.size + size > MAX_BYTES:
            raise TooLarge(Message("upload.too_large", {"limit": MAX_BYTES >> 30}))
        free = shutil.disk_usage(self._parent.parent if self._parent else tempfile.gettempdir()).free
        if size + _SPARE_BYTES > free:
            raise NotNow(Message("upload.no_room", {"free": max(0, free - _SPARE_BYTES) >> 20}))

    def write(self, pieces: Iterable[Piece]) -> None:
        try:
            if self._parent:
                self._parent.mkdir(exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(dir=self._parent))
            for piece in pieces:
                if isinstance(piece, str):
                    self._begin(self._folder, piece)
                else:
                    self.check_room(len(piece))
                    with self._files[-1].path.open("ab") as file:
                        self.size += file.write(piece)
        except OSError as error:
            raise NotNow(Message("upload.not_saved", {"cause": str(error.strerror)})) from None
        if not self._files:
            raise CompanionError(Message("upload.no_files"))

    def photos_or_video(self) -> list[Photo] | tuple[Path, str]:
        """The photos in order, or one video's path and name."""
        if any(map(_is_photo, self._files)):
            return in_order(self._files)
        if len(self._files) > 1:
            raise CompanionError(Message("upload.several_videos"))
        return self._files[0].path, self._files[0].name

    def remove(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _begin(self, folder: Path, name: str) -> None:
        if len(self._files) == MAX_FILES:
            raise TooLarge(Message("upload.too_many_files", {"limit": MAX_FILES}))
        # Never the sender's name: it could be a path, or have FFmpeg take the file for a list of others.
        path = folder / secrets.token_hex(8)
        path.touch()
        self._files.append(Photo(path, printable(name[-_LONGEST_NAME:])))


def _is_photo(file: Photo) -> bool:
    try:
        with file.path.open("rb") as content, open_header(content, file.name):
            return True
    except BadPicture:
        return is_picture_name(file.name)
