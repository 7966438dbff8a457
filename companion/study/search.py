"""Finds the words that a rack can make along one row or column.

This is Appel and Jacobson's method: every play covers an anchor, an empty square beside a tile, so grow
words through each anchor and keep only letters that also make a word the other way.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from companion.study.prefixes import Prefixes

_Stem = tuple[str, str]  # the start of a word, and what is left of the rack


@dataclass(frozen=True)
class Lane:
    """A row or a column, one character a tile."""

    cells: Sequence[str]  # "" where empty
    allowed: Sequence[str | None]  # the letters that make a word the other way; None where none is made
    anchors: frozenset[int]


class RackSearch:
    """A blank is spent only on a letter that the rack lacks, so each word is found once in each place."""

    def __init__(self, prefixes: Prefixes, rack: str, most_tiles: int) -> None:
        self._prefixes = prefixes
        self._rack = rack
        self._most_tiles = min(most_tiles, len(rack))
        # The part before an anchor touches nothing, so it is the same at every anchor. These are all the
        # stems that the rack alone can make, by length and then by the letter that falls on the anchor.
        self._stems: list[dict[str, list[_Stem]]] = [{"": [("", rack)]}]

    def anagrams(self, length: int) -> list[str]:
        """The words of this many tiles in the rack alone."""
        groups = self._stems_of(length).values()
        return [stem for stems in groups for stem, _ in stems if self._prefixes[stem][0]]

    def words_in(self, lane: Lane) -> list[tuple[int, str]]:
        """Each word that fits, with the index of its first square."""
        prefixes, cells, allowed = self._prefixes, lane.cells, lane.allowed
        size, kept = len(cells), len(self._rack) - self._most_tiles
        found: list[tuple[int, str]] = []

        def grow(word: str, index: int, rack: str) -> None:
            is_word, followers = prefixes[word]
            while index < size and (cell := cells[index]):
                if cell not in followers:
                    return
                word += cell
                index += 1
                is_word, followers = prefixes[word]
            if is_word and len(word) > 1 and len(rack) < len(self._rack):
                found.append((index - len(word), word))
            if index == size or len(rack) == kept:
                return
            fits = allowed[index]
            for letter in followers:
                if fits is None or letter in fits:
                    if letter in rack:
                        grow(word + letter, index + 1, rack.replace(letter, "", 1))
                    elif "?" in rack:
                        grow(word + letter, index + 1, rack.replace("?", "", 1))

        for anchor in sorted(lane.anchors):
            start = anchor
            while start and cells[start - 1]:
                start -= 1
            if start < anchor:
                grow("", start, self._rack)
                continue
            # A play that covers an earlier anchor is found from that one.
            while start and start - 1 not in lane.anchors:
                start -= 1
            fits = allowed[anchor]
            for length in range(1, min(anchor - start + 1, self._most_tiles) + 1):
                for letter, stems in self._stems_of(length).items():
                    if fits is None or letter in fits:
                        for stem, rack in stems:
                            grow(stem, anchor + 1, rack)
        return found

    def _stems_of(self, length: int) -> dict[str, list[_Stem]]:
        while len(self._stems) <= length:
            longer: dict[str, list[_Stem]] = defaultdict(list)
            for stems in self._stems[-1].values():
                for stem, rack in stems:
                    for letter in self._prefixes[stem][1]:
                        spent = letter if letter in rack else "?"
                        if spent in rack:
                            longer[letter].append((stem + letter, rack.replace(spent, "", 1)))
            self._stems.append(longer)
        return self._stems[length]
