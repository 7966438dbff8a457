"""A game from the draw for first turn to packing up, with players who have manners of their own."""

import random
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from companion.rules import Square
from companion.tracking.deciding.lines import bits_of, in_one_line
from companion.tracking.deciding.score import Lift
from companion.tracking.proposals import Tiles
from models.acting.games import game
from models.acting.room import FACES, SQUARES, Person, Room, dressed

GAMES = 40  # each is also played with rows for columns

Act = Callable[["Evening", Tiles], None]


@dataclass(frozen=True)
class Manner:
    when: str  # "start", "before" a play, "laying" it, or "after" it
    players: float  # the share who have it
    turns: float  # the share of their turns in which they show it
    act: Act
    held_out: bool  # from the fitting


MANNERS: dict[str, Manner] = {}


def manner(when: str, players: float, turns: float, *, held_out: bool = False) -> Callable[[Act], Act]:
    def register(act: Act) -> Act:
        MANNERS[act.__name__] = Manner(when, players, turns, act, held_out)
        return act

    return register


class Evening(Room):
    def __init__(self, seed: int, *, held_out: bool = False, photos: float = 0) -> None:
        rng = random.Random(seed)
        super().__init__(rng, rng.choice([2, 2, 2, 2, 3, 4]))
        self.by_photo = self.chance(photos)
        self.game = game(seed % GAMES)
        if self.chance(0.5):
            self.game = tuple({(col, row): tile for (row, col), tile in play.items()} for play in self.game)
        known = [name for name, each in MANNERS.items() if held_out or not each.held_out]
        for person in self.people:
            person.manners = frozenset(name for name in known if self.chance(MANNERS[name].players))
        self._one_lays_all, self._passing = self.chance(0.04), rng.choice([0.01, 0.03, 0.07])
        self.plays: list[tuple[Tiles, int]] = []
        self.put_back: dict[Square, str | None] = {}  # before the next turn
        self.lifts: list[Lift] = []
        self.seat, self.hurried, self.blind_since = 0, False, 0.0

    @property
    def player(self) -> Person:
        return self.people[0 if self._one_lays_all else self.seat]

    @property
    def other(self) -> Person:
        return self.people[(self.seat + 1) % len(self.people)]

    def turns(self, most: int = 99) -> Iterator[None]:
        """Acts it out, and stops each time that `plays` is the whole truth about the board."""
        self.look()
        if not self.by_photo:
            self._show("start", {})
            if len(self.board) <= len(self.people):
                yield
            self.take_off(list(self.board))
        for tiles in self.game[:most]:
            self.wait(
                self.rng.uniform(0, 2) if self.hurried else min(120, 2 + self.rng.lognormvariate(2.4, 0.9))
            )
            # Players do set up a word to lengthen it themselves, so that comes more often than by chance.
            lengthens = bool(self.plays) and in_one_line(bits_of({*tiles, *self.plays[-1][0]}))
            while (
                self.plays
                and not (self._one_lays_all or self.by_photo)
                and self.chance(self._passing * (1 + 2 * lengthens))
            ):
                self.wait(self.rng.choice([0, 3, 20, 40]) * self.rng.uniform(0.5, 1.5))
                self.seat = (self.seat + 1) % len(self.people)
            self.hurried, self.hidden = False, set()
            if self.put_back:
                self.visit(self.player, [(min(self.put_back), self.put_back)])
                self.put_back = {}
            self._show("before", tiles)
            if not self._show("laying", tiles):
                self.lay(tiles)
            self.plays.append((tiles, self.seat))
            if not self.hurried:
                self._show("after", tiles)
            if self.blind and self.chance(0.5):
                self.wait(3)
                self.outage_ends(self.blind_since)
            self.seat = (self.seat + 1) % len(self.people)
            if self.by_photo:
                if self.chance(0.03) and len(self.plays) > 1:
                    continue
                self.time += 5
                self.look(photo=True)
            elif self.blind or self.hurried:
                continue
            self.wait(self.rng.choice([1.5, 1.5, 10]))
            yield

    def _show(self, when: str, tiles: Tiles) -> bool:
        """Only one way of laying applies to a word."""
        for name in sorted(self.player.manners):
            if (each := MANNERS[name]).when == when and self.chance(each.turns):
                each.act(self, tiles)
                if when == "laying":
                    return True
        return False

    def lay(self, tiles: Tiles, by: Person | None = None, *, look: bool = True) -> None:
        squares = sorted(tiles)
        if self.chance(0.2):
            self.rng.shuffle(squares)
        most = self.rng.choice([1, 1, 4])
        stops: list[tuple[Square, dict[Square, str | None]]] = []
        while squares:
            count = self.rng.randint(1, most)
            stops.append((squares[0], {square: tiles[square] for square in squares[:count]}))
            squares = squares[count:]
        self.visit(by or self.player, stops, look=look)

    def take_off(self, squares: Collection[Square], by: Person | None = None) -> None:
        self.visit(by or self.player, [(square, {square: None}) for square in squares])

    def point_at(self, squares: Collection[Square], by: Person | None = None, *, look: bool = True) -> None:
        self.visit(by or self.player, [(square, {}) for square in squares], look=look)

    def in_parts(self, tiles: Tiles, pause: Callable[[], float], parts: int) -> None:
        squares = self.rng.sample(sorted(tiles), len(tiles)) if self.chance(0.25) else sorted(tiles)
        cuts = sorted(self.rng.sample(range(1, len(squares)), min(parts, len(squares)) - 1))
        for start, end in zip([0, *cuts], [*cuts, len(squares)], strict=True):
            self.wait(pause() if start else 0)
            self.lay({square: tiles[square] for square in squares[start:end]})

    def spare(self, count: int, *, for_good: bool = False) -> list[Square]:
        """Squares in a row, clear of the tiles that are down or, `for_good`, that ever will be."""
        taken = {
            (7, 7),
            *self.board,
            *(at for play in self.game[: None if for_good else len(self.plays) + 1] for at in play),
        }
        near = {
            (row + down, col + across) for row, col in taken for down in (-1, 0, 1) for across in (-1, 0, 1)
        }
        runs = [[(row, col + step) for step in range(count)] for row, col in SQUARES if col + count <= 15]
        runs = [run for run in runs if near.isdisjoint(run)]
        return self.rng.choice(runs) if runs else []

    def any_letter(self) -> str:
        return self.rng.choice(FACES[1:])

    def pack_up(self) -> None:
        if self.blind:
            self.outage_ends(self.blind_since)
        self.look()
        self.wait(self.rng.uniform(1, 15))
        for row in self.rng.sample(range(15), 15):
            swept: dict[Square, str | None] = {(row, col): None for col in range(15)}
            self.visit(self.other, [((row, 7), swept)], look=self.chance(0.5))
        self.wait(25)


