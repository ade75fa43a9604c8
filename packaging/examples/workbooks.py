"""Writing the examples' workbooks."""

from collections.abc import Mapping
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font

from bayesgui.tables.source import Reading, Source

EXAMPLES = Path(__file__).resolve().parents[2] / "resources" / "examples"
FORMATS = {"Amount": '"£"#,##0', "Date": "yyyy-mm-dd"}


def save_workbook(path: Path, sheets: Mapping[str, list[list[object]]]) -> None:
    """Each sheet's first row is its headings."""
    book = Workbook()
    book.remove(book.active)
    about = [["All the data in this workbook is made up, to show how bayesgui works."]]
    for name, rows in {**sheets, "About": about}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for heading, *cells in sheet.iter_cols():
            heading.font = Font(bold=True)
            sheet.column_dimensions[heading.column_letter].width = 20
            for cell in cells if heading.value in FORMATS else ():
                cell.number_format = FORMATS[heading.value]
    book.save(path)


def sheet_of(workbook: Path, sheet: str) -> Source:
    return Source(str(workbook), Reading(sheet=sheet))
