"""What the table agrees on outside any turn: the board as it lies, the totals so far, its tiles, its list."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules import Adjust, BadSetup, Board, ChallengeMode, Rules, SetBoard
from companion.table import corrections, following, pending, sentences
from companion.table.errors import Conflict, TableError
from companion.table.record import Entry, Record
from companion.table.sitting import Sitting
from companion.words import WordList

MAX_TOTAL = 99_999  # points


def take_board(sitting: Sitting, totals: Sequence[int] | None = None, to_move: int | None = None) -> Sitting:
    """Takes the board as the camera sees it now, whatever the rules make of it."""
    if sitting.puzzle is None:
        raise Conflict(
            "The camera sees nothing that differs from the game, so there is no other board to take."
        )
    board = Board(following.as_people_know(sitting, sitting.puzzle.tiles))
    record = sitting.record.appended(sitting.entry(SetBoard(board, to_move)))
    text = "The board was taken as it lay."
    if totals is not None:
        record = _with_totals(record, totals, sitting.next_id + 1)
        text += f" Totals: {sentences.scores(record.game)}."
    # The tiles are still the camera's reading, so it may go on checking them.
    return replace(sitting, pending=None, puzzle=None).commit(text, record, by_camera=True)


def set_totals(sitting: Sitting, totals: Sequence[int], to_move: int | None = None) -> Sitting:
    """For a game that the camera joined late. The doubts about earlier plays then no longer matter."""
    sitting = pending.settle(sitting)
    record = _with_totals(sitting.record, totals, sitting.next_id)
    if to_move is not None and to_move != record.game.to_move:
        record.setup.check_player(to_move)
        record = corrections.hand_turn_to(record, len(record.entries), to_move, sitting.next_id + len(totals))
    agreed = sitting.commit(f"The totals so far are {sentences.scores(record.game)}.", record)
    return agreed.dismissing(*(f"review-{entry.id}" for entry in record.entries if entry.needs_review))


def _with_totals(record: Record, totals: Sequence[int], next_id: int) -> Record:
    now = record.game.totals
    if len(totals) != len(now) or any(abs(total) > MAX_TOTAL for total in totals):
        raise TableError(f"Give one total for each of the {len(now)} players, each under {MAX_TOTAL + 1:,}.")
    changes = [Adjust(seat, total - now[seat]) for seat, total in enumerate(totals) if total != now[seat]]
    return record.appended(*(Entry(entry_id, change) for entry_id, change in enumerate(changes, next_id)))


def set_missing(sitting: Sitting, tiles: Sequence[str]) -> Sitting:
    record = replace(sitting.record, setup=replace(sitting.record.setup, missing=tuple(tiles)))
    text = (
        f"The set lacks {sentences.listed(map(sentences.tile_name, tiles))}."
        if tiles
        else "The set is complete."
    )
    return sitting.commit(text, record)


def set_word_list(sitting: Sitting, word_list: WordList | None) -> Sitting:
    check_word_list(sitting.game.rules, word_list)
    name = None if word_list is None else word_list.name
    text = f"The word list is now {name}." if name else "The game now has no word list."
    return replace(sitting, word_list=word_list).commit(text, replace(sitting.record, word_list=name))


def check_word_list(rules: Rules, word_list: WordList | None) -> None:
    if rules.challenge is ChallengeMode.VOID and word_list is None:
        raise BadSetup(
            "The void challenge mode checks every play, so it needs a word list; add one or change the mode."
        )
