"""Racks that are typed in after their turns."""

from collections import Counter
from dataclasses import replace

from companion.errors import CompanionError
from companion.messages import Message, sentences
from companion.rules import Exchange, Game, Pass, Place, face
from companion.rules.errors import BadCorrection
from companion.rules.schema import Model, Number, Text
from companion.study.review import possible_rack
from companion.table.phases import Command
from companion.table.sentences import describe
from companion.table.state import GameState


class TypedRack(Model):
    turn: Number
    rack: Text  # empty: it is not known


class SetRacks(Command):
    """All are kept, or none."""

    racks: list[TypedRack]

    def apply(self, state: GameState) -> GameState:
        record, stages = state.record, state.game.stages()
        for typed in self.racks:
            entry = record.entries[index := record.index_of(typed.turn)]
            line = state.record.line_of(index)
            if line is None or not isinstance(entry.event, Place | Pass | Exchange):
                raise BadCorrection(Message("afterwards.only_turn_has_rack"))
            try:
                rack = _held(typed.rack, stages[index], entry.event) if typed.rack.strip() else ()
            except CompanionError as error:
                raise BadCorrection(sentences(describe(state.game, line), error.message)) from None
            record = record.replaced(index, replace(entry, event=replace(entry.event, rack=rack)))
        return state.commit(Message("afterwards.racks_kept"), record) if self.racks else state


def _held(typed: str, before: Game, turn: Place | Pass | Exchange) -> tuple[str, ...]:
    used = Counter(
        map(face, turn.tiles.values()) if isinstance(turn, Place) else getattr(turn, "returned", ())
    )
    rack = possible_rack(typed, before, used)
    if lacking := used - Counter(rack):
        raise BadCorrection(Message("afterwards.rack_lacks", {"tiles": " ".join(lacking.elements())}))
    return rack
