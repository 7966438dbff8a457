"""Puts the camera's state into the few words that a page shows."""

from dataclasses import dataclass
from typing import Literal

from companion.capture.feed import FeedStatus
from companion.capture.sources import Source
from companion.live.reader import Sight
from companion.messages import Message

Tone = Literal["good", "busy", "bad", "off"]


@dataclass(frozen=True)
class Status:
    state: str  # "off", "opening", "live", "lost", "ended" or "fault"
    label: Message
    tone: Tone
    message: Message | None = None


NO_CAMERA = Status("off", Message("live.label_off"), "off", Message("live.no_camera"))
PHOTOS = Status("off", Message("live.label_photos"), "good", Message("live.photos"))


def describe(source: Source, feed: FeedStatus, sight: Sight | None, fault: Message | None) -> Status:
    if feed.state == "lost":
        return Status("lost", Message("live.label_lost"), "bad", feed.message)
    if fault:
        return Status("fault", Message("live.label_fault"), "bad", fault)
    if feed.state == "ended" and feed.message:
        return Status("ended", Message("live.label_cut_short"), "bad", feed.message)
    if feed.state == "ended":
        ended = Message("live.ended", {"camera": source.shown_name})
        return Status("ended", Message("live.label_ended"), "off", ended)
    if feed.state == "opening" or sight is None:
        key = "live.label_no_phone" if source.kind == "phone" else "live.label_opening"
        return Status("opening", Message(key), "busy", feed.message)
    if sight.board == "no-board" and sight.by_hand and sight.advice:
        # Unlike a board that is being looked for, this does not mend itself.
        return Status("fault", Message("live.label_fault"), "bad", sight.advice[0])
    if sight.board == "no-board":
        return Status("live", Message("live.label_no_board"), "busy")
    # Moving, hidden and clear alternate all game long; one label for them keeps the page from flickering.
    return Status("live", Message("live.label_watching"), "good")
