"""The report: one content, saved in three forms. Each form's library is loaded only when it is asked for."""

from pathlib import Path

from bayesgui.basics.files import replacing, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.present.report.content import Report, report_of

__all__ = ["FORMS", "Report", "check_form", "report_of", "save_report"]

FORMS = {".pdf": "PDF document", ".html": "Web page", ".xlsx": "Excel workbook of the tables"}


def check_form(path: Path) -> None:
    if path.suffix.lower() not in FORMS:
        raise Problem(f"{path.name} cannot be saved in that format.", f"End its name with {listed(FORMS, 'or')}.")


def save_report(report: Report, path: Path) -> None:
    check_form(path)
    match path.suffix.lower():
        case ".pdf":
            from bayesgui.present.report.paper import as_pdf

            write_bytes(path, as_pdf(report))
        case ".html":
            from bayesgui.present.report.web_page import as_html

            write_bytes(path, as_html(report))
        case _:
            from bayesgui.present.report.workbook import write_report_workbook

            with replacing(path) as file:
                write_report_workbook(report, file)
