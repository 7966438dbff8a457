"""How many of the plays in real English games the built-in list accepts."""

from pathlib import Path

import click

from companion.records import import_game
from companion.words import builtin_word_list, judge


@click.command()
@click.argument("records", default="../shared/corpus/records", type=click.Path(exists=True, path_type=Path))
def main(records: Path) -> None:
    verdicts: dict[bool, list[bool]] = {False: [], True: []}
    for path in sorted(records.glob("*.gcg")):
        game = import_game(path.read_bytes(), path.name).game
        if word_list := builtin_word_list(game.tile_set):
            for turn in game.plays:
                assert turn.play
                verdict = judge((word.text for word in turn.play.words), word_list)
                verdicts[turn.withdrawn].append(verdict.acceptable)
    for withdrawn, label in ((False, "plays that stood"), (True, "plays that were challenged off")):
        if accepted := verdicts[withdrawn]:
            click.echo(
                f"{label}: {sum(accepted)} of {len(accepted)} accepted ({sum(accepted) / len(accepted):.1%})"
            )


if __name__ == "__main__":
    main()
