"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import sys
from collections.abc import Collection, Iterable, Mapping


def print_csv(columns: Collection[str], rows: Iterable[Mapping[str, object]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # so that no name is lost to the locale
    sys.stdout.write("\ufeff")  # without which Excel takes it for the system's code page
    writer = csv.DictWriter(sys.stdout, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _inert(cell) for column, cell in row.items()} for row in rows)


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
