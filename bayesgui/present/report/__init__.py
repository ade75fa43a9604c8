"""The report: one content, saved in three forms. Each form's library is loaded only when it is asked for."""

from pathlib import Path

from bayesgui.basics.files import replacing, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.present.report.content import report_of
from bayesgui.present.report.document import Report
from bayesgui.present.report.paper_size import Paper, usual_paper
from bayesgui.present.report.subjects import report_of_each

__all__ = [
    "FORMS",
    "Paper",
    "Report",
    "check_form",
    "is_always_full",
    "report_of",
    "report_of_each",
    "save_report",
    "usual_paper",
]

FORMS = {".pdf": "PDF document", ".html": "Web page", ".xlsx": "Excel workbook of the tables"}


def check_form(path: Path) -> None:
    if path.suffix.lower() not in FORMS:
        raise Problem(f"{path.name} cannot be saved in that format.", f"End its name with {listed(FORMS, 'or')}.")


def is_always_full(path: Path) -> bool:
    """A workbook has no pages to save, and is wanted for its tables."""
    return path.suffix.lower() == ".xlsx"


def save_report(report: Report, path: Path, paper: Paper | None = None) -> None:
    check_form(path)
    match path.suffix.lower():
        case ".pdf":
            from bayesgui.present.report.paper import as_pdf, set_pages

            write_bytes(path, as_pdf(set_pages([report], paper or usual_paper()), report.title))
        case ".html":
            from bayesgui.present.report.web_page import as_html

            write_bytes(path, as_html(report))
        case _:
            from bayesgui.present.report.workbook import write_report_workbook

            with replacing(path) as file:
                write_report_workbook(report, file)
