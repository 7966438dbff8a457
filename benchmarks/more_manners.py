"""Manners for the stage of `../shared/evenings.py`. Importing this adds them to every evening."""

# The stage is outside the project, so the checker cannot see its classes.
# mypy: disable-error-code="misc, untyped-decorator"

import importlib
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from companion.rules import Square
from companion.vision.layout import Image

stage: Any = importlib.import_module("evenings")
Frames = Iterator[Image]


def _leave(
    table: Any, tiles: dict[Square, Any], seconds: tuple[float, float], seat: int | None = None
) -> Frames:
    """An arm lays those tiles, or with None takes them off, and they stay so for a while."""
    yield from table.place(tiles, seat)
    yield from table.withdraw()
    yield from table.wait(table.rng.uniform(*seconds))


@stage.custom("before", 0.4, 0.15)
def long_think(table: Any, move: Any) -> Frames:
    """Half of the word lies there for a while."""
    yield from _leave(table, dict(list(move.tiles.items())[: len(move.tiles) // 2]), (8, 25))


@stage.custom("before", 0.3, 0.2)
def workbench(table: Any, move: Any) -> Frames:
    """The word is spelled on a bare part first."""
    bench = dict(zip(table.bare_run(len(move.tiles)), move.tiles.values(), strict=False))
    for tiles in (bench, dict.fromkeys(bench)):
        yield from _leave(table, tiles, (1, 12))


@stage.custom("before", 0.3, 0.15)
def wrong_order(table: Any, move: Any) -> Frames:
    """The letters go down backwards, and are put right."""
    yield from _leave(table, dict(zip(move.tiles, reversed(move.tiles.values()), strict=True)), (2, 14))


@stage.custom("before", 0.3, 0.2)
def advice(table: Any, move: Any) -> Frames:
    """The opponent points at the squares."""
    for square in move.tiles:
        yield from table.reach(table.point(*square), table.opponent)
    yield from table.withdraw()


@stage.custom("after", 0.3, 0.15)
def relaid(table: Any, move: Any) -> Frames:
    """The opponent picks up the last tile, to see the square under it, and puts it back."""
    square, tile = list(move.tiles.items())[-1]
    for each in (None, tile):
        yield from _leave(table, {square: each}, (1, 5), table.opponent)


@stage.custom("after", 0.3, 0.1)
def lamp_and_knock(table: Any, _: Any) -> Frames:
    """Somebody switches a lamp, and knocks the board on the way."""
    tint = np.diag(table.rng.uniform(0.55, 1) * table.rng.uniform(0.85, 1.1, 3))
    table.in_camera = [lambda image: cv2.transform(image, tint)]
    table.angle, table.still = table.angle + table.rng.uniform(-6, 6), None
    yield from table.wait(3)


@stage.custom("after", 0.3, 0.03)
def changing_places(table: Any, _: Any) -> Frames:
    """Two players swap chairs."""
    for one, other in zip(table.hands[0], table.hands[1], strict=True):
        one.bearing, other.bearing = other.bearing, one.bearing
    table.bearings[:2] = table.bearings[1::-1].copy()
    yield from table.wait(10)


@stage.custom("before", 0.3, 0.08)
def begun_by_a_neighbour(table: Any, move: Any) -> Frames:
    """Somebody who sits nearer lays the first tile."""
    yield from table.place(dict(list(move.tiles.items())[: len(move.tiles) > 2]), table.opponent)
    yield from table.withdraw()


@stage.custom("after", 0.4, 0.12)
def mug(table: Any, _: Any) -> Frames:
    """A mug or the bag stands on the board, perhaps on its tiles."""
    row, col = table.rng.integers(2, 13, 2)
    before, middle = table.board.copy(), [stage.patch(row, col)[axis].start for axis in (1, 0)]
    radius, colour = int(stage.SQUARE * table.rng.uniform(1.4, 2.6)), table.rng.uniform(20, 240, 3).tolist()
    for board in (cv2.circle(before.copy(), middle, radius, colour, cv2.FILLED), before):
        yield from table.reach(table.point(row, col))
        table.board, table.still = board, None
        yield from _leave(table, {}, (3, 20))


@stage.custom("before", 0.4, 0.12)
def one_square_out(table: Any, move: Any) -> Frames:
    """The word goes down beside its place, and is slid into it."""
    down, across = [(0, 1), (1, 0), (0, -1), (-1, 0)][table.rng.integers(4)]
    beside = {(row + down, col + across): tile for (row, col), tile in move.tiles.items()}
    if beside.keys() <= set(stage.SQUARES) - table.lying:
        yield from _leave(table, beside, (2, 18))
        yield from table.place(dict.fromkeys(beside))


@stage.custom("before", 0.4, 0.12)
def wrong_tile(table: Any, move: Any) -> Frames:
    """The word lies there with one wrong letter."""
    square = list(move.tiles)[table.rng.integers(len(move.tiles))]
    yield from _leave(table, {**move.tiles, square: "AEIOUST"[table.rng.integers(7)]}, (3, 20))


@stage.custom("before", 0.4, 0.1)
def parked_tiles(table: Any, move: Any) -> Frames:
    """Spare tiles lie on a bare part all through the turn."""
    spare = [each for each in table.bare_run(int(table.rng.integers(1, 6))) if each not in move.tiles]
    beside_the_word = any(abs(row - r) + abs(col - c) == 1 for row, col in spare for r, c in move.tiles)
    table.parked = {} if beside_the_word else dict(zip(spare, "RETAIN", strict=False))
    yield from _leave(table, table.parked, (1, 8))


@stage.custom("after", 1, 1)
def unparked(table: Any, _: Any) -> Frames:
    """Those tiles come off again."""
    if parked := vars(table).pop("parked", None):
        yield from table.wait(table.rng.uniform(1, 14))
        yield from _leave(table, dict.fromkeys(parked), (0, 1))


@stage.custom("before", 0.4, 0.1)
def old_tiles_knocked_off(table: Any, _: Any) -> Frames:
    """A sleeve takes up to three old tiles with it, and they are put back."""
    first = table.rng.integers(len(table.down) + 1)
    knocked = dict(list(table.down.items())[first : first + table.rng.integers(1, 4)])
    yield from _leave(table, dict.fromkeys(knocked), (1, 8))
    yield from _leave(table, knocked, (1, 5), table.opponent)


@stage.custom("after", 0.4, 0.1)
def in_front_of_the_lens(table: Any, _: Any) -> Frames:
    """Somebody stands between the camera and most of the board."""
    edge, colour = int(stage.WIDTH * table.rng.uniform(0.5, 1)), table.rng.uniform(20, 160, 3).tolist()
    table.in_camera.append(
        lambda image: cv2.rectangle(image, (0, 0), (edge, stage.HEIGHT), colour, cv2.FILLED)
    )
    yield from table.wait(table.rng.uniform(2, 20))
    table.in_camera.pop()


@stage.custom("after", 0.4, 0.08)
def camera_knocked(table: Any, _: Any) -> Frames:
    """The picture jumps, and stays there."""
    jump = table.rng.uniform(-18, 18, 2)
    table.quad, table.still = np.float32(table.quad + jump), None
    table.framing[:2, 2] += jump
    yield from table.wait(2)


@stage.custom("before", 0.3, 0.1)
def shifting_the_chair(table: Any, _: Any) -> Frames:
    """The player reaches in from somewhere else from now on."""
    aside = table.rng.uniform(-0.6, 0.6)
    for arm in table.hands[table.seat]:
        arm.bearing += aside
    table.bearings[table.seat] += aside
    yield from table.wait(2)


@stage.custom("before", 0.3, 0.08)
def jumper(table: Any, _: Any) -> Frames:
    """The player's sleeves change colour."""
    colour = table.rng.uniform(25, 215, 3)
    for arm in table.hands[table.seat]:
        arm.picture[:, : stage.SLEEVE + 60, :3] = colour
    yield from table.wait(5)


@stage.custom("before", 0.3, 0.2)
def hand_on_the_edge(table: Any, _: Any) -> Frames:
    """The opponent's hand rests on the board's edge, until the word is down."""
    yield from table.reach(
        stage.MIDDLE + 0.5 * (table.arms[table.opponent].home - stage.MIDDLE), table.opponent
    )
    yield from table.wait(table.rng.uniform(2, 8))


@stage.custom("end", 0.6, 1)
def leftovers(table: Any, _: Any) -> Frames:
    """The loser's last tiles are laid out on a bare part, to be counted."""
    yield from _leave(table, dict(zip(table.bare_run(3), "QUV", strict=False)), (5, 20), table.opponent)


@stage.custom("idle", 0.7, 1)
def face_down_on_the_board(table: Any, _: Any) -> Frames:
    """The tiles to be exchanged wait face down on a bare part."""
    spare = table.bare_run(int(table.rng.integers(2, 7)))
    yield from _leave(table, dict.fromkeys(spare, "a"), (5, 20))
    yield from _leave(table, dict.fromkeys(spare), (1, 3))


@stage.custom("start", 0.4, 1)
def poured_out(table: Any, _: Any) -> Frames:
    """The tiles are tipped onto the board, and gathered into the bag."""
    heap = [stage.SQUARES[each] for each in table.rng.permutation(np.arange(60, 165))[:45]]
    for faces in ("aEaaTaRaaOaaINa" * 3, [None] * len(heap)):
        for first in range(0, len(heap), 15):
            yield from table.reach(table.point(*heap[first]))
            for square, face in list(zip(heap, faces, strict=True))[first : first + 15]:
                table.put(square, face)
            yield from _leave(table, {}, (1, 9))
