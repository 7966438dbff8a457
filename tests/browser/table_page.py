"""What a player does on the table page, and a stand-in for what the camera proposes."""

from itertools import cycle, islice, permutations

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.rules import Board, place_word
from companion.tracking.proposals import Doubt, Played, Rival, SeenPlay

SQUARE_PIXELS = 40


class TablePage:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog")
        self.latest = page.get_by_role("region", name="Latest")
        self.questions = page.get_by_role("region", name="Questions")
        self.sheet = page.get_by_role("region", name="Score sheet")
        self.composer = page.get_by_role("region", name="Type a play")

    def press(self, target):
        target.click()

    def tap(self, name, within=None):
        self.press((within or self.page).get_by_role("button", name=name, exact=True))

    def choose(self, *names):
        """Taps the first button on the page, and each of the others in the dialog that it opened."""
        self.tap(names[0])
        for name in names[1:]:
            self.tap(name, self.dialog)

    def answer(self, beginning):
        """Taps an answer whose label goes on to say what it does to the score."""
        self.press(self.questions.get_by_role("button", name=beginning))

    def square(self, name):
        return self.page.locator(f'main [data-square="{name}"]')

    def open_turn(self, label):
        self.sheet.get_by_role("button").filter(has=self.page.get_by_text(label, exact=True)).first.click()

    def lay(self, square, tiles):
        """Taps tiles onto the board, across. Lower case is a blank."""
        self.press(self.square(square))
        for tile in tiles:
            if tile.islower():
                self.tap("blank", self.composer)
            self.tap(f"blank as {tile.upper()}" if tile.islower() else tile, self.composer)

    def expect_totals(self, *totals):
        expect(self.page.locator(".player-total")).to_have_text([str(t).replace("-", "−") for t in totals])

    def expect_turn(self, name):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(f"{name}’s turn")


class Camera:
    def __init__(self, table):
        self.table = table

    def propose(self, *proposals):
        assert self.table.apply(proposals, self.table.position()), "a tap was still on its way"

    def sight(self, at, word, **details):
        """The play as a camera reports it, which cannot know a blank's letter."""
        position = self.table.position()
        tiles = place_word(Board(position.tiles), at, word, position.tile_set)
        seen = {square: "?" if tile.islower() else tile for square, tile in tiles.items()}
        return SeenPlay(seen, photo=_photo({**position.tiles, **seen}), **details)

    def sees(self, at, word, **details):
        self.propose(Played(self.sight(at, word, **details)))

    def guesses(self, *plays):
        """Plays that were not seen apart, with a few of their other orders as rivals."""
        position, laid = self.table.position(), []
        for play in plays:
            board = Board({**position.tiles, **{at: tile for tiles in laid for at, tile in tiles.items()}})
            laid.append(place_word(board, *play.split(), position.tile_set))
        rivals = tuple(
            Rival(tuple(map(frozenset, laid)), tuple(zip(order, cycle(position.turn_order))))
            for order in islice(permutations(laid), 1, 6)
        )
        for play in plays:
            self.sees(*play.split(), needs_review=True, doubt=Doubt.NOT_SEEN_APART, rivals=rivals)

    def guesses_an_outage(self):
        """Plays that were laid unseen, which reach from the fourth row to the last."""
        self.sees("8D", "HUMAN")
        self.guesses("9F AXE", "7G PANINO", "D4 TORCH", "I9 DIRTIER")


def _photo(tiles):
    picture = np.full((16 * SQUARE_PIXELS, 16 * SQUARE_PIXELS, 3), (96, 122, 70), np.uint8)
    for (row, col), tile in tiles.items():
        x, y = (col + 1) * SQUARE_PIXELS, (row + 1) * SQUARE_PIXELS
        cv2.rectangle(picture, (x - 18, y - 18), (x + 18, y + 18), (190, 220, 235), cv2.FILLED)
        if tile.isupper():
            cv2.putText(picture, tile, (x - 10, y + 10), cv2.FONT_HERSHEY_DUPLEX, 0.9, (30, 30, 30), 2)
    return cv2.imencode(".jpg", picture)[1].tobytes()


def upload_all(page, button, texts_by_name):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in texts_by_name.items()
        ]
    )


def upload(page, button, name, text):
    upload_all(page, button, {name: text})
