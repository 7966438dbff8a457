"""Applies one event to a score sheet."""

from dataclasses import replace
from typing import assert_never

from companion.messages import Message
from companion.rules import events
from companion.rules.board import Board, on_board, square_name
from companion.rules.endings import settle
from companion.rules.errors import BadSetup, GameOver, IllegalAction, OffBoard
from companion.rules.events import Event
from companion.rules.plays import score_play
from companion.rules.settings import ChallengeMode
from companion.rules.setup import Setup, check_seat, checked_names
from companion.rules.sheet import GIVING_UP, Sheet, TurnKind, with_item
from companion.rules.tiles import BLANK, RACK_SIZE, is_blank

MAX_STARTING_SCORE = 9999

_ADJUSTMENT_KINDS = {
    "agreed": TurnKind.ADJUSTMENT,
    "challenge": TurnKind.CHALLENGE,
    "time": TurnKind.OVERTIME,
    "head-start": TurnKind.HEAD_START,
}
_FLAT_BONUS = {ChallengeMode.FIVE: 5, ChallengeMode.TEN: 10}
_BONUS_PER_WORD = 5
_CHALLENGER_PENALTY = 10


def blank_sheet(setup: Setup) -> Sheet:
    seats = len(setup.players)
    return Sheet(
        setup.players, Board(), (0,) * seats, (RACK_SIZE,) * seats, setup.tile_count - RACK_SIZE * seats
    )


def apply_event(setup: Setup, sheet: Sheet, event: Event) -> Sheet:
    # Records list overtime after the racks, so an adjustment may follow the end.
    if sheet.over and not isinstance(event, events.Adjust):
        raise GameOver(Message("rules.game_over"))
    setup.tile_set.value(_shown_tiles(event))  # refuses a tile that is not in the set
    match event:
        case events.Place():
            sheet = _place(setup, sheet, event)
        case events.Pass():
            sheet = _sit_out(sheet, TurnKind.PASS)
        case events.Exchange(count):
            sheet = _sit_out(sheet, TurnKind.EXCHANGE, count)
        case events.Challenge():
            sheet = _challenge(setup, sheet, event)
        case events.Withdraw():
            sheet = _take_off(sheet, loses_turn=setup.rules.lifting_loses_turn)
        case events.Adjust():
            sheet = _adjust(sheet, event)
        case events.SetBoard():
            sheet = _set_board(setup, sheet, event)
        case events.SwapBlank():
            sheet = _swap_blank(setup, sheet, event)
        case events.Join():
            sheet = _join(sheet, event)
        case events.Leave(player):
            sheet = _leave(sheet, player, TurnKind.LEFT)
        case events.Concede():
            sheet = _concede(sheet, event)
        case events.ShowRack(player):
            check_seat(player, sheet.players)
        case events.End():
            sheet = settle(setup, sheet, event)
        case _:
            assert_never(event)
    if not sheet.over:
        sheet = _skip_lost_turns(sheet)
    return replace(sheet, event_count=sheet.event_count + 1)


def _shown_tiles(event: Event) -> tuple[str, ...]:
    """The tiles that a record shows beside an event."""
    racks = [getattr(event, name, ()) for name in ("rack", "returned")]
    racks += [event.tiles] if isinstance(event, events.ShowRack) else []
    if any(len(rack) > RACK_SIZE for rack in racks):
        raise IllegalAction(Message("rules.shown_rack_too_large", {"most": RACK_SIZE}))
    return tuple(tile for rack in racks for tile in rack)


def _place(setup: Setup, sheet: Sheet, event: events.Place) -> Sheet:
    play = score_play(sheet.board, event.tiles, setup.tile_set, setup.rules.bingo_bonus)
    player = sheet.to_move
    score = play.score if event.agreed_score is None else event.agreed_score
    # A short rack fills up too, once a player who left has put tiles back in the bag.
    drawn = min(RACK_SIZE - sheet.rack_sizes[player] + len(play.tiles), sheet.bag_size)
    # A rack that seems too small is no reason to refuse: the set may have gained tiles.
    rack_size = max(0, sheet.rack_sizes[player] - len(play.tiles) + drawn)
    written = sheet.write(
        replace(sheet.line(player, TurnKind.PLAY, score), play=play, drawn=drawn, ends_turn=True)
    )
    return replace(
        written,
        board=sheet.board.with_tiles(play.tiles),
        bag_size=sheet.bag_size - drawn,
        rack_sizes=with_item(sheet.rack_sizes, player, rack_size),
        standing=(*sheet.standing, len(sheet.turns)),
        challengeable=True,
        to_move=sheet.after(player),
    )


