"""Finds the words and their meanings in a text file. A file with two readings is refused, never guessed."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Literal

from companion.messages import Message
from companion.messages.message import Param
from companion.textfiles import quoted
from companion.words.wordlist import MAX_WORDS, WordListError

Row = tuple[int, Sequence[str]]  # a line's number, and its cells
Entry = tuple[int, str, str]  # a line's number, what stands for a word, and its meaning


@dataclass(frozen=True)
class Layout:
    """What a person says about a file. Columns and lines count from 1, and None leaves it to the reader."""

    words: int | Literal["all"] | None = None  # the column of words, or "all" where there are only words
    meanings: int | None = None  # the column of meanings, where `words` is a column
    first_line: int | None = None
    last_line: int | None = None


class UnclearList(WordListError):
    """The file can be read in two ways. A `Layout` says which is meant."""


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(patterns.split())})\W*", re.IGNORECASE)


_SAMPLED = 100  # lines, to tell the layout
_LARGE = 1000  # lines
_DELIMITERS = "\t;|,"
_WORD_HEADING = _any_of(
    r"(?:\w+\s)?words?(?:\s?\d|\(s\))? headwords? terms? entry entries lemma wort wörter begriffe? mots? "
    r"palabras? parol[ae] woord(?:en)? słow[oa] palavras? cuvânt cuvinte ord word.?list wortliste"
)
_ENGLISH_TOO = _any_of("terms? entry entries lemma wort mots? parole ord")
_MEANING_HEADING = _any_of(
    r"d[ée]fini[tczç]\w+ meanings? descri\w+n gloss explanation bedeutung erklärung sens significa\w+ "
    r"betekenis znaczenie betydelse"
)
_OTHER_HEADING = _any_of(
    r"no nr № id number rank points? pts score value length letters count notes? comments? player name "
    r"date source type pos punkte spieler joueur puntos punti punten punkty pontos puncte poäng"
)
_TOTAL = _any_of(
    r"(?:sub|grand\s)?total[es]? sum summe summa suma somme gesamt\w* totaal totalt razem average"
)
_PAGE = _any_of(r"(?:page|seite|p[aá]gin[aă]|strona|sida)\s\d+")
_TITLE = re.compile(
    r"\b(?:words|word.?list|lists?|lists?[ae]|scrabble|lexicon|dictionary|\w*wörter|\w+liste|mots|palabras"
    r"|parole|woorden\w*|słowa|palavras|cuvinte|ordlista|20\d\d)\b",
    re.IGNORECASE,
)
_PART_OF_SPEECH = _any_of("n v noun verb adj adjective adv adverb interj interjection nom verbe sustantivo")
# What a run of words never has and a meaning mostly does: punctuation, a lone letter or a linking word.
_PROSE = re.compile(
    r"[^\w\s,;|/*+$#\"'.·•]|\w[.'] ?\w|(?:^|\s)[^\W\d]\s|(?:^|\s)(?:an|the|of|to|or|in|for|with|ein|eine|der"
    r"|zum|von|de|du|le|la|un|une|una|el|di|een|van|um|uma|att) \w{4}",
    re.IGNORECASE,
)
_OPENS_A_MEANING = re.compile(r"[-–—:=(\[]|(?:an?|the|to|n\.|v\.|eine?|un[ea]?) ", re.IGNORECASE)
# A comment, an empty row, a ruled line, a spreadsheet's note of its separator, or the brackets of JSON.
_FILLER = re.compile(r"""\s*"?(?:#|//|```).*|[-=_*:\[\]{},;|"\s]*|"?sep=.*""")
_BEFORE_A_WORD = r"(?=[^\W\d]|[\"'*])"
_BULLET = r"^ *(?:[-*+>–—] +|(?:[-*] +)?\[[ x]\] +|[•◦▪●‣·☐\uf0b7][ \t]*|\(?(?:\d+[.)]|[a-z]\)) *)"
# Taken for a bullet or a number only if most lines have one.
_LOOSE_BULLET = rf"(?:{_BULLET}|^ *(?:[-*–]|\d+[-:– ]* )){_BEFORE_A_WORD}"
_FIRST_AND_REST = re.compile(r"\s*([^\s,;:=|#–—(]*)\s*(?:#.*|(.*))")
_TOKEN = re.compile(r"(?:[^\s,;|/•·]|(?<=[lL])·(?=[lL]))+")
_NUMBER = re.compile(r"\(?[-+]?\d[\d.,\s]*(?:[eE][-+]?\d+)?\)?")
_DECORATION = " \"'“”‘’„«»[]*`"


