"""Answers to the usual arguments, for one table's settings."""

from companion.rules import (
    BINGO_BONUS,
    BLANK,
    RULE_PRESETS,
    ChallengeMode,
    GoingOut,
    Rules,
    Setup,
    Stalemate,
    Ties,
)
from companion.rules.serial import Json
from companion.table.sentences import CHALLENGE_RULES, listed, tile_name
from companion.table.views.options import PRESET_LABELS
from companion.words import ENGLISH_NAME

_ALWAYS = {
    "Who starts?": (
        "Everyone draws a tile. Nearest to A starts, and a blank beats A. Turns then go to the left."
    ),
    "Where can tiles go?": (
        "One to seven tiles go in one row or one column, with no gap between them but tiles already down. "
        "The first play has at least two tiles and covers the star. Every later play touches a tile "
        "already down."
    ),
    "How is a play scored?": (
        "Every run of two or more tiles that holds a new tile is a word, and each word is scored. Letter "
        "premiums come first, then word premiums, which multiply together: a word over two triple-word "
        "squares scores nine times its letters. The star doubles the first word."
    ),
    "Does a premium square count twice?": (
        "It counts only on the turn it is covered, and then in every word through that square. After that, "
        "the tile on it has its plain value."
    ),
    "When is the bonus paid?": (
        f"Playing all seven tiles in one turn adds {BINGO_BONUS}, after the premiums. Going out with fewer "
        "adds nothing."
    ),
    "What about blanks?": (
        "A blank scores 0 but still sets off a word premium. Its player says which letter it is, and it "
        "stays that letter, on the board, for the rest of the game."
    ),
}


def rules_page(setup: Setup, word_list: str | None) -> Json:
    rules = setup.rules
    sections = {
        **_ALWAYS,
        "Can I take a play back?": _taking_back(rules),
        "Can I exchange or pass?": _exchanging(rules),
        "Is that a word?": _words(rules, word_list),
        "What does a challenge cost?": _challenging(rules),
        "When does the game end?": _ending(rules),
        "What happens to the tiles left over?": _racks(setup),
        "What if the scores are level?": _ties(rules),
        "Is there a time limit?": _clock(rules),
        "Can we see the best play?": "Yes, hints are on." if rules.hints else "Only once the game is over.",
        "What is in the bag?": _bag(setup),
    }
    changed = "" if rules == RULE_PRESETS.get(rules.name) else ", with this table's changes"
    return {
        "title": PRESET_LABELS.get(rules.name, rules.name) + changed,
        "sections": [{"question": question, "answer": answer} for question, answer in sections.items()],
    }


def _taking_back(rules: Rules) -> str:
    cost = "that turn is lost" if rules.lifting_loses_turn else "its player goes again"
    return (
        "Tiles may be moved until the turn is over, and never after. If a finished play is lifted all the "
        f"same, it scores nothing and {cost}."
    )


def _exchanging(rules: Rules) -> str:
    floor = f" It needs at least {rules.exchange_floor} tiles in the bag." if rules.exchange_floor else ""
    return (
        "You can always pass. An exchange uses your turn, scores 0 and takes no more tiles than the bag "
        f"holds.{floor}"
    )


def _words(rules: Rules, word_list: str | None) -> str:
    if word_list is None:
        source = "This game has no word list, so agree on a dictionary and judge for yourselves."
    elif word_list == ENGLISH_NAME:
        source = f"This game uses {word_list}, which is not an official list, so the table has the last word."
    else:
        source = f"This game uses {word_list}."
    lookup = (
        "Anyone may look a word up at any time."
        if rules.free_lookup
        else "Words may not be looked up before they are played."
    )
    return (
        f"{source} Proper nouns, abbreviations, lone prefixes and suffixes, and words with a hyphen or an "
        f"apostrophe do not count. {lookup}"
    )


def _challenging(rules: Rules) -> str:
    if rules.challenge is ChallengeMode.VOID:
        return (
            "There are no challenges. Every play is checked as it is made, and one with a non-word is "
            "refused at no cost."
        )
    words = (
        "The challenger picks the words"
        if rules.challenger_picks_words
        else "All the words of the play are checked"
    )
    return (
        "A play that nobody challenges before the next turn stands, valid or not. "
        f"{words}, and one verdict covers them all. A play that fails comes off and scores 0, and that turn "
        "is "
        f"lost. If the play is good, {CHALLENGE_RULES[rules.challenge]}. The play that goes out can be "
        "challenged too."
    )


def _ending(rules: Rules) -> str:
    if rules.stalemate is Stalemate.TWO_PASSES:
        stalled = "everyone passes twice in a row (an exchange breaks the run)"
    else:
        stalled = "six turns in a row score nothing (passes, exchanges, plays challenged off and lost turns)"
    return (
        f"When the bag is empty and someone plays their last tile, when {stalled}, when no legal play is "
        "left, or when the table says so."
    )


def _racks(setup: Setup) -> str:
    if setup.rules.going_out is GoingOut.DOUBLE and len(setup.players) == 2:
        going_out = (
            "Whoever goes out gains twice the value of the other rack, and the other player loses nothing."
        )
    else:
        going_out = (
            "When someone goes out, the others lose the value of their racks, and the finisher gains the sum."
        )
    return f"{going_out} When nobody goes out, each player loses the value of their own rack."


def _ties(rules: Rules) -> str:
    if rules.ties is Ties.DRAW:
        return "The game is a draw."
    return (
        "Whoever had the higher score before the racks were counted wins. If that was level too, it is a "
        "draw."
    )


def _clock(rules: Rules) -> str:
    if not rules.clock_minutes:
        return "No, this game has no clock."
    return (
        f"Each player has {rules.clock_minutes} minutes for the whole game. Each started minute over costs "
        f"{rules.overtime_penalty} points at the end. A challenge stops the clock."
    )


def _bag(setup: Setup) -> str:
    tile_set = setup.tile_set
    counts = ", ".join(
        f"{tile} × {count} ({points})" for tile, count, points in tile_set.entries if tile != BLANK
    )
    missing = f" This set lacks {listed(map(tile_name, setup.missing))}." if setup.missing else ""
    return (
        f"{tile_set.name}, {tile_set.size} tiles, with points in brackets: {counts}, and blank × "
        f"{tile_set.count(BLANK)} (0).{missing}"
    )
