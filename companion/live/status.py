"""Puts the camera's state into the few words that a page shows."""

from dataclasses import dataclass
from typing import Literal

from companion.capture.feed import FeedStatus
from companion.capture.sources import Source
from companion.live.reader import Sight

Tone = Literal["good", "busy", "bad", "off"]


@dataclass(frozen=True)
class Status:
    state: str  # "off", "opening", "live", "lost", "ended" or "fault"
    label: str  # up to twelve characters, to fit a phone's header
    tone: Tone
    message: str = ""


NO_CAMERA = Status(
    "off", "No camera", "off", "Use your phone or a webcam, take a photo a turn, or type the plays."
)
PHOTOS = Status("off", "By photo", "good", "Take a photo of the whole board after each play.")


def describe(source: Source, feed: FeedStatus, sight: Sight | None, fault: str) -> Status:
    if feed.state == "lost":
        return Status("lost", "Camera lost", "bad", feed.message)
    if fault:
        return Status("fault", "Not scoring", "bad", fault)
    if feed.state == "ended":
        return Status("ended", "Ended", "off", f"{source.name} has ended. A new game plays it again.")
    if feed.state == "opening" or sight is None:
        label = "No phone yet" if source.kind == "phone" else "Opening…"
        return Status("opening", label, "busy", feed.message)
    if sight.board == "no-board":
        return Status("live", "No board", "busy")
    # Moving, hidden and clear alternate all game long; one label for them keeps the page from flickering.
    return Status("live", "Watching", "good")