@manner("start", 0.5, 1)
def draws_for_first_turn(evening: Evening, _: Tiles) -> None:
    rng = evening.rng
    spots = [(7, 7 + seat) for seat in range(4)] if evening.chance(0.5) else rng.sample(SQUARES[80:145], 4)
    for person, spot in zip(evening.people, spots, strict=False):
        evening.lay({spot: evening.any_letter()}, person)
        evening.wait(rng.uniform(0, 3))
    evening.wait(rng.uniform(2, 15))


@manner("before", 0.3, 0.12)
def has_second_thoughts(evening: Evening, tiles: Tiles) -> None:
    tried = dict(list(tiles.items())[: evening.rng.randint(1, len(tiles))])
    evening.lay(tried)
    evening.wait(evening.rng.uniform(2, 20))
    evening.take_off(tried)
    evening.lifts.append(Lift(evening.time, evening.seat))
    evening.wait(evening.rng.uniform(2, 15))


@manner("before", 0.5, 0.04)
def is_challenged_off(evening: Evening, tiles: Tiles) -> None:
    if evening.plays and not evening.by_photo:
        phony = {square: evening.any_letter() for square in tiles}
        evening.lay(phony)
        evening.wait(evening.rng.uniform(10, 40))
        evening.take_off(phony)
        evening.lifts.append(Lift(evening.time, evening.seat))
        evening.seat = (evening.seat + 1) % len(evening.people)
        evening.wait(evening.rng.uniform(5, 30))


