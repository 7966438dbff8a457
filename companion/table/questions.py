"""What the table would like to know. No question ever blocks the game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.messages import Message
from companion.rules import BLANK, ChallengeMode, Square, TurnKind, Withdraw, face, square_name
from companion.rules.errors import BadCorrection
from companion.rules.schema import Text
from companion.table import agreements, challenges, corrections, doubts, following, pending, turns
from companion.table.errors import Stale
from companion.table.phases import Command
from companion.table.sentences import tile_name
from companion.table.state import GameState


@dataclass(frozen=True)
class Answer:
    label: Message
    command: Command


@dataclass(frozen=True)
class Question:
    id: str  # begins with its kind
    text: Message
    answers: tuple[Answer, ...] = ()
    square: Square | None = None
    entry_id: int | None = None
    through: int | None = None  # the last entry, where it is about a run of plays

    @property
    def kind(self) -> str:
        return self.id.partition("-")[0]


def open_questions(state: GameState) -> list[Question]:
    """The most pressing first."""
    askers = [_reviews] if state.game.is_over else _DURING_PLAY
    return [question for ask in askers for question in ask(state) if question.id not in state.scene.dismissed]


class Dismiss(Command):
    question: Text

    def apply(self, state: GameState) -> GameState:
        if self.question == state.ending_id:
            return state.dismissing(self.question).note(Message("question.game_goes_on"))
        question = next(
            (question for question in open_questions(state) if question.id == self.question), None
        )
        if question is None:
            raise Stale(Message("question.closed"))
        if question.kind == "puzzled":
            return state.with_camera(puzzle=None).replying(Message("question.game_stays"))
        if question.id == "refused-pending":
            state = pending.ignore(state)
        elif question.kind == "misread" and question.square:
            state = state.pinning(question.square)
        else:
            state = state.dismissing(self.question)
        return state.note(Message("question.left", {"question": question.text}))


def _dismissal(label: Message, question_id: str) -> Answer:
    return Answer(label, Dismiss(question=question_id))


def _owner(state: GameState, square: Square) -> int:
    return state.record.entries[state.record.owners[square]].id


def _blanks(state: GameState) -> Iterator[Question]:
    """A blank's letter changes no score, so only a challenge asks for it."""
    for square in challenges.blanks_to_name(state):
        name, entry_id = square_name(square), _owner(state, square)
        text = Message("question.blank", {"square": name})
        yield Question(f"blank-{entry_id}-{name}", text, (), square, entry_id)


def _puzzle(state: GameState) -> Iterator[Question]:
    text = state.camera.puzzle.message if state.camera.puzzle else None
    if text is None or (state.camera.sees_the_end and state.ending_id not in state.scene.dismissed):
        return
    if state.camera.sees_the_end:  # and the table has said that the game goes on
        text = Message("question.tiles_have_left")
    if state.camera.is_underway:
        # Going on needs the totals, which the page asks for.
        yield Question("puzzled", text, (_dismissal(Message("question.will_clear"), "puzzled"),))
    else:
        take = Answer(Message("question.take_board"), agreements.TakeBoard())
        yield Question("puzzled", text, (*_removals(state), take))


def _removals(state: GameState) -> Iterator[Answer]:
    """For a play that has left the board: it was lost with its turn, or it never was a turn."""
    lost = agreements.plays_that_left(state)
    if len(lost) != 1 or lost[0].play is None:
        return
    turn, record = lost[0], state.record
    facts = {"name": state.game.players[turn.player], "word": lost[0].play.word.upper()}
    for key, as_pass in (("question.remove_play", True), ("question.remove_turn", False)):
        try:
            corrections.check(record, corrections.without_entry(record, turn.event, as_pass))
        except BadCorrection:
            continue
        yield Answer(
            Message(key, facts), corrections.RemoveTurn(turn=record.entries[turn.event].id, as_pass=as_pass)
        )


