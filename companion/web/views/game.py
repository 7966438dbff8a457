"""One game as the page shows it."""

from collections.abc import Sequence
from typing import Literal

from companion.messages import Message
from companion.rules import TILE_SETS, Game, Place, Rules, Turn, TurnKind
from companion.rules.board import PREMIUM_ROWS
from companion.table import commands, pending, sentences
from companion.table.corrections import TURN_EVENTS
from companion.table.record import Entry, Source
from companion.table.snapshots import Snapshot
from companion.table.state import Announcement, GameState, Phase
from companion.tracking.proposals import Doubt
from companion.web.paths import BoardPath
from companion.web.views import View, disputes, parts, prompts
from companion.words.builtin import CODES, title_of

_BEST_PLAYS_SHOWN = 5


class TileSetView(View):
    name: str
    title: Message
    code: str | None
    tiles: list[parts.TileCount]


class Letter(View):
    tile: str
    points: int
    blank: str


class WordListView(View):
    name: str
    title: Message
    official: bool
    notice: Message | None


def _word_list(state: GameState, current: bool) -> WordListView | None:
    if (words := state.word_list) is not None:
        return WordListView(words.name, words.title, words.official, words.caution)
    name = None if current else state.record.word_list  # a past game's list is not opened just to be named
    return WordListView(name, title_of(name), name not in CODES, None) if name else None


class PlayerView(View):
    name: str
    score: int
    rack_size: int
    left: bool
    on_turn: bool


class Cell(parts.BoardTile):
    turn: int | Literal["pending"]
    unsure: bool
    likeliest: Sequence[str]
    photo: BoardPath | None


def _board(state: GameState) -> list[Cell]:
    game, record, cells = state.game, state.record, []
    for tile in parts.board_tiles(
        game.board.tiles, game.tile_set, game.last_play.tiles if game.last_play else {}
    ):
        square = tile.row, tile.col
        entry = record.entries[record.owners[square]]
        doubted = [state.camera.misreads[square]] if square in state.camera.misreads else []
        unsure = bool(doubted) or (entry.needs_review and square not in state.scene.pinned)
        likeliest = list(dict.fromkeys([*doubted, *entry.likeliest.get(square, ())]))
        photo = parts.photo_url(state.id, entry.photo)
        cells.append(Cell(**vars(tile), turn=entry.id, unsure=unsure, likeliest=likeliest, photo=photo))
    return cells


def _doubt(entry: Entry, turn: Turn) -> Doubt | None:
    """A play is a guess too, and not misread, where its rivals have other players or other squares."""
    ours = [(turn.play.tiles.keys(), turn.player)] if turn.play else []
    theirs = ([(tiles.keys(), player) for tiles, player in rival.plays] for rival in entry.rivals)
    is_guess = entry.source is not Source.CAMERA or any(plays != ours for plays in theirs)
    return Doubt.NOT_SEEN_APART if entry.needs_review and is_guess else entry.doubt


class PendingView(parts.PlayView):
    player: int
    name: str
    text: Message
    assumed: bool
    needs_review: bool
    doubt: Doubt | None
    refused: bool
    photo: BoardPath | None
    cells: list[Cell]


def _pending(state: GameState) -> PendingView | None:
    if state.camera.pending is None:
        return None
    game, entry = state.with_pending.game, state.with_pending.entries[-1]
    turn, photo, unsure = game.standing[-1], parts.photo_url(state.id, entry.photo), entry.needs_review
    assert turn.play
    cells = []
    for tile in parts.board_tiles(turn.play.tiles, game.tile_set, {}):
        likeliest = entry.likeliest.get((tile.row, tile.col), ())
        cells.append(Cell(**vars(tile), turn="pending", unsure=unsure, likeliest=likeliest, photo=photo))
    return PendingView(
        **vars(parts.play_view(turn.play)),
        player=turn.player,
        name=game.players[turn.player],
        text=pending.describe(state),
        assumed=turn.player != state.game.to_move,
        needs_review=unsure,
        doubt=_doubt(entry, turn),
        refused=state.camera.pending.refused,
        photo=photo,
        cells=cells,
    )


class Corrections(View):
    """Which of them a turn allows now."""

    player: bool
    score: bool
    play: bool
    insert_pass: bool
    remove: bool


class TurnView(View):
    index: int
    totals: list[int]
    id: int
    kind: TurnKind
    player: int
    name: str
    text: Message
    label: Message | str
    score: int
    total: int
    play: parts.PlayView | None
    withdrawn: bool
    agreed: bool
    needs_review: bool
    doubt: Doubt | None
    assumed: bool
    source: Literal["camera", "typed"]
    photo: BoardPath | None
    corrections: Sequence[Message]
    can: Corrections


def _turn(state: GameState, index: int, turn: Turn, totals: list[int]) -> TurnView:
    game, entry = state.game, state.record.entries[turn.event]
    own = turn.kind is not TurnKind.LOST_TURN  # that follows from a challenge, and has no entry to correct
    is_play, removable = turn.kind is TurnKind.PLAY, own and state.phase in commands.RemoveTurn.phases
    movable = removable and isinstance(entry.event, TURN_EVENTS)
    return TurnView(
        index=index,
        totals=totals,
        id=entry.id,
        kind=turn.kind,
        player=turn.player,
        name=game.players[turn.player],
        text=sentences.describe(game, turn),
        label=sentences.label(turn),
        score=turn.score,
        total=turn.total,
        play=parts.play_view(turn.play) if is_play and turn.play else None,
        withdrawn=turn.withdrawn,
        agreed=is_play and isinstance(entry.event, Place) and entry.event.agreed_score is not None,
        needs_review=is_play and entry.needs_review,
        doubt=_doubt(entry, turn) if is_play else None,
        assumed=own and entry.source is Source.ASSUMED,
        source="camera" if entry.source is Source.CAMERA else "typed",
        photo=parts.photo_url(state.id, entry.photo) if is_play else None,
        corrections=entry.corrections if own else (),
        can=Corrections(player=movable, score=is_play, play=movable, insert_pass=movable, remove=removable),
    )


