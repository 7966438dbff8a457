"""The labelled real photos, read where they lie, and the tally that the vision benchmarks share."""

import argparse
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.rules import BLANK, TILE_SETS, Board, Square, TileSet
from companion.vision import NoBoard, Reader
from companion.vision.layout import Floats, Image

_CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
NOT_JUDGED = "*"


@dataclass(frozen=True)
class Photo:
    path: Path
    tile_set: TileSet
    corners: Floats
    tiles: Mapping[Square, str]


def labelled_photos(description: str | None) -> list[Photo]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--corpus", type=Path, default=_CORPUS)
    folder = parser.parse_args().corpus / "photos"
    photos = []
    for path in sorted(folder.glob("*.json")):
        label = json.loads(path.read_text(encoding="utf-8"))
        corners, tiles = np.array(label["corners"], np.float32), Board.from_rows(label["rows"]).tiles
        photos.append(Photo(path.with_suffix(".jpg"), TILE_SETS[label["tiles"]], corners, tiles))
    if not photos:
        parser.error(f"there are no labelled photos in {folder}")
    return photos


@dataclass
class Tally:
    photos: int = 0
    found: int = 0
    exact: int = 0
    tiles: int = 0
    wrong: int = 0
    silent: int = 0
    flagged: int = 0
    false_blanks: int = 0

    def add(self, reader: Reader, image: Image, tile_set: TileSet, truth: Mapping[Square, str]) -> None:
        judged = sum(tile != NOT_JUDGED for tile in truth.values())
        self.photos, self.tiles = self.photos + 1, self.tiles + judged
        try:
            reading = reader.read(image, tile_set)
        except NoBoard:
            self.wrong += judged
            return
        seen = reading.tiles
        wrong = {at for at in {*truth, *seen} if truth.get(at) not in (NOT_JUDGED, seen.get(at))}
        self.found += 1
        self.exact += not wrong
        self.wrong += len(wrong)
        self.silent += len(wrong.difference(reading.unsure))
        self.false_blanks += sum(seen.get(at) == BLANK for at in wrong)
        self.flagged += len(reading.unsure)

    def __str__(self) -> str:
        return (
            f"found {self.found}/{self.photos}  exact {self.exact:3}  "
            f"tiles {1 - self.wrong / self.tiles:.2%}  silent {self.silent / self.tiles:.2%}  "
            f"flagged {self.flagged / self.tiles:.2%}  false blanks {self.false_blanks}"
        )
