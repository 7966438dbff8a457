"""Boards that no play explains, and what to say of each."""

import math
from dataclasses import replace

from companion.messages import Message, sentences
from companion.rules import BLANK, RACK_SIZE, Board, IllegalPlay, is_blank, score_play, square_name
from companion.tracking.deciding.lines import bits_of, legal_plays
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.scene import abandoned, missing, reads_otherwise
from companion.tracking.deciding.spelling import faces_of
from companion.tracking.observation import Squares
from companion.tracking.proposals import Misread, Position, Puzzled, Tiles, Trouble

_CLEARING = 4  # old tiles gone at once; a tile or two may slip off the board, and play goes on


def underway(memory: Memory, position: Position) -> Puzzled | None:
    """A game that begins on a board in play, until that is cleared or taken as it lies."""
    if position.tiles:
        return None
    evidence, already = memory.evidence, bool(memory.puzzle and memory.puzzle.is_underway)
    arrivals = {square: evidence.arrivals[square] for square in evidence.there}
    old = {at for at, came in arrivals.items() if came.after == -math.inf or came.by <= memory.began_at}
    opening = not (already or position.totals_typed or any(arrivals[at].by <= memory.began_at for at in old))
    if len(old & evidence.firm.keys()) < 2 or (
        opening and _is_an_opening(bits_of(old & evidence.firm.keys()), bits_of(evidence.possible))
    ):
        return None
    tiles = {at: tile for at, tile in _all_tiles(memory, position).items() if at in old or at not in arrivals}
    trouble = Trouble.GOING_ON if len(evidence.firm.keys() - old) > 1 else Trouble.UNDERWAY
    return Puzzled(Message("tracking.underway", {"count": len(tiles)}), tiles, trouble)


def _is_an_opening(tiles: int, possible: int) -> bool:
    """Whether two plays, or loose tiles, account for them."""
    if tiles.bit_count() > 2 * RACK_SIZE:
        return False
    firsts = legal_plays(0, possible)
    boards = (first | then for first in firsts for then in (0, *legal_plays(first, possible & ~first)))
    return not firsts or any((tiles & ~board).bit_count() < 2 for board in boards)


def another_board(memory: Memory, position: Position) -> Puzzled | None:
    """The tiles are coming off, or are not this game's, so nothing is scored."""
    evidence, tiles = memory.evidence, position.tiles
    earlier = tiles.keys() - (Squares().union(*position.plays[-1:]) & memory.laid.keys())
    earlier -= abandoned(memory, position)
    new = evidence.firm.keys() - tiles.keys()
    # A typed play may wait for its tiles, but not while others go down.
    gone = {at for at in missing(memory, tiles) & earlier if at in memory.laid or len(new) > RACK_SIZE}
    changed = (reads_otherwise(memory, position).keys() & earlier) - (position.pinned & memory.laid.keys())
    changed = changed if 3 * len(changed) > len(earlier - gone) else set()  # a few are only misread
    before = memory.puzzle.trouble if memory.puzzle else None
    plays_gone = [play for play in position.plays if len(play) > 1 and play <= gone]
    if len(gone | changed) < min(_CLEARING, max(2, len(earlier) / 2)) and not plays_gone:
        return None
    all_tiles = _all_tiles(memory, position)
    if before in (Trouble.PACKING_UP, Trouble.NEXT_GAME):
        cleared_at = float(sorted(evidence.left_at[at] for at in tiles)[len(tiles) // 2])
        laid_since = bits_of(at for at in evidence.there if evidence.arrivals[at].by > cleared_at)
        stayed = evidence.firm.keys() & tiles.keys() - changed
        if before is Trouble.NEXT_GAME or (
            2 * len(stayed) < len(tiles) and any(play.bit_count() > 2 for play in legal_plays(0, laid_since))
        ):
            return Puzzled(Message("tracking.next_game"), all_tiles, Trouble.NEXT_GAME)
    elif len(changed) + len(new) > RACK_SIZE or 2 * len(changed) > len(gone) or gone - memory.laid.keys():
        return Puzzled(Message("tracking.another_board"), all_tiles, Trouble.ANOTHER_BOARD)
    if sum(bool(play & gone) for play in position.plays) > 1 or before is Trouble.PACKING_UP:
        return Puzzled(Message("tracking.packing_up"), all_tiles, Trouble.PACKING_UP)
    return Puzzled(
        Message("tracking.tiles_gone", {"count": len(gone), "square": square_name(min(gone))}), all_tiles
    )


def loose_tiles(memory: Memory, position: Position, loose: Squares) -> Puzzled:
    try:
        score_play(Board(position.tiles), dict.fromkeys(loose, BLANK), position.tile_set)
    except IllegalPlay as error:
        message = sentences(Message("tracking.no_legal_play", {"count": len(loose)}), error.message)
    else:
        message = Message("tracking.unclear_tiles", {"count": len(loose)})
    return Puzzled(message, _all_tiles(memory, position))


def _all_tiles(memory: Memory, position: Position) -> Tiles:
    """As the camera sees them, and as the game has them where it cannot see."""
    evidence, faces = memory.evidence, faces_of(position)
    seen = {at: faces[evidence.faces[at].argmax()] for at in evidence.possible if evidence.odds[at] > 0}
    return seen | {at: tile for at, tile in position.tiles.items() if evidence.hidden[at]}


def disputing(memory: Memory, position: Position, spelled: Tiles) -> tuple[Memory, list[Misread]]:
    """Looks in one turn share their errors, so an old square is disputed, once, when a later turn agrees.

    People outrank the camera about what a tile is, except that a blank may be swapped.
    """
    turn, disputes, raised = frozenset(position.tiles), {}, []
    for square, tile in reads_otherwise(memory, position).items():
        swappable = position.blank_swap and is_blank(position.tiles[square])
        if spelled.get(square) == tile or (square in position.pinned and not swappable):
            continue
        earlier, since = memory.disputes.get(square, ("", None))
        if earlier != tile:
            since = turn
        swapped = swappable and memory.evidence.arrivals[square].visits
        if since is not None and (swapped or (since != turn and not memory.evidence.hidden[square])):
            raised.append(Misread(square, tile))
            since = None
        disputes[square] = tile, since
    return replace(memory, disputes=disputes), raised
