"""Any mix of commands from two pages, the camera and restarts leaves the totals that a rescoring gives."""

import json
import random
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.errors import CompanionError
from companion.rules import (
    RULE_PRESETS,
    TILE_SETS,
    Adjust,
    Concede,
    End,
    Exchange,
    GameOver,
    Join,
    Pass,
    Place,
    SetBoard,
    SwapBlank,
    Withdraw,
    is_blank,
)
from companion.table import Table, commands, pending
from companion.table.errors import Conflict, Stale
from companion.table.origin import Origin
from companion.table.state import Phase
from companion.tracking.proposals import Lifted, Pending, Played, Puzzled, SeenPlay
from companion.web.paths import COMMANDS
from companion.web.views.positions import positions_view
from tests.rules import naive
from tests.rules.games import NAMES
from tests.table.scenes import FakeTime, page, propose

ENGLISH = TILE_SETS["en"]
LETTERS = [*ENGLISH.letters, "?", "e"]
# `double` is listed thrice because lost turns are where the order of play can go wrong.
MODES = [*["double"] * 3, "five-per-word", "five", "ten", "minus-ten", "free"]
# Nobody may go out: after that no turn is lost, and `rescore` keeps no racks to know it.
MOST_TILES = 45
SEEDS = st.integers(0, 10**6).map(random.Random)
KINDS = sorted({*COMMANDS.values(), commands.SetWordList}, key=lambda kind: kind.__name__)
NEEDS_A_PLAYER = (commands.Reassign, commands.Leave, commands.Resign)
SETTLES_A_CHALLENGE = (commands.GiveVerdict, commands.CancelChallenge, commands.Undo)


def rescore(game):
    """Totals and board from the events alone, with the naive scorer and a turn order of its own."""
    names, left, mode = list(game.setup.players), set(), game.rules.challenge
    totals, down, standing, owed, on_turn = [0] * len(names), {}, [], [], 0

    def after(seat):
        return next(each % len(names) for each in count(seat + 1) if each % len(names) not in left)

    used = []  # for each turn used up, the event that did it and whose turn it was
    for index, event in enumerate(game.events):
        if isinstance(event, Place):
            assert naive.is_legal(down, event.tiles)
            computed = naive.score(down, event.tiles, naive.points_of(ENGLISH))
            score = computed if event.agreed_score is None else event.agreed_score
            totals[on_turn] += score
            down |= event.tiles
            standing.append((on_turn, score, event.tiles, index))
        if isinstance(event, Place | Pass | Exchange):
            used.append((index, on_turn))
            on_turn = after(on_turn)
        elif isinstance(event, SwapBlank):
            down[event.square] = down[event.square].upper()
        elif isinstance(event, Join):
            if event.name not in names:
                names, totals = [*names, event.name], [*totals, 0]
            totals[names.index(event.name)] += event.score
            left.discard(names.index(event.name))
        elif isinstance(event, Concede):
            left.add(event.player)
            owed = [seat for seat in owed if seat != event.player]
            on_turn = after(on_turn) if on_turn in left else on_turn
        elif isinstance(event, Adjust):
            totals[event.player] += event.points
        elif isinstance(event, SetBoard):
            down, standing = dict(event.board.tiles), []
        elif isinstance(event, End):  # with nobody out
            totals = [total - ENGLISH.value(rack) for total, rack in zip(totals, event.racks, strict=True)]
        elif isinstance(event, Withdraw) or not event.acceptable:
            player, score, tiles, made = standing.pop()
            totals[player] -= score
            down = {square: tile for square, tile in down.items() if square not in tiles}
            goes_again = used[-1][0] == made and not game.rules.lifting_loses_turn and player not in left
            if isinstance(event, Withdraw) and goes_again:
                on_turn, *skipped = [seat for cause, seat in used if cause == made]
                owed, used = owed + skipped, [turn for turn in used if turn[0] != made]
        else:
            player, _, tiles, _ = standing[-1]
            challenger = after(player) if event.challenger == player else event.challenger
            words = min(event.word_count, sum(bool(tiles.keys() & set(run)) for run in naive.runs(down)))
            totals[player] += {"five-per-word": 5 * words, "five": 5, "ten": 10}.get(mode, 0)
            totals[challenger] -= 10 * (mode == "minus-ten")
            owed += [challenger] * (mode == "double")
        while on_turn in owed:
            owed.remove(on_turn)
            used.append((index, on_turn))
            on_turn = after(on_turn)
    return tuple(totals), down


