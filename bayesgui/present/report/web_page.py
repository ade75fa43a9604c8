"""The report as one HTML file that needs nothing else."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from bayesgui.basics import progress
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import LIGHT
from bayesgui.present.direction import in_reading_order
from bayesgui.present.drawing import chart_bytes
from bayesgui.present.report.document import Report, is_numeric


def as_html(report: Report) -> bytes:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_finished
    )
    environment.tests["instance_of"] = lambda part, name: any(kind.__name__ == name for kind in type(part).__mro__)
    template = environment.from_string((files("bayesgui.resources") / "report.html").read_text(encoding="utf-8"))
    page = template.render(report=report.abridged(), look=LIGHT, is_numeric=is_numeric, picture=_picture)
    return page.encode(errors="replace")


def _finished(value: object) -> object:
    """Only plain text: the template's own markup is a subclass."""
    return in_reading_order(value) if type(value) is str else value


def _picture(chart: Chart) -> str:
    progress.tick()
    return f"data:image/png;base64,{b64encode(chart_bytes(chart, 'png')).decode()}"
