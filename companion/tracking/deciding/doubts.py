"""Spells the best explanation's plays, and flags those on which too little of the probability agrees."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules import Square, face
from companion.tracking.deciding.lines import Bits, bits_of, squares_in, words_through
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.scene import chances_of
from companion.tracking.deciding.score import Scene, Turn
from companion.tracking.deciding.search import Likely
from companion.tracking.deciding.spelling import faces_of, spellings
from companion.tracking.deciding.weights import Weights
from companion.tracking.observation import Squares
from companion.tracking.proposals import Doubt, Rival, SeenPlay, Tiles

_SURE = 0.9  # a play that is less likely is flagged
_SURE_UNWATCHED = 0.999  # any number of turns fit into an outage
_ODD = -8.0  # a play that scores less, beyond its tiles, is like nothing that the weights were fitted to
_MOST_RIVALS = 3


def plays_of(memory: Memory, scene: Scene, likely: Likely, weights: Weights) -> list[SeenPlay]:
    position, turns = scene.position, likely[0][0].turns
    against = _against(likely)
    board, plays = dict(scene.down), []
    # The chance that each flagged tile is worth what the sheet says; later plays score it again.
    worth = _worth_of_flagged_tiles(memory, scene)
    for index, turn in enumerate(turns):
        squares = squares_in(turn.laying.bits)
        chances = {square: chances_of(memory, position, square) for square in squares}
        (tiles, spelled), *misspelled = spellings(position, board, chances, weights)
        scored = {at for word in words_through(turn.laying.bits, bits_of(board)) for at in squares_in(word)}
        agreed = 1 - sum(chance for chance, *_ in against[index])
        crossing = min([1, *(worth[square] for square in scored & worth.keys())])
        doubt = _doubt(scene, turns, index, [other for *_, other in against[index]])
        sure = _SURE_UNWATCHED if any(came.in_an_outage for came in turn.laying.arrivals) else _SURE
        flagged = agreed < sure or agreed * spelled * crossing < _SURE or _oddness(turn, weights) < _ODD
        unseen = any(scene.tiles[at].odds is None or scene.tiles[at].is_plainly_bare for at in squares)
        flagged |= unseen or _is_a_guess(turns, index)
        rivals = [
            (chance * agreed, Rival((Squares(tiles),), ((each, turn.player),))) for each, chance in misspelled
        ]
        for chance, ours, theirs in against[index] if flagged else ():
            rivals.append((chance, _rival(scene, ours, theirs)))
        best = [
            each for chance, each in sorted(rivals, key=lambda pair: -pair[0]) if chance > (1 - sure) ** 2
        ]
        distinct = [each for number, each in enumerate(best) if each not in best[:number]]
        likeliest = {square: _likeliest(memory, scene, square) for square in squares}
        play = SeenPlay(tiles, likeliest=likeliest, player=turn.player if turn.by_arm else None)
        plays.append(
            replace(play, needs_review=True, doubt=doubt, rivals=tuple(distinct[:_MOST_RIVALS]))
            if flagged
            else play
        )
        if spelled < _SURE:
            worth |= {square: _same_points(memory, scene, square, tile) for square, tile in tiles.items()}
        board |= tiles
    return plays


def _against(likely: Likely) -> list[list[tuple[float, tuple[Turn, ...], tuple[Turn, ...]]]]:
    """For each play of the best: each explanation that differs there, as its chance, our run and its run."""
    best = likely[0][0].turns
    against: list[list[tuple[float, tuple[Turn, ...], tuple[Turn, ...]]]] = [[] for _ in best]
    for other, chance in likely[1:]:
        pairs = zip(best, other.turns, strict=False)
        first = next(
            (n for n, pair in enumerate(pairs) if _key(pair[0]) != _key(pair[1])),
            min(len(best), len(other.turns)),
        )
        ours, theirs = best[first:], other.turns[first:]
        while len(ours) > 1 and theirs and _key(ours[-1]) == _key(theirs[-1]):
            ours, theirs = ours[:-1], theirs[:-1]
        runs = ours, theirs
        while len(ours) > 1 and theirs and ours[-1].laying.bits == theirs[-1].laying.bits:
            ours, theirs = ours[:-1], theirs[:-1]
        # Later plays that only change hands follow from this one, so they need no flags of their own.
        for index in range(first, first + len(ours)):
            if _key(best[index]) not in map(_key, other.turns[index : index + 1]):
                against[index].append((chance, *runs))
    return against


def _key(turn: Turn) -> tuple[Bits, int]:
    return turn.laying.bits, turn.player


def _oddness(turn: Turn, weights: Weights) -> float:
    """What counts against a play, apart from the reading of its tiles."""
    terms = (*turn.laying.terms.items(), *turn.terms.items())
    return sum(
        weights.score({name: amount}) for name, amount in terms if not name.startswith(("tile", "play"))
    )


def _is_a_guess(turns: Sequence[Turn], index: int) -> bool:
    """Between two plays that nothing showed apart, anything may have happened."""
    return any(turn.not_seen_apart for turn in turns[index : index + 2])


def _doubt(scene: Scene, turns: Sequence[Turn], index: int, others: list[tuple[Turn, ...]]) -> Doubt | None:
    if _is_a_guess(turns, index):
        return Doubt.NOT_SEEN_APART
    squares = (
        square
        for run in ((turns[index],), *others[:1])
        for turn in run
        for square in squares_in(turn.laying.bits)
    )
    return Doubt.MAY_RUN_ON if any(scene.tiles[square].odds is None for square in squares) else None


def _rival(scene: Scene, ours: Sequence[Turn], theirs: Sequence[Turn]) -> Rival:
    def tiles_of(turn: Turn) -> Tiles:
        return {square: scene.tiles[square].faces[0] for square in squares_in(turn.laying.bits)}

    return Rival(
        tuple(Squares(tiles_of(turn)) for turn in ours),
        tuple((tiles_of(turn), turn.player) for turn in theirs),
    )


def _likeliest(memory: Memory, scene: Scene, square: Square) -> tuple[str, ...]:
    faces = faces_of(scene.position)
    return tuple(faces[index] for index in (-memory.evidence.faces[square]).argsort(kind="stable")[:6])


def _same_points(memory: Memory, scene: Scene, square: Square, tile: str) -> float:
    points, chances = scene.position.tile_set.points, memory.evidence.faces[square].tolist()
    pairs = zip(faces_of(scene.position), chances, strict=True)
    return float(sum(chance for each, chance in pairs if points(each) == points(face(tile))))


def _worth_of_flagged_tiles(memory: Memory, scene: Scene) -> dict[Square, float]:
    unchecked = (memory.flagged & scene.down.keys() & memory.evidence.possible) - scene.position.pinned
    return {square: _same_points(memory, scene, square, scene.down[square]) for square in unchecked}
