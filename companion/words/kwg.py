"""Word lists as .kwg, the word graph of Macondo and Woogles."""

import struct
from collections.abc import Sequence

from companion.words.entries import Entries
from companion.words.wordlist import LONGEST_WORD, MAX_WORDS, SHORTEST_WORD, WordListError

_NODE_BYTES = 4
_TILE_SHIFT = 24
_ENDS_WORD = 1 << 23
_LAST_SIBLING = 1 << 22
_FIRST_CHILD = _LAST_SIBLING - 1
_DEEPEST = 32  # tiles; lists for the 21×21 board go past 15, and only a loop goes past this
# A few hundred bytes of graph can spell billions of words. Real lists have 2 to 3 prefixes a word.
_MAX_PREFIXES = 3 * MAX_WORDS


def parse_kwg(data: bytes, what: str, letters: Sequence[str]) -> Entries:
    """The file numbers its tiles, so `letters` must be the alphabet that it was made for."""
    if len(data) < 2 * _NODE_BYTES or len(data) % _NODE_BYTES:
        raise _damaged(what, "it does not hold a whole number of nodes")
    graph = _Graph(struct.unpack(f"<{len(data) // _NODE_BYTES}I", data), letters, what)
    root = graph.nodes[0] & _FIRST_CHILD
    entries = Entries()
    if root:
        graph.check(root, depth=1)
        graph.spell(root, "", 1, entries)
    if len(entries.words) > MAX_WORDS:
        raise _too_many(what)
    return entries


class _Graph:
    def __init__(self, nodes: Sequence[int], letters: Sequence[str], what: str) -> None:
        self.nodes = nodes
        self._letters = ("", *letters)
        self._what = what
        self._checked: dict[int, tuple[int, int]] = {}

    def check(self, first: int, depth: int) -> tuple[int, int]:
        """Proves that spelling from this node will end, and soon. Gives its prefixes and its height."""
        prefixes, height = self._checked.get(first, (0, 1))
        if depth + height - 1 > _DEEPEST:
            raise _damaged(self._what, f"node {first} leads round in a loop")
        if prefixes:
            return prefixes, height
        for node in self._siblings(first):
            prefixes += 1
            if child := node & _FIRST_CHILD:
                below, child_height = self.check(child, depth + 1)
                prefixes, height = prefixes + below, max(height, child_height + 1)
        if prefixes > _MAX_PREFIXES:
            raise _too_many(self._what)
        self._checked[first] = prefixes, height
        return prefixes, height

    def spell(self, index: int, prefix: str, length: int, entries: Entries) -> None:
        while True:
            node = self.nodes[index]
            word = prefix + self._letters[node >> _TILE_SHIFT]
            if node & _ENDS_WORD:
                if SHORTEST_WORD <= length <= LONGEST_WORD:
                    entries.words.append(word)
                else:
                    entries.skipped += 1
            if node & _FIRST_CHILD:
                self.spell(node & _FIRST_CHILD, word, length + 1, entries)
            if node & _LAST_SIBLING:
                return
            index += 1

    def _siblings(self, first: int) -> Sequence[int]:
        run = self.nodes[first : first + len(self._letters)]
        for offset, node in enumerate(run):
            if not 0 < node >> _TILE_SHIFT < len(self._letters):
                raise WordListError(
                    f"Node {first + offset} of {self._what} holds tile number {node >> _TILE_SHIFT}, and "
                    f"this tile set has {len(self._letters) - 1} letters; choose the list's own language."
                )
            if node & _LAST_SIBLING:
                return run[: offset + 1]
        raise _damaged(self._what, f"the branches from node {first} are cut short or never end")


def _damaged(what: str, fault: str) -> WordListError:
    return WordListError(f"Cannot read {what} as a .kwg file: {fault}; download it again.")


def _too_many(what: str) -> WordListError:
    return WordListError(
        f"Cannot read {what}: it is over the limit of {MAX_WORDS:,} words; use a shorter list."
    )
