import doctest
import importlib
import re
from pathlib import Path

import pytest

from companion.rules import RULE_PRESETS

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_librarys_examples_run():
    results = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_table_of_settings_is_true():
    text = (DOCS / "guide" / "rules.md").read_text(encoding="utf-8")
    for key in RULE_PRESETS["box"].settings():
        cells = re.search(rf"^\| `{key}` \|(.*)$", text, re.MULTILINE)[1].split("|")[:3]
        values = [str(rules.settings()[key]) for rules in RULE_PRESETS.values()]
        assert [cell.strip(" `") for cell in cells] == [
            {"True": "yes", "False": "no"}.get(v, v) for v in values
        ]


@pytest.mark.parametrize("package", ["rules", "study", "table"])
def test_each_public_name_is_in_the_manual_and_each_of_its_members_is_documented(package):
    module = importlib.import_module(f"companion.{package}")
    row = re.search(
        rf"^\| `companion.{package}` \|(.*)$", (DOCS / "library.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(re.findall(r"`(\w+)`", row[1])) == set(module.__all__)
    for kind in (getattr(module, name) for name in module.__all__):
        members = vars(kind).items() if isinstance(kind, type) else ()
        code = [name for name, each in members if callable(each) or isinstance(each, property | classmethod)]
        assert [name for name in code if name[0] != "_" and not getattr(kind, name).__doc__] == []
