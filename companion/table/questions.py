"""What the table would like to know. No question ever blocks the game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.rules import BLANK, ChallengeMode, Square, TurnKind, Withdraw, face, square_name
from companion.rules.serial import Json
from companion.table import pending, sentences
from companion.table.errors import Conflict
from companion.table.sitting import Sitting


@dataclass(frozen=True)
class Answer:
    label: str
    command: str  # the path under /api/game/
    body: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    id: str  # begins with its kind
    text: str
    answers: tuple[Answer, ...] = ()
    square: Square | None = None
    entry_id: int | None = None

    @property
    def kind(self) -> str:
        return self.id.partition("-")[0]


def open_questions(sitting: Sitting) -> list[Question]:
    askers = (
        [_reviews]
        if sitting.game.is_over
        else [_puzzle, _refusals, _blanks, _misreads, _reviews, _lifts, _counts]
    )
    return [
        question for ask in askers for question in ask(sitting) if question.id not in sitting.scene.dismissed
    ]


def ending_id(sitting: Sitting) -> str:
    """A declined ending is offered again after the next turn."""
    return f"ending-{len(sitting.shown_game.turns)}"


def dismiss(sitting: Sitting, question_id: str) -> Sitting:
    if question_id == ending_id(sitting):
        return sitting.dismissing(question_id).note("The game goes on.")
    question = next((question for question in open_questions(sitting) if question.id == question_id), None)
    if question is None:
        raise Conflict("That question is no longer open; it may have been answered on another screen.")
    if question.kind == "puzzled":
        return replace(sitting, puzzle=None, message="The game stays as it is.")
    if question.id == "refused-pending":
        sitting = pending.ignore(sitting)
    elif question.kind == "misread" and question.square:
        sitting = sitting.pinning(question.square)
    else:
        sitting = sitting.dismissing(question_id)
    return sitting.note(f"Left as it is: {question.text}")


def _dismissal(label: str, question_id: str) -> Answer:
    return Answer(label, "dismiss", {"question": question_id})


def _puzzle(sitting: Sitting) -> Iterator[Question]:
    if sitting.puzzle:
        yield Question(
            "puzzled", sitting.puzzle.reason, (Answer("Take the board as it is now", "take-board"),)
        )


def _refusals(sitting: Sitting) -> Iterator[Question]:
    if sitting.pending and sitting.pending.refused:
        text = str(pending.refusal(sitting, pending.scored(sitting, sitting.pending.seen)))
        yield Question("refused-pending", text, (Answer("Let it stand", "confirm", {"anyway": True}),))
    # A final play can turn into a non-word when it grows, or when its blank is named.
    elif (play := sitting.game.last_play) and pending.is_refused(sitting, play):
        entry_id = sitting.record.entries[sitting.game.standing[-1].event].id
        answers = (
            Answer("Take it off", f"turns/{entry_id}/remove"),
            _dismissal("Let it stand", f"refused-{entry_id}"),
        )
        yield Question(f"refused-{entry_id}", str(pending.refusal(sitting, play)), answers, entry_id=entry_id)


def _blanks(sitting: Sitting) -> Iterator[Question]:
    record = sitting.record
    for square, tile in sitting.shown_game.board.tiles.items():
        if tile == BLANK:
            entry_id = (
                record.entries[record.owners[square]].id if square in record.owners else sitting.next_id
            )
            name = square_name(square)
            yield Question(
                f"blank-{entry_id}-{name}", f"Which letter is the blank on {name}?", (), square, entry_id
            )


def _misreads(sitting: Sitting) -> Iterator[Question]:
    for square, tile in sitting.misreads.items():
        name, down = square_name(square), sitting.game.board.tiles[square]
        seen, known = sentences.tile_name(tile), sentences.tile_name(down)
        answers = (
            Answer(f"It is {seen}", "square", {"row": square[0], "col": square[1], "tile": tile}),
            _dismissal(f"It is {known}", f"misread-{name}"),
        )
        entry_id = sitting.record.entries[sitting.record.owners[square]].id
        text = f"The camera now sees {seen} on {name}, where the game has {known}. Which is it?"
        yield Question(f"misread-{name}", text, answers, square, entry_id)


def _reviews(sitting: Sitting) -> Iterator[Question]:
    for turn in sitting.game.standing:
        entry = sitting.record.entries[turn.event]
        if entry.needs_review:
            text = f"{sentences.describe(sitting.game, turn)} The camera is not sure: is that right?"
            yield Question(
                f"review-{entry.id}", text, (Answer("Yes", f"turns/{entry.id}/accept"),), entry_id=entry.id
            )


def _lifts(sitting: Sitting) -> Iterator[Question]:
    """Asked only where the answer changes whose turn it is, and only until the next turn."""
    game = sitting.game
    if game.rules.lifting_loses_turn or game.rules.challenge is ChallengeMode.VOID or not game.turns:
        return
    turn = game.turns[-1]
    entry = sitting.record.entries[turn.event]
    lifted = turn.kind is TurnKind.WITHDRAWN and isinstance(entry.event, Withdraw)
    if lifted and turn.play and game.before(turn.event).can_challenge:
        name = game.players[turn.player]
        answers = (
            Answer("It was challenged off", f"turns/{entry.id}/challenged"),
            _dismissal(f"{name} goes again", f"lifted-{entry.id}"),
        )
        yield Question(
            f"lifted-{entry.id}",
            f"Why did {name}'s {turn.play.word.upper()} come off?",
            answers,
            None,
            entry.id,
        )


def _counts(sitting: Sitting) -> Iterator[Question]:
    tile_set = sitting.game.tile_set
    for tile, count in Counter(map(face, sitting.game.board.tiles.values())).items():
        if count > tile_set.count(tile):
            question_id, name = f"count-{tile}-{count}", "blanks" if tile == BLANK else f"of {tile}"
            text = (
                f"The board has {count} {name}, and a full set has {tile_set.count(tile)}. Is one of them "
                "wrong?"
            )
            yield Question(question_id, text, (_dismissal("They are right", question_id),))
