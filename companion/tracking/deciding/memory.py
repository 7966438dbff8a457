"""All that deciding carries from one observation to the next."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.rules import Square
from companion.tracking.deciding.evidence import Evidence
from companion.tracking.deciding.score import Lift, Scene
from companion.tracking.deciding.search import Likely
from companion.tracking.deciding.visits import Arrival
from companion.tracking.observation import Squares
from companion.tracking.proposals import Position, Puzzled, SeenPlay


@dataclass(frozen=True)
class Memory:
    game_id: str
    evidence: Evidence
    began_at: float = -math.inf  # tiles that came before this belong to an earlier game
    position: Position | None = None  # at the last decision
    proposed: Mapping[Squares, SeenPlay] = field(default_factory=dict)  # the plays that are still open
    flagged: Squares = frozenset()  # the squares of plays that needed review
    # How each tile of those plays, or of the game, came. One that was only typed cannot have been lifted.
    laid: Mapping[Square, Arrival] = field(default_factory=dict)
    searched: tuple[Scene, Likely] | None = None  # most looks change nothing, and need no search
    lifts: tuple[Lift, ...] = ()
    pending: SeenPlay | None = None
    puzzle: Puzzled | None = None
    # The plays that were kept and those after them, before tiles began to leave: it may be packing up.
    whole: tuple[int, tuple[SeenPlay, ...]] = (0, ())
    ignored: Squares = frozenset()  # taken off in the record, and still lying there
    disputes: Mapping[Square, tuple[str, Squares | None]] = field(default_factory=dict)
    doubted: Squares = frozenset()  # another look at these would help
    wake_at: float = math.inf  # when waiting alone would change the decision

    @classmethod
    def of_new_game(cls, position: Position, earlier: Self | None = None) -> Self:
        """It has seen all that `earlier` did, so a game may begin before anyone taps Rematch."""
        if earlier is None or earlier.position is None or earlier.position.tile_set != position.tile_set:
            return cls(position.game_id, Evidence.none(1 + len(position.tile_set.letters)))
        came = (each.by for each in earlier.laid.values())
        return cls(position.game_id, earlier.evidence, max(came, default=earlier.began_at))

    def with_another_camera(self) -> Self:
        """Its times and bearings are its own. The table still shows what the last camera proposed."""
        unwatched = Arrival(-math.inf, -math.inf, unwatched=True)
        fresh = type(self)(self.game_id, Evidence.none(self.evidence.face_logs.shape[-1]))
        return replace(
            fresh, pending=self.pending, puzzle=self.puzzle, laid=dict.fromkeys(self.laid, unwatched)
        )
