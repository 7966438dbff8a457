"""What is in doubt about a flagged play, and the rival explanations that a person can choose between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from companion.messages import Message, sentences
from companion.rules import RulesError, Turn, TurnKind
from companion.table.sentences import describe
from companion.table.splitting import MAX_PLAYS_TOGETHER, PlayBy, RetypeTogether
from companion.table.state import GameState
from companion.tracking.proposals import Doubt, Rival, Tiles

Way = tuple[tuple[Tiles, int], ...]  # plays, each with its player


@dataclass(frozen=True)
class Doubted:
    turns: tuple[Turn, ...]
    text: Message
    ways: tuple[tuple[Message, RetypeTogether], ...]  # the sheet's own, then its rivals; or none


def doubted(state: GameState) -> Iterator[Doubted]:
    """One for each run of plays that stand or fall together."""
    standing, entries, asked = state.game.standing, state.record.entries, 0
    for number, turn in enumerate(standing):
        entry = entries[turn.event]
        if number < asked or not entry.needs_review:
            continue
        rivals = [(*span, rival) for rival in entry.rivals if (span := _span(state, rival))]
        start = min([number, *(first for first, _, _ in rivals)])
        asked = max([number + 1, *(end for _, end, _ in rivals)])
        while entry.doubt is Doubt.NOT_SEEN_APART and asked < min(
            len(standing), start + MAX_PLAYS_TOGETHER // 2
        ):
            later = entries[standing[asked].event]
            if not (later.needs_review and later.doubt is entry.doubt):
                break
            asked += 1
        turns = tuple(standing[start:asked])
        ours = _way_of(turns)
        ways = [ours[: first - start] + rival.plays + ours[end - start :] for first, end, rival in rivals]
        yield _question(
            state, turns, ours, [way for way in ways if _can_be_chosen(state, turns, way)], entry.doubt
        )


def _way_of(turns: Sequence[Turn]) -> Way:
    return tuple((turn.play.tiles, turn.player) for turn in turns if turn.play)


def _span(state: GameState, rival: Rival) -> tuple[int, int] | None:
    """Where its plays stand on the sheet, if they still do."""
    squares, count = (
        tuple(frozenset(tiles) for tiles, _ in _way_of(state.game.standing)),
        len(rival.instead_of),
    )
    return next(
        ((n, n + count) for n in range(len(squares)) if squares[n : n + count] == rival.instead_of), None
    )


def _can_be_chosen(state: GameState, turns: Sequence[Turn], way: Way) -> bool:
    between = (line for line in state.game.turns if turns[0].event <= line.event <= turns[-1].event)
    plain = all(line.kind in (TurnKind.PLAY, TurnKind.PASS) for line in between)
    if not (plain and 0 < len(way) <= MAX_PLAYS_TOGETHER):
        return False
    try:
        _label(state, turns, way)
    except RulesError:
        return False
    return True


def _question(
    state: GameState, turns: tuple[Turn, ...], ours: Way, rivals: list[Way], doubt: Doubt | None
) -> Doubted:
    game, first, last = state.game, *(state.record.entries[turn.event].id for turn in (turns[0], turns[-1]))
    if not rivals:
        lines = (describe(game, turn) for turn in turns)
        return Doubted(turns, sentences(*lines, Message(f"question.check_{doubt or 'letters'}")), ())
    labels = [_label(state, turns, way) for way in (ours, *rivals)]
    text = Message("question.which_plays" if len(ours) > 1 or len(rivals[0]) > 1 else "question.which_play")
    if all(
        [tiles.keys() for tiles, _ in way] == [tiles.keys() for tiles, _ in ours] and way[0][1] != ours[0][1]
        for way in rivals
    ):
        assert turns[0].play
        text = Message("question.whose", {"word": turns[0].play.word.upper()})
        labels = [Message("question.that_was", {"name": game.players[way[0][1]]}) for way in (ours, *rivals)]
    elif {len(ours), len(rivals[0])} == {1, 2}:
        text = Message("question.one_or_two")
    ways = [
        (
            label,
            RetypeTogether(
                turn=first, through=last, plays=[PlayBy(tiles=tiles, player=player) for tiles, player in way]
            ),
        )
        for number, (label, way) in enumerate(zip(labels, (ours, *rivals), strict=True))
        if label not in labels[:number]
    ]
    return Doubted(turns, text, tuple(ways))


def _label(state: GameState, turns: Sequence[Turn], way: Way) -> Message:
    game, board, plays = state.game, state.game.before(turns[0].event).board, []
    for tiles, player in way:
        play = game.score(tiles, board)
        board = board.with_tiles(tiles)
        plays.append(
            Message(
                "question.way_play",
                {"name": game.players[player], "word": play.word.upper(), "points": play.score},
            )
        )
    return reduce(lambda one, then: Message("question.way_then", {"first": one, "second": then}), plays)