def _turns(state: GameState) -> list[TurnView]:
    totals, lines = [0] * len(state.game.players), []
    for index, turn in enumerate(state.game.turns):
        totals[turn.player] = turn.total
        lines.append(_turn(state, index, turn, list(totals)))
    return lines


class ClockView(View):
    running: int | None
    paused: bool
    left: list[float]  # seconds for each player


def clock_view(state: GameState) -> ClockView | None:
    allowed = 60 * state.game.rules.clock_minutes
    left = [round(allowed - used, 2) for used in state.clocks.game.used_at(state.clocks.now)][
        : len(state.game.players)
    ]
    return ClockView(state.clocks.game.running, state.clocks.waiting, left) if allowed else None


class TurnTimer(View):
    turn: int
    running: bool
    paused: bool
    left: float


def _turn_timer(state: GameState) -> TurnTimer | None:
    timer, allowed = state.clocks.turn, state.game.rules.turn_seconds
    if not (used := timer.used_at(state.clocks.now)) or state.game.is_over:
        return None
    return TurnTimer(len(used), timer.running is not None, state.clocks.waiting, round(allowed - used[-1], 2))


class Highlight(View):
    index: int
    player: int
    name: str
    word: str
    score: int
    bingo: bool


class Highlights(View):
    best_plays: list[Highlight]
    bingos: list[Highlight]


def _highlights(game: Game) -> Highlights:
    plays = [
        Highlight(index, turn.player, game.players[turn.player], play.word, turn.score, play.is_bingo)
        for index, turn in enumerate(game.turns)
        if turn.kind is TurnKind.PLAY and (play := turn.play) and not turn.withdrawn
    ]
    best = sorted(plays, key=lambda play: -play.score)[:_BEST_PLAYS_SHOWN]
    return Highlights(best, [play for play in plays if play.bingo])


class GameView(View):
    id: str
    revision: int
    started: float
    current: bool
    over: bool
    phase: Phase
    tile_set: TileSetView
    alphabet: list[Letter]
    premiums: Sequence[str]
    rules: Rules
    word_list: WordListView | None
    missing: Sequence[str]
    players: list[PlayerView]
    to_move: int
    bag: int
    unseen: Sequence[str]
    rows: list[str]
    board: list[Cell]
    tiles_seen: int | None  # on a board that the camera cannot explain
    pending: PendingView | None
    turns: list[TurnView]
    announcement: Announcement | None
    actions: prompts.Actions
    challenge: disputes.ChallengeView | None
    settled: disputes.SettledView | None
    questions: list[prompts.QuestionView]
    ending: prompts.Ending | None
    result: parts.Result | None
    clock: ClockView | None
    turn_timer: TurnTimer | None
    highlights: Highlights


def game_view(state: GameState, current: bool) -> GameView:
    game, shown, tile_set = state.game, state.shown_game, state.game.tile_set
    code = next((code for code, known in TILE_SETS.items() if known == tile_set), None)
    # A letter with no tile, such as Swedish W, is offered as the blank that it must be.
    letters = (letter if letter in tile_set else letter.lower() for letter in tile_set.alphabet)
    on_turn = None if game.is_over else shown.to_move
    return GameView(
        id=state.id,
        revision=state.revision,
        started=state.started,
        current=current,
        over=game.is_over,
        phase=state.phase,
        tile_set=TileSetView(tile_set.name, tile_set.title, code, parts.tile_counts(tile_set)),
        alphabet=[Letter(tile, tile_set.points(tile), tile.lower()) for tile in letters],
        premiums=PREMIUM_ROWS,
        rules=game.rules,
        word_list=_word_list(state, current),
        missing=game.setup.missing,
        players=[
            PlayerView(
                name, game.totals[seat], shown.rack_sizes[seat], seat not in game.playing, seat == on_turn
            )
            for seat, name in enumerate(game.players)
        ],
        to_move=shown.to_move,
        bag=shown.bag_size,
        unseen=shown.unseen,
        rows=game.board.rows(),
        board=_board(state),
        tiles_seen=len(state.camera.puzzle.tiles) if state.camera.puzzle else None,
        pending=_pending(state),
        turns=_turns(state),
        announcement=state.announcement,
        actions=prompts.actions(state, current),
        challenge=disputes.open_challenge(state) if current else None,
        settled=disputes.settled(state) if current else None,
        questions=prompts.question_views(state) if current else [],
        ending=prompts.ending(state) if current else None,
        result=parts.result_view(game) if game.is_over else None,
        clock=clock_view(state),
        turn_timer=_turn_timer(state),
        highlights=_highlights(game),
    )


class State(View):
    """All that a board's page shows."""

    serial: int
    notices: Sequence[Message]
    game: GameView | None


def state_view(snapshot: Snapshot) -> State:
    game = game_view(snapshot.state, current=True) if snapshot.state else None
    return State(snapshot.serial, snapshot.notices, game)
