"""Prints what `companion replay` found, for a person."""

import rich.console
import rich.table
import rich.text

from companion.afterwards.board_alone import BoardAlone
from companion.rules import Game
from companion.rules.schema import Json
from companion.table.summary import Summary

_VERDICTS = {True: "acceptable", False: "not in the list", None: "not judged"}


def print_result(game: Game, summary: Summary, extras: Json) -> None:
    console = rich.console.Console(markup=False, highlight=False, emoji=False)
    if "board_alone" in extras:
        _print_board_alone(console, extras["board_alone"])
    else:
        _print_sheet(console, game, summary)
    if "differences" in extras:
        console.print()
        for line in extras["differences"] or ["Every play is as in the corrected game."]:
            console.print(line, soft_wrap=True)


def _print_sheet(console: rich.console.Console, game: Game, summary: Summary) -> None:
    sheet = rich.table.Table("Player", "Play", "Score", "Total", "", box=None)
    for turn, play in zip(game.plays, summary["plays"], strict=True):
        notes = ["lifted"] * play["withdrawn"] + ["check this one"] * play["needs_review"]
        cells = (
            game.players[turn.player],
            f"{play['at']} {play['word']}",
            turn.score,
            turn.total,
            ", ".join(notes),
        )
        sheet.add_row(*(rich.text.Text(str(cell)) for cell in cells))
    console.print(sheet if game.plays else "No plays were seen.")
    console.print("   ".join(f"{each['name']} {each['score']}" for each in summary["players"]))


def _print_board_alone(console: rich.console.Console, board: BoardAlone) -> None:
    console.print(str(board.text))
    words = rich.table.Table("At", "Word", str(board.word_list or "No word list"), box=None)
    for each in board.words:
        words.add_row(each.at, each.word, _VERDICTS[each.acceptable])
    console.print(words)
    if board.notice:
        console.print(str(board.notice))
    console.print(f"Not on the board: {' '.join(board.unplayed) or 'no tiles'}")