def _sit_out(sheet: Sheet, kind: TurnKind, exchanged: int | None = None) -> Sheet:
    sheet = sheet.write(replace(sheet.line(sheet.to_move, kind), exchanged=exchanged, ends_turn=True))
    return replace(sheet, to_move=sheet.after(sheet.to_move), challengeable=False)


def _skip_lost_turns(sheet: Sheet) -> Sheet:
    while sheet.to_move in sheet.turns_owed and sheet.went_out is None:
        owed = list(sheet.turns_owed)
        owed.remove(sheet.to_move)
        skipped = _sit_out(replace(sheet, turns_owed=tuple(owed)), TurnKind.LOST_TURN)
        # Nobody has acted, so the play before the lost turn can still be challenged.
        sheet = replace(skipped, challengeable=sheet.challengeable)
    return sheet


def _challenge(setup: Setup, sheet: Sheet, event: events.Challenge) -> Sheet:
    if not sheet.challengeable:
        raise IllegalAction(Message("rules.nothing_to_challenge"))
    if event.word_count is not None and event.word_count < 1:
        raise IllegalAction(Message("rules.no_word_challenged"))
    sheet = replace(sheet, challengeable=False)
    if not event.acceptable:
        return _take_off(sheet, loses_turn=True)
    turn = sheet.turns[sheet.standing[-1]]
    assert turn.play
    # A correction can hand the play to the one who challenged it; then it was the other way round.
    challenger = sheet.after(turn.player) if event.challenger in (None, turn.player) else event.challenger
    assert challenger is not None
    check_seat(challenger, sheet.players)
    mode = setup.rules.challenge
    if mode is ChallengeMode.FIVE_PER_WORD:
        words = min(event.word_count or len(turn.play.words), len(turn.play.words))
        return sheet.write(sheet.line(turn.player, TurnKind.CHALLENGE, _BONUS_PER_WORD * words))
    if mode in _FLAT_BONUS:
        return sheet.write(sheet.line(turn.player, TurnKind.CHALLENGE, _FLAT_BONUS[mode]))
    penalty = _CHALLENGER_PENALTY if mode is ChallengeMode.MINUS_TEN else 0
    sheet = sheet.write(sheet.line(challenger, TurnKind.CHALLENGE, -penalty))
    return (
        replace(sheet, turns_owed=(*sheet.turns_owed, challenger)) if mode is ChallengeMode.DOUBLE else sheet
    )


def _take_off(sheet: Sheet, loses_turn: bool) -> Sheet:
    if not sheet.standing:
        raise IllegalAction(Message("rules.nothing_to_lift"))
    index = sheet.standing[-1]
    turn = sheet.turns[index]
    assert turn.play
    later = sheet.turns[index + 1 :]
    # Once somebody else has had a turn, it is too late to go again.
    too_late = any(line.ends_turn and line.event != turn.event for line in later)
    goes_again = not (loses_turn or too_late or turn.player in sheet.left)
    if goes_again:
        # A turn that was skipped straight after this play is still to be lost.
        skipped = tuple(line.player for line in later if line.event == turn.event)
        sheet = replace(sheet, turns_owed=sheet.turns_owed + skipped)
        later = later[len(skipped) :]
    lifted = replace(turn, withdrawn=True, ends_turn=not goes_again)
    # The tiles go back to the rack, and those drawn for them to the bag. One who has left keeps none.
    to_bag = len(turn.play.tiles) if turn.player in sheet.left else turn.drawn
    rack_size = sheet.rack_sizes[turn.player] + len(turn.play.tiles) - to_bag
    sheet = replace(
        sheet,
        turns=(*sheet.turns[:index], lifted, *later),
        board=sheet.board.without(turn.play.tiles),
        bag_size=sheet.bag_size + to_bag,
        rack_sizes=with_item(sheet.rack_sizes, turn.player, min(RACK_SIZE, rack_size)),
        standing=sheet.standing[:-1],
        challengeable=False,
        to_move=turn.player if goes_again else sheet.to_move,
    )
    return sheet.write(replace(sheet.line(turn.player, TurnKind.WITHDRAWN, -turn.score), play=turn.play))


def _adjust(sheet: Sheet, event: events.Adjust) -> Sheet:
    check_seat(event.player, sheet.players)
    if event.reason not in _ADJUSTMENT_KINDS:
        raise IllegalAction(Message("rules.adjustment_reason", {"reasons": ", ".join(_ADJUSTMENT_KINDS)}))
    return sheet.write(sheet.line(event.player, _ADJUSTMENT_KINDS[event.reason], event.points))