@manner("before", 0.4, 0.3)
def counts_off_squares(evening: Evening, tiles: Tiles) -> None:
    evening.point_at([*evening.spare(2), *tiles])
    evening.wait(evening.rng.uniform(1, 8))


@manner("before", 0.2, 0.2)
def is_shown_where(evening: Evening, tiles: Tiles) -> None:
    evening.point_at(list(tiles)[:2], evening.other, look=evening.chance(0.5))


@manner("before", 0.1, 0.1)
def drops_a_tile(evening: Evening, _: Tiles) -> None:
    evening.lay({square: evening.any_letter() for square in evening.spare(1, for_good=True)})


@manner("before", 0.3, 0.15)
def parks_spare_tiles(evening: Evening, _: Tiles) -> None:
    """On a bare part, where they stay for this turn."""
    parked = {square: evening.any_letter() for square in evening.spare(evening.rng.randint(1, 6))}
    evening.lay(parked, evening.rng.choice([evening.player, evening.other]))
    evening.put_back |= dict.fromkeys(parked)
    evening.wait(evening.rng.uniform(1, 15))


@manner("before", 0.2, 0.08)
def nudges_an_old_tile(evening: Evening, tiles: Tiles) -> None:
    """On to the next square, where it stays for this turn."""
    if len(evening.plays) > 2:
        row, col = evening.rng.choice(sorted(evening.plays[evening.rng.randrange(len(evening.plays) - 2)][0]))
        beside = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}.intersection(SQUARES)
        for free in sorted(beside - evening.board.keys() - tiles.keys())[:1]:
            evening.put_back |= {free: None, (row, col): evening.board[row, col]}
            evening.visit(evening.player, [(free, {free: evening.board[row, col], (row, col): None})])


@manner("before", 0.1, 0.04)
def takes_off_a_jumper(evening: Evening, _: Tiles) -> None:
    evening.player.colours = dressed(evening.rng, evening.player.colours[0])


@manner("before", 0.15, 0.06)
def blocks_the_camera(evening: Evening, _: Tiles) -> None:
    """For this turn, and perhaps more."""
    if evening.plays and not (evening.blind or evening.by_photo):
        evening.blind, evening.blind_since = True, evening.time


@manner("laying", 0.6, 0.5)
def makes_trips_to_the_rack(evening: Evening, tiles: Tiles) -> None:
    evening.in_parts(tiles, lambda: evening.rng.lognormvariate(0.3, 0.6), evening.rng.randint(2, 4))


@manner("laying", 0.07, 0.7)
def lays_slowly(evening: Evening, tiles: Tiles) -> None:
    evening.in_parts(tiles, lambda: evening.rng.uniform(4, 16), evening.rng.randint(2, 7))


@manner("laying", 0.35, 0.2)
def thinks_in_mid_word(evening: Evening, tiles: Tiles) -> None:
    evening.in_parts(tiles, lambda: evening.rng.lognormvariate(2.5, 0.45), 2)


@manner("laying", 0.1, 0.3)
def spells_it_out_first(evening: Evening, tiles: Tiles) -> None:
    bench = dict(zip(evening.spare(len(tiles)), tiles.values(), strict=False))
    evening.lay(bench)
    evening.wait(evening.rng.uniform(3, 20))
    evening.take_off(bench)
    evening.lay(tiles)


@manner("laying", 0.06, 0.12)
def is_helped(evening: Evening, tiles: Tiles) -> None:
    """Somebody who sits nearer lays the word."""
    evening.lay(tiles, evening.other)


@manner("laying", 0.15, 0.4)
def leans_over_the_word(evening: Evening, tiles: Tiles) -> None:
    row, col = evening.rng.choice(sorted(tiles))
    evening.hidden = {at for at in SQUARES if abs(at[0] - row) + abs(at[1] - col) < 3}
    evening.lay(tiles)
    evening.wait(evening.rng.uniform(0.5, 4))
    if evening.chance(0.5):
        evening.point_at(evening.spare(1) or [(0, 0)], evening.other)
    evening.hidden = set()
    evening.look()


