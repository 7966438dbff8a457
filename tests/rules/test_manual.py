import doctest
import re
from pathlib import Path

from companion.rules import RULE_PRESETS

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_librarys_examples_run():
    results = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_table_of_settings_is_true():
    text = (DOCS / "rules.md").read_text(encoding="utf-8")
    for key in RULE_PRESETS["box"].settings():
        cells = re.search(rf"^\| `{key}` \|(.*)$", text, re.MULTILINE)[1].split("|")[:3]
        values = [str(rules.settings()[key]) for rules in RULE_PRESETS.values()]
        assert [cell.strip(" `") for cell in cells] == [
            {"True": "yes", "False": "no"}.get(v, v) for v in values
        ]
