"""Sets the scene for the search: which plays are still open, and which tiles there are to explain."""

import itertools
import math
from dataclasses import replace

import numpy as np

from companion.rules import BLANK, RACK_SIZE, Square, face, is_blank
from companion.tracking.deciding.evidence import CERTAIN, CLEAR, FIRM
from companion.tracking.deciding.lines import beside, between, bits_of, joined_to, squares_in
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.score import A_THINK, Scene, Tile, one_for_each_visit
from companion.tracking.deciding.spelling import Chances, faces_of
from companion.tracking.deciding.visits import REACH
from companion.tracking.observation import Squares, grown
from companion.tracking.proposals import Position, SeenPlay, Tiles

_OPEN_PLAYS = 4  # the last few can be revised, and twice as many to reach one that is in doubt
_MOST_NEW_TILES = 45  # at once; more are past splitting
_RIVAL = 0.02  # the least odds, against the best face, at which another is tried


def taking_stock(memory: Memory, position: Position) -> Memory:
    """Notes which of the game's tiles the camera has now seen, and which undone ones still lie there."""
    evidence, others = memory.evidence, reads_otherwise(memory, position)
    kept = set(position.tiles).union(*(play.tiles for play in memory.whole[1][-1:]))
    there = evidence.there & position.tiles.keys()
    # Where the rest agrees, a tile that reads otherwise is this game's all the same.
    seen = there if len(others) < len(there) / 2 else there - others.keys()
    laid = {square: evidence.arrivals[square] for square in seen}
    laid |= {square: came for square, came in memory.laid.items() if square in kept}
    removed_before, faces = memory.position.removed if memory.position else {}, faces_of(position)
    ignored = frozenset(
        square
        for square, tile in position.removed.items()
        if square in memory.ignored or square not in removed_before
        if square in evidence.possible or evidence.seen_at[square] == -math.inf
        if evidence.firm.get(square) in (None, faces.index(face(tile)))
    )
    # A play that a person has had a say in, even a tap to make it final, stays closed.
    latest = position.plays[len(position.plays) - position.open_plays :]
    pending = Squares(memory.pending.tiles if memory.pending else ())
    still_open = {*latest} - {pending} if pending in position.plays else {*latest, pending}
    proposed = {squares: play for squares, play in memory.proposed.items() if squares in still_open}
    if (
        memory.position is None
        and latest
        and latest[-1] <= laid.keys()
        and not laid[min(latest[-1])].by_photo
    ):
        proposed = {
            latest[-1]: SeenPlay({at: face(position.tiles[at]) for at in latest[-1]})
        }  # it may be half laid
    return replace(memory, laid=laid, proposed=proposed, ignored=ignored - position.tiles.keys())


def missing(memory: Memory, tiles: Tiles) -> Squares:
    """At the edge of a cover a tile is half hidden, and a blank is easily missed anywhere."""
    evidence = memory.evidence
    unclear = grown(evidence.hidden & (evidence.seen_at > -math.inf) | evidence.hands) | (
        evidence.seen_at == -math.inf
    )
    return frozenset(
        square
        for square in tiles.keys() - evidence.possible
        if not unclear[square] and (evidence.odds[square] < -2 * CLEAR or not is_blank(tiles[square]))
    )


def abandoned(memory: Memory, position: Position) -> Squares:
    """The squares of plays that were in doubt and have gone again, if nothing else has."""
    gone = missing(memory, position.tiles)
    doubted = (play for play in memory.proposed if play <= gone and play & memory.flagged)
    return gone if gone == Squares().union(*doubted) else Squares()


def reads_otherwise(memory: Memory, position: Position) -> Tiles:
    faces, firm = faces_of(position), memory.evidence.firm
    return {
        at: faces[firm[at]]
        for at, tile in position.tiles.items()
        if at in firm and faces[firm[at]] != face(tile)
    }


def taken_off_last(memory: Memory, position: Position) -> dict[Square, float]:
    """When each tile of the last play that has gone, or been replaced, was seen to be."""
    evidence, last = memory.evidence, position.plays[-1] & memory.laid.keys()
    others = last & reads_otherwise(memory, position).keys() - position.pinned
    replaced = {at: came for at in others if (came := evidence.arrivals[at].by) > memory.laid[at].by}
    gone = {square: float(evidence.left_at[square]) for square in last & missing(memory, position.tiles)}
    return gone | replaced if gone or 2 * len(replaced) > len(last) else {}


def count_kept(memory: Memory, position: Position) -> int:
    """The plays that the search leaves alone: old ones, people's, and those that this camera did not make."""
    plays = position.plays
    ours = len(list(itertools.takewhile(memory.proposed.__contains__, reversed(plays[-2 * _OPEN_PLAYS :]))))
    doubted = [bool(play & memory.flagged) for play in (Squares(), *plays)]
    # Doubted plays that follow each other may be one, so they close together.
    count = max(n for n in range(ours + 1) if n <= _OPEN_PLAYS or (doubted[-n] and not doubted[-n - 1]))
    # People outrank the camera about a play, though not about whether its tiles are still there.
    shortened = plays and plays[-1] <= memory.laid.keys() and plays[-1] & missing(memory, position.tiles)
    return len(plays) - max(count, bool(shortened))


