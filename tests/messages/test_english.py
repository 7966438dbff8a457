import ast
import re
from pathlib import Path
from string import Formatter

import companion
from companion.errors import CompanionError
from companion.messages import Message, english, sentences, verbatim

PACKAGE = Path(companion.__file__).parent
CATALOGUE = {key: text for area in english.areas() for key, text in english.templates(area).items()}
# Stored games' logs hold these, although nothing says them any more.
ONLY_IN_LOGS = {f"question.doubt_{why}" for why in ("letters", "not-seen-apart", "may-run-on")}


def placeholders(template):
    forms = [*template.values(), "{count}"] if isinstance(template, dict) else [template]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def messages_built():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_message = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"
            if is_message and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, node.args[1] if node.args[1:] else ast.Dict([], [])


def test_every_message_is_in_the_catalogue_and_gives_its_facts():
    for key, params in messages_built():
        assert key in CATALOGUE
        if isinstance(params, ast.Dict) and all(params.keys):
            assert placeholders(CATALOGUE[key]) <= {name.value for name in params.keys}, key


def test_every_entry_is_used():
    paths = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".html")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    whole = set(re.findall(r"""["'`](\w+\.[\w-]+)["'`]""", source))
    # A family of keys, as in f"rules.mode_{mode}".
    stems = tuple(re.findall(r"""["`](\w+\.[\w-]+)\$?\{""", source))
    assert {key for key in CATALOGUE if key not in whole and not key.startswith(stems)} == ONLY_IN_LOGS


def test_facts_are_worded_and_users_text_stays_text():
    assert str(Message("common.verbatim", {"text": ["Ann", "{Bo}", 1200]})) == "Ann, {Bo} and 1,200"
    assert str(sentences(verbatim("One."), None, verbatim("Two."))) == "One. Two."


def test_an_error_reads_in_english_and_keeps_its_message():
    message = sentences(verbatim("No."), verbatim("Try again."))
    assert (str(CompanionError(message)), CompanionError(message).message) == ("No. Try again.", message)
    assert CompanionError("Plain.").message == verbatim("Plain.")
