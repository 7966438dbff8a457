"""Challenges, look-ups and the table's own rulings. But for the `void` mode, nothing else judges a word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from companion.messages import Message, sentences
from companion.rules import BLANK, ChallengeMode, IllegalAction, RulesError, Square, Turn, Word, events
from companion.rules.schema import Number, Text
from companion.table import pending
from companion.table.errors import TableError
from companion.table.phases import Command, InPlay, Rewrite
from companion.table.record import Record, Source
from companion.table.sentences import describe_challenge
from companion.table.state import Announcement, GameState, OpenChallenge, Phase, SettledChallenge
from companion.words import Verdict, WordLibrary, WordList, judge

MAX_LOOKUP_WORDS = 8  # the most that one play can form


class Challenge(InPlay):
    """Settled at once by a list that the players brought. Otherwise it stays open for their word."""

    challenger: Number | None = None
    words: list[Number] | None = None

    def apply(self, state: GameState) -> GameState:
        challenger, picked = self.challenger, self.words if state.game.rules.challenger_picks_words else None
        state = pending.settle(state)
        game = state.game
        game.challenge(True, challenger)  # refuses a challenge that the rules do not allow
        assert game.last_play
        if picked is not None and not (picked and set(picked) <= set(range(len(game.last_play.words)))):
            raise IllegalAction(Message("challenge.pick_words", {"words": len(game.last_play.words)}))
        if challenger is None:
            others = challengers(state)  # after lost turns, the player on turn may be the one challenged
            challenger = game.to_move if game.to_move in others else others[0]
        opened = OpenChallenge(challenger, state.record.entries[-1].id, tuple(sorted(set(picked or ()))))
        state = settle_by_list(state.with_scene(challenge=opened))
        return announce(state).note(describe_open(state)) if state.scene.challenge else state


def challengers(state: GameState) -> list[int]:
    """Who may challenge the last play, from the next in turn."""
    game = state.shown_game
    player = game.standing[-1].player
    return sorted(set(game.playing) - {player}, key=lambda other: (other < player, other))


def settle_by_list(state: GameState, penalty: bool = True) -> GameState:
    """Gives the verdict on an open challenge, if nobody need be asked for it."""
    verdict, free = verdict_of(state), state.game.rules.challenge is ChallengeMode.FREE
    if verdict and (verdict.official or (verdict.acceptable and free)) and not is_overtaken(state):
        return _with_verdict_shown(state, verdict, verdict.acceptable, penalty)
    return state


def _with_verdict_shown(state: GameState, verdict: Verdict, stands: bool, penalty: bool) -> GameState:
    effect = effect_of(state, stands) if penalty or not stands else Message("challenge.let_stand")
    state = give_verdict(state, stands, penalty=penalty)
    assert state.announcement
    return replace(state, settled=SettledChallenge(state.announcement.id, verdict, effect, stands))


def announce(state: GameState) -> GameState:
    spoken = Announcement(f"{state.revision}:{open_challenge(state)}", describe_open(state))
    return replace(state, announcement=spoken)


def open_challenge(state: GameState) -> OpenChallenge:
    assert state.scene.challenge
    return state.scene.challenge


def _verdict_index(state: GameState) -> int:
    return state.record.index_of(open_challenge(state).after) + 1


def challenged_turn(state: GameState) -> Turn:
    index = _verdict_index(state)
    return next(turn for turn in reversed(state.game.plays) if turn.event < index)


def is_overtaken(state: GameState) -> bool:
    """Whether the camera has seen play go on since the challenge was opened."""
    return len(state.with_pending.entries) > _verdict_index(state)


def _words(state: GameState) -> Sequence[Word]:
    """As the play stands now, since a misread tile may be corrected while it is challenged."""
    play = challenged_turn(state).play
    assert play
    return [
        word for index, word in enumerate(play.words) if index in open_challenge(state).picked
    ] or play.words


def words_of(state: GameState) -> list[str]:
    return [word.text.upper() for word in _words(state)]


def blanks_to_name(state: GameState) -> list[Square]:
    """The blanks whose letters a word list needs, to judge the open challenge."""
    if state.scene.challenge is None or state.word_list is None:
        return []
    return sorted({scored.square for word in _words(state) for scored in word.tiles if scored.tile == BLANK})


def verdict_of(state: GameState) -> Verdict | None:
    if state.scene.challenge is None or state.word_list is None or blanks_to_name(state):
        return None
    return judge(words_of(state), state.word_list)


def describe_open(state: GameState) -> Message:
    name = state.game.players[open_challenge(state).challenger]
    start = Message("challenge.opened", {"name": name, "words": words_of(state)})
    verdict = verdict_of(state)
    if is_overtaken(state):
        question = Message("challenge.ask_overtaken")
    elif verdict:
        question = Message("challenge.ask_agreed")
    else:
        question = Message("challenge.ask_blank" if blanks_to_name(state) else "challenge.ask_table")
    return sentences(start, verdict.message if verdict else None, question)


class GiveVerdict(Command):
    """Without `penalty`, a play that stands costs the challenger nothing."""

    phases: ClassVar = {Phase.CHALLENGE}
    acceptable: bool
    penalty: bool = True

    def apply(self, state: GameState) -> GameState:
        verdict = verdict_of(state)
        if verdict and self.acceptable and not verdict.acceptable:  # the table may want to keep the word
            return _with_verdict_shown(state, verdict, True, self.penalty)
        return give_verdict(state, self.acceptable, penalty=self.penalty)


def _event(state: GameState, acceptable: bool) -> events.Challenge:
    return events.Challenge(acceptable, open_challenge(state).challenger, len(_words(state)))


def effect_of(state: GameState, acceptable: bool) -> Message:
    """What this verdict would do to the score and the turns."""
    judged = state.record.splice(
        _verdict_index(state), len(state.record.entries), state.entry(_event(state, acceptable))
    )
    return describe_challenge(judged.game, open_challenge(state).challenger)


def give_verdict(
    state: GameState, acceptable: bool, by_camera: bool = False, penalty: bool = True
) -> GameState:
    """The verdict goes where the challenge was made, before any turn that the camera has seen since."""
    opened, index, verdict = open_challenge(state), _verdict_index(state), verdict_of(state)
    judged = Message("challenge.found_good" if acceptable else "challenge.found_bad")
    if verdict and verdict.acceptable == acceptable:
        judged = verdict.message
    if acceptable and not penalty:  # the record stays as if nobody had challenged
        text = Message("challenge.let_stand")
        if verdict and verdict.acceptable:
            text = sentences(judged, text)
        spoken = Announcement(f"{state.revision}:{opened}:stands", text)
        return replace(state, announcement=spoken).with_scene(challenge=None).note(text)
    entry = state.entry(_event(state, acceptable))
    settled = state.record.splice(index, len(state.record.entries), entry)
    record, whole = _with_later_turns(settled, state.record, index, entry.id + 1)
    stranded = None if whole else Message("challenge.strands_later")
    if not acceptable:
        state = pending.withdraw(state)  # a reply already laid may lean on the tiles that come off
    text = sentences(judged, describe_challenge(settled.game, opened.challenger), stranded)
    return state.with_scene(challenge=None).commit(text, record, by_camera)


def _with_later_turns(record: Record, old: Record, start: int, next_id: int) -> tuple[Record, bool]:
    """Adds the old record's entries from `start`, as far as they still fit, and says whether all did."""
    for entry in old.entries[start:]:
        if entry.source is not Source.ASSUMED:  # the verdict may change whose turn it was
            try:
                record.game.push(entry.event)
            except RulesError:
                return record, False
            record = record.with_play(entry, max(next_id, *(each.id + 1 for each in record.entries)))
    return record, True


