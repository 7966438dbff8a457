"""Short ways to act at a table, as a person and as the camera."""

import json
import re
import sqlite3
from contextlib import closing

from companion.rules import RULE_PRESETS, Board, place_word
from companion.storage.folder import STORE_NAME
from companion.table import Table, commands, log_format, questions
from companion.tracking.proposals import SeenPlay
from companion.web.paths import COMMANDS
from companion.web.views.game import state_view
from companion.web.wording import to_json


class FakeTime:
    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds


def started(preset="box", players=("Ann", "Bo"), *, table=None, word_list=None, **settings):
    table = table or Table.in_memory()
    table.new_game(players, rules=RULE_PRESETS[preset].with_settings(**settings), word_list=word_list)
    return table


def do(table, kind, *values, **fields):
    """Runs a command whose fields are given in order, and gives its reply in English."""
    return str(table.run(kind(**dict(zip(kind.model_fields, values, strict=False)), **fields)).message)


def type_plays(table, *plays):
    for play in plays:
        do(table, commands.Play, *play.split())
    return table


def seen(table, play, **details):
    """Dots stand for tiles already down, so that a play can be seen again once it is final."""
    at, word = play.split()
    tiles = place_word(Board(), at, word.replace(".", "?"), table.game.tile_set)
    kept = {square: tile for (square, tile), mark in zip(tiles.items(), word, strict=True) if mark != "."}
    return SeenPlay(kept, **details)


def propose(table, *proposals):
    table.apply(proposals, table.position())


def sent(table):
    """All that the page is sent, in English."""
    return json.loads(to_json(state_view(table.snapshot())))


def page(table):
    return sent(table)["game"]


def logged(table, game_id=None):
    return [str(message) for _, message in log_format.actions(table.archive, game_id or table.current().id)]


def asked(table):
    return [question.kind for question in questions.open_questions(table.current())]


def sheet(table):
    return [(turn["name"], turn["label"], turn["score"]) for turn in page(table)["turns"]]


def notices(table):
    return list(map(str, table.snapshot().notices))


def turn_id(table, label):
    return next(turn["id"] for turn in page(table)["turns"] if turn["label"] == label)


def sql(folder, statement):
    with closing(sqlite3.connect(folder / STORE_NAME, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def answers(table):
    return [answer["label"] for answer in page(table)["questions"][0]["answers"]]


def tap(table, label):
    """Answers the first question as the page would."""
    answer = page(table)["questions"][0]["answers"][answers(table).index(label)]
    path = answer["url"].removeprefix("/api/game/")
    turn = {"turn": int(path.split("/")[1])} if path.startswith("turns/") else {}
    kind = COMMANDS[re.sub(r"\d+", "<int:turn>", path)]
    return str(table.run(kind.model_validate({**answer["body"], **turn})).message)