def bare(cell: str) -> str:
    """A word without its quotes, a comment after it, or the mark that lists put on a new word."""
    return cell if cell.isalpha() else cell.partition("#")[0].rstrip(",;+$ \t").strip().strip(_DECORATION)


class Sheet:
    """A file as rows of cells. A file with no columns has two: a line's first word, and the rest."""

    def __init__(self, text: str, what: Message, language: str | None) -> None:
        self._language = language
        self.notes: list[Message] = []  # what was passed over
        self.reading = Layout()  # what `entries` last settled on
        self._what = what
        if text.count("\n") > MAX_WORDS:
            raise WordListError(Message("word_files.too_many_lines", {"what": what, "most": MAX_WORDS}))
        top = _top(text)
        loose = 2 * sum(bool(re.match(_LOOSE_BULLET, line)) for line in top) > len(top)
        bullet = re.compile(_LOOSE_BULLET if loose else _BULLET + _BEFORE_A_WORD)
        first, *others = text.split("\n")
        self._lines = [first if re.match(r"20\d\d ", first) else bullet.sub("", first)]  # a year
        self._lines += [
            line[match.end() :] if not line.isalpha() and (match := bullet.match(line)) else line
            for line in others
        ]
        if len(longest := max(self._lines, key=len)) > MAX_WORDS:
            self._check_count(longest)
        top = _top("\n".join(self._lines[: 10 * _SAMPLED]))
        delimiter = max(_DELIMITERS, key=lambda each: _rows_in_columns(top, each))
        self.delimiter = delimiter if 2 * _rows_in_columns(top, delimiter) >= max(len(top), 1) else ""
        self.rows = self._in_columns() if self.delimiter else self._plain()

    def _plain(self) -> list[Row]:
        rows: list[Row] = []  # of tuples, which the garbage collector need not watch
        for number, line in enumerate(self._lines, 1):
            if line.isalpha():
                rows.append((number, (line,)))
            elif not _FILLER.fullmatch(line) and (match := _FIRST_AND_REST.match(line)):
                rest = (match[2] or "").strip(" \t,;|")
                rows.append((number, (match[1], rest) if rest else (match[1],)))
        return rows

    def _in_columns(self) -> list[Row]:
        rows: list[Row] = [(number, line.split(self.delimiter)) for number, line in enumerate(self._lines, 1)]
        if any('"' in line for line in self._lines):
            with suppress(csv.Error):  # in a file typed by hand, a quotation mark may be only text
                lines = (f"{line.strip(' ')}\n" for line in self._lines)
                reader = csv.reader(lines, delimiter=self.delimiter, strict=True, skipinitialspace=True)
                rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader if row]
        return [row for row in rows if row[1][0].isalpha() or not _FILLER.fullmatch(",".join(row[1]))]

    def entries(self, layout: Layout) -> Iterable[Entry]:
        """Raises `UnclearList` where the layout leaves two readings."""
        first, last = layout.first_line or 1, layout.last_line or len(self._lines)
        rows = [row for row in self.rows if first <= row[0] <= last]
        header = None if layout.first_line and layout.words else self._header(rows)
        if header:
            rows = [row for row in rows if row[0] > header[0] and row[1] != header[1]]
        elif layout.first_line is None:
            rows = self._below_titles(rows)
        if not rows:
            return []
        if layout.words is not None:
            words, meanings = layout.words, self._chosen_meanings(layout)
        elif header:
            words, meanings = self._by_header(header, rows)
        else:
            words, meanings = self._by_content(rows)
        if layout.last_line is None:
            rows = self._without_asides(rows, 0 if words == "all" else words - 1)
        if rows:
            explained = None if meanings.start is None else meanings.start + 1
            self.reading = Layout(words, explained, rows[0][0], rows[-1][0])
        if words == "all":
            return self._every_word(rows)
        if words == 1 and not self.delimiter and all(len(cells) == 1 for _, cells in rows):
            return ((number, cells[0], "") for number, cells in rows)  # the commonest file, and the largest
        return (
            (number, cells[words - 1], self.delimiter.join(cells[meanings]).strip(" \t,;|").lstrip("-–—:= "))
            for number, cells in rows
            if len(cells) >= words and cells[words - 1].strip()
        )

    def _chosen_meanings(self, layout: Layout) -> slice:
        if layout.meanings:
            return slice(layout.meanings - 1, layout.meanings)
        return slice(0) if self.delimiter else slice(1, None)

    # Where the entries begin and end.

    def _header(self, rows: list[Row]) -> Row | None:
        """The row that names the columns. Only titles stand above it."""
        for index, (number, cells) in enumerate(rows[:10] if self.delimiter else ()):
            if any(_names_columns(lower) for _, lower in rows[index + 1 : index + 2] if lower != cells):
                continue  # the upper of two rows of headings
            names = [name for name in map(bare, cells) if name]
            if len(names) < 2 or any(len(name.split()) > 3 or _NUMBER.fullmatch(name) for name in names):
                continue
            below = [row for _, row in rows[index + 1 : index + _SAMPLED]]
            above = [sum(map(bool, map(bare, row))) for _, row in rows[:index]]
            sure = _names_columns(cells) and not _is_run(rows)
            over_numbers = any(_of_numbers(_column(below, column)) for column, it in enumerate(cells) if it)
            if sure or (below and max(above, default=0) < 2 and (over_numbers or _heads(cells, below))):
                headed = over_numbers and any(map(_OTHER_HEADING.fullmatch, names))
                if not (sure or headed or _is_set_apart(names, below)):
                    raise self._unclear("heading", number)
                if index:
                    self.notes.append(Message("word_files.heading", {"count": index + 1, "line": number + 1}))
                return number, cells
        return None

    def _below_titles(self, rows: list[Row]) -> list[Row]:
        top = range(min(6, len(rows) - 1))
        # A block that a gap or a ruled line sets apart from the entries.
        gaps = [index + 1 for index in top if rows[index + 1][0] > rows[index][0] + 1]
        start = gaps[0] if gaps and self._is_title_block(rows[: gaps[0]], rows[gaps[0] :][:_SAMPLED]) else 0
        while start in top and self._is_title(rows[start], rows[start + 1 :][:_SAMPLED]):
            start += 1
        if start:
            self.notes.append(Message("word_files.heading", {"count": start, "line": rows[start][0]}))
        return rows[start:]

    def _is_title_block(self, block: list[Row], below: list[Row]) -> bool:
        case = _usual_case(_first_cells(below))
        texts = [_text(cells) for _, cells in block]
        unlike = case and all(_case(text.split()[0]) != case for text in texts)
        return bool(unlike) and not any(map(self._is_defined, block)) and not _is_run(block)

    def _is_title(self, row: Row, below: list[Row]) -> bool:
        text, words = _text(row[1]), _first_cells(below)
        first, case = bare(text.split()[0].rstrip(":")), _usual_case(words)
        unlike = bool(case) and _case(first) != case
        if text.endswith(":") or not (first.isalpha() or self.delimiter or " " not in text):
            return True
        if " " not in text:
            return first.isalpha() and self._is_lone_heading(row[0], first, words, unlike)
        if self.delimiter:
            filled = [cell for cell in row[1] if cell.strip()]
            return " " in filled[0].strip() and (len(filled) == 1 or (bool(_TITLE.search(text)) and unlike))
        if self._is_defined(row) and not (unlike and _TITLE.search(text)):
            return False
        tokens = text.split()
        if _WORD_HEADING.fullmatch(first) and any(map(_MEANING_HEADING.fullmatch, tokens[1:])):
            return True
        alone = sum(len(cells) > 1 for _, cells in below) * 5 <= len(below)
        if _TITLE.search(text) and (unlike or alone or (first.istitle() and not case)):
            return True
        if unlike and not alone and not _PROSE.search(text) and not _TITLE.search(text):
            return self._is_lone_heading(row[0], first, words, unlike)
        return (unlike and alone) or (alone and first.istitle() and len(below) > 1)

    def _is_lone_heading(self, line: int, word: str, words: list[str], unlike: bool) -> bool:
        if _WORD_HEADING.fullmatch(word):
            in_order = len(words) > 1 and _is_sorted([word, *words])
            doubtful = self._language == "en" and bool(_ENGLISH_TOO.fullmatch(word))
            if unlike or not (in_order or doubtful):
                return True
        elif not unlike or len(words) < 2 or _is_sorted([word, *words]) or self._language == "de":
            return False  # German nouns have capitals
        raise self._unclear("heading", line)

    def _without_asides(self, rows: list[Row], column: int) -> list[Row]:
        """Leaves out the rows of totals, and the headings and notes among the entries."""
        case = _usual_case(_column([cells for _, cells in rows[:_SAMPLED]][: len(rows) - 1], column))
        several = [row for row in rows if len(row[1]) > 1]
        mostly_single = not self.delimiter and len(several) * 5 <= len(rows) < _LARGE
        paged = len(several) < len(rows) and all(_PAGE.fullmatch(_text(cells)) for _, cells in several)
        asides = dict(several if paged else ())
        for row in several if len(several) < _LARGE else several[-10:]:
            number, cells = row
            word = bare(cells[column]) if column < len(cells) else ""
            unlike = bool(case) and _case(word) != case
            if _TOTAL.fullmatch(word) and re.search(r"\d", _text(cells)):
                if unlike or mostly_single or _adds_up(row, rows):
                    asides[number] = cells
                elif row is rows[-1] and not _is_sorted([bare(it[column]) for _, it in rows if it[column:]]):
                    raise self._unclear("total", number)
            elif _text(cells).endswith(":") or (mostly_single and unlike and not self._is_defined(row)):
                asides[number] = cells
        if asides:
            line = min(asides)
            facts: dict[str, Param] = {"line": line, "entry": quoted(_text(asides[line]))}
            self.notes.append(Message("word_files.asides", {"count": len(asides), **facts}))
        return [row for row in rows if row[0] not in asides] if asides else rows

    def _is_defined(self, row: Row) -> bool:
        return len(row[1]) > 1 and bool(_OPENS_A_MEANING.match(row[1][1].strip()))

    # Which cells are the words.

    def _by_header(self, header: Row, rows: list[Row]) -> tuple[int | Literal["all"], slice]:
        names, sample = list(map(bare, header[1])), [cells for _, cells in rows[:_SAMPLED]]
        words = [index for index, name in enumerate(names) if _WORD_HEADING.fullmatch(name)]
        others = [
            index
            for index, name in enumerate(names)
            if not (index in words or _MEANING_HEADING.fullmatch(name) or _OTHER_HEADING.fullmatch(name))
        ]
        words = words or [index for index in others if _share(_column(sample, index)) > 0.5]
        if len(words) != 1:
            raise self._unclear("columns", header[0])
        meanings = [index for index, name in enumerate(names) if _MEANING_HEADING.fullmatch(name)]
        if not meanings:
            prose = (index for index in range(len(names)) if _has_prose(_column(sample, index)))
            meanings = [index for index in prose if index not in words]
            if meanings:
                self.notes.append(Message("word_files.meanings_column", {"column": meanings[0] + 1}))
        if not meanings:
            return words[0] + 1, slice(0)
        # The last column also takes what an unquoted delimiter has split off.
        return words[0] + 1, slice(meanings[0], None if meanings[0] == len(names) - 1 else meanings[0] + 1)

    def _by_content(self, rows: list[Row]) -> tuple[int | Literal["all"], slice]:
        several = [row for row in rows if len(row[1]) > 1]
        if not several:
            return 1, slice(0)
        return self._by_columns(rows, several) if self.delimiter else self._by_rests(rows, several)

    def _by_rests(self, rows: list[Row], several: list[Row]) -> tuple[int | Literal["all"], slice]:
        """Whether what follows a line's first word is its meaning, or more words."""
        case = _usual_case(_first_cells(rows[:_SAMPLED]))
        sample = [row for row in several[:_SAMPLED] if not _text(row[1]).endswith(":")]
        if _is_run(rows) or (len(rows) == 1 and len(_tokens(rows[0][1])) > 2 and not _is_meaning(rows[0][1])):
            return "all", slice(0)
        if len(several) * 5 <= len(rows):  # `_without_asides` takes these
            sample = [row for row in sample if not case or _case(bare(row[1][0])) == case]
        unclear = [number for number, cells in sample if not _is_meaning(cells)]
        phrases = len(rows) >= _LARGE and len(several) * 20 < len(rows)  # as a spelling dictionary has
        if 3 * len(unclear) > 2 * len(sample) and not phrases:
            raise self._unclear("line", unclear[0])
        return 1, slice(1, None)

    def _by_columns(self, rows: list[Row], several: list[Row]) -> tuple[int | Literal["all"], slice]:
        sample = [cells for _, cells in rows[:_SAMPLED]]
        columns = [_column(sample, index) for index in range(min(max(map(len, sample)), _SAMPLED))]
        texts = [index for index, cells in enumerate(columns) if cells and not _of_numbers(cells)]
        worded = [index for index in texts if _share(columns[index]) > 0.5] or texts[:1] or [0]
        rivals = [
            index
            for index in worded
            if not (_has_prose(columns[index]) or all(map(_PART_OF_SPEECH.fullmatch, columns[index])))
        ]
        capitals = [index for index in worded if _usual_case(columns[index]) == "upper"]
        widths = {sum(map(bool, map(bare, cells))) for cells in sample}
        cells = [cell for index in texts for cell in columns[index]]
        only_words = _share(cells) >= (0.66 if len(rows) == 1 else 0.9) and len(capitals) in (0, len(worded))
        tagged = sum(bool(_PART_OF_SPEECH.fullmatch(cell)) for cell in cells) * 2 > len(sample) > 1
        repeats = len(set(cells)) < 0.9 * len(cells) or len({_usual_case(columns[it]) for it in worded}) > 2
        # Three even columns may be a word, its translation and a note.
        wide = len(texts) > 3 or (len(texts) == 3 and (len(widths) > 1 or len(rows) == 1))
        if only_words and len(texts) > 1 and not tagged and (_is_run(rows) or (wide and not repeats)):
            return "all", slice(0)
        if len(capitals) == 1:
            column = capitals[0]
        elif (tagged or set(rivals) <= {worded[0]}) and worded[:1] == (texts[:1] or [0]):
            column = worded[0]
        else:
            raise self._unclear("columns", several[0][0])
        if texts and column > texts[0]:
            self.notes.append(Message("word_files.column", {"column": column + 1}))
            return column + 1, slice(texts[0], column)
        return column + 1, slice(column + 1, None) if len(texts) > 1 else slice(0)

    def _every_word(self, rows: list[Row]) -> Iterator[Entry]:
        self._check_count(" ".join(" ".join(cells) for _, cells in rows))
        self.notes.append(Message("word_files.several_a_line"))
        for number, cells in rows:
            words = cells if self.delimiter else _tokens(cells)
            yield from ((number, it.strip().rstrip("."), "") for it in words if re.search(r"[^\W\d]", it))

    def _check_count(self, text: str) -> None:
        """Counts by the separators, so that too many words are refused before any is read."""
        if max(text.count(it) - 2 * text.count(it * 2) for it in f" {_DELIMITERS}") >= MAX_WORDS:
            raise WordListError(Message("word_files.too_many_words", {"what": self._what, "most": MAX_WORDS}))

    def _unclear(self, cause: str, line: int) -> UnclearList:
        facts: dict[str, Param] = {
            "what": self._what,
            "line": str(line),
            "entry": quoted(self._lines[line - 1].strip()),
        }
        return UnclearList(Message(f"word_files.unclear_{cause}", facts))


