"""What a command is, and in which phases of a game each kind is allowed. The camera is never refused."""

from abc import abstractmethod
from typing import ClassVar

from companion.messages import Message
from companion.rules import GameOver
from companion.rules.schema import Model
from companion.table.errors import ChallengeOpen, Conflict
from companion.table.state import GameState, Phase


class Command(Model):
    """Something that a person asks of a game, in any phase. Its fields are also its route's body."""

    phases: ClassVar[set[Phase]] = set(Phase)

    @abstractmethod
    def apply(self, state: GameState) -> GameState:
        """The effect. Call it through `carry_out`, which first checks the phase."""

    def carry_out(self, state: GameState) -> GameState:
        if state.phase in self.phases:
            return self.apply(state)
        if self.phases == {Phase.CHALLENGE}:
            raise Conflict(Message("challenge.none_open"))
        if state.phase is Phase.CHALLENGE:
            raise ChallengeOpen(Message("challenge.still_open"))
        raise GameOver(Message("rules.game_over"))


class InPlay(Command):
    """A pending play becomes final first. An ending is only an offer: real sets lose and gain tiles."""

    phases = set(Phase) - {Phase.CHALLENGE, Phase.OVER}


class Rewrite(Command):
    """It could move the play that is under challenge, or hide what its verdict does to the totals."""

    phases = set(Phase) - {Phase.CHALLENGE}
