"""What the page may offer now: actions, questions, an open challenge and the ending."""

from companion.rules import Game, Stalemate, Termination
from companion.rules.serial import Json
from companion.table import challenges, pending, questions, sentences, turns
from companion.table.questions import Answer
from companion.table.sitting import Sitting, photo_key
from companion.table.views.parts import answer_view, photo_url, result_view


def actions(sitting: Sitting, current: bool) -> Json:
    game = sitting.shown_game
    live = current and not game.is_over
    return {
        "play": live,
        "pass": live,
        "exchange": game.max_exchange if live else 0,
        "undo": _undo_label(sitting) if current else None,
        "redo": sitting.undone[-1].text if current and sitting.undone else None,
        "confirm": sitting.pending is not None and not sitting.pending.refused,
        "withdraw": live and bool(game.standing),
        "lookup": current and challenges.may_look_up(sitting),
        "hints": game.is_over or game.rules.hints,
        "end": live,
        "take_board": live and sitting.puzzle is not None,
        "challenge": _challenge_offer(game) if live and game.can_challenge else None,
        "reassign": _reassign_offer(sitting) if live else None,
    }


def _undo_label(sitting: Sitting) -> str | None:
    if sitting.scene.challenge and not sitting.pending:
        return "The challenge."
    done = pending.make_final(sitting, even_if_refused=True).done
    return done[-1].text if done else None


def _challenge_offer(game: Game) -> Json:
    turn, seats = game.standing[-1], len(game.players)
    assert turn.play
    return {
        "player": turn.player,
        "challengers": [(turn.player + step) % seats for step in range(1, seats)],
        "words": [word.text.upper() for word in turn.play.words],
        "pick_words": game.rules.challenger_picks_words and len(turn.play.words) > 1,
        "needs_challenger": seats > 2,
    }


def _reassign_offer(sitting: Sitting) -> Json | None:
    game, entries = sitting.shown_game, sitting.record.entries
    if not game.standing or game.standing[-1].event != len(game.events) - 1:
        return None
    turn = game.standing[-1]
    others = [(seat, name) for seat, name in enumerate(game.players) if seat != turn.player]
    return {
        "turn": entries[turn.event].id if turn.event < len(entries) else "pending",
        "players": [{"player": seat, "label": f"That was {name}'s"} for seat, name in others],
    }


def open_challenge(sitting: Sitting) -> Json | None:
    opened = sitting.scene.challenge
    if opened is None:
        return None
    verdict = challenges.verdict_of(sitting)
    stands = Answer("The play stands", "verdict", {"acceptable": True})
    comes_off = Answer("The play comes off", "verdict", {"acceptable": False})
    likeliest_first = (comes_off, stands) if verdict and not verdict.acceptable else (stands, comes_off)
    return {
        "text": challenges.describe_open(sitting),
        "words": list(opened.words),
        "challenger": opened.challenger,
        "verdict": verdict and verdict.to_json(),
        "answers": [
            answer_view(answer) for answer in (*likeliest_first, Answer("Call it off", "cancel-challenge"))
        ],
    }


def question_views(sitting: Sitting) -> list[Json]:
    photos = {entry.id: entry.photo for entry in sitting.record.entries}
    if sitting.pending and sitting.pending.seen.photo:
        photos[sitting.next_id] = photo_key(sitting.pending.seen.photo)
    return [
        {
            "id": question.id,
            "kind": question.kind,
            "text": question.text,
            "square": question.square and list(question.square),
            "turn": "pending" if question.entry_id == sitting.next_id else question.entry_id,
            "photo": photo_url(sitting.id, photos.get(question.entry_id or 0)),
            "answers": [answer_view(answer) for answer in question.answers],
        }
        for question in questions.open_questions(sitting)
    ]


def ending(sitting: Sitting) -> Json | None:
    game = sitting.shown_game
    offer = game.end_offer
    if offer is None:
        return None
    if offer.termination is Termination.STALEMATE:
        two_passes = game.rules.stalemate is Stalemate.TWO_PASSES
        text = (
            "Everyone has passed twice in a row." if two_passes else "Six turns in a row have scored nothing."
        )
    else:
        assert offer.went_out is not None
        text = f"{game.players[offer.went_out]} seems to be out."
    for name, rack in zip(game.players, offer.racks or (), strict=False):
        if rack:
            text += f" {name} should be left with {sentences.listed(map(sentences.tile_name, rack))}."
    question_id = questions.ending_id(sitting)
    return {
        "id": question_id,
        "text": f"{text} End the game?",
        "went_out": offer.went_out,
        "racks": offer.racks and [list(rack) for rack in offer.racks],
        "preview": result_view(turns.end(sitting).game) if offer.racks else None,
        "dismissed": question_id in sitting.scene.dismissed,
    }
