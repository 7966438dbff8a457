"""Word lists as text: a word a line, then its definition if it has one."""

import re

from companion.textfiles import quoted
from companion.words.entries import Entries
from companion.words.wordlist import LONGEST_WORD, MAX_WORDS, SHORTEST_WORD, WordListError

# Counted in characters, since a list is stored before its tile set is known; CH is one tile of two.
_LONGEST_ENTRY = LONGEST_WORD + 3
_LONGEST_HEADING = 200  # characters looked at
_ENTRY = re.compile(
    r"""["'“‘]? (?P<word>[^\W\d_]+ (?:[-'’.] [^\W\d_]+)* [-.]?) ["'”’]?
        [+*$]?                                  # marks a word new to this edition
        (?: \s*[,;:|\t] \s* | \s+ | $ ) (?P<definition>.*)""",
    re.VERBOSE,
)
_LONE_SUFFIX = re.compile(r"[-'’][^\W\d_]+(\s.*)?")
_FILLER = re.compile(r"""[\[\],;"\s]*""")  # a spreadsheet's empty row, the brackets of a JSON array
_COLUMN_NAMES = re.compile(r"""["']?words?["']?\s*[,;\t]\s*["']?(definition|meaning)s?\W*""", re.IGNORECASE)


def parse_text_list(text: str, what: str) -> Entries:
    """Raises WordListError, with the line, for an entry that is not made of letters."""
    if text.count("\n") > MAX_WORDS:
        raise WordListError(f"Cannot read {what}: it is over the limit of {MAX_WORDS:,} lines; shorten it.")
    lines = text.split("\n")
    start = _heading_length(lines)
    entries = Entries()
    words, definitions = entries.words, entries.definitions
    for number, line in enumerate(lines[start:], start + 1):
        if "#" in line:
            line = line.partition("#")[0]
        parts = line.split(None, 1)
        if not parts:
            continue
        word, definition = parts if len(parts) == 2 else (parts[0], "")
        if not word.isalpha():
            if _FILLER.fullmatch(line):
                continue
            word, definition = _split_decorated(line.strip(), number, what)
        word = word.upper()
        if not (word.isalpha() and SHORTEST_WORD <= len(word) <= _LONGEST_ENTRY):
            entries.skipped += 1
            continue
        words.append(word)
        definitions.append(definition.rstrip())
    return entries


def _split_decorated(line: str, number: int, what: str) -> tuple[str, str]:
    """A line whose first token is more than letters: quoted, or a spreadsheet's row."""
    if match := _ENTRY.match(line):
        definition = match["definition"].strip(" \t,;")
        if definition.startswith('"') and definition.endswith('"'):
            definition = definition[1:-1].replace('""', '"')
        return match["word"], definition
    if _LONE_SUFFIX.fullmatch(line):
        return "", ""
    raise WordListError(
        f"Line {number} of {what} starts with {quoted(line.split()[0])}, which is not a word; "
        "mend that line or put # before it."
    )


def _heading_length(lines: list[str]) -> int:
    """Lines of title or column names. Published lists open with a sentence and an empty line."""
    first = lines[0].strip()[:_LONGEST_HEADING]
    if _COLUMN_NAMES.fullmatch(first):
        return 1
    stands_apart = len(lines) > 3 and not lines[1].strip() and bool(lines[2].strip() and lines[3].strip())
    return int(stands_apart and " " in first and first.split()[0].istitle())
