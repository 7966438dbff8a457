"""One player across the stored games: how they have done, and a change of their name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from companion.club.club import Club
from companion.club.standings import known_names
from companion.errors import NotFound
from companion.messages import Message
from companion.rules import BadSetup, Join
from companion.rules.schema import Text
from companion.rules.setup import checked_names
from companion.table.choices import LAST_SETUP
from companion.table.phases import Command
from companion.table.state import GameState
from companion.table.summary import PastGame, PlayerResult
from companion.textfiles import quoted

_BEST_PLAYS = 5


@dataclass(frozen=True)
class Against:
    name: str
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class PlayInGame:
    game: str
    word: str
    score: int


@dataclass(frozen=True)
class Career:
    name: str
    games: list[PastGame]  # newest first
    scores: list[int]  # in the finished games, oldest first
    averages: list[float]  # up to each of those
    best_plays: list[PlayInGame]  # one from a game at most
    opponents: list[Against]


def career(name: str, past: Sequence[PastGame]) -> Career:
    seats = _seats(name, past)
    finished = [(game, own) for game, own in seats if game["over"]]
    scores = [own["score"] for _, own in reversed(finished)]
    plays = [PlayInGame(game["id"], **own["best_play"]) for game, own in seats if own["best_play"]]
    spelled = {each.casefold(): each for each in known_names(past)}
    met: dict[str, Counter[int]] = defaultdict(Counter)
    for game, own in finished:
        for other in game["players"]:
            if other is not own:
                ahead = (_place(own) > _place(other)) - (_place(own) < _place(other))
                met[spelled[other["name"].casefold()]][ahead] += 1
    most_met = sorted(met.items(), key=lambda each: -each[1].total())
    return Career(
        name=seats[0][1]["name"],
        games=[game for game, _ in seats],
        scores=scores,
        averages=[round(total / count, 1) for count, total in enumerate(accumulate(scores), 1)],
        best_plays=sorted(plays, key=lambda play: -play.score)[:_BEST_PLAYS],
        opponents=[Against(other, count[1], count[0], count[-1]) for other, count in most_met],
    )


def _place(player: PlayerResult) -> tuple[bool, int]:
    """A game can be won with the lower total."""
    return player["won"] or player["drew"], player["score"]


def _seats(name: str, past: Sequence[PastGame]) -> list[tuple[PastGame, PlayerResult]]:
    key = checked_names([name])[0].casefold()
    if seats := [(game, each) for game in past for each in game["players"] if each["name"].casefold() == key]:
        return seats
    raise NotFound(Message("afterwards.no_such_player", {"name": quoted(name)}))


class _Rename(Command):
    old: Text
    new: Text

    def of(self, name: str) -> str:
        return self.new if name.casefold() == self.old.casefold() else name

    def apply(self, state: GameState) -> GameState:
        record = state.record
        entries = tuple(
            replace(entry, event=replace(entry.event, name=self.of(entry.event.name)))
            if isinstance(entry.event, Join)
            else entry
            for entry in record.entries
        )
        setup = replace(record.setup, players=tuple(map(self.of, record.setup.players)))
        renamed = Message("afterwards.renamed", {"old": self.old, "new": self.new})
        return state.commit(renamed, replace(record, setup=setup, entries=entries))


def rename(club: Club, old: str, typed: str) -> str:
    """Changes a name in every game, and gives it as it is kept. Somebody else's name merges the two."""
    seats, (new,) = _seats(old, club.first.past_games()), checked_names([typed])
    change = _Rename(old=seats[0][1]["name"], new=new)
    for game, own in seats:
        if any(each is not own and each["name"].casefold() == new.casefold() for each in game["players"]):
            raise BadSetup(Message("afterwards.played_each_other", {"old": change.old, "new": new}))
    for game, own in seats:
        if own["name"] != new:
            club.run(game["id"], change)
    with club.archive.transaction():  # or the next game would be offered the old name
        for board in club.boards.ids:
            if last := club.archive.recall(LAST_SETUP + board):
                players = list(map(change.of, last["players"]))
                if len({name.casefold() for name in players}) == len(players):
                    club.archive.remember(LAST_SETUP + board, {**last, "players": players})
    return new
