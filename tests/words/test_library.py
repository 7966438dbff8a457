import os

import pytest

from companion.rules import TILE_SETS
from companion.words import WordLibrary, WordListError
from companion.words.builtin import ENGLISH_NAME

# As the first release wrote it. Every later one must open it.
STORED_IN_FORMAT_1 = (
    '# {"format": 1, "name": "Club", "words": 2, "definitions": true, "tiles": null, "letters": [], '
    '"skipped": 0, "builtin": false}\nCAT\ta pet\nDOG\t\n'
)


def names(library):
    return [info.name for info in library.lists()]


def stored_file(folder):
    WordLibrary(folder).add("Club.txt", b"AX\n")
    (path,) = (folder / "word-lists").iterdir()
    return path


def test_a_list_is_added_once_and_remembered(tmp_path):
    info = WordLibrary(tmp_path).add("Club 2024.txt", b"cat a pet\ndog\ncat's\n", TILE_SETS["en"])
    assert (info.name, info.words, info.definitions, info.skipped) == ("Club 2024", 2, True, 1)
    later = WordLibrary(tmp_path)
    words = later.open("club 2024")
    assert names(later) == [ENGLISH_NAME, "Club 2024"]
    assert (list(words), words.definition("CAT"), words.definition("DOG")) == (["CAT", "DOG"], "a pet", None)
    assert words.official


def test_the_same_name_replaces_but_a_bad_file_does_not(tmp_path):
    library = WordLibrary(tmp_path)
    library.add("club.txt", b"CAT\n")
    assert "CAT" in library.open("club")
    library.add("CLUB.txt", b"DOG\n")
    with pytest.raises(WordListError):
        library.add("club.txt", b"AX\n42\n")
    assert list(library.open("club")) == list(WordLibrary(tmp_path).open("club")) == ["DOG"]


def test_a_list_added_for_the_wrong_tiles_keeps_its_accents(tmp_path):
    library = WordLibrary(tmp_path)
    library.add("wörter.txt", "käse\n".encode(), TILE_SETS["en"])
    assert list(library.open("wörter")) == ["KASE"]
    assert list(library.open("wörter", TILE_SETS["de"])) == ["KÄSE"]


@pytest.mark.parametrize("filename", ["../../up.txt", "C:\\lists\\up.txt", "/etc/up.txt"])
def test_a_files_name_cannot_leave_the_folder(tmp_path, filename):
    assert WordLibrary(tmp_path / "data").add(filename, b"CAT\n").name == "up"
    assert [path.parent for path in tmp_path.rglob("*.txt")] == [tmp_path / "data" / "word-lists"]


def test_only_resolve_reads_a_path(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("CAT\n")
    library = WordLibrary(tmp_path)
    with pytest.raises(WordListError, match="no word list called"):
        library.open(str(path))
    assert list(library.resolve(str(path))) == list(library.resolve("mine")) == ["CAT"]


def test_a_list_that_cannot_be_stored_can_still_be_used(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("CAT\n")
    library, warnings = WordLibrary(path / "not a folder"), []
    with pytest.raises(WordListError, match="Cannot change the word lists"):
        library.add(path.name, path.read_bytes())
    assert "CAT" in library.resolve(str(path), warn=warnings.append)
    assert len(warnings) == 1


def test_remove(tmp_path):
    library = WordLibrary(tmp_path)
    library.add("club.txt", b"CAT\n")
    library.open("club")
    library.remove("Club")
    assert names(library) == [ENGLISH_NAME]
    for attempt in (library.open, library.remove):
        with pytest.raises(WordListError, match="no word list called"):
            attempt("club")
    with pytest.raises(WordListError, match="cannot be removed"):
        library.remove(ENGLISH_NAME)


def test_the_first_format_still_opens(tmp_path):
    stored_file(tmp_path).write_bytes(STORED_IN_FORMAT_1.encode())
    words = WordLibrary(tmp_path).open("Club")
    assert (list(words), words.definition("CAT")) == (["CAT", "DOG"], "a pet")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (STORED_IN_FORMAT_1.replace('"format": 1', '"format": 2'), "newer version"),
        (STORED_IN_FORMAT_1[:-4], "damaged"),
        ("rubbish", "damaged"),
    ],
)
def test_a_stored_list_that_cannot_be_trusted_is_refused_untouched(tmp_path, content, cause):
    path = stored_file(tmp_path)
    path.write_bytes(content.encode())
    with pytest.raises(WordListError, match=cause):
        WordLibrary(tmp_path).open("Club")
    assert path.read_bytes() == content.encode()


@pytest.mark.parametrize("on_disk", [True, False])
def test_a_game_keeps_the_list_that_it_began_with(tmp_path, on_disk):
    library, english = WordLibrary(tmp_path if on_disk else None), TILE_SETS["en"]
    library.add("club.txt", b"CAT\n")
    library.set_binding("club", False)
    library.keep_for("first", library.open("club"))
    assert "Games that began with that list keep it" in str(library.add("CLUB.csv", b"DOG\n").notes[0])
    library.set_binding("club", True)
    assert list(library.open("club", english, "second")) == ["DOG"]
    assert list(library.open_for_rematch("club", english, "first")) == ["DOG"]
    assert library.games_with("club") == ["second"]
    library.remove("club")
    later = WordLibrary(tmp_path) if on_disk else library
    first, second = (later.open("club", english, game) for game in ("first", "second"))
    assert (list(first), first.official, list(second), second.official) == (["CAT"], False, ["DOG"], True)
    later.keep_for("third", later.open_for_rematch("club", english, "second"))
    assert list(later.open("club", english, "third")) == ["DOG"]
    assert names(later) == [ENGLISH_NAME]


def test_a_game_keeps_a_list_of_the_first_format_until_the_game_is_deleted(tmp_path):
    stored_file(tmp_path).write_bytes(STORED_IN_FORMAT_1.encode())
    server = WordLibrary(tmp_path)
    server.open("club", None, "game")
    WordLibrary(tmp_path).add("club.txt", b"AX\n")  # a command, beside the server
    assert list(WordLibrary(tmp_path).open("club", None, "game")) == ["CAT", "DOG"]
    assert list(server.open("club")) == ["AX"]
    server.forget_game("game")
    assert not list(tmp_path.glob("word-lists/earlier/*"))


def test_what_a_killed_write_left_is_cleared_by_the_next(tmp_path):
    drafts = [tmp_path / "word-lists" / name for name in (".new-abc", "tmpabc/draft")]
    for draft in drafts:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        os.utime(draft, (0, 0))
    assert stored_file(tmp_path).suffix == ".txt"
