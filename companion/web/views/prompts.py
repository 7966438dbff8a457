"""What the page may offer now: actions, questions, an open challenge and the ending."""

from collections.abc import Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from companion.messages import Message, sentences
from companion.rules import RACK_SIZE, Square, Stalemate, Termination
from companion.rules.setup import MAX_PLAYERS
from companion.table import challenges, commands, doubts, pending, questions
from companion.table.questions import Answer
from companion.table.sentences import tile_names
from companion.table.state import GameState
from companion.web.paths import BoardPath, request_for
from companion.web.views import View
from companion.web.views.parts import Result, photo_url, result_view


class ChallengeOffer(View):
    player: int
    challengers: list[int]
    words: list[str]
    pick_words: bool
    needs_challenger: bool
    stake: Message


def _challenge_offer(state: GameState) -> ChallengeOffer:
    game, challengers = state.shown_game, challenges.challengers(state)
    assert game.last_play
    words = [word.text.upper() for word in game.last_play.words]
    picks = game.rules.challenger_picks_words and len(words) > 1
    stake = Message(f"rulebook.good_play_{game.rules.challenge}")
    return ChallengeOffer(game.standing[-1].player, challengers, words, picks, len(challengers) > 1, stake)


class OtherPlayer(View):
    player: int
    label: Message


class ReassignOffer(View):
    turn: int | Literal["pending"]
    assumed: bool
    players: list[OtherPlayer]


def _reassign_offer(state: GameState) -> ReassignOffer | None:
    record, game = state.shown_record, state.shown_game
    if not game.standing or game.standing[-1].event != len(game.events) - 1:
        return None
    turn, entry = game.standing[-1], record.entries[-1]
    if any(turn in each.turns for each in doubts.doubted(state) if each.ways):
        return None  # a question offers the likely answers
    assumed = bool(record.assumed_before(turn.event)) and entry.laid_by is not None and not entry.reassigned
    others = [
        OtherPlayer(seat, Message("question.that_was", {"name": game.players[seat]}))
        for seat in game.playing
        if seat != turn.player
    ]
    return ReassignOffer(entry.id if record is state.record else "pending", assumed, others)


_MayPass = TypedDict("_MayPass", {"pass": bool})  # Python has no field of that name


class Actions(_MayPass):
    play: bool
    exchange: int  # how many tiles at most
    undo: Message | None
    redo: Message | None
    confirm: bool
    withdraw: bool
    lookup: bool
    hints: bool
    end: bool
    totals: bool
    take_board: bool
    swap_blank: bool
    join: bool
    leave: bool
    challenge: ChallengeOffer | None
    reassign: ReassignOffer | None


def actions(state: GameState, current: bool) -> Actions:
    def may(kind: type[commands.Command]) -> bool:
        return current and state.phase in kind.phases

    game = state.shown_game
    return {
        "play": may(commands.Play),
        "pass": may(commands.Pass),
        "exchange": game.max_exchange if may(commands.Exchange) else 0,
        "undo": _undo_label(state) if may(commands.Undo) else None,
        "redo": state.history.undone[-1].message if may(commands.Redo) and state.history.undone else None,
        "confirm": state.camera.pending is not None and not state.camera.pending.refused,
        "withdraw": may(commands.Withdraw) and bool(game.standing),
        "lookup": current and challenges.may_look_up(state),
        "hints": game.is_over or game.rules.hints,
        "end": may(commands.End),
        "totals": may(commands.SetTotals),
        "take_board": may(commands.TakeBoard) and state.camera.puzzle is not None,
        "swap_blank": may(commands.SwapBlank) and game.rules.blank_swap,
        "join": may(commands.Join) and game.bag_size > 0 and len(game.players) < MAX_PLAYERS,
        "leave": may(commands.Leave) and len(game.playing) > 1,
        "challenge": _challenge_offer(state) if may(commands.Challenge) and game.can_challenge else None,
        "reassign": _reassign_offer(state) if may(commands.Reassign) and not game.is_over else None,
    }


def _undo_label(state: GameState) -> Message | None:
    if state.scene.challenge and not challenges.is_overtaken(state):
        return Message("question.undo_challenge")
    done = pending.make_final(state, even_if_refused=True).history.done
    return done[-1].message if done else None


class AnswerView(View):
    """A button, which posts this body to this address."""

    label: Message
    url: BoardPath
    body: Mapping[str, object]


def _answer_views(*answers: Answer) -> list[AnswerView]:
    return [AnswerView(each.label, *request_for(each.command)) for each in answers]


class QuestionView(View):
    id: str
    kind: str
    text: Message
    square: Square | None
    turn: int | Literal["pending"] | None
    through: int | None
    underway: bool
    photo: BoardPath | None
    answers: list[AnswerView]


def question_views(state: GameState) -> list[QuestionView]:
    photos = {entry.id: entry.photo for entry in state.with_pending.entries}
    return [
        QuestionView(
            id=question.id,
            kind=question.kind,
            text=question.text,
            square=question.square,
            turn="pending" if question.entry_id == state.next_id else question.entry_id,
            through=question.through,
            underway=question.kind == "puzzled" and state.camera.is_underway,
            photo=photo_url(state.id, photos.get(question.entry_id or 0)),
            answers=_answer_views(*question.answers),
        )
        for question in questions.open_questions(state)
    ]


class Ending(View):
    id: str
    text: Message
    went_out: int | None
    racks: Sequence[Sequence[str]] | None
    preview: Result | None
    dismissed: bool
    counts_racks: bool = True


def ending(state: GameState) -> Ending | None:
    game = state.shown_game
    offer = game.end_offer
    if state.phase not in commands.End.phases:
        return None
    if offer is None:
        seen = state.camera.puzzle.message if state.camera.puzzle and state.camera.sees_the_end else None
        dismissed = state.ending_id in state.scene.dismissed
        return Ending(state.ending_id, seen, None, None, None, dismissed) if seen else None
    if offer.went_out is not None:
        why = Message("question.seems_out", {"name": game.players[offer.went_out]})
    elif offer.termination is Termination.TARGET:
        why = Message("question.target_reached", {"target": game.rules.target_score})
    else:
        why = Message(
            "question.passed_out" if game.rules.stalemate is Stalemate.TWO_PASSES else "question.scoreless"
        )
    racks = [
        Message("question.left_with", {"name": name, "tiles": tile_names(rack)})
        for name, rack in zip(game.players, offer.racks or (), strict=False)
        if rack
    ]
    text, dismissed = (
        sentences(why, *racks, Message("question.end_game")),
        state.ending_id in state.scene.dismissed,
    )
    preview = result_view(commands.End().apply(state).game) if offer.racks else None
    counts_racks = offer.termination is not Termination.TARGET or game.bag_size < RACK_SIZE
    return Ending(state.ending_id, text, offer.went_out, offer.racks, preview, dismissed, counts_racks)
