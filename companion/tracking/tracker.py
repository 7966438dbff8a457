"""Joins seeing to deciding, for one camera."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.messages import Message
from companion.rules import Square
from companion.tracking.deciding.decide import decide
from companion.tracking.deciding.memory import Memory
from companion.tracking.observation import Observation, Squares, grown, mask_of, squares_of
from companion.tracking.proposals import Pending, Played, Position, Proposal, Revised, SeenPlay
from companion.tracking.seeing import advice
from companion.tracking.seeing.observer import Observer, Seen, State
from companion.vision import NoBoard, Reader, pictures
from companion.vision.layout import Floats, Image, Mask

_BETWEEN_PHOTOS = 5.0  # seconds; any will do in which a hand would have moved
_PHOTOS_KEPT = 8
_A_HAND = 6  # squares
_UNSEEN_SECONDS = 5.0  # before the page names a hidden square


class BoardCovered(NoBoard):
    def __init__(self) -> None:
        super().__init__(Message("tracking.covered"))


@dataclass(frozen=True)
class View:
    corners: tuple[tuple[float, float], ...] | None = None
    state: State = "no-board"
    advice: tuple[str, ...] = ()
    messages: tuple[Message, ...] = ()  # the advice, before it was worded
    unseen: tuple[Square, ...] = ()


class Tracker:
    """Follows one camera. It owns no game: each call is given the position, and answers with proposals."""

    def __init__(self, reader: Reader | None = None) -> None:
        self.view = View()
        self.on_seen: Callable[[Seen, Position], None] | None = None  # is shown all that deciding is
        self._reader = reader or Reader()
        self._corners: Floats | None = None
        self._observer = Observer(self._reader)
        self._memory: Memory | None = None
        self._shape: tuple[int, ...] = ()
        self._frame_at = self._time = self._viewed_at = -math.inf
        self._sent: list[tuple[str, int]] = []  # the checksum of each photo, with its game
        self._flat: Image | None = None
        self._photos: dict[frozenset[tuple[Square, str]], bytes] = {}

    def set_corners(self, corners: Sequence[Sequence[float]] | None) -> None:
        """The last resort: four corners, clockwise, as fractions of the frame's width and height."""
        self._corners = None if corners is None else np.array(corners, np.float32)
        self._observer, self._frame_at = Observer(self._reader, self._corners), -math.inf

    def wants_frame(self, time: float) -> bool:
        return not 0 <= time - self._frame_at < self._observer.frame_gap

    def preview(self, image: Image) -> bytes:
        return pictures.preview(image, self._observer.grid if image.shape == self._shape else None)

    def see_photo(self, image: Image, position: Position) -> list[Proposal]:
        """A photo that ends a turn. Raises NoBoard if it does not show the whole board, clear of hands."""
        if position.over:
            return []
        time, sent = (
            max(self._time, 0) + _BETWEEN_PHOTOS,
            (position.game_id, zlib.crc32(image[::4].tobytes())),
        )
        if sent in self._sent[:-1] and not position.removed:
            raise NoBoard(Message("tracking.sent_before"))
        proposals = self._consider(self._observer.see_photo(image, time, position), position)
        # After an undo, an earlier photo is how people go back.
        self._sent = [*(each for each in self._sent if each != sent and not position.removed), sent]
        return proposals

    def see_frame(self, image: Image, time: float, position: Position | None) -> list[Proposal]:
        if not self.wants_frame(time):
            return []
        if self._shape and (image.shape != self._shape or time < self._frame_at):
            self._observer = Observer(self._reader, self._corners)
            self._memory = self._memory and self._memory.with_another_camera()
        self._shape, self._frame_at = image.shape, time
        doubted = self._memory.doubted if self._memory else Squares()
        seen = self._observer.see_frame(image, time, position, doubted)
        proposals = self._consider(seen, position) if position else []
        if (
            seen.observation.look
            or self.view.state != self._observer.state
            or not 0 <= time - self._viewed_at < 1
        ):
            self._update_view(time, position)
        return proposals

    def finish(self, position: Position) -> list[Proposal]:
        """The end of a video: a pending play becomes final."""
        return (
            [] if position.over else self._consider(Seen(Observation(self._time, ends_turn=True)), position)
        )

    def see_saved(
        self, observation: Observation, photo: Image | None, hands: Mask, position: Position
    ) -> list[Proposal]:
        """What `on_seen` was shown on another day: the observation less its look, and that look's photo."""
        try:
            if photo is not None:
                return self._consider(self._observer.see_saved(observation, photo, hands, position), position)
        except NoBoard:
            return []
        return self._consider(Seen(observation), position)

    def _consider(self, seen: Seen, position: Position) -> list[Proposal]:
        if self.on_seen:
            self.on_seen(seen, position)
        observation, before = seen.observation, self._memory_of(position)
        self._time, self._flat = observation.time, self._flat if seen.flat is None else seen.flat
        if observation.is_photo and _has_a_hand_in_the_way(observation, position):
            # Nothing of a refused photo is proposed, but what it showed still tells the order of plays.
            self._memory = replace(
                before, evidence=before.evidence.observing(replace(observation, ends_turn=False))
            )
            raise BoardCovered
        self._memory, proposals = decide(before, observation, position)
        return [self._with_photos(each) for each in proposals]

    def _memory_of(self, position: Position) -> Memory:
        memory = self._memory
        return (
            memory if memory and memory.game_id == position.game_id else Memory.of_new_game(position, memory)
        )

    def _with_photos(self, proposal: Proposal) -> Proposal:
        if isinstance(proposal, Revised):
            return replace(proposal, plays=tuple(map(self._photographed, proposal.plays)))
        if isinstance(proposal, Pending | Played) and proposal.play:
            return replace(proposal, play=self._photographed(proposal.play))
        return proposal

    def _photographed(self, play: SeenPlay) -> SeenPlay:
        """A play keeps the photo in which it first showed, since a later one may have a hand in it."""
        tiles = frozenset(play.tiles.items())
        if self._flat is not None and tiles not in self._photos:
            self._photos = dict(list(self._photos.items())[-_PHOTOS_KEPT:]) | {
                tiles: pictures.board_photo(self._flat)
            }
        return replace(play, photo=self._photos.get(tiles))

    def _update_view(self, time: float, position: Position | None) -> None:
        observer, memory, self._viewed_at = self._observer, self._memory, time
        messages, unseen = observer.advice, Squares()
        if memory and position and observer.state in ("moving", "clear"):
            unseen = squares_of(memory.evidence.hidden_since < self._time - _UNSEEN_SECONDS)
            messages += advice.on_squares(unseen, memory.ignored)
        corners = tuple((x, y) for x, y in observer.grid.corners.tolist()) if observer.grid else None
        worded = self.view.advice if messages == self.view.messages else tuple(map(str, messages))
        self.view = View(corners, observer.state, worded, messages, tuple(sorted(unseen)))


def _has_a_hand_in_the_way(photo: Observation, position: Position) -> bool:
    """A whole hand could hide a play anywhere, and a fingertip the end of one."""
    assert photo.look
    hands, new = photo.look.hands, (photo.look.tile_odds > 0) & ~photo.look.hidden & ~mask_of(position.tiles)
    return bool(hands.sum() >= _A_HAND or (grown(hands) & new).any())
