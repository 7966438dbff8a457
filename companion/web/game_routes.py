"""The current game: its state, its stream of changes, and every command."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response

from companion.rules import IllegalPlay
from companion.rules.serial import Json, list_of, optional, required
from companion.table import arrangements, challenges, corrections, questions, turns, views
from companion.table.sitting import Sitting
from companion.table.table import Command
from companion.web.bodies import json_body, tap_of, typed_play, typed_tiles
from companion.web.context import current_table

blueprint = Blueprint("game", __name__, url_prefix="/api")

_PING_SECONDS = 10  # a write is the only way to notice that a page has closed
_RETRY_MILLISECONDS = 1000


def answer(message: str) -> Json:
    """What every command answers."""
    table = current_table()
    return {**table.summary(), "message": message, "state": table.state()}


def _run(command: Command, takes_turn: bool = False, is_pass: bool = False) -> Json:
    return answer(current_table().run(command, tap_of(json_body(), takes_turn, is_pass)).message)


@blueprint.get("/game")
def game() -> Json:
    return current_table().summary()


@blueprint.get("/state")
def state() -> Json:
    return current_table().state()


@blueprint.get("/events")
def events() -> Response:
    states = current_table().watch(_PING_SECONDS)

    def stream() -> Iterator[str]:
        for changed in states:
            if changed is None:
                yield "event: ping\ndata: {}\n\n"
            else:
                yield f"retry: {_RETRY_MILLISECONDS}\ndata: {json.dumps(changed, separators=(',', ':'))}\n\n"

    return Response(stream(), mimetype="text/event-stream", headers={"Cache-Control": "no-store"})


@blueprint.post("/game/plays")
def play() -> Json:
    body = json_body()
    typed, anyway = typed_play(body), bool(optional(body, "anyway", bool))
    return _run(lambda sitting: turns.play(sitting, typed, anyway), takes_turn=True)


@blueprint.post("/game/preview")
def preview() -> Json:
    try:
        made = turns.preview(current_table().sitting(), typed_play(json_body()))
    except IllegalPlay as error:
        return {"legal": False, "problem": str(error), "play": None}
    return {"legal": True, "problem": None, "play": views.play_view(made)}


@blueprint.post("/game/confirm")
def confirm() -> Json:
    anyway = bool(optional(json_body(), "anyway", bool))
    return _run(lambda sitting: turns.confirm(sitting, anyway))


@blueprint.post("/game/pass")
def pass_turn() -> Json:
    return _run(turns.pass_turn, takes_turn=True, is_pass=True)


@blueprint.post("/game/exchange")
def exchange() -> Json:
    count = optional(json_body(), "count", int)
    return _run(lambda sitting: turns.exchange(sitting, count), takes_turn=True)


@blueprint.post("/game/withdraw")
def withdraw() -> Json:
    return _run(turns.withdraw, takes_turn=True)


@blueprint.post("/game/undo")
def undo() -> Json:
    return _run(turns.undo, takes_turn=True)


@blueprint.post("/game/redo")
def redo() -> Json:
    return _run(turns.redo, takes_turn=True)


@blueprint.post("/game/clock")
def clock() -> Json:
    running = required(json_body(), "running", bool)
    return _run(lambda sitting: turns.set_clock(sitting, running))


@blueprint.post("/game/challenge")
def challenge() -> Json:
    body = json_body()
    challenger = optional(body, "challenger", int)
    picked = None if body.get("words") is None else list_of(body["words"], int, '"words"')
    return _run(lambda sitting: challenges.challenge(sitting, challenger, picked), takes_turn=True)


@blueprint.post("/game/verdict")
def verdict() -> Json:
    acceptable = required(json_body(), "acceptable", bool)
    return _run(lambda sitting: challenges.give_verdict(sitting, acceptable))


@blueprint.post("/game/cancel-challenge")
def cancel_challenge() -> Json:
    return _run(challenges.cancel)


@blueprint.post("/game/lookup")
def look_up() -> Json:
    words = required(json_body(), "words", str).replace(",", " ").split()
    return challenges.look_up(current_table().sitting(), words).to_json()


@blueprint.post("/game/end")
def end() -> Json:
    return _run(_ending(json_body()), takes_turn=True)


@blueprint.post("/game/end-preview")
def end_preview() -> Json:
    return views.result_view(_ending(json_body())(current_table().sitting()).game) or {}


def _ending(body: Json) -> Command:
    listed, went_out = optional(body, "racks", list), optional(body, "went_out", int)
    racks = None if listed is None else [typed_tiles(rack, "a rack") for rack in listed]
    return lambda sitting: turns.end(sitting, racks, went_out)


@blueprint.post("/game/square")
def set_square() -> Json:
    body = json_body()
    square = required(body, "row", int), required(body, "col", int)
    tile = None if body.get("tile", "") is None else required(body, "tile", str)
    turn = None if body.get("turn") == "pending" else optional(body, "turn", int)
    return _run(lambda sitting: corrections.set_square(sitting, square, tile, turn))


@blueprint.post("/game/turns/pending/player")
@blueprint.post("/game/turns/<int:turn>/player")
def reassign(turn: int | None = None) -> Json:
    player = required(json_body(), "player", int)
    return _run(lambda sitting: corrections.reassign(sitting, _entry_id(sitting, turn), player))


@blueprint.post("/game/turns/pending/score")
@blueprint.post("/game/turns/<int:turn>/score")
def agree_score(turn: int | None = None) -> Json:
    score = optional(json_body(), "score", int)
    return _run(lambda sitting: corrections.agree_score(sitting, _entry_id(sitting, turn), score))


@blueprint.post("/game/turns/pending/accept")
@blueprint.post("/game/turns/<int:turn>/accept")
def accept(turn: int | None = None) -> Json:
    return _run(lambda sitting: corrections.accept(sitting, _entry_id(sitting, turn)))


def _entry_id(sitting: Sitting, turn: int | None) -> int:
    """No turn means the latest play: the camera may make a pending one final while the tap is on its way."""
    if turn is not None:
        return turn
    if sitting.pending or not sitting.game.standing:
        return sitting.next_id
    return sitting.record.entries[sitting.game.standing[-1].event].id


@blueprint.post("/game/turns/<int:turn>/play")
def replace_play(turn: int) -> Json:
    typed = typed_play(json_body())
    return _run(lambda sitting: corrections.replace_play(sitting, turn, typed.on))


@blueprint.post("/game/turns/<int:turn>/insert-pass")
def insert_pass(turn: int) -> Json:
    return _run(lambda sitting: corrections.insert_pass(sitting, turn), takes_turn=True)


@blueprint.post("/game/turns/<int:turn>/remove")
def remove_turn(turn: int) -> Json:
    return _run(lambda sitting: corrections.remove(sitting, turn))


@blueprint.post("/game/turns/<int:turn>/challenged")
def challenged_off(turn: int) -> Json:
    return _run(lambda sitting: challenges.count_lifting_as_challenge(sitting, turn))


@blueprint.post("/game/take-board")
def take_board() -> Json:
    body = json_body()
    totals = None if body.get("totals") is None else list_of(body["totals"], int, '"totals"')
    to_move = optional(body, "to_move", int)
    return _run(lambda sitting: arrangements.take_board(sitting, totals, to_move))


@blueprint.post("/game/totals")
def set_totals() -> Json:
    body = json_body()
    totals, to_move = list_of(body.get("totals"), int, '"totals"'), optional(body, "to_move", int)
    return _run(lambda sitting: arrangements.set_totals(sitting, totals, to_move))


@blueprint.post("/game/missing")
def set_missing() -> Json:
    tiles = typed_tiles(json_body().get("tiles"), '"tiles"')
    return _run(lambda sitting: arrangements.set_missing(sitting, sitting.game.tile_set.rack(tiles)))


@blueprint.post("/game/word-list")
def set_word_list() -> Json:
    table = current_table()
    words = table.choices.word_list(required(json_body(), "name", str), table.sitting().game.tile_set)
    return _run(lambda sitting: arrangements.set_word_list(sitting, words))


@blueprint.post("/game/dismiss")
def dismiss() -> Json:
    question = required(json_body(), "question", str)
    return _run(lambda sitting: questions.dismiss(sitting, question))
