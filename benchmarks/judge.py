"""How long `companion judge` takes from start to verdict, with a list of 280,000 words."""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from companion.words.builtin import english_word_list

WORDS = 280_000
DEFINITION = "a definition about as long as those in the published lists [n -S]"


def large_list() -> list[str]:
    """The built-in words, and invented ones to make up the number."""
    words = set(english_word_list())
    stems = random.Random(0).sample(sorted(word for word in words if len(word) < 13), WORDS // 4)
    for stem in stems:
        if len(words) < WORDS:
            words.add(f"{stem}OID")
    return sorted(words)


def report(label: str, arguments: list[str], runs: int) -> None:
    command = shutil.which("companion", path=Path(sys.executable).parent) or "companion"
    cpu, wall = [], []
    for _ in range(runs):
        before, started = os.times(), time.perf_counter()
        subprocess.run([command, "judge", "ZEBRA", *arguments], check=True, capture_output=True)
        after = os.times()
        wall.append(time.perf_counter() - started)
        cpu.append(
            after.children_user + after.children_system - before.children_user - before.children_system
        )
    click.echo(
        f"{label}: median {statistics.median(cpu):.2f} s of CPU, {statistics.median(wall):.2f} s in all"
    )


@click.command()
@click.option("--runs", default=5, show_default=True)
def main(runs: int) -> None:
    words = large_list()
    with tempfile.TemporaryDirectory() as folder:
        plain, defined = Path(folder, "plain.txt"), Path(folder, "defined.txt")
        plain.write_text("".join(f"{word}\n" for word in words))
        defined.write_text("".join(f"{word}\t{DEFINITION}\n" for word in words))
        report("the built-in list", ["--data", folder], runs)
        for label, path in ((f"{len(words):,} words", plain), ("the same with definitions", defined)):
            report(f"{label}, from the file", ["--data", folder, "--words", str(path)], runs)
            report(f"{label}, remembered", ["--data", folder, "--words", path.stem], runs)


if __name__ == "__main__":
    main()