def _set_board(setup: Setup, sheet: Sheet, event: events.SetBoard) -> Sheet:
    setup.tile_set.value(event.board.tiles.values())  # refuses a tile that is not in the set
    to_move = sheet.to_move if event.to_move is None else event.to_move
    sheet.check_playing(to_move)
    order = sorted(sheet.playing, key=lambda player: (player - to_move) % len(sheet.players))
    off_board = max(0, setup.tile_count - len(event.board.tiles))
    on_racks = min(off_board, RACK_SIZE * len(order))
    # Who holds how many of the last tiles is unknown, so they are dealt round from the player to move.
    dealt = (order * RACK_SIZE)[:on_racks]
    rack_sizes = tuple(map(dealt.count, range(len(sheet.players))))
    return replace(
        sheet.write(sheet.line(sheet.to_move, TurnKind.BOARD)),
        board=event.board,
        bag_size=off_board - on_racks,
        rack_sizes=rack_sizes,
        to_move=to_move,
        standing=(),
        challengeable=False,
    )


def check_starting_score(score: int) -> None:
    if not 0 <= score <= MAX_STARTING_SCORE:
        raise BadSetup(Message("rules.starting_score", {"most": MAX_STARTING_SCORE}))


def _swap_blank(setup: Setup, sheet: Sheet, event: events.SwapBlank) -> Sheet:
    """One tile leaves a rack and one joins it, so no rack or bag changes its size."""
    if not on_board(event.square):
        raise OffBoard(Message("rules.tile_off_board"))
    square, blank = square_name(event.square), sheet.board.tiles.get(event.square, "")
    if not is_blank(blank):
        raise IllegalAction(Message("rules.no_blank_there", {"square": square}))
    letter = (event.letter or blank).upper()
    if letter == BLANK:
        raise IllegalAction(Message("rules.blank_unnamed", {"square": square}))
    setup.tile_set.points(letter)  # refuses a tile that is not in the set
    if blank not in (BLANK, letter.lower()):
        facts = {"square": square, "named": blank.upper(), "letter": letter}
        raise IllegalAction(Message("rules.blank_is_other", facts))
    line = replace(sheet.line(sheet.to_move, TurnKind.BLANK_SWAPPED), square=event.square, tiles=(letter,))
    return replace(sheet.write(line), board=sheet.board.with_tiles({event.square: letter}))


def _join(sheet: Sheet, event: events.Join) -> Sheet:
    check_starting_score(event.score)
    if not sheet.bag_size:
        raise IllegalAction(Message("rules.bag_empty"))
    (name,) = checked_names([event.name])
    player = next((seat for seat in sheet.left if sheet.players[seat].casefold() == name.casefold()), None)
    if player in sheet.resigned:
        raise IllegalAction(Message("results.no_way_back", {"name": name}))
    if player is None:
        player, players = len(sheet.players), checked_names([*sheet.players, name])
        sheet = replace(sheet, players=players, totals=(*sheet.totals, 0), rack_sizes=(*sheet.rack_sizes, 0))
    drawn = min(RACK_SIZE, sheet.bag_size)
    return replace(
        sheet.write(sheet.line(player, TurnKind.JOINED, event.score)),
        left=sheet.left - {player},
        conceded=sheet.conceded - {player},
        rack_sizes=with_item(sheet.rack_sizes, player, drawn),
        bag_size=sheet.bag_size - drawn,
    )


def _concede(sheet: Sheet, event: events.Concede) -> Sheet:
    if event.how not in (ways := (*GIVING_UP, TurnKind.LEFT)):
        raise IllegalAction(Message("rules.setting_choice", {"setting": "how", "choices": ", ".join(ways)}))
    player, kind = event.player, TurnKind(event.how)
    sheet.check_playing(player)
    sheet = replace(sheet, conceded=sheet.conceded | {player})
    if kind in GIVING_UP and len(sheet.playing) == 2:
        return replace(sheet.write(sheet.line(player, kind)), over=True, challengeable=False)
    return _leave(sheet, player, kind)


def _leave(sheet: Sheet, player: int, kind: TurnKind) -> Sheet:
    sheet.check_playing(player)
    if len(sheet.playing) == 1:
        raise IllegalAction(Message("rules.last_player", {"name": sheet.players[player]}))
    if sheet.went_out is not None:
        raise IllegalAction(Message("rules.someone_is_out", {"name": sheet.players[sheet.went_out]}))
    return replace(
        sheet.write(sheet.line(player, kind)),
        left=sheet.left | {player},
        rack_sizes=with_item(sheet.rack_sizes, player, 0),
        bag_size=sheet.bag_size + sheet.rack_sizes[player],
        turns_owed=tuple(other for other in sheet.turns_owed if other != player),
        to_move=sheet.after(player) if sheet.to_move == player else sheet.to_move,
    )
