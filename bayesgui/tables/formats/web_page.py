"""The tables of a web page."""

from dataclasses import dataclass, field

from lxml import etree

from bayesgui.basics.progress import each
from bayesgui.tables.formats.placing import Row, SpanningCell

_BLOCK = 1 << 17
_GAPS = ("br", "p", "div", "li")


def web_tables(text: str) -> dict[str, list[Row]]:
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, huge_tree=True)  # type: ignore[arg-type]
    for start in each(range(0, len(text), _BLOCK)):
        parser.feed(text[start : start + _BLOCK])
    parser.close()
    sheets: dict[object, list[Row]] = {}
    # A table that holds a longer one only lays out the page.
    for table in (table for table in collector.tables if len(table.rows) > table.rows_within):
        # A report may start a new table, under the same headings, for each class or page.
        headings = table.rows[0]
        sheets.setdefault(tuple(headings) if len(headings) > 1 else id(table), []).extend(table.rows)
    return {f"Table {place}": rows for place, rows in enumerate(sheets.values(), 1)}


@dataclass
class _Table:
    rows: list[Row] = field(default_factory=list)
    rows_within: int = 0
    """Of the longest table inside it."""
    words: list[str] = field(default_factory=list)
    """Of the cell that is being read."""
    spans: tuple[int, int] = (1, 1)


class _Collector:
    """Hears the parser's events. A tree of a large page would take gigabytes, and stall the window when it is freed."""

    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self._open = [_Table()]
        self._is_code = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        table = self._open[-1]
        if tag in ("td", "th"):
            table.words, table.spans = [], (_span(attributes.get("rowspan")), _span(attributes.get("colspan")))
        elif tag == "tr":
            table.rows.append([])
        elif tag == "table":
            self._open.append(_Table())
            self.tables.append(self._open[-1])
        elif tag in _GAPS:
            table.words.append(" ")
        self._is_code = tag in ("script", "style")

    def data(self, text: str) -> None:
        if not self._is_code:
            self._open[-1].words.append(text)

    def end(self, tag: str) -> None:
        table, self._is_code = self._open[-1], False
        if tag in ("td", "th"):
            text = " ".join("".join(table.words).split())
            table.rows = table.rows or [[]]
            table.rows[-1].append(text if table.spans == (1, 1) else SpanningCell(text, *table.spans))
        elif tag == "table" and len(self._open) > 1:
            outer = self._open[-2]
            outer.rows_within = max(outer.rows_within, len(table.rows), table.rows_within)
            self._open.pop()
        elif tag in _GAPS:
            table.words.append(" ")

    def close(self) -> None:
        pass


def _span(text: str | None) -> int:
    return max(1, int(text)) if text and text.isdecimal() else 1