def scene_of(memory: Memory, position: Position, kept: int, now: float, *, photo: bool) -> Scene:
    evidence, opened = memory.evidence, Squares().union(*position.plays[kept:])
    down = {square: tile for square, tile in position.tiles.items() if square not in opened}
    new = {
        at for at in evidence.possible - position.tiles.keys() if evidence.arrivals[at].by > memory.began_at
    }
    # Undone tiles are in the game after all, once somebody builds on them or sends a photo of just them.
    fresh = new & evidence.there - memory.ignored
    if not (beside(bits_of(fresh)) & bits_of(memory.ignored) or (photo and not fresh)):
        new -= memory.ignored
    new = new if len(new & evidence.there) <= _MOST_NEW_TILES else set()
    # A blank can look bare, and a word can run on where the camera cannot see.
    clear, taken = (
        bits_of(new & evidence.there | opened),
        bits_of(new | position.tiles.keys() | memory.ignored),
    )
    unseen = {
        square
        for square in squares_in(beside(clear) & ~taken)
        if evidence.seen_at[square]
        < max(_came_by(memory, at) for at in squares_in(beside(bits_of([square])) & clear))
    }
    faint = {at for at in squares_in(beside(clear) & ~taken) if evidence.odds[at] > -2 * CLEAR}
    board, perhaps = bits_of(down), bits_of(opened | new | unseen | faint)
    gaps = between(clear, board) & ~taken
    reachable = squares_in(joined_to(board, perhaps | gaps))
    strays = (at not in reachable or not evidence.faces[at].argmax() for at in new & evidence.there)
    if not position.tiles and sum(strays) > RACK_SIZE:
        reachable = ()  # the tiles have been tipped out to be mixed
    old = missing(memory, position.tiles).difference(*position.plays[-1:])
    left = {at: (face(position.tiles[at]), float(evidence.left_at[at])) for at in old}
    tiles = {square: _tile(memory, position, square, left, unseen=square in unseen) for square in reachable}
    joined, near = joined_to(board, clear), joined_to(board, perhaps)
    for square, tile in tiles.items():
        stayed = bool(position.tiles and tile.lettered and tile.arrival and now > tile.arrival.by + A_THINK)
        bit = bits_of([square])
        tiles[square] = (
            replace(tile, odds=CERTAIN, stayed=True)
            if stayed and bit & joined and not tile.moved
            else replace(tile, cut_off=not bit & near)
        )
    closed = tuple(
        (one_for_each_visit([memory.laid[at] for at in sorted(play) if at in memory.laid]), player)
        for play, player in zip(position.plays[:kept], position.played_by, strict=False)
    )
    due = [*position.due[kept:], *position.turn_order, 0][0]
    if opened and position.played_by and all(_was_there_at_first(memory, at) for at in position.plays[kept]):
        due = position.played_by[kept]
    sure = [play for play in position.plays[kept:] if not play & memory.flagged and play <= tiles.keys()]
    settled = itertools.takewhile(sure[: -1 - (memory.pending is None)].__contains__, position.plays[kept:])
    return Scene(position, down, closed, tuple(map(bits_of, settled)), tiles, due, memory.lifts)


def _was_there_at_first(memory: Memory, square: Square) -> bool:
    return square in memory.laid and memory.laid[square].after == -math.inf


def _came_by(memory: Memory, square: Square) -> float:
    came = memory.laid.get(square) or memory.evidence.arrivals.get(square)
    return came.by if came else -math.inf


def _tile(
    memory: Memory, position: Position, square: Square, left: dict[Square, tuple[str, float]], *, unseen: bool
) -> Tile:
    evidence, chances = memory.evidence, chances_of(memory, position, square)
    odds, faces, came = 3 * round(float(evidence.odds[square]) / 3), tuple(chances), None
    if square in position.tiles:
        came = memory.laid.get(square)
        if came and evidence.firm.get(square) and evidence.arrivals[square].after < came.by:
            came = evidence.arrivals[square]  # what came before may have been only a shadow
        if _stands(memory, position, square):
            return Tile(CERTAIN, faces, True, came)
    elif square in evidence.possible:
        # A tile of the last play that is picked up and soon put back is no younger for it.
        put_back = any(play.tiles.get(square) == faces[0] for play in memory.whole[1][-1:])
        came = (put_back and memory.laid.get(square)) or evidence.arrivals[square]
    lettered = odds > CLEAR and 1 - evidence.faces[square][0] > FIRM and chances[faces[0]] > 1 / 2
    nearby = [each for at, each in left.items() if math.dist(at, square) < REACH]
    moved = square not in position.tiles and came is not None and (faces[0], came.by) in nearby
    return Tile(None if unseen else odds, faces[:4], bool(lettered), came, moved)


def _stands(memory: Memory, position: Position, square: Square) -> bool:
    """Whether a tile that has left the board had outlasted its turn. A doubtful blank may never have been."""
    evidence = memory.evidence
    if square not in memory.laid or square in evidence.there or square in abandoned(memory, position):
        return False
    later = (at for at in evidence.firm.keys() - position.plays[-1] if at not in position.tiles)
    followed = square not in position.plays[-1] or any(
        memory.laid[square].by < evidence.arrivals[at].by < evidence.left_at[square] for at in later
    )
    return followed and (
        not is_blank(position.tiles[square]) or evidence.touched_at[square] >= evidence.left_at[square]
    )


def chances_of(memory: Memory, position: Position, square: Square) -> Chances:
    """A tile keeps its face once it has gone, a person has set it, or its play is sure and followed."""
    known = position.tiles.get(square)
    if known and (
        square in position.pinned
        or square not in memory.evidence.possible
        or (position.blank_swap and is_blank(known))
        or any(
            square in play and not memory.proposed[play].needs_review
            for play in position.plays[:-1]
            if play in memory.proposed
        )
    ):
        return {face(known): 1.0}
    if square not in memory.evidence.possible:
        return {BLANK: 1.0}
    chances, faces = memory.evidence.faces[square], faces_of(position)
    order = np.argsort(-chances, kind="stable")[:6].tolist()
    return {
        faces[index]: float(chances[index]) for index in order if chances[index] >= _RIVAL * chances[order[0]]
    }
