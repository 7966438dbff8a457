"""A game's score sheet as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re

from companion.rules import Game, Turn, TurnKind, spell

_COLUMNS = ("line", "player", "event", "at", "word", "other words", "tiles", "score", "total")
# Where the list separator is a semicolon, a spreadsheet starts a new cell there even inside quotes.
_FORMULA_START = re.compile(r"""(^|[;,])(?=[\s"]*[-=+@－＝＋＠])""")


def write_csv(game: Game) -> str:
    """One row for each line of the score sheet."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for number, turn in enumerate(game.turns, 1):
        cells = (game.players[turn.player], turn.kind.value, *_details(turn))
        writer.writerow((number, *map(_as_text, cells), turn.score, turn.total))
    return text.getvalue()


def _details(turn: Turn) -> tuple[str, str, str, str]:
    if play := turn.play:
        others = " ".join(word.text for word in play.words[1:])
        return play.at, play.word, others, spell(play.tiles.values())
    exchanged = turn.kind is TurnKind.EXCHANGE and turn.exchanged
    return "", "", "", str(exchanged) if exchanged else spell(turn.tiles)


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub(r"\1'", cell)
