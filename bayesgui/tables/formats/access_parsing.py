"""The Access parser, mended where it differs from mdbtools. It still finds the tables, their designs and their rows.

These are the library's private methods, so its version is pinned.
"""

import logging
import struct
from typing import Any

import numpy as np
from access_parser.access_parser import PAGE_SIZE_V4, AccessParser, AccessTable
from access_parser.parsing_primitives import parse_data_page_header

from bayesgui.tables.formats.access_values import FieldType, field_text
from bayesgui.tables.formats.spelling import spelled

_ACCESS_2000 = 4
_WITHOUT_FLAGS = 0x1FFF
_WORD = 2
_MAP_IN_PLACE = 0
"""A larger table's map lists the pages that hold its bits."""
_READABLE = frozenset(FieldType)

# The parser logs remarks that quote the data, and Python prints them when nothing else handles them.
logging.getLogger("access_parser").addHandler(logging.NullHandler())


class AccessDatabase(AccessParser):  # type: ignore[misc]
    def _parse_file_header(self, _content: bytes) -> None:
        """Every version since 2000 lays out its pages alike. The parser takes the newest for Access 97."""
        self.version = _ACCESS_2000
        self.page_size = PAGE_SIZE_V4

    def reader(self, table_name: str) -> "AccessTableReader":
        table = self.get_table(table_name)
        return AccessTableReader(table, self._all_pages, self._table_defs)


class AccessTableReader(AccessTable):  # type: ignore[misc]
    def __init__(self, found: Any, pages: dict[int, bytes], designs: dict[int, bytes]) -> None:
        super().__init__(found.table, found.version, found.page_size, pages, designs, found.props)
        designed = sorted(self.columns.values(), key=lambda field: field.column_index)
        self._fields = [field for field in designed if _is_readable(field)]
        self._rows: list[list[str]] = []
        self.names: list[str] = [field.col_name_str for field in self._fields]
        self.unreadable: tuple[str, ...] = tuple(field.col_name_str for field in designed if not _is_readable(field))

    def rows(self) -> list[list[str]]:
        self.table.linked_pages = [self._page(number) for number in self._pages_in_use()]
        self.parse()
        if len(self._rows) != self.table_header.number_of_rows:
            raise ValueError("The table counts other rows than were found.")
        return self._rows

    def _pages_in_use(self) -> list[int]:
        """The table's map has a bit for each page. The parser would also read those that it has given up."""
        usage = self._get_overflow_record(self.table_header.row_page_map)
        if usage[0] == _MAP_IN_PLACE:
            return _set_bits(usage[5:], first=int.from_bytes(usage[1:5], "little"))
        pages = []
        for place, (number,) in enumerate(struct.iter_unpack("<I", usage[1:])):
            if number:
                bits = self._page(number)[4:]
                pages += _set_bits(bits, first=place * 8 * len(bits))
        return pages

    def _page(self, number: int) -> bytes:
        return bytes(self._data_pages[number * self.page_size])

    def _parse_row(self, record: bytes) -> None:
        """A row keeps the design that its table had when it was saved. The parser assumes today's."""
        field_count = _word_at(record, 0)
        mask_start = len(record) - (field_count + 7) // 8
        filled = int.from_bytes(record[mask_start:], "little")
        row = []
        for field in self._fields:
            is_filled = field.column_id < field_count and bool(filled >> field.column_id & 1)
            if field.type == FieldType.YES_NO:
                row.append(spelled(is_filled))
            elif is_filled:
                row.append(self._text(field, _stored(field, record, mask_start)))
            else:
                row.append("")
        self._rows.append(row)

    def _text(self, field: Any, stored: bytes) -> str:
        kind = FieldType(field.type)
        if kind is FieldType.LONG_TEXT and stored:
            stored = self._parse_memo(stored, return_raw=True) or b""
        decimals = field.various.scale if kind is FieldType.DECIMAL else 0
        return field_text(kind, stored, decimals, str(_properties(field).get("Format", "")))

    def _get_overflow_record(self, pointer: int) -> bytes:
        """A row that outgrew its page, or a long text. The parser lets some run on into their neighbours."""
        page_number, place = divmod(pointer, 256)
        page = self._page(page_number)
        starts = parse_data_page_header(page, version=self.version).record_offsets
        # Records are stacked from the end of the page, so each ends where the one before it starts.
        edges = [self.page_size, *(start & _WITHOUT_FLAGS for start in starts)]
        return bytes(page[edges[place + 1] : edges[place]])


def _stored(field: Any, record: bytes, mask_start: int) -> bytes:
    if field.column_flags.fixed_length:
        start = _WORD + field.fixed_offset
        end = start + field.length
    else:
        # Before the mask stands the count of such fields, and before that their offsets, last first.
        entry = mask_start - _WORD * (field.variable_column_number + 2)
        start = _word_at(record, entry)
        end = _word_at(record, entry - _WORD)
    if not _WORD <= start <= end <= mask_start:
        raise ValueError("A field lies outside its row.")
    return record[start:end]


def _set_bits(bits: bytes, first: int) -> list[int]:
    places = np.flatnonzero(np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little"))
    return [first + int(place) for place in places]


def _word_at(record: bytes, place: int) -> int:
    return int(struct.unpack_from("<H", record, place)[0])


def _properties(field: Any) -> dict[str, object]:
    return dict(field.extra_props or {})


def _is_readable(field: Any) -> bool:
    is_calculated = bool(_properties(field).get("Expression"))
    return field.type in _READABLE and not is_calculated
