"""Where a command came from, so that a retry, a stale page or a second phone does nothing twice."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from companion.messages import Message, sentences
from companion.rules.schema import Model, Number, Text
from companion.table.errors import Stale, TableInUse
from companion.table.state import GameState

MAX_ID_LENGTH = 100  # characters; a UUID has 36
# One phone can show the next turn before a finger already on its way lands on the other.
# No real second pass or undo follows this quickly from another screen.
TOGETHER_SECONDS = 1.0


class Origin(Model):
    """Each part is optional, so a plain script need send none."""

    request_id: Annotated[Text, Field(max_length=MAX_ID_LENGTH)] | None = None  # the same on a retry
    game: Text | None = None  # the game that its sender was shown,
    revision: Number | None = None  # and how far that had got
    page: Text | None = None
    replace: bool | None = None  # False: ask before putting an unfinished game aside

    def check(self, state: GameState | None) -> None:
        shown = (state.id, state.revision) if state else (None, None)
        if self.game not in (None, shown[0]):
            raise Stale(Message("table.other_game"))
        if state and self.revision not in (None, shown[1]):
            raise moved_on(state)

    def check_takeover(self, state: GameState | None) -> None:
        self.check(state)
        if self.replace is False and state and state.with_pending.entries and not state.game.is_over:
            raise TableInUse(Message("table.in_use", {"players": state.game.players}))


@dataclass(frozen=True)
class LastTap:
    """A pass or an undo: the commands that two people may both reach for."""

    kind: type
    page: str | None
    state: GameState  # just after it

    def check_echo(self, kind: type, origin: Origin, state: GameState) -> None:
        """Refuses the same again, if it lands from another page just after this one."""
        elsewhere = kind is self.kind and self.page and origin.page and origin.page != self.page
        unchanged = (state.id, state.revision) == (self.state.id, self.state.revision)
        if elsewhere and unchanged and state.clocks.now - self.state.clocks.now < TOGETHER_SECONDS:
            raise moved_on(state)


def moved_on(state: GameState) -> Stale:
    latest = state.announcement.text if state.announcement else None
    return Stale(sentences(Message("table.moved_on"), latest, Message("table.try_again")))
