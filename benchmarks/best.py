"""CPU time to find every play, over the positions and racks of real records."""

import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import click

from companion.records import import_game
from companion.records.gcg_lines import Kind, parse_gcg
from companion.rules import BLANK, TILE_SETS, Board
from companion.study import find_plays
from companion.study.drill import Drill
from companion.study.finder import StudyError, parse_rack
from companion.study.prefixes import prefixes_of
from companion.textfiles import decode_text
from companion.words.builtin import LANGUAGES, builtin_list, english_word_list

ENGLISH = TILE_SETS["en"]


def positions(folder: Path) -> Iterator[tuple[Board, str]]:
    """The board before each play of each English game, and the rack that the player held."""
    for path in sorted(folder.glob("*.gcg")):
        game = import_game(path.read_bytes(), path.name).game
        if game.tile_set != ENGLISH:
            continue
        lines = parse_gcg(decode_text(path.read_bytes(), path.name), path.name).lines
        for turn, line in zip(game.plays, (line for line in lines if line.kind is Kind.PLAY), strict=True):
            try:
                parse_rack(line.rack, ENGLISH)
            except StudyError:
                continue
            yield game.before(turn.event).board, line.rack


def with_two_blanks(rack: str) -> str:
    return rack.replace(BLANK, "")[:5] + BLANK * 2


def report(label: str, cases: list[tuple[Board, str]]) -> None:
    words, seconds = english_word_list(), []
    for board, rack in cases:
        prefixes_of.cache_clear()  # as a command does, each search starts knowing nothing
        started = time.process_time()
        find_plays(board, rack, ENGLISH, words)
        seconds.append(time.process_time() - started)
    median, worst = statistics.median(seconds), max(seconds)
    click.echo(f"{label}: {len(seconds)} positions, median {median:.3f} s, slowest {worst:.2f} s")


def report_language(code: str) -> None:
    """Most languages have no records, so the finder plays ten turns against itself."""
    tile_set, words, board, seconds = TILE_SETS[code], builtin_list(code), Board(), []
    bag = sorted(tile_set.bag().elements())
    for turn in range(10):
        prefixes_of.cache_clear()
        started = time.process_time()
        moves = find_plays(board, " ".join(random.Random(turn).sample(bag, 7)), tile_set, words)
        seconds.append(time.process_time() - started)
        board = board.with_tiles(moves[0].tiles) if moves else board
    started = time.process_time()
    found = len(Drill.generate(tile_set, words, seed=0).words)
    click.echo(
        f"{words.name}: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s; "
        f"a first drill, of {found} words, {time.process_time() - started:.2f} s"
    )


@click.command()
@click.argument("records", default="../shared/corpus/records", type=click.Path(exists=True, path_type=Path))
@click.option("--every", default=1, show_default=True, help="Use one position in this many.")
def main(records: Path, every: int) -> None:
    cases = list(positions(records))
    if not cases:
        raise click.ClickException(f"There are no English GCG records in {records}.")
    report("racks as played", cases[::every])
    if held_both := [(board, rack) for board, rack in cases if rack.count(BLANK) == 2]:
        report("those that held two blanks", held_both)
    # Few real racks hold both blanks, so they are also put on other racks.
    report(
        "two blanks put on the rack", [(board, with_two_blanks(rack)) for board, rack in cases[:: 40 * every]]
    )
    for code in LANGUAGES:
        report_language(code)


if __name__ == "__main__":
    main()