class TableMachine(RuleBasedStateMachine):
    @initialize(
        seats=st.integers(2, 4), preset=st.sampled_from(sorted(RULE_PRESETS)), mode=st.sampled_from(MODES)
    )
    def start(self, seats, preset, mode):
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table.open(Path(self.folder.name), FakeTime())
        rules = RULE_PRESETS[preset].with_settings(challenge=mode, blank_swap=True, turn_seconds=60)
        self.table.new_game(NAMES[:seats], rules=rules, word_list="none")
        self.pages = [self.as_shown()] * 2

    def teardown(self):
        if hasattr(self, "table"):
            self.table.close()
            self.folder.cleanup()

    def as_shown(self):
        return Origin(game=self.table.current().id, revision=self.table.current().revision)

    def some_tiles(self, chance):
        down = self.table.game.board.tiles
        tries = (naive.legal_tiles(down, chance, LETTERS) for _ in range(50 * (len(down) <= MOST_TILES)))
        return next(filter(None, tries), {})

    def some_command(self, kind, chance):
        state = self.table.current()
        seats = range(len(state.game.players))
        row, col = chance.choice(sorted(state.game.board.tiles) or [(7, 7)])
        if kind is commands.SwapBlank:
            row, col = next((at for at, tile in state.game.board.tiles.items() if is_blank(tile)), (row, col))
        ids = [entry.id for entry in state.record.entries] or [1]
        turn = chance.choice(ids)
        fields = {
            "tiles": "Q" if kind is commands.SetMissing else self.some_tiles(chance),
            "turn": turn,
            "through": chance.choice([turn, ids[-1]]),
            "plays": [{"tiles": self.some_tiles(chance)}],
            "as_pass": chance.random() < 0.5,
            "name": chance.choice([*NAMES[:2], "Late"]),
            "letter": "E",
            "player": chance.choice(seats) if kind in NEEDS_A_PLAYER else None,
            "challenger": chance.choice([None, *seats]),
            "row": row,
            "col": col + (chance.random() < 0.2),
            "tile": chance.choice([*LETTERS, None, None, None]),
            "score": chance.choice([None, chance.randrange(99)]),
            "racks": [chance.choice(["", "Q", "AE"]) * (seat in state.game.playing) for seat in seats],
            "nobody_out": True,
            "totals": [chance.randrange(300) for _ in seats],
            "to_move": chance.choice(seats) if kind is commands.SetTotals else None,
            "question": chance.choice([state.ending_id, "puzzled", f"review-{state.next_id - 1}"]),
            "word_list": None,
            "penalty": chance.random() < 0.8,
            **dict.fromkeys(["acceptable", "running", "allowed"], chance.random() < 0.6),
        }
        return kind(**{name: value for name, value in fields.items() if name in kind.model_fields})

    def send(self, command, origin=None):
        """Whether it was carried out. A refusal changes nothing, and only its answers end a challenge."""
        before, state, origin = self.table.snapshot(), self.table.current(), origin or self.as_shown()
        stale, allowed = origin != self.as_shown(), state.phase in command.phases
        try:
            self.table.run(command, origin)
        except CompanionError as error:
            assert self.table.snapshot() == before
            assert isinstance(error, Stale if stale else CompanionError if allowed else Conflict | GameOver)
            return False
        assert allowed and not stale
        if state.phase is Phase.CHALLENGE and not isinstance(command, SETTLES_A_CHALLENGE):
            assert self.table.current().phase is Phase.CHALLENGE
        return True

    @rule(chance=SEEDS, number=st.integers(0, 1), refreshed=st.sampled_from([True, True, False]))
    def a_page_sends_commands(self, chance, number, refreshed):
        for kind in chance.sample(KINDS, 4):
            if refreshed:
                self.pages[number] = self.as_shown()
            command = self.some_command(kind, chance)
            if self.send(command, self.pages[number]) and kind is commands.Reassign:
                record = self.table.current().record
                assert record.line_of(record.index_of(command.turn)).player == command.player

    @rule(chance=SEEDS, phase=st.sampled_from(Phase))
    def head_for(self, chance, phase):
        """Random commands seldom reach the later phases, or leave them."""
        self.send(commands.GiveVerdict(acceptable=chance.random() < 0.7))
        if self.table.game.is_over:
            self.send(commands.Undo())
        self.send(self.some_command(commands.Play, chance))
        if phase is Phase.PENDING:
            self.camera_sees_a_play(chance, Pending)
        elif phase is Phase.ENDING:
            for _ in range(12):
                self.send(commands.Pass())
        elif phase is Phase.CHALLENGE:
            self.send(commands.Challenge())
        elif phase is Phase.OVER:
            self.send(self.some_command(commands.End, chance))

    @rule(chance=SEEDS, kind=st.sampled_from([Pending, Played]))
    def camera_sees_a_play(self, chance, kind):
        before, tiles = self.table.current(), self.some_tiles(chance)
        player = chance.choice([None, None, *before.game.playing])
        propose(self.table, kind(SeenPlay(tiles, needs_review=chance.random() < 0.3, player=player)))
        after = self.table.current()
        assert after.scene.challenge == before.scene.challenge
        if tiles and not before.game.is_over:
            assert after.shown_game.last_play.tiles == tiles
            assert player in (None, after.shown_game.standing[-1].player)

    @rule(lifted=st.booleans())
    def camera_sees_a_change(self, lifted):
        propose(self.table, Lifted() if lifted else Puzzled("Odd.", self.table.game.board.tiles))

    @rule()
    def undo_then_redo(self):
        self.send(commands.Confirm())
        before = self.table.game
        if not self.table.current().scene.challenge and self.send(commands.Undo()):
            assert self.send(commands.Redo())
        assert self.table.game == before

    @rule(chance=SEEDS)
    def start_another_game(self, chance):
        if chance.random() < 0.3:
            with suppress(Stale):
                self.table.rematch(None, self.pages[0])

    @rule()
    def restart(self):
        def stored(state):
            kept = state.record, state.history.done, state.history.undone, state.revision, state.next_id
            return *kept, state.scene.pinned, state.scene.challenge

        before = stored(pending.make_final(self.table.current()))  # quitting keeps a pending play
        self.table.close()
        self.table = Table.open(Path(self.folder.name), FakeTime())
        assert stored(self.table.current()) == before

    @invariant()
    def the_totals_equal_a_rescoring_from_scratch(self):
        game, shown = self.table.game, json.loads(json.dumps(page(self.table)))
        assert (game.totals, game.board.tiles) == rescore(game)
        assert [player["score"] for player in shown["players"]] == list(game.totals)
        assert positions_view(game)[-1].totals == list(game.totals)
        assert [player["score"] for player in self.table.past_games()[0]["players"]] == list(game.totals)
        entries = self.table.current().record.entries
        assert len({entry.id for entry in entries}) == len(entries)


TestTableMachine = TableMachine.TestCase
TestTableMachine.settings = settings(max_examples=25, stateful_step_count=25)


@pytest.mark.parametrize("phase", Phase)
def test_every_command_in_every_phase_from_a_stale_page_and_a_fresh_one(phase):
    """The machine's own rules, in an order that is sure to cover them all."""
    chance, carried_out = random.Random(1), set()
    for kind in KINDS:
        machine = TableMachine()
        machine.start(2, "naspa", "double")
        machine.head_for(chance, Phase.PLAYING)
        machine.head_for(chance, phase)
        assert machine.table.current().phase is phase
        command = machine.some_command(kind, chance)
        assert not machine.send(command, machine.pages[0])
        if machine.send(command):
            carried_out.add(kind)
        machine.the_totals_equal_a_rescoring_from_scratch()
        machine.restart()
        machine.teardown()
    assert len(carried_out) > sum(phase in kind.phases for kind in KINDS) / 2
