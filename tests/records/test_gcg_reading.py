import re
import unicodedata

import pytest
from hypothesis import given

from companion.errors import CompanionError
from companion.records import export_game, import_game
from companion.records.errors import RecordError
from companion.records.files import MAX_RECORD_BYTES, audit_record
from companion.records.gcg_lines import MAX_EVENTS
from companion.rules import TILE_SETS
from tests.damage import damaged, fuzzing

HEAD = "#player1 ann Ann Lée\n#player2 bo Bo\n"
OPENING = HEAD + ">ann: AHMNU 8D HUMAN +28 28\n>bo: AEX 9F AXE +41 41\n"
GAME = (
    OPENING
    + ">ann: ?EL D8 .ELp +6 34\n"
    + ">ann: Q (challenge) +5 39\n"
    + ">bo: QV -QV +0 41\n"
    + ">ann: Z 8D .....Z +20 59\n"
    + ">ann: Z -- -20 39\n"
    + ">bo: S 8D .....S +11 52\n"
    + ">bo: (QVE) +30 82\n"
    + ">ann: QVE (time) -10 29\n"
)


def imported(text, **options):
    return import_game(text.encode() if isinstance(text, str) else text, "game.gcg", **options)


def differences(text):
    return [(each.line, str(each.message)) for each in audit_record(text.encode(), "game.gcg").differences]


def test_every_kind_of_event():
    result = imported(GAME)
    assert (result.game.players, result.game.totals, result.game.is_over) == (
        ("Ann Lée", "Bo"),
        (29, 82),
        True,
    )
    assert [turn.kind for turn in result.game.turns] == [
        *("play", "play", "play", "challenge", "exchange"),
        *("play", "withdrawn", "play", "went-out", "overtime"),
    ]
    assert (result.messages, differences(GAME)) == ((), [])


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode("latin-1"),
        GAME.encode("utf-16"),
        ("#character-encoding UTF-8\n" + GAME).replace("\n", "\r\n").encode("utf-8-sig"),
        unicodedata.normalize("NFD", GAME),
        HEAD + GAME.removeprefix(HEAD).lower(),
        GAME.replace("8D", "8d").replace("D8", "d8"),
        GAME.replace(".....S", "HUMANS").replace(".ELp", "(H)ELp"),
        GAME.replace("-10", "+-10"),
        GAME.replace("+41 41", "+41 41  MA, AX, NE"),
        re.sub(r" \d+$", "", GAME, flags=re.MULTILINE),
        GAME.replace("-- -20", "-- +0"),
        GAME.replace("Q (challenge)", " (challenge)").replace("AHMNU", ""),
        GAME.replace("-QV", "-2"),
        GAME.replace(">bo: AEX", "#note one\n#note two\n\nruns on\n> and: quotes\n#style odd\n>bo:\tAEX"),
    ],
    ids=range(14),
)
def test_records_as_they_really_come(data):
    assert imported(data) == imported(GAME)


def test_lower_case_that_hides_the_blank_is_refused():
    with pytest.raises(RecordError, match=r"Line 3 .* hides which letter is the blank"):
        imported(HEAD + ">ann: ?bos 8g boos +10 10\n")


def test_the_boxed_ending():
    text = OPENING + ">bo: (QVE) +15 56\n>ann: QVE (QVE) -15 13\n"
    game = imported(text).game
    assert (game.totals, game.rules.going_out, differences(text)) == ((13, 56), "transfer", [])
    assert [turn.kind for turn in game.turns[2:]] == ["went-out", "rack-left"]


def test_the_last_play_can_be_challenged_off_after_going_out():
    game = imported(OPENING + ">bo: (Q) +20 61\n>bo: AEX -- -41 0\n>ann: Q - +0 28\n").game
    assert (game.totals, game.is_over) == ((28, 0), False)


def test_the_second_player_may_start_and_a_skipped_turn_is_a_pass():
    result = imported(HEAD + ">bo: AHMNU 8D HUMAN +28 28\n>bo: AEX 9F AXE +41 69\n")
    assert (result.game.players, result.game.totals) == (("Bo", "Ann Lée"), (69, 0))
    assert tuple(map(str, result.messages)) == (
        "Line 4: Ann Lée has no turn before this one, so a pass was added.",
    )


def test_a_miscounted_play_is_named_once_and_kept_on_import():
    text = OPENING.replace("+28 28", "+26 26") + ">ann: S 8D .....S +11 37\n"
    assert differences(text) == [(3, "8D HUMAN scores 28, not 26.")]
    assert audit_record(text.encode(), "game.gcg").totals == (39, 41)
    result = imported(text)
    assert result.game.totals == (37, 41)
    assert "Line 3" in str(result.messages[0])


def test_wrong_sums_and_wrong_racks_are_named():
    assert differences(OPENING.replace("41 41", "41 14") + ">bo: (QVE) +28 42\n") == [
        (4, "0 + 41 is 41, and the record's total is 14."),
        (5, "Going out against QVE scores 30, not 28."),
    ]


def test_the_language_is_told_from_the_scores():
    text = HEAD + ">ann: AHMNU 8D HUMAN +20 20\n"
    assert imported(text).game.tile_set is TILE_SETS["de"]
    assert imported(text, tile_set=TILE_SETS["en"]).game.last_play.score == 28


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">ann: AB 1A AB +4 32", "must touch"),
        (">ann: AB 8D AB +4 32", "already holds"),
        (">ann: AB 16A AB +4 32", "not a square"),
        (">ann: AB 8D ......S +4 32", "is empty"),
        (">ann: AB 8D .....S", "not an event"),
        (">cy: S 8D .....S +11 11", "not a player"),
        (">ann: S -- -28 0", "not this player's"),
        ("ann: S 8D .....S +11 39", "not GCG"),
        ("#player1 ann Ann", "already declared"),
    ],
)
@pytest.mark.parametrize("read", [import_game, audit_record])
def test_a_malformed_record_is_refused_with_its_line(read, line, cause):
    with pytest.raises(RecordError, match=f"Line 6 of the record game.gcg: .*{cause}"):
        read(f"{OPENING}#note fine\n{line}\n".encode(), "game.gcg")


def test_limits():
    with pytest.raises(CompanionError, match="limit of 1 MB"):
        imported(b"#" * (MAX_RECORD_BYTES + 1))
    with pytest.raises(RecordError, match=f"up to {MAX_EVENTS} events"):
        imported(HEAD + ">ann: A - +0 0\n" * (MAX_EVENTS + 1))
    with pytest.raises(RecordError, match="no game"):
        imported("")


TOKENS = [b"\n", b" ", b"--", b"(", b"()", b"?", b">bo: ", b"-0", b"#player3 c\n", b"[CH]", b"\n#rack1 AB\n"]
TOKENS += [
    f"\n#note {note}\n".encode()
    for note in (
        "bo joined the game here.",
        "ann left the game here.",
        "bo went out here, and no rack was counted.",
        "The blank on D11 was swapped here for a real P.",
        "Rules at the table: ties=draw, bingo_bonus=9.",
    )
]


@fuzzing
@given(damaged(GAME.encode(), TOKENS))
def test_fuzz(data):
    try:
        audit = audit_record(data, "game.gcg")
        game = import_game(data, "game.gcg").game
    except CompanionError as error:
        assert "game.gcg" in str(error)
    else:
        assert [turn.score for turn in game.plays] == [play.recorded for play in audit.plays]
        assert export_game(game, "gcg").data
