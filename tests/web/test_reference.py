"""The manual's reference pages name every option that exists, and no others."""

import re
from pathlib import Path

import click
import pytest

from companion.cli import main

DOCS = Path(__file__).resolve().parents[2] / "docs"
CONTEXT = click.Context(main)


@pytest.mark.parametrize("name", main.list_commands(CONTEXT))
def test_every_option_is_in_the_manual(name):
    section = (DOCS / "commands.md").read_text(encoding="utf-8").split(f"## {name}\n")[1].split("\n## ")[0]
    options = {flag for option in main.get_command(CONTEXT, name).params for flag in option.opts}
    assert set(re.findall(r"`(--[a-z-]+)", section)) == {flag for flag in options if flag.startswith("--")}