@manner("laying", 0.2, 0.2)
def lays_where_the_camera_cannot_see(evening: Evening, tiles: Tiles) -> None:
    """A mug hides the square after the word, or glare hides its last tile, until the next turn."""
    (top, left), (row, col) = min(tiles), max(tiles)
    beyond = min(14, row + (row > top)), min(14, col + (col > left))
    evening.hidden = {beyond if evening.chance(0.7) else (row, col)} - evening.board.keys()
    evening.look()
    evening.lay(tiles)


@manner("laying", 0.2, 0.3)
def is_answered_at_once(evening: Evening, tiles: Tiles) -> None:
    """The next arm may come before any look."""
    evening.lay(tiles, look=evening.chance(0.6))
    evening.hurried = True


@manner("after", 0.5, 0.6)
def counts_the_score(evening: Evening, tiles: Tiles) -> None:
    evening.point_at(tiles)


@manner("after", 0.3, 0.3)
def is_tidied_after(evening: Evening, tiles: Tiles) -> None:
    evening.point_at(list(tiles)[-3:], evening.other)


@manner("after", 0.4, 0.7)
def reaches_across_for_the_bag(evening: Evening, _: Tiles) -> None:
    evening.point_at([evening.rng.choice(SQUARES)])
    evening.wait(evening.rng.uniform(1, 4))


@manner("start", 0.15, 1, held_out=True)
def spells_a_name_on_the_star(evening: Evening, _: Tiles) -> None:
    name = {(7, 6 + step): evening.any_letter() for step in range(4)}
    evening.lay(name, evening.other)
    evening.wait(evening.rng.uniform(4, 30))


@manner("before", 0.1, 0.03)
def changes_seats(evening: Evening, _: Tiles) -> None:
    evening.player.bearing, evening.other.bearing = evening.other.bearing, evening.player.bearing
    evening.wait(20)


@manner("before", 0.15, 0.05, held_out=True)
def moves_the_camera(evening: Evening, _: Tiles) -> None:
    if not evening.blind:
        turn, began = evening.rng.uniform(0, 7), evening.time
        for person in evening.people:
            person.bearing += turn
        evening.time += evening.rng.uniform(3, 20)
        evening.outage_ends(began, moved=True)


@manner("before", 0.2, 0.1, held_out=True)
def knocks_an_old_tile_off(evening: Evening, _: Tiles) -> None:
    if len(evening.plays) > 1:
        square = evening.rng.choice(sorted(evening.rng.choice(evening.plays)[0]))
        tile = evening.board.get(square, "?")
        evening.take_off([square])
        evening.wait(evening.rng.uniform(1, 15))
        evening.lay({square: tile}, evening.rng.choice(evening.people))
        evening.wait(3)


@manner("laying", 0.03, 0.1)
def is_helped_with_one_tile(evening: Evening, tiles: Tiles) -> None:
    far = evening.rng.choice([min, max])(tiles)
    parts = [
        ({far: tiles[far]}, evening.other),
        ({at: tiles[at] for at in tiles if at != far}, evening.player),
    ]
    for part, person in evening.rng.sample(parts, 2):
        evening.wait(evening.rng.uniform(0, 2))
        evening.lay(part, person)


@manner("laying", 0.2, 0.15, held_out=True)
def puts_two_tiles_the_wrong_way_round(evening: Evening, tiles: Tiles) -> None:
    pair = evening.rng.sample(sorted(tiles), min(2, len(tiles)))
    evening.lay({**tiles, pair[0]: tiles[pair[-1]], pair[-1]: tiles[pair[0]]})
    evening.wait(evening.rng.uniform(2, 15))
    evening.lay({square: tiles[square] for square in pair}, evening.rng.choice(evening.people))


@manner("laying", 0.2, 0.15, held_out=True)
def lays_it_one_square_out(evening: Evening, tiles: Tiles) -> None:
    shifted = {(row, min(14, col + 1)): tile for (row, col), tile in tiles.items()}
    shifted = {square: tile for square, tile in shifted.items() if square not in evening.board}
    evening.lay(shifted)
    evening.wait(evening.rng.uniform(2, 15))
    evening.visit(evening.player, [(min(tiles), {**dict.fromkeys(shifted), **tiles})])
