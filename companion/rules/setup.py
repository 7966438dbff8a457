"""What is settled before the first play: who plays, with which tiles, by which rules."""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.board import Board
from companion.rules.errors import BadSetup
from companion.rules.settings import Rules
from companion.rules.tiles import BLANK, RACK_SIZE, TileSet, face

MIN_PLAYERS = 2
MAX_PLAYERS = 4
MAX_NAME_LENGTH = 60  # characters: room for any full name in a tournament record


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    tile_set: TileSet
    rules: Rules
    missing: tuple[str, ...] = ()  # tiles that this copy of the set has lost

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", _checked_names(self.players))
        for tile, count in Counter(self.missing).items():
            if tile != face(tile) or count > self.tile_set.count(tile):
                raise BadSetup(
                    f"The set has {self.tile_set.bag()[tile]} of {tile[:10]}, so {count} cannot be missing."
                )
        if self.tile_count < RACK_SIZE * len(self.players):
            raise BadSetup(
                f"{self.tile_count} tiles cannot fill {len(self.players)} racks; use a fuller set."
            )

    @property
    def tile_count(self) -> int:
        return self.tile_set.size - len(self.missing)

    def unseen(self, board: Board) -> tuple[str, ...]:
        """The tiles in the bag and on the racks, in the set's order."""
        left = self.tile_set.bag() - Counter(self.missing) - Counter(map(face, board.tiles.values()))
        return tuple(left.elements())

    def check_player(self, player: int) -> None:
        if not 0 <= player < len(self.players):
            raise BadSetup(f"There is no player {player}; they count from 0 to {len(self.players) - 1}.")


def _checked_names(players: Sequence[str]) -> tuple[str, ...]:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise BadSetup(f"A game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}.")
    names = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in players)
    for name in names:
        if not name:
            raise BadSetup("A player has no name; give each player one.")
        if len(name) > MAX_NAME_LENGTH:
            raise BadSetup(f"A name can have up to {MAX_NAME_LENGTH} characters; shorten the longest one.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise BadSetup("A name holds a control character; type it again.")
    if len({name.casefold() for name in names}) < len(names):
        raise BadSetup("Two players have the same name; add an initial to tell them apart.")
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
        raise BadSetup("Every tile in this set is the same, so a draw settles nothing; choose who starts.")
    order = (BLANK, *tile_set.letters)
    drawing = list(range(len(players)))
    rounds = []
    while len(drawing) > 1:
        drawn = dict(zip(drawing, chance.sample(bag, len(drawing)), strict=True))
        best = min(drawn.values(), key=order.index)
        drawing = [player for player, tile in drawn.items() if tile == best]
        rounds.append(drawn)
    return drawing[0], rounds
