"""`companion rebuild`: a game from its last board and its paper score sheet."""

import json
from pathlib import Path

import click

from companion.cli.data_folder import data_option
from companion.cli.exports import export_option, write_export
from companion.cli.positions import load_position
from companion.cli.word_options import chosen_word_list, words_option
from companion.errors import CompanionError
from companion.rebuilding import Column, Rebuilt, read_column, rebuild
from companion.records import load_tile_set
from companion.table.log_format import fresh_state
from companion.table.summary import summary
from companion.textfiles import printable, quoted
from companion.words.wordlist import WordListError

_EXAMPLE = '"Ann: 28 14 0 31"'


@click.command()
@click.argument("source", metavar="IMAGE|CGP")
@click.option(
    "--scores", multiple=True, metavar=_EXAMPLE, help="One player's turns. Repeat it for each player."
)
@click.option("--totals", multiple=True, metavar='"Ann: 28 42 42 73"', help="The same, as running totals.")
@click.option(
    "--tiles", metavar="SET", help="A language code or a TOML file. [default: the position's, or en]"
)
@words_option
@data_option
@export_option
@click.option("--json", "as_json", is_flag=True, help="Print the game and the differences as JSON.")
@click.pass_context
def command(
    ctx: click.Context,
    source: str,
    scores: tuple[str, ...],
    totals: tuple[str, ...],
    tiles: str | None,
    list_name: str | None,
    data: Path | None,
    export: Path | None,
    as_json: bool,
) -> None:
    """Work a game out from its last board and its paper score sheet, and name the sheet's slips.

    Give the first player first, and write 0 or a dash for a turn that scored nothing.
    The exit status is 1 if there is a slip.
    """
    if bool(scores) == bool(totals):
        raise CompanionError(
            f"Give every player's column with --scores {_EXAMPLE}, or every one with --totals."
        )
    columns = [_column(text, bool(totals)) for text in scores or totals]
    position = load_position(source, load_tile_set(tiles) if tiles else None, None)
    try:
        words = chosen_word_list(list_name, position.tile_set, data)
    except WordListError:
        if list_name:
            raise
        words = None  # none comes with these tiles, and the scores alone usually fix the order
    rebuilt = rebuild(position.board, columns, position.tile_set, words, position.unsure)
    click.echo(_as_json(rebuilt) if as_json else _report(rebuilt))
    if export:
        write_export(rebuilt.game, export)
    ctx.exit(1 if rebuilt.differences else 0)


def _column(text: str, totals: bool) -> Column:
    name, colon, numbers = text.replace("：", ":").rpartition(":")
    if not colon:
        raise CompanionError(f"{quoted(text)} names no player; write a column like {_EXAMPLE}.")
    return read_column(name, numbers, totals=totals)


def _as_json(rebuilt: Rebuilt) -> str:
    game = summary(fresh_state(rebuilt.game, None))
    for play, turn in zip(game["plays"], rebuilt.game.plays, strict=True):
        play["needs_review"] = turn.event in rebuilt.doubtful
    differences = [
        {"player": each.player, "turn": each.turn, "written": each.written, "score": each.score}
        for each in rebuilt.differences
    ]
    notes = list(map(str, rebuilt.notes))
    return json.dumps(
        {**game, "differences": differences, "winner_changes": rebuilt.winner_changes, "notes": notes}
    )


def _report(rebuilt: Rebuilt) -> str:
    game, lines = rebuilt.game, []
    width = max(map(len, game.players))
    for turn in game.turns:
        what = f"{turn.play.at} {turn.play.word}" if turn.play else turn.kind.value.replace("-", " ")
        flag = "  check this one" if turn.event in rebuilt.doubtful else ""
        lines.append(f"{game.players[turn.player]:{width}}  {what:19} {turn.score:4} {turn.total:4}{flag}")
    lines += ["", *map(str, rebuilt.notes)]
    for difference in rebuilt.differences:
        lines += [str(difference.message), *(f"    {sums}" for sums in difference.arithmetic)]
    for name, total, written in zip(game.players, game.totals, rebuilt.written_totals, strict=True):
        lines.append(f"{name}: {total}" + ("" if total == written else f" (the sheet says {written})"))
    return "\n".join(map(printable, [*lines, str(rebuilt.verdict)]))
