"""`companion replay`: scores a game from a folder of photos or a video."""

import json
import sys
from pathlib import Path
from typing import Any

import click
import rich.console
import rich.table
import rich.text

from companion.cli.progress import progress_bar
from companion.live.replay import replay_folder, replay_video
from companion.records import load_tile_set
from companion.rules import Game, TurnKind, rule_preset
from companion.table import Table


@click.command()
@click.argument("source", metavar="FOLDER|VIDEO", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--tiles", default="en", metavar="SET", show_default=True, help="A language code or a TOML file."
)
@click.option("--players", default="A,B", show_default=True, help="Two to four names, in the order of play.")
@click.option("--rules", default="box", metavar="NAME", show_default=True, help="box, naspa or wespa.")
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
@click.pass_context
def command(ctx: click.Context, source: Path, tiles: str, players: str, rules: str, as_json: bool) -> None:
    """Score a game from a folder with a photo of each turn, or from a video.

    The exit status is 1 if no whole board was ever in view.
    """
    with Table.in_memory() as table, progress_bar() as progress:
        table.new_game(
            [name.strip() for name in players.split(",")], load_tile_set(tiles), rule_preset(rules)
        )
        task = progress.add_task("Scoring", total=1)
        replay = replay_folder if source.is_dir() else replay_video
        outcome = replay(source, table, lambda share: progress.update(task, completed=share))
        summary, game = table.summary(), table.game
    for problem in outcome.problems:
        print(problem, file=sys.stderr)
    if as_json:
        click.echo(json.dumps(summary))
    elif game:
        _print_sheet(game, summary)
    ctx.exit(2 if outcome.unreadable else 0 if outcome.saw_board else 1)


def _print_sheet(game: Game, summary: dict[str, Any]) -> None:
    sheet = rich.table.Table("Player", "Play", "Score", "Total", "", box=None)
    turns = [turn for turn in game.turns if turn.kind is TurnKind.PLAY]
    for turn, play in zip(turns, summary["plays"], strict=True):
        notes = ["lifted"] * play["withdrawn"] + ["check this one"] * play["needs_review"]
        word = f"{turn.play.at} {turn.play.word}" if turn.play else ""
        cells = (summary["players"][turn.player]["name"], word, turn.score, turn.total, ", ".join(notes))
        sheet.add_row(*(rich.text.Text(str(cell)) for cell in cells))
    console = rich.console.Console()
    console.print(sheet if turns else "No plays were seen.")
    console.print(
        rich.text.Text("   ".join(f"{each['name']} {each['score']}" for each in summary["players"]))
    )
