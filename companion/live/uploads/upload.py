"""One upload, from its first byte to a stored game."""

import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Lock, Thread
from typing import Literal

from typing_extensions import TypedDict

from companion.club.club import Club
from companion.club.table import Table
from companion.errors import CompanionError, NotNow
from companion.live.board_alone import BoardAlone, describe_board
from companion.live.uploads.files import Files, Piece
from companion.messages import Message, sentences
from companion.table import history
from companion.table.summary import PlayerScore

State = Literal["waiting", "receiving", "queued", "scoring", "done", "failed", "cancelled"]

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

    def __init__(self, club: Club, table: Table, files: Files, turn: Lock) -> None:
        """`table` holds its fresh game. `turn` is held by the upload that is being scored."""
        self.id = secrets.token_hex(6)
        self.state: State = "waiting"
        self._club, self._table, self._files, self._turn = club, table, files, turn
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
        from companion.live.replay import replay_photos, replay_video  # onnxruntime is slow to import

        table, found = self._table, self._files.photos_or_video()
        if isinstance(found, list):
            outcome = replay_photos(found, table, self._advance)
        else:
            outcome = replay_video(found[0], table, self._advance, found[1])
        game, notes = table.current().game, _shortened(outcome.problems)
        if not (game.plays or outcome.board_alone):
            nothing = Message("upload.no_plays") if outcome.saw_board else Message("upload.no_board")
            raise CompanionError(sentences(nothing, *notes[:2]))
        with self._lock:
            self._advance(1)
            self._may_cancel = False
        if outcome.board_alone:
            result = _Result(board_alone=describe_board(game, table.word_list_for()), notes=notes)
        else:
            result = self._store(notes)
        self._release()
        with self._lock:
            self.state, self._result = "done", result

    def _store(self, notes: list[Message]) -> _Result:
        self._table.run(lambda state: state.note(sentences(Message("upload.scored"), *notes)))
        state, scratch, archive = self._table.current(), self._table.club.archive, self._club.archive
        # An amended play's first photo is still shown after an undo.
        keys = {entry.photo for change in state.done for entry in change.after.entries if entry.photo}
        photos = [jpeg for key in keys if (jpeg := scratch.photo(state.id, key))]
        with archive.transaction():
            archive.append(state.id, scratch.log(state.id), history.summarise(state), photos)
        summary = self._table.summary()
        flagged = sum(play["needs_review"] and not play["withdrawn"] for play in summary["plays"])
        game = ScoredGame(
            id=state.id, players=summary["players"], plays=len(state.game.standing), flagged=flagged
        )
        return {"game": game, "notes": notes}


def _shortened(notes: list[Message]) -> list[Message]:
    """The last is kept, since it may say that the video is cut short."""
    if len(notes) <= _MOST_NOTES:
        return notes
    more = Message("upload.more_notes", {"count": len(notes) - _MOST_NOTES + 1})
    return [*notes[: _MOST_NOTES - 2], more, notes[-1]]