def _refusals(state: GameState) -> Iterator[Question]:
    let_stand = Message("question.let_stand")
    if state.camera.pending and state.camera.pending.refused:
        yield Question(
            "refused-pending", pending.describe(state), (Answer(let_stand, turns.Confirm(anyway=True)),)
        )
    # A final play can turn into a non-word when it grows, or when its blank is named.
    elif (play := state.game.last_play) and pending.is_refused(state, play):
        entry_id = state.record.entries[state.game.standing[-1].event].id
        answers = (
            Answer(Message("question.take_off"), corrections.RemoveTurn(turn=entry_id)),
            _dismissal(let_stand, f"refused-{entry_id}"),
        )
        yield Question(f"refused-{entry_id}", pending.refusal(state, play).message, answers, None, entry_id)


def _misreads(state: GameState) -> Iterator[Question]:
    for square, tile in state.camera.misreads.items():
        name, seen, known = square_name(square), tile_name(tile), tile_name(state.game.board.tiles[square])
        correction = corrections.SetSquare(row=square[0], col=square[1], tile=tile)
        answers = (
            *_swap_answers(state, square, tile),
            Answer(Message("question.it_is", {"tile": seen}), correction),
            _dismissal(Message("question.it_is", {"tile": known}), f"misread-{name}"),
        )
        text = Message("question.misread", {"seen": seen, "square": name, "known": known})
        yield Question(f"misread-{name}", text, answers, square, _owner(state, square))


def _swap_answers(state: GameState, square: Square, tile: str) -> Iterator[Answer]:
    if following.looks_swapped(state, square, tile):
        blank = state.game.board.tiles[square]
        letter = tile if blank == BLANK else blank.upper()
        swap = turns.SwapBlank(row=square[0], col=square[1], letter=letter)
        yield Answer(Message("question.was_swapped", {"letter": letter}), swap)


def _reviews(state: GameState) -> Iterator[Question]:
    for each in doubts.doubted(state):
        first, last = (state.record.entries[turn.event].id for turn in (each.turns[0], each.turns[-1]))
        answers = tuple(Answer(label, command) for label, command in each.ways)
        # With no rival to offer, the page's own button opens the turn for checking.
        stands = _dismissal(Message("question.as_it_is"), f"review-{last}")
        through = last if first != last or any(len(command.plays) > 1 for _, command in each.ways) else None
        yield Question(f"review-{last}", each.text, answers or (stands,), None, first, through)


def _lifts(state: GameState) -> Iterator[Question]:
    """Asked only where the answer changes whose turn it is, and only until the next turn."""
    game = state.game
    if game.rules.lifting_loses_turn or game.rules.challenge is ChallengeMode.VOID or not game.turns:
        return
    turn = game.turns[-1]
    entry = state.record.entries[turn.event]
    lifted = turn.kind is TurnKind.WITHDRAWN and isinstance(entry.event, Withdraw)
    if lifted and turn.play and game.before(turn.event).can_challenge and not state.scene.challenge:
        name = game.players[turn.player]
        answers = (
            Answer(Message("question.challenged_off"), challenges.CountAsChallenged(turn=entry.id)),
            _dismissal(Message("question.goes_again", {"name": name}), f"lifted-{entry.id}"),
        )
        text = Message("question.lifted", {"name": name, "word": turn.play.word.upper()})
        yield Question(f"lifted-{entry.id}", text, answers, None, entry.id)


def _counts(state: GameState) -> Iterator[Question]:
    tile_set = state.game.tile_set
    for tile, count in Counter(map(face, state.game.board.tiles.values())).items():
        if count > tile_set.count(tile):
            key = "question.too_many_blanks" if tile == BLANK else "question.too_many"
            text = Message(key, {"count": count, "tile": tile, "most": tile_set.count(tile)})
            question_id = f"count-{tile}-{count}"
            yield Question(question_id, text, (_dismissal(Message("question.they_are_right"), question_id),))


_DURING_PLAY = [_blanks, _puzzle, _refusals, _misreads, _reviews, _lifts, _counts]
