"""Challenges and free look-ups. Apart from the `void` mode, nothing else says whether a word is valid."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules import BLANK, Challenge, ChallengeMode, IllegalAction, Withdraw
from companion.table import pending, sentences
from companion.table.errors import Conflict, TableError
from companion.table.sitting import OpenChallenge, Sitting
from companion.words import Verdict, judge

MAX_LOOKUP_WORDS = 8  # the most that one play can form


def challenge(
    sitting: Sitting, challenger: int | None = None, picked: Sequence[int] | None = None
) -> Sitting:
    """Settled at once by a list that the players brought. Otherwise it stays open for their word."""
    sitting = pending.settle(sitting)
    game = sitting.game
    game.challenge(True, challenger)  # refuses a challenge that the rules do not allow
    assert game.last_play
    words = [word.text.upper() for word in game.last_play.words]
    if picked is not None and game.rules.challenger_picks_words:
        if not picked or not set(picked) <= set(range(len(words))):
            raise IllegalAction(f"Pick at least one of the play's {len(words)} words to challenge.")
        words = [words[index] for index in sorted(set(picked))]
    if sitting.word_list is not None and any(BLANK in word for word in words):
        raise IllegalAction("A blank in this play has no letter yet; name it, then challenge.")
    opened = OpenChallenge(game.to_move if challenger is None else challenger, tuple(words))
    if opened.challenger == game.standing[-1].player:  # the others have lost their turns
        opened = replace(opened, challenger=(opened.challenger + 1) % len(game.players))
    sitting = replace(sitting, scene=replace(sitting.scene, challenge=opened))
    verdict = verdict_of(sitting)
    if verdict and (verdict.official or (verdict.acceptable and game.rules.challenge is ChallengeMode.FREE)):
        return give_verdict(sitting, verdict.acceptable)
    text = describe_open(sitting)
    return replace(sitting.note(text), announcement=(f"{sitting.revision}:{text}", text))


def verdict_of(sitting: Sitting) -> Verdict | None:
    opened = sitting.scene.challenge
    if opened is None or sitting.word_list is None or any(BLANK in word for word in opened.words):
        return None
    return judge(opened.words, sitting.word_list)


def describe_open(sitting: Sitting) -> str:
    opened = sitting.scene.challenge
    assert opened
    start = f"{sitting.game.players[opened.challenger]} challenges {sentences.listed(opened.words)}."
    if verdict := verdict_of(sitting):
        return f"{start} {verdict.sentence} Does the table agree?"
    return f"{start} This game has no word list, so the table decides: is the play acceptable?"


def give_verdict(sitting: Sitting, acceptable: bool, by_camera: bool = False) -> Sitting:
    opened = _open(sitting)
    verdict = verdict_of(sitting)
    if verdict and verdict.acceptable == acceptable:
        judged = verdict.sentence
    else:
        judged = f"The table finds the play {'acceptable' if acceptable else 'not acceptable'}."
    if not acceptable:
        sitting = pending.withdraw(sitting)  # a reply already laid may lean on the tiles that come off
    record = sitting.record.appended(
        sitting.entry(Challenge(acceptable, opened.challenger, len(opened.words)))
    )
    return sitting.commit(
        f"{judged} {sentences.describe_challenge(record.game, opened.challenger)}", record, by_camera
    )


def cancel(sitting: Sitting) -> Sitting:
    _open(sitting)
    cancelled = replace(sitting, scene=replace(sitting.scene, challenge=None), announcement=None)
    return cancelled.note("The challenge was called off.")


def _open(sitting: Sitting) -> OpenChallenge:
    if sitting.scene.challenge is None:
        raise Conflict(
            "No challenge is waiting for a verdict; it may just have been settled on another screen."
        )
    return sitting.scene.challenge


def count_lifting_as_challenge(sitting: Sitting, entry_id: int) -> Sitting:
    """Answers "why was that play lifted?" with "it was challenged off"."""
    sitting = pending.settle(sitting)
    index = sitting.record.index_of(entry_id)
    entry, line = sitting.record.entries[index], sitting.record.line_of(index)
    if not isinstance(entry.event, Withdraw) or not sitting.game.before(index).can_challenge or line is None:
        raise TableError("That turn is not a play that was lifted straight after it was made.")
    record = sitting.record.replaced(index, replace(entry, event=Challenge(acceptable=False)))
    text = f"{sitting.game.players[line.player]}'s play was challenged off, so that turn is lost."
    return sitting.commit(text, record)


def may_look_up(sitting: Sitting) -> bool:
    return sitting.word_list is not None and (sitting.game.rules.free_lookup or sitting.game.is_over)


def look_up(sitting: Sitting, words: Sequence[str]) -> Verdict:
    if sitting.word_list is None:
        raise TableError("This game has no word list; add one, or judge the word yourselves.")
    if not may_look_up(sitting):
        raise TableError("This table does not allow free look-ups; play the word, and it can be challenged.")
    if len(words) > MAX_LOOKUP_WORDS:
        raise TableError(f"Look up at most {MAX_LOOKUP_WORDS} words at a time.")
    return judge(words, sitting.word_list)
