"""Time mvalib beside its peers: `python benchmarks/run.py [--json] [--only a,b]`.

Each other module here that has a `ROWS` dict is a family of measurements. It maps a name to a
function that yields one `Row` for each size.
"""

import importlib
import json
import pkgutil
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from benchmarks.timing import Row  # noqa: E402


def families() -> dict[str, Callable[[], Iterable[Row]]]:
    found: dict[str, Callable[[], Iterable[Row]]] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name != "run":
            found.update(getattr(importlib.import_module(f"benchmarks.{module.name}"), "ROWS", {}))
    return found


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list in place of the table.")
@click.option("--only", default="", help="Names to measure, separated by commas.")
def main(as_json: bool, only: str) -> None:
    known = families()
    names = only.split(",") if only else list(known)
    if unknown := set(names) - set(known):
        raise click.UsageError(f"No benchmark {min(unknown)!r}: choose from {', '.join(known)}.")
    rows: list[Row] = []
    for name in names:
        click.echo(f"Measuring {name}", nl=False, err=True)
        start = time.perf_counter()
        rows += known[name]()
        click.echo(f": {time.perf_counter() - start:.0f} s", err=True)
    if as_json:
        click.echo(json.dumps([asdict(row) | {"ratio": row.ratio} for row in rows], indent=1))
        return
    table = Table("name", "size", "ours, s", "peer, s", "ratio", "note", box=None)
    for row in rows:
        times = (f"{row.ours_s:.4g}", f"{row.peer_s:.4g}", f"{row.ratio:.2f}×")
        table.add_row(row.name, row.size, *times, row.note)
    Console(width=None if sys.stdout.isatty() else 200, markup=False).print(table)


if __name__ == "__main__":
    main()