class CancelChallenge(Command):
    phases: ClassVar = {Phase.CHALLENGE}

    def apply(self, state: GameState) -> GameState:
        return (
            replace(state, announcement=None).with_scene(challenge=None).note(Message("challenge.called_off"))
        )


class CountAsChallenged(Rewrite):
    """Answers "why was that play lifted?" with "it was challenged off"."""

    turn: Number

    def apply(self, state: GameState) -> GameState:
        state = pending.settle(state)
        index = state.record.index_of(self.turn)
        entry, line = state.record.entries[index], state.record.line_of(index)
        if (
            not isinstance(entry.event, events.Withdraw)
            or not state.game.before(index).can_challenge
            or line is None
        ):
            raise TableError(Message("challenge.not_lifted"))
        record = state.record.replaced(index, replace(entry, event=events.Challenge(acceptable=False)))
        return state.commit(
            Message("challenge.was_lifted", {"name": state.game.players[line.player]}), record
        )


def may_look_up(state: GameState) -> bool:
    return state.word_list is not None and (state.game.rules.free_lookup or state.game.is_over)


def look_up(state: GameState, words: Sequence[str]) -> Verdict:
    if state.word_list is None:
        raise TableError(Message("challenge.no_list"))
    if not may_look_up(state):
        raise TableError(Message("challenge.no_look_ups"))
    return judge_typed(words, state.word_list)


def judge_typed(words: Sequence[str], word_list: WordList) -> Verdict:
    if len(words) > MAX_LOOKUP_WORDS:
        raise TableError(Message("challenge.too_many_words", {"most": MAX_LOOKUP_WORDS}))
    return judge(words, word_list)


class RuleOnWord(Command, arbitrary_types_allowed=True):
    """Allows or bans a word, or with None leaves it to the list. That may settle an open challenge."""

    word: Text
    accepted: bool | None
    for_good: bool
    library: WordLibrary

    def apply(self, state: GameState) -> GameState:
        word, accepted, for_good, library = self.word, self.accepted, self.for_good, self.library
        if state.word_list is None:
            raise TableError(Message("own_words.no_list"))
        spelled = library.decided.rule(word, accepted, state.word_list, state.id, for_good)
        state = replace(state, word_list=library.open(state.word_list.name, state.game.tile_set, state.id))
        ruling = "forgotten" if accepted is None else "allowed" if accepted else "banned"
        lasting = "_for_good" if for_good and accepted is not None else ""
        noted = pending.judged_again(state).note(
            Message(f"own_words.is_{ruling}{lasting}", {"word": spelled})
        )
        return settle_by_list(noted, penalty=not accepted)  # the challenger went by the list as it was


def words_to_explain(state: GameState, entry_id: int) -> list[str]:
    """A play's words, unless their meanings would tell a player whether to challenge it."""
    index = state.record.index_of(entry_id)
    line, later = state.record.line_of(index), state.record.entries[index + 1 : index + 2]
    upheld = any(isinstance(entry.event, events.Challenge) and entry.event.acceptable for entry in later)
    if line and line.play and (upheld or state.game.is_over or state.game.rules.free_lookup):
        return list(dict.fromkeys(word.text.upper() for word in line.play.words))
    return []
