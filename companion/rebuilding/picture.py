"""A game's result as one picture to share."""

import io
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

import pymupdf_fonts  # type: ignore[import-untyped]
from anyascii import anyascii
from noto_cjk_sans_jp_regular import FONT_PATH  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont, features

from companion.messages import Message
from companion.rules import BLANK, BOARD_SIZE, Game, Premium, Square, Turn, is_blank, premium_at

_CELL, _MARGIN, _ROW = 64, 60, 72  # pixels: a square, the border, and a line of text
_BOARD = _CELL * BOARD_SIZE
_PAPER, _INK, _FAINT_INK, _GRID = "#faf6ee", "#22201c", "#6b6558", "#dcd5c3"
_TILE, _BEST_TILE, _BLANK_INK, _WINNER = "#f2dcab", "#ffb938", "#b3261e", "#1c6b45"
_SQUARES = {
    None: "#ebe6d8",
    Premium.DOUBLE_LETTER: "#c9e0ec",
    Premium.TRIPLE_LETTER: "#8fb8d6",
    Premium.DOUBLE_WORD: "#f0cfcb",
    Premium.TRIPLE_WORD: "#dd9388",
}
_UNASSIGNED = "\U0010ffff"  # so a font draws its box for a missing letter


def result_picture(game: Game, word: Callable[[Message], str] = str) -> bytes:
    """A PNG of the names and totals, the board and the best play. `word` puts a sentence in a language."""
    best = max((turn for turn in game.plays if not turn.withdrawn), key=lambda turn: turn.score, default=None)
    top = _MARGIN + _ROW * len(game.players) + _MARGIN // 2
    image = Image.new("RGB", (_BOARD + 2 * _MARGIN, top + _BOARD + _ROW + _MARGIN), _PAPER)
    draw = ImageDraw.Draw(image)
    winners = game.outcome.winners if game.outcome else ()
    ranked = sorted(range(len(game.players)), key=lambda seat: (seat not in winners, -game.totals[seat]))
    for row, seat in enumerate(ranked):
        baseline, ink = _MARGIN + _ROW * row + 48, _WINNER if seat in winners else _INK
        _write(draw, game.players[seat], (_MARGIN, baseline), 56, _BOARD - 200, ink)
        draw.text((_MARGIN + _BOARD, baseline), str(game.totals[seat]), ink, _font("figbo", 56), "rs")
    draw.rectangle((_MARGIN - 2, top - 2, _MARGIN + _BOARD + 1, top + _BOARD + 1), _GRID)
    for row in range(BOARD_SIZE):
        for col in range(BOARD_SIZE):
            _draw_square(draw, game, (row, col), (_MARGIN + _CELL * col, top + _CELL * row), best)
    if best and best.play:
        name = game.players[best.player]
        line = Message(
            "rebuild.best_play", {"word": best.play.word.upper(), "score": best.score, "name": name}
        )
        _write(draw, word(line), (_MARGIN, top + _BOARD + _ROW), 40, _BOARD, _INK)
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def _draw_square(
    draw: ImageDraw.ImageDraw, game: Game, square: Square, corner: tuple[int, int], best: Turn | None
) -> None:
    (x, y), tile = corner, game.board.tiles.get(square)
    box = (x + 2, y + 2, x + _CELL - 3, y + _CELL - 3)
    if tile is None:
        draw.rectangle(box, _SQUARES[premium_at(square)])
        return
    is_best = best and best.play and any(square == each.square for each in best.play.words[0].tiles)
    draw.rounded_rectangle(box, 8, _BEST_TILE if is_best else _TILE, _FAINT_INK)
    if tile != BLANK:
        font, ink = (
            _font("figbo", 38 if len(tile) == 1 else 54 // len(tile)),
            _BLANK_INK if is_blank(tile) else _INK,
        )
        draw.text((x + _CELL // 2 - 3, y + _CELL - 19), tile.upper(), ink, font, "ms")
    if not is_blank(tile):
        draw.text(
            (x + _CELL - 6, y + _CELL - 7), str(game.tile_set.points(tile)), _INK, _font("figo", 14), "rs"
        )


def _write(
    draw: ImageDraw.ImageDraw, text: str, start: tuple[float, int], size: int, width: int, ink: str
) -> None:
    """Shrinks the text to fit. Letters that cannot be drawn properly are spelled in Latin ones."""
    drawable = "".join(char if _face_for(char) else anyascii(char) for char in text)
    runs = [(face or "figo", "".join(chars)) for face, chars in groupby(drawable, _face_for)]
    length = sum(_font(face, size).getlength(run) for face, run in runs)
    size, (x, y) = max(1, min(size, int(size * width / (length or 1)))), start
    for face, run in runs:
        draw.text((x, y), run, ink, _font(face, size), "ls")
        x += _font(face, size).getlength(run)


@lru_cache(4096)
def _face_for(char: str) -> str | None:
    # Arabic, Hebrew and Devanagari need shaping, which Pillow can do only where the system has FriBiDi.
    is_shaped = unicodedata.bidirectional(char) in ("R", "AL") or "DEVANAGARI" in unicodedata.name(char, "")
    for face in () if is_shaped and not features.check("raqm") else ("figo", "cjk"):
        glyph, missing = (
            _font(face, 40, ImageFont.Layout.BASIC).getmask(each) for each in (char, _UNASSIGNED)
        )
        if (glyph.size, bytes(glyph)) != (missing.size, bytes(missing)):
            return face
    return None


@lru_cache(16)
def _font(face: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """FiraGO ("figo", or "figbo" for bold) has most alphabets, and Noto has Chinese, Japanese and Korean."""
    source = str(FONT_PATH) if face == "cjk" else io.BytesIO(pymupdf_fonts.myfont(face))
    return ImageFont.truetype(source, size, layout_engine=layout)
