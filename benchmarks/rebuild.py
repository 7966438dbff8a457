"""Rebuilds recorded games from their last position and their scores, and times it.

    python benchmarks/rebuild.py ../shared/corpus/records [--half tuning|held-out] [--no-words]

The records are split by their order in the folder. The search's costs were chosen on the first of each pair.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from companion.rebuilding import RebuildError, read_column, rebuild
from companion.records import import_game
from companion.rules import Board, Game, Square, face
from companion.words import WordList
from companion.words.builtin import builtin_word_list

ERRORS = (-20, -10, -10, -6, -5, -4, -3, -2, -2, -1, -1, 1, 1, 2, 2, 3, 4, 5, 6, 10, 10, 20)

Sheet = list[list[int]]
Slips = set[tuple[int, int]]


def sheet_of(game: Game, extras: bool = False) -> Sheet:
    """Each player's turns. With `extras`, also withdrawn scores, bonuses and racks, as lines of their own."""
    columns: Sheet = [[] for _ in game.players]
    for turn in game.turns:
        if extras and (turn.ends_turn or turn.score):
            columns[turn.player].append(turn.score)
        elif turn.ends_turn:
            columns[turn.player].append(turn.play.score if turn.play and not turn.withdrawn else 0)
    return columns


def misadd(columns: Sheet, count: int, chance: random.Random) -> Slips:
    scored = [
        (player, line) for player, each in enumerate(columns) for line, points in enumerate(each) if points
    ]
    slips = chance.sample(scored, min(count, len(scored) // 3))
    for player, line in slips:
        columns[player][line] += chance.choice([each for each in ERRORS if columns[player][line] + each > 0])
    return set(slips)


def cases(game: Game, chance: random.Random) -> Iterator[tuple[str, Sheet, Slips | None]]:
    """A name, a sheet, and the turns that should be named, or None if the sheet should be refused."""
    yield "as scored", sheet_of(game), set()
    yield "with bonuses and racks", sheet_of(game, extras=True), set()
    for count in (1, 1, 1, 2, 3):
        columns = sheet_of(game)
        yield f"{count} mis-added", columns, misadd(columns, count, chance)
    columns = sheet_of(game)
    for column in columns:
        chance.shuffle(column)
    if len(game.standing) >= 10:
        yield "shuffled", columns, None


def plays_of(game: Game) -> list[tuple[int, dict[Square, str]]]:
    plays = ((turn.player, turn.play) for turn in game.standing if turn.play)
    return [(player, {at: face(tile) for at, tile in play.tiles.items()}) for player, play in plays]


def measure(game: Game, columns: Sheet, slips: Slips | None, words: WordList | None) -> Counter[str]:
    board = Board({square: face(tile) for square, tile in game.board.tiles.items()})  # as a photo gives it
    sheet = [
        read_column(name, " ".join(map(str, each))) for name, each in zip(game.players, columns, strict=True)
    ]
    truth = plays_of(game)
    try:
        rebuilt = rebuild(board, sheet, game.tile_set, words)
    except RebuildError:
        return Counter(games=1, plays=len(truth), refused=1)
    found = plays_of(rebuilt.game)
    flags = [turn.event in rebuilt.doubtful for turn in rebuilt.game.standing]
    return Counter(
        games=1,
        plays=len(truth),
        right=sum(play in truth for play in found),
        in_order=sum(one == other for one, other in zip(found, truth, strict=False)),
        flagged=sum(flags),
        hedged=any(note.key == "rebuild.not_exhausted" for note in rebuilt.notes),
        silent=sum(play not in truth and not flag for play, flag in zip(found, flags, strict=True)),
        named={(each.player, each.turn) for each in rebuilt.differences} == slips,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--no-words", action="store_true", help="Use no word list.")
    parser.add_argument("--only", default="", help="Only the cases whose name has this in it.")
    options = parser.parse_args()
    counts: dict[str, Counter[str]] = {}
    seconds: dict[str, list[float]] = {}
    for path in sorted(options.folder.glob("*.gcg"))[options.half == "held-out" :: 2]:
        game = import_game(path.read_bytes(), path.name).game
        words = None if options.no_words else builtin_word_list(game.tile_set)
        for name, columns, slips in cases(game, random.Random(path.name)):
            if options.only in name and game.standing:
                start = time.process_time()
                count = measure(game, columns, slips, words)
                seconds.setdefault(name, []).append(time.process_time() - start)
                counts.setdefault(name, Counter()).update(count)
                if not (count["named"] or (slips is None and count["refused"])):
                    print(f"{path.name}, {name}: {dict(count)}")
    for name, count in counts.items():
        shares = (
            f"{key} {count[key] / count['plays']:.1%}" for key in ("right", "in_order", "flagged", "silent")
        )
        print(
            f"{name}: {count['plays']} plays, {', '.join(shares)}; of {count['games']} sheets, "
            f"{count['named']} have exactly their slips named, {count['hedged']} ask for a check "
            f"of the slips and {count['refused']} are refused; "
            f"CPU median {statistics.median(seconds[name]):.2f} s, worst {max(seconds[name]):.2f} s"
        )


if __name__ == "__main__":
    main()
