"""Videos and photos that people send: a few may arrive at once, and one is scored at a time."""

import logging
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Thread
from typing import Literal

from typing_extensions import TypedDict

from companion.afterwards.board_alone import BoardAlone, describe_board
from companion.afterwards.files import Files, Piece
from companion.capture.video import clock_time
from companion.errors import CompanionError, NotFound, NotNow, TooMany
from companion.live.reader import load_tracker
from companion.messages import Message, sentences
from companion.storage.archive import Archive
from companion.storage.errors import StoreError
from companion.table import Table, log_format
from companion.table.state import GameState
from companion.table.summary import PlayerScore, summarise

State = Literal["waiting", "receiving", "queued", "scoring", "done", "failed", "cancelled"]

FOLDER_NAME = "uploads-in-progress"
MAX_BUSY = 4

_UNDER_WAY = "uploads-under-way"  # a setting, so that the next start can say what it cut off
_REMEMBERED = 20
_STOP_SECONDS = 2.0
_MOST_NOTES = 12
_POLL_SECONDS = 0.2

_log = logging.getLogger(__name__)


class ScoredGame(TypedDict):
    id: str
    players: list[PlayerScore]
    plays: int
    flagged: int


class _Result(TypedDict, total=False):
    game: ScoredGame
    board_alone: BoardAlone
    notes: list[Message]
    error: Message


class UploadReport(_Result):
    id: str
    state: State
    progress: float  # of the present stage, from 0 to 1
    names: tuple[str, ...]


class Upload:
    """It is scored on a table of its own, in memory, so nothing is stored until all of it can be."""

    def __init__(self, archive: Archive, table: Table, files: Files, turn: Lock) -> None:
        """`table` holds its fresh game. `turn` is held by the upload that is being scored."""
        self.id = secrets.token_hex(6)
        self.state: State = "waiting"
        self._archive, self._table, self._files, self._turn = archive, table, files, turn
        self._players = table.current().game.players
        self._lock = Lock()
        self._may_cancel = True
        self._share = 0.0
        self._result: _Result = {}
        self._worker = Thread(target=self._work, name="upload", daemon=True)

    @property
    def is_busy(self) -> bool:
        return self.state in ("receiving", "queued", "scoring")

    def report(self) -> UploadReport:
        with self._lock:
            state, progress = self.state, round(self._share, 3)
            return {
                **self._result,
                "id": self.id,
                "state": state,
                "progress": progress,
                "names": self._players,
            }

    def receive(self, pieces: Iterable[Piece], size: int | None) -> None:
        """Returns once the files are on the disk. They are scored on another thread."""
        self._move("waiting", "receiving")
        with self._failing():
            _note(self._archive, self.id, self._players)
            self._files.check_room(size or 0)
            self._files.write(self._counted(pieces, size))
            self._move("receiving", "queued")
            self._worker.start()

    def cancel(self, wait: float = 0) -> None:
        """Whichever thread has the files removes them, at its next piece or frame."""
        with self._lock:
            if self.state == "waiting":
                self._table.close()
            if self._may_cancel and self.state != "failed":
                self.state = "cancelled"
        if self._worker.is_alive():
            self._worker.join(wait)

    def _counted(self, pieces: Iterable[Piece], size: int | None) -> Iterator[Piece]:
        for piece in pieces:
            self._advance(min(1, self._files.size / size) if size else 0)
            yield piece

    def _advance(self, share: float) -> None:
        if self.state == "cancelled":
            raise NotNow(Message("upload.cancelled"))
        self._share = share

    def _move(self, before: State, after: State) -> None:
        with self._lock:
            self._advance(0)
            if self.state != before:
                raise NotNow(Message("upload.sent_before"))
            self.state = after

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._release()
            reason = error.message if isinstance(error, CompanionError) else Message("upload.own_fault")
            with self._lock:
                if self.state != "cancelled":
                    self.state, self._result = "failed", {"error": reason}
            raise

    def _release(self) -> None:
        if self.state != "cancelled":  # which closing the program also does
            _note(self._archive, self.id, None)
        self._files.remove()
        self._table.close()

    def _work(self) -> None:
        try:
            with self._failing(), self._in_turn():
                self._move("queued", "scoring")
                self._score()
        except CompanionError:
            pass  # the page is shown it
        except Exception:
            _log.exception("An upload could not be scored")

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        while not self._turn.acquire(timeout=_POLL_SECONDS):
            self._advance(0)
        try:
            yield
        finally:
            self._turn.release()

    def _score(self) -> None:
        load_tracker()  # says so plainly if the nets cannot load
        from companion.afterwards.replay import replay_photos, replay_video  # onnxruntime is slow to import

        table, found = self._table, self._files.photos_or_video()
        if isinstance(found, list):
            outcome = replay_photos(found, table, self._advance)
        else:
            outcome = replay_video(found[0], table, self._advance, found[1])
        later = [
            (state, time) for each, time in outcome.games[1:] if (state := table.stored_game(each)).game.plays
        ]
        others = [Message("upload.another_game", {"time": clock_time(time)}) for _, time in later]
        game, notes = table.current().game, others + _shortened(outcome.problems)
        if not (game.plays or outcome.board_alone):
            nothing = Message("upload.no_plays") if outcome.saw_board else Message("upload.no_board")
            raise CompanionError(sentences(nothing, *notes[:2]))
        with self._lock:
            self._advance(1)
            self._may_cancel = False
        if outcome.board_alone:
            result = _Result(board_alone=describe_board(table.current()), notes=notes)
        else:
            result = self._store(notes, [state for state, _ in later])
        self._release()
        with self._lock:
            self.state, self._result = "done", result

    def _store(self, notes: list[Message], later: list[GameState]) -> _Result:
        state, scratch, archive = self._table.current(), self._table.archive, self._archive
        with archive.transaction():
            for each in (state, *later):
                # A revised play's first photo is still shown after an undo.
                keys = {
                    entry.photo
                    for change in each.history.done
                    for entry in change.after.entries
                    if entry.photo
                }
                photos = [jpeg for key in keys if (jpeg := scratch.photo(each.id, key))]
                archive.append(each.id, scratch.log(each.id), summarise(each), photos)
                log_format.save(
                    archive, each.note(sentences(Message("upload.scored"), *notes if each is state else ()))
                )
        summary = self._table.summary()
        flagged = sum(play["needs_review"] and not play["withdrawn"] for play in summary["plays"])
        game = ScoredGame(
            id=state.id, players=summary["players"], plays=len(state.game.standing), flagged=flagged
        )
        return {"game": game, "notes": notes}


