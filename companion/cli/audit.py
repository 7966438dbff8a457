"""`companion audit`: rescores a record and lists where it differs."""

import json
from pathlib import Path

import click

from companion.records import load_tile_set
from companion.records.audit import Audit
from companion.records.files import MAX_RECORD_BYTES, audit_record
from companion.textfiles import printable, read_bytes


@click.command()
@click.argument("record", metavar="FILE.gcg", type=click.Path(path_type=Path, readable=False))
@click.option("--tiles", metavar="SET", help="A language code or a TOML file. [default: the record's]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.pass_context
def command(ctx: click.Context, record: Path, tiles: str | None, as_json: bool) -> None:
    """Rescore a GCG record and name each line that differs.

    The exit status is 1 if any does.
    """
    tile_set = load_tile_set(tiles) if tiles else None
    audit = audit_record(
        read_bytes(record, printable(f"the record {record}"), MAX_RECORD_BYTES), record.name, tile_set
    )
    click.echo(json.dumps(audit.to_json()) if as_json else _report(audit))
    ctx.exit(1 if audit.differences else 0)


def _report(audit: Audit) -> str:
    lines = []
    for difference in audit.differences:
        lines.append(f"Line {difference.line}: {difference.message}")
        lines += [f"    {sums}" for sums in difference.arithmetic]
    count = len({difference.line for difference in audit.differences})
    outcome = {0: "every line agrees", 1: "1 line differs"}.get(count, f"{count} lines differ")
    plays = "1 play" if len(audit.plays) == 1 else f"{len(audit.plays)} plays"
    lines.append(f"Rescored {plays} with {audit.tile_set.name} tiles: {outcome}.")
    for name, total, recorded in zip(audit.players, audit.totals, audit.recorded_totals, strict=True):
        lines.append(f"{name}: {total}" + ("" if total == recorded else f" (the record says {recorded})"))
    return "\n".join(map(printable, lines))
