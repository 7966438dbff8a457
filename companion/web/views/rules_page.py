"""Answers to the usual arguments, for one table's settings."""

from collections.abc import Sequence

from companion.messages import Message, sentences
from companion.rules import BLANK, RULE_PRESETS, ChallengeMode, Game, GoingOut, Rules
from companion.rules.settings import choice_labels, preset_label, setting_label
from companion.table.sentences import tile_names
from companion.web.views import View
from companion.words.builtin import CODES, title_of


class Difference(View):
    setting: Message
    value: Message | int


class Section(View):
    question: Message
    answer: Message


class RulesPage(View):
    title: Message
    differences: list[Difference]
    sections: list[Section]


def rules_page(game: Game, word_list: str | None, saved: Sequence[Rules] = ()) -> RulesPage:
    rules = game.rules
    doubled = rules.going_out is GoingOut.DOUBLE and len(game.playing) == 2
    answers = {
        "start": [Message("rulebook.start")],
        "players": [
            Message("rulebook.joining"),
            Message("rulebook.leaving"),
            Message("results.rule"),
            *_head_starts(game),
        ],
        "placing": [Message("rulebook.placing")],
        "scoring": [Message("rulebook.scoring")],
        "premiums": [Message("rulebook.premiums")],
        "bonus": [Message("rulebook.bonus", {"points": rules.bingo_bonus})],
        "blanks": [Message("rulebook.blanks_swap" if rules.blank_swap else "rulebook.blanks_stay")],
        "lifting": [
            Message("rulebook.lifting_loses" if rules.lifting_loses_turn else "rulebook.lifting_free")
        ],
        "exchange": [Message("rulebook.exchange"), *_if_set("rulebook.exchange_floor", rules.exchange_floor)],
        "words": _words(rules, word_list),
        "challenge": _challenging(rules),
        "ending": [
            Message(f"rulebook.ending_{rules.stalemate}"),
            *_if_set("rulebook.target", rules.target_score),
        ],
        "racks": [
            Message("rulebook.racks_double" if doubled else "rulebook.racks_transfer"),
            Message("rulebook.racks_nobody"),
        ],
        "ties": [Message(f"rulebook.ties_{rules.ties}")],
        "clock": [*_clock(rules), *_turn_timer(rules)],
        "hints": [Message("rulebook.hints_on" if rules.hints else "rulebook.hints_off")],
        "bag": _bag(game),
    }
    title = preset_label(rules.name)
    # Saved rules that have since been forgotten still go by their name.
    namesake = next((each for each in (*RULE_PRESETS.values(), *saved) if each.name == rules.name), rules)
    title = title if rules == namesake else Message("rulebook.changed", {"rules": title})
    sections = [
        Section(Message(f"rulebook.ask_{topic}"), sentences(*said)) for topic, said in answers.items()
    ]
    return RulesPage(title, _differences(rules), sections)


def _differences(rules: Rules) -> list[Difference]:
    """The settings in which these rules part from their preset, or else from the box."""
    usual = RULE_PRESETS.get(rules.name, RULE_PRESETS["box"]).settings()
    return [
        Difference(setting_label(key), _setting_value(key, value))
        for key, value in rules.settings().items()
        if value != usual[key]
    ]


def _setting_value(key: str, value: bool | int | str) -> Message | int:
    if isinstance(value, bool):
        return Message("rulebook.yes" if value else "rulebook.no")
    return choice_labels(key)[value] if isinstance(value, str) else value


def _head_starts(game: Game) -> list[Message]:
    return [
        Message("rules.line_head-start", {"name": name, "score": points})
        for name, points in zip(game.players, game.head_starts, strict=True)
        if points
    ]


def _if_set(key: str, count: int) -> list[Message]:
    return [Message(key, {"count": count})] if count else []


def _words(rules: Rules, word_list: str | None) -> list[Message]:
    source = "rulebook.list_unofficial" if word_list in CODES else "rulebook.list"
    return [
        Message(source, {"name": title_of(word_list)}) if word_list else Message("rulebook.no_list"),
        Message("rulebook.not_words"),
        Message("rulebook.lookup_on" if rules.free_lookup else "rulebook.lookup_off"),
    ]


def _challenging(rules: Rules) -> list[Message]:
    if rules.challenge is ChallengeMode.VOID:
        return [Message("rulebook.void")]
    return [
        Message("rulebook.unchallenged"),
        Message("rulebook.picked_words" if rules.challenger_picks_words else "rulebook.all_words"),
        Message("rulebook.bad_play"),
        Message(f"rulebook.good_play_{rules.challenge}"),
        Message("rulebook.last_play"),
    ]


def _clock(rules: Rules) -> list[Message]:
    if not rules.clock_minutes:
        return [Message("rulebook.no_clock")]
    return [
        Message("rulebook.minutes", {"count": rules.clock_minutes}),
        Message("rulebook.overtime", {"count": rules.overtime_penalty}),
        Message("rulebook.clock_stops"),
    ]


def _turn_timer(rules: Rules) -> list[Message]:
    limit = _if_set("rulebook.turn_timer", rules.turn_seconds)
    return limit and [*limit, Message("rulebook.timer_is_free")]


def _bag(game: Game) -> list[Message]:
    tile_set, missing = game.tile_set, game.setup.missing
    letters = ", ".join(
        f"{tile} × {count} ({points})" for tile, count, points in tile_set.entries if tile != BLANK
    )
    bag = Message(
        "rulebook.bag",
        {"name": tile_set.title, "size": tile_set.size, "letters": letters, "blanks": tile_set.count(BLANK)},
    )
    lacks = [Message("rulebook.lacks", {"tiles": tile_names(missing)})] if missing else []
    return [bag, *lacks]
