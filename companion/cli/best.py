"""`companion best`: the best plays for a position and a rack."""

import json
from collections import Counter
from pathlib import Path

import click

from companion.cli.data_folder import data_option
from companion.cli.positions import load_position
from companion.cli.word_options import chosen_word_list, words_option
from companion.records import load_tile_set
from companion.rules import BLANK, Board, TileSet, face, is_blank, parse_coordinate, score_play
from companion.study import Move, find_plays
from companion.study.finder import StudyError, has_legal_play
from companion.study.review import name_blanks, with_bingo_bonus
from companion.textfiles import quoted


@click.command()
@click.argument("source", metavar="IMAGE|FILE.gcg|CGP", nargs=-1, required=True)
@click.option("--rack", help="Up to seven tiles, with ? for a blank. [default: the position's own]")
@words_option
@click.option("--top", type=click.IntRange(min=0), default=10, show_default=True, help="0 lists every play.")
@click.option(
    "--before", type=click.IntRange(min=1), metavar="N", help="In a record, go back to before play N."
)
@click.option("--blank", "blanks", multiple=True, metavar="H8=E", help="The letter of a blank in a photo.")
@click.option("--any", "only_any", is_flag=True, help="Only say whether any legal play is left.")
@click.option(
    "--tiles", metavar="SET", help="A language code or a TOML file. [default: the position's, or en]"
)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the plays as JSON.")
@click.pass_context
def command(
    ctx: click.Context,
    source: tuple[str, ...],
    rack: str | None,
    list_name: str | None,
    top: int,
    before: int | None,
    blanks: tuple[str, ...],
    only_any: bool,
    tiles: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """List the legal plays for a rack, best first.

    The exit status is 1 if there is none. With --any and no rack, every unseen tile is tried.
    """
    position = load_position(" ".join(source), load_tile_set(tiles) if tiles else None, before)
    tile_set = position.tile_set
    if rack is None:
        rack = position.rack or (None if only_any else position.recorded_rack) or None
    word_list = chosen_word_list(list_name, tile_set, data, studying=rack is not None)
    board, guesses = name_blanks(_with_blanks(position.board, blanks, tile_set), tile_set, word_list)
    advice = BLANK in board.tiles.values() and "Give a blank its letter like this: --blank H8=E."
    for note in filter(None, (*position.notes, *guesses, advice, word_list.caution)):
        click.echo(f"Note: {note}", err=True)
    if rack is None and not only_any:
        raise StudyError("There is no rack; give one, like --rack AEINRS?.")
    if rack is None:
        unseen = tile_set.bag() - Counter(map(face, board.tiles.values()))
        moves, found = [], has_legal_play(board, list(unseen.elements()), tile_set, word_list)
    else:
        moves = with_bingo_bonus(find_plays(board, rack, tile_set, word_list), position.bingo_bonus)
        found = bool(moves)
    shown = moves[: top or None]
    if as_json:
        plays = [{"at": move.at, "word": move.word, "score": move.score} for move in shown]
        click.echo(json.dumps({"play_left": found} if only_any else {"plays": plays}))
    elif not found:
        click.echo(f"There is no legal play in {word_list.name}.")
    elif only_any:
        click.echo(f"There is a legal play in {word_list.name}.")
    else:
        click.echo(_table(shown, board, tile_set))
        click.echo(f"The best {len(shown):,} of {len(moves):,} in {word_list.name}. Lower case is a blank.")
    ctx.exit(0 if found else 1)


def _with_blanks(board: Board, blanks: tuple[str, ...], tile_set: TileSet) -> Board:
    for given in blanks:
        name, _, letter = given.partition("=")
        square, _ = parse_coordinate(name)
        if letter.upper() not in tile_set.alphabet:
            raise StudyError(f"{quoted(given)} does not name a letter of this set; write it like H8=E.")
        if not is_blank(board.tiles.get(square, "")):
            raise StudyError(f"There is no blank on {name.upper()}; check the square.")
        board = board.with_tiles({square: letter.lower()})
    return board


def _table(moves: list[Move], board: Board, tile_set: TileSet) -> str:
    width = max(len(move.word) for move in moves)
    rows = []
    for move in moves:
        words = [word.text for word in score_play(board, move.tiles, tile_set).words]
        others = [word for word in words if word != "".join(move.spelling)]
        rows.append(f"{move.score:>4}  {move.at:<3}  {move.word:<{width}}  {', '.join(others)}".rstrip())
    return "\n".join(rows)
