"""An open challenge, whose buttons say what they do to the score, and the verdict on a settled one."""

from companion.messages import Message
from companion.table import challenges
from companion.table.commands import GiveVerdict
from companion.table.state import GameState
from companion.web.paths import request_for
from companion.web.views import View
from companion.web.views.parts import VerdictView, verdict_view
from companion.web.views.prompts import AnswerView

_IT_IS_A_WORD = {
    "challenge.stands_turn_lost": "dispute.word_turn_lost",
    "challenge.stands_gains": "dispute.word_gains",
    "challenge.stands_loses": "dispute.word_loses",
}


class ChallengeView(View):
    text: Message
    words: list[str]
    challenger: int
    overtaken: bool
    verdict: VerdictView | None
    answers: list[AnswerView]  # the likeliest first


def open_challenge(state: GameState) -> ChallengeView | None:
    if state.scene.challenge is None:
        return None
    verdict, answers = challenges.verdict_of(state), [*_ways_to_stand(state), _take_off(state)]
    return ChallengeView(
        text=challenges.describe_open(state),
        words=challenges.words_of(state),
        challenger=state.scene.challenge.challenger,
        overtaken=challenges.is_overtaken(state),
        verdict=verdict_view(verdict) if verdict else None,
        answers=answers[::-1] if verdict and not verdict.acceptable else answers,
    )


def _ways_to_stand(state: GameState) -> list[AnswerView]:
    effect, free = challenges.effect_of(state, True), Message("dispute.let_stand")
    upheld = request_for(GiveVerdict(acceptable=True))
    if effect.key not in _IT_IS_A_WORD:
        return [AnswerView(free, *upheld)]
    return [
        AnswerView(Message(_IT_IS_A_WORD[effect.key], effect.params), *upheld),
        AnswerView(free, *request_for(GiveVerdict(acceptable=True, penalty=False))),
    ]


def _take_off(state: GameState) -> AnswerView:
    turn, command = challenges.challenged_turn(state), GiveVerdict(acceptable=False)
    lifted = len(state.shown_game.standing) - len(command.apply(state).shown_game.standing)
    key = "dispute.take_off_with_later" if lifted > 1 else "dispute.take_off"
    facts = {"name": state.game.players[turn.player], "points": str(turn.score)}
    return AnswerView(Message(key, facts), *request_for(command))


class SettledView(View):
    id: str
    effect: Message
    verdict: VerdictView | None  # none where the table overruled it
    remember: list[str]  # the words that stand although the list lacks them


def settled(state: GameState) -> SettledView | None:
    last, word_list = state.settled, state.word_list
    if not (last and state.announcement and state.announcement.id == last.announcement):
        return None
    if last.stands == last.verdict.acceptable:
        return SettledView(last.announcement, last.effect, verdict_view(last.verdict), [])
    lacking = [word for word in last.verdict.words if word_list and word not in word_list]
    return SettledView(last.announcement, last.effect, None, lacking) if lacking else None