def _top(text: str) -> list[str]:
    lines = (line[:_LARGE] for line in text[: _LARGE * _SAMPLED].split("\n"))
    return list(islice((line for line in lines if not _FILLER.fullmatch(line)), _SAMPLED))


def _rows_in_columns(lines: list[str], delimiter: str) -> int:
    """How many of these lines this delimiter parts a lone word from. A row of headings counts for all."""
    count = 0
    for line in (line for line in lines if delimiter in line):
        cells = [bare(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
        if any(map(_WORD_HEADING.fullmatch, cells)) and all(len(cell.split()) < 4 for cell in cells):
            count += len(lines) if line in lines[:10] and sum(map(bool, cells)) > 1 else 1
        else:
            in_prose = delimiter in ",;" and f"{delimiter} " in line and not cells[-1].isupper()
            count += " " not in cells[0] or (not in_prose and any(map(str.isalpha, cells)))
    return count


def _names_columns(cells: Sequence[str]) -> bool:
    """Whether one cell says "word", and another is a heading too."""
    patterns = _WORD_HEADING, _MEANING_HEADING, _OTHER_HEADING
    named = [name for name in map(bare, cells) if any(pattern.fullmatch(name) for pattern in patterns)]
    return len(named) > 1 and any(map(_WORD_HEADING.fullmatch, named))


def _heads(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a first row has a heading's name, or capitals that the rows below it lack."""
    names = [(bare(cell), _column(below, index)) for index, cell in enumerate(cells) if bare(cell)]
    if any(_OPENS_A_MEANING.match(name) for name, _ in names) or _is_run([(0, cells), (0, below[0])]):
        return False
    cased = all(name[0].isupper() and _usual_case(column) not in ("", _case(name)) for name, column in names)
    return cased or any(_WORD_HEADING.fullmatch(it) or _MEANING_HEADING.fullmatch(it) for it, _ in names)


def _is_set_apart(names: list[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether such a row cannot be an entry as well."""
    case = _usual_case([bare(cells[0]) for cells in below])
    plainly = any(name.lower() in ("word", "words") or _MEANING_HEADING.fullmatch(name) for name in names)
    return plainly or (all(name[0].isupper() for name in names) and case not in ("", _case(names[0])))


def _is_meaning(cells: Sequence[str]) -> bool:
    word, rest = cells
    if _NUMBER.fullmatch(rest) or (word.isupper() and not rest.isupper()):
        return True
    return bool(_PROSE.search(_NUMBER.sub(" ", rest) if re.match(r"\d+[.)]|.* \d+[.)] ", rest) else rest))


def _is_run(rows: list[Row]) -> bool:
    """Whether the rows hold only words, in an alphabetical order that meanings would not have by chance."""
    lines = [_tokens(cells) for _, cells in rows[:_SAMPLED]]
    across = list(chain.from_iterable(lines))
    down = [word for column in zip_longest(*lines) for word in column if word]
    if len(across) < max(5, len(lines) + 2) or _share(across) < 1 or len(set(map(_case, across))) > 1:
        return False
    return _is_sorted(across) or (len(down) > 7 and _is_sorted(down))


def _adds_up(row: Row, rows: list[Row]) -> bool:
    def amount(cells: Sequence[str], index: int) -> int:
        return int(cells[index]) if cells[index:] and re.fullmatch(r" *\d{1,9} *", cells[index]) else 0

    above = [cells for number, cells in rows if number < row[0]]
    sums = (sum(amount(cells, index) for cells in above) for index in range(len(row[1])))
    return len(above) > 1 and any(0 < total == amount(row[1], index) for index, total in enumerate(sums))


def _tokens(cells: Sequence[str]) -> list[str]:
    tokens = (bare(match[0]) for match in _TOKEN.finditer(" ".join(cells).partition(" #")[0]))
    return [token for token in tokens if re.search(r"[^\W\d]", token)]


def _text(cells: Sequence[str]) -> str:
    return " ".join(" ".join(cells).split()).replace(" :", ":") or "-"


def _first_cells(rows: list[Row]) -> list[str]:
    return [next((bare(cell) for cell in cells if re.search(r"[^\W\d]", cell)), "") for _, cells in rows]


def _column(rows: Sequence[Sequence[str]], index: int) -> list[str]:
    return [cell for cells in rows if cells[index:] and (cell := bare(cells[index]))]


def _share(cells: Sequence[str]) -> float:
    """How many of the cells are one word."""
    return sum(len(cell) > 1 and cell.rstrip(".").replace("·", "").isalpha() for cell in cells) / (
        len(cells) or 1
    )


def _of_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and sum(
        not re.search(r"[^\W\d]", _NUMBER.sub("", cell)) for cell in cells
    ) >= 0.9 * len(cells)


def _has_prose(cells: Sequence[str]) -> bool:
    return 5 * sum(" " in cell for cell in cells) >= max(len(cells), 1) and not _of_numbers(cells)


def _is_sorted(words: list[str]) -> bool:
    folded = [word.casefold() for word in words]
    return folded == sorted(folded)


def _case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "title"


def _usual_case(words: list[str]) -> str:
    """Upper or lower, if nearly all the words are so."""
    cases = [_case(word) for word in words if re.search(r"[^\W\d]", word)]
    return next((it for it in ("upper", "lower") if cases.count(it) >= max(0.75 * len(cases), 1)), "")
