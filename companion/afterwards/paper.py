"""Keeps a rebuilt game among the past ones."""

from dataclasses import replace

from companion.messages import sentences
from companion.rebuilding.game import Rebuilt
from companion.table import Table, log_format
from companion.words import WordList


def store(rebuilt: Rebuilt, words: WordList | None, table: Table) -> str:
    """Doubtful plays are flagged, and each slip stays with its turn. Gives the game's id."""
    state = log_format.fresh_state(rebuilt.game, words)
    entries = tuple(
        replace(
            entry,
            needs_review=index in rebuilt.doubtful,
            corrections=tuple(slip.message for slip in rebuilt.differences if slip.event == index),
        )
        for index, entry in enumerate(state.record.entries)
    )
    state = replace(state, history=replace(state.history, record=replace(state.record, entries=entries)))
    table.word_library.keep_for(state.id, words)
    with table.archive.transaction():
        log_format.save_new(table.archive, state, sentences(rebuilt.verdict, *rebuilt.notes))
    return state.id
