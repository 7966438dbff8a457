"""What is settled before the first play: who plays, with which tiles, by which rules."""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.messages import Message
from companion.rules.board import Board
from companion.rules.errors import BadSetup
from companion.rules.settings import Rules
from companion.rules.tiles import BLANK, RACK_SIZE, TileSet, face

MIN_PLAYERS = 1
MAX_PLAYERS = 6
MAX_NAME_LENGTH = 60  # characters: room for any full name in a tournament record


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    tile_set: TileSet
    rules: Rules
    missing: tuple[str, ...] = ()  # tiles that this copy of the set has lost

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", checked_names(self.players))
        for tile, count in Counter(self.missing).items():
            if tile != face(tile) or count > self.tile_set.count(tile):
                held = self.tile_set.bag()[tile]
                raise BadSetup(
                    Message("rules.too_many_missing", {"held": held, "tile": tile[:10], "missing": count})
                )
        if self.tile_count < RACK_SIZE * len(self.players):
            raise BadSetup(
                Message("rules.set_too_small", {"tiles": self.tile_count, "racks": len(self.players)})
            )

    @property
    def tile_count(self) -> int:
        return self.tile_set.size - len(self.missing)

    def unseen(self, board: Board) -> tuple[str, ...]:
        """The tiles in the bag and on the racks, in the set's order."""
        left = self.tile_set.bag() - Counter(self.missing) - Counter(map(face, board.tiles.values()))
        return tuple(left.elements())


def check_seat(player: int, players: Sequence[str]) -> None:
    if not 0 <= player < len(players):
        raise BadSetup(Message("rules.no_such_player", {"player": player, "last": len(players) - 1}))


def checked_names(players: Sequence[str]) -> tuple[str, ...]:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise BadSetup(
            Message("rules.player_count", {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "given": len(players)})
        )
    names = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in players)
    for name in names:
        if not name:
            raise BadSetup(Message("rules.no_name"))
        if len(name) > MAX_NAME_LENGTH:
            raise BadSetup(Message("rules.long_name", {"most": MAX_NAME_LENGTH}))
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise BadSetup(Message("rules.control_in_name"))
    if len({name.casefold() for name in names}) < len(names):
        raise BadSetup(Message("rules.same_name"))
    return names


def draw_for_first(
    players: Sequence[str], tile_set: TileSet, chance: random.Random
) -> tuple[int, list[dict[int, str]]]:
    """Draws a tile each; nearest to A starts, a blank beats A, and those who tie draw again.

    Returns who starts, and each round's tiles by player.
    """
    Setup(tuple(players), tile_set, Rules())
    bag = list(tile_set.bag().elements())
    if len(set(bag)) == 1:
        raise BadSetup(Message("rules.pointless_draw"))
    order = (BLANK, *tile_set.letters)
    drawing = list(range(len(players)))
    rounds = []
    while len(drawing) > 1:
        drawn = dict(zip(drawing, chance.sample(bag, len(drawing)), strict=True))
        best = min(drawn.values(), key=order.index)
        drawing = [player for player, tile in drawn.items() if tile == best]
        rounds.append(drawn)
    return drawing[0], rounds
