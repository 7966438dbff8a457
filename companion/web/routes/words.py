"""Users' word lists, the table's own rulings, the family filter, and what the words on the sheet mean."""

from collections.abc import Sequence
from dataclasses import replace

from companion.messages import Message
from companion.rules.schema import Model, Text
from companion.rules.tile_sets import language_of
from companion.table import challenges
from companion.table.origin import Origin
from companion.textfiles import quoted
from companion.web.context import current_table, reaches_whole_club, site, stored_game
from companion.web.routes.game import CommandAnswer, answer
from companion.web.routing import Refused, Who, route, uploaded_file, whole_number
from companion.web.views import View
from companion.web.views.options import ListView, list_view
from companion.web.views.parts import Done
from companion.words.layout import Layout
from companion.words.meanings import wiktionary_link
from companion.words.reading import MAX_LIST_BYTES, Preview

_UNNAMED = "Our list.txt"


class AddedList(ListView):
    sample: Sequence[str]
    notes: Sequence[Message]


@route("POST /api/word-lists/preview", Who.LONE_BOARD, takes="application/octet-stream")
def preview_word_list(*, name: str = "", tiles: str = "") -> Preview:
    """A file's first and last rows, to choose its columns from. It stores nothing."""
    table = current_table()
    tile_set = table.choices.tile_set(tiles or "en")
    return table.word_library.preview(name or _UNNAMED, uploaded_file(MAX_LIST_BYTES), tile_set)


def _place(typed: str) -> int | None:
    """A column or a line, counted from 1."""
    if typed and whole_number(typed) < 1:
        raise Refused(Message("word_files.bad_place", {"typed": quoted(typed)}))
    return int(typed) if typed else None


@route("POST /api/word-lists", Who.LONE_BOARD, takes="application/octet-stream")
def add_word_list(
    *,
    name: str = "",
    tiles: str = "",
    advisory: str | None = None,
    column: str = "",
    meanings: str = "",
    first_line: str = "",
    last_line: str = "",
) -> AddedList:
    table = current_table()
    tile_set = table.choices.tile_set(tiles or "en")
    layout = Layout(
        "all" if column == "all" else _place(column), *map(_place, (meanings, first_line, last_line))
    )
    info = table.word_library.add(name or _UNNAMED, uploaded_file(MAX_LIST_BYTES), tile_set, layout)
    if advisory is not None:
        table.word_library.set_binding(info.name, False)
        info = replace(info, binding=False)
    site().club.reload_word_lists()
    return AddedList(**vars(list_view(info)), sample=info.sample, notes=info.notes)


class Binding(Model):
    binding: bool


class Official(View):
    official: bool


@route("POST /api/word-lists/<name>/binding", Who.LONE_BOARD)
def set_binding(name: str, body: Binding) -> Official:
    current_table().word_library.set_binding(name, body.binding)
    site().club.reload_word_lists()
    return Official(body.binding)


class ListUse(View):
    games: int


@route("GET /api/word-lists/<name>/use", Who.LONE_BOARD)
def use_of_word_list(name: str) -> ListUse:
    """How many games have the list. They keep it if it is removed."""
    return ListUse(len(current_table().word_library.games_with(name)))


@route("DELETE /api/word-lists/<name>", Who.LONE_BOARD)
def remove_word_list(name: str) -> Done:
    current_table().word_library.remove(name)
    site().club.reload_word_lists()
    return Done(Message("web.list_removed", {"name": name}))


class RulingView(View):
    word: str
    accepted: bool
    for_good: bool


class OwnWords(View):
    rulings: list[RulingView]
    own_list: bool
    family_filter: bool


@route("GET /api/words", Who.PLAYERS)
def decisions() -> OwnWords:
    decided, state = current_table().word_library.decided, current_table().snapshot().state
    for_good, for_game = decided.rulings(state.word_list, state.id) if state and state.word_list else ({}, {})
    rulings = [
        RulingView(word, accepted, lasting)
        for rulings, lasting in ((for_game, False), (for_good, True))
        for word, accepted in sorted(rulings.items())
    ]
    own_list = bool(state and state.word_list and not state.word_list.builtin)
    return OwnWords(rulings, own_list, decided.decisions().family_filter)


class FamilyFilter(Model):
    on: bool


@route("POST /api/words/family-filter", Who.LONE_BOARD)
def set_family_filter(body: FamilyFilter) -> OwnWords:
    with current_table().word_library.decided.changing() as decided:
        decided.family_filter = body.on
    site().club.reload_word_lists()
    return decisions()


class Ruling(Model):
    word: Text
    accepted: bool | None
    for_good: bool = False


@route("POST /api/game/ruling", Who.PLAYERS)
def rule(body: Ruling, origin: Origin) -> CommandAnswer:
    if body.for_good and not reaches_whole_club():
        raise Refused(Message("club.host_only"), 403)
    table = current_table()
    reply = table.run(challenges.RuleOnWord(**dict(body), library=table.word_library), origin)
    if body.for_good:
        site().club.reload_word_lists()  # the other boards' too
    return answer(reply.message)


class Meaning(View):
    word: str
    meaning: str | None
    link: str


class Meanings(View):
    meanings: list[Meaning]


@route("GET /api/games/<game_id>/turns/<int:turn>/meanings", Who.PLAYERS)
def meanings(game_id: str, turn: int) -> Meanings:
    state = stored_game(game_id)
    words = [word for word in challenges.words_to_explain(state, turn) if "?" not in word]
    word_list = current_table().word_list_for(state) if words else None
    language = language_of(state.game.tile_set)
    explain = word_list.meaning if word_list else lambda word: None
    return Meanings([Meaning(word, explain(word), wiktionary_link(word, language)) for word in words])
