"""The flags that answer the reader's questions about rows."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.tables.decisions.choices import with_filling, with_rows
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import OddRow, Table
from bayesgui.workflow.studying.table_cache import table_at


def add_row_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rows (repeat a flag for each row or column)")
    for flag, meaning in (
        ("--leave-out", "leave out a row that may not be a pupil"),
        ("--keep-row", "keep a row that was left out or doubted"),
    ):
        group.add_argument(flag, metavar="ROW", type=int, action="append", default=[], help=meaning)
    group.add_argument("--hidden-rows", choices=("use", "skip"), help="what to do with rows that a filter hides")
    group.add_argument(
        "--fill-down", metavar="COLUMN", action="append", default=[], help="its blanks stand for the value above"
    )


def with_row_choices(source: Source, args: Namespace) -> Reading:
    reading = source.reading
    if args.hidden_rows:
        reading = replace(reading, skip_hidden_rows=args.hidden_rows == "skip")
    if not (args.leave_out or args.keep_row or args.fill_down):
        return reading
    table = table_at(source)
    for name in args.fill_down:
        reading = with_filling(reading, table[name].name, filled=True)
    reading = with_rows(reading, _odd_rows(table, args.leave_out), left_out=True)
    return with_rows(reading, _odd_rows(table, args.keep_row), left_out=False)


def _odd_rows(table: Table, numbers: list[int]) -> list[OddRow]:
    odd_rows = [row for row in table.odd_rows if row.digest]
    known = [row.number for row in odd_rows]
    for number in numbers:
        if number not in known:
            advice = f"Those that are: {listed(map(str, known))}." if known else "No row is."
            raise Problem(f"Row {number} of {table.name} is neither left out nor in doubt.", advice)
    return [row for row in odd_rows if row.number in numbers]