def _note(archive: Archive, upload_id: str, names: tuple[str, ...] | None) -> None:
    """With no names, the upload is no longer under way."""
    with suppress(StoreError), archive.transaction():
        known = {**(archive.recall(_UNDER_WAY) or {}), upload_id: names}
        archive.remember(
            _UNDER_WAY, {each: held for each, held in list(known.items())[-_REMEMBERED:] if held}
        )


def _cut_off(upload_id: str, names: list[str]) -> UploadReport:
    error = Message("page_upload.cut_off", {"names": names})
    return {"id": upload_id, "state": "failed", "progress": 0.0, "names": tuple(names), "error": error}


def _shortened(notes: list[Message]) -> list[Message]:
    """The last is kept, since it may say that the video is cut short."""
    if len(notes) <= _MOST_NOTES:
        return notes
    more = Message("upload.more_notes", {"count": len(notes) - _MOST_NOTES + 1})
    return [*notes[: _MOST_NOTES - 2], more, notes[-1]]


class Uploads:
    """Thread-safe. It lasts as long as `home` is open, whose archive gets the games."""

    def __init__(self, home: Table) -> None:
        self._home = home
        self._folder = home.archive.path and home.archive.path.with_name(FOLDER_NAME)
        self._uploads: dict[str, Upload] = {}
        self._lock, self._turn = Lock(), Lock()
        left = home.archive.recall(_UNDER_WAY) or {}
        self._cut_off = {upload_id: _cut_off(upload_id, names) for upload_id, names in left.items()}
        self._sweep()  # the data folder is this program's alone, so anything there was left by a kill
        home.on_close.callback(self._close)

    def prepare(self, start_game: Callable[[Table], object], size: int) -> Upload:
        """Refuses all that it can before a long upload begins. `start_game` is given an empty table."""
        files = Files(self._folder)
        files.check_room(size)
        self._check_busy()
        table = Table.in_memory(now=lambda: 0.0)  # a recording runs no game clock
        table.choices, table.word_library = self._home.choices, self._home.word_library
        try:
            start_game(table)
        except BaseException:
            table.close()
            raise
        upload = Upload(self._home.archive, table, files, self._turn)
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

    def reports(self) -> list[UploadReport]:
        """Newest first, and then those that the last run left unfinished."""
        return [*(each.report() for each in self.newest_first()), *self._cut_off.values()]

    def report(self, upload_id: str) -> UploadReport:
        return self._cut_off.get(upload_id) or self.get(upload_id).report()

    def forget(self, upload_id: str) -> UploadReport:
        """Cancels it, unless it has ended. A game that it stored stays."""
        if not (report := self._cut_off.pop(upload_id, None)):
            with self._lock:
                upload = self._uploads.pop(self.get(upload_id).id)
            upload.cancel(_STOP_SECONDS)
            report = upload.report()
        _note(self._home.archive, upload_id, None)
        return report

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
