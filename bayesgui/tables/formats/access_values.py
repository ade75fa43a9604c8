"""The bytes of an Access field become its text. The parser's own conversions are wrong for several types."""

import math
import re
import struct
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from enum import IntEnum

import numpy as np

from bayesgui.tables.formats.spelling import changes_meaning, spelled, speller


class FieldType(IntEnum):
    """Those that can be read. Attachments, lists of values, OLE objects and extended dates cannot."""

    YES_NO = 1
    BYTE = 2
    INTEGER = 3
    LONG_INTEGER = 4
    CURRENCY = 5
    SINGLE = 6
    DOUBLE = 7
    DATE = 8
    SHORT_TEXT = 10
    LONG_TEXT = 12
    REPLICATION_ID = 15
    DECIMAL = 16
    LARGE_NUMBER = 19


_DAY_ZERO = datetime(1899, 12, 30)
_SECONDS_IN_A_DAY = 86_400
_CURRENCY_DECIMALS = 4
_COMPRESSED = b"\xff\xfe"
_RUNS = re.compile(rb"([^\0]*)\0?((?:[^\0].)*)\0?", re.DOTALL)
"""In compressed text, a zero byte switches between one byte for each letter and two."""


def field_text(kind: FieldType, stored: bytes, decimals: int, number_format: str) -> str:
    if kind in _TEXT_READERS:
        return _TEXT_READERS[kind](stored)
    number = _number(kind, stored, decimals)
    number_format = number_format.replace("Percent", "0%")
    if isinstance(number, float) or changes_meaning(number_format):
        return speller(number_format)(float(number))
    exact = f"{number:f}"
    return exact.rstrip("0").removesuffix(".") if "." in exact else exact


def _number(kind: FieldType, stored: bytes, decimals: int) -> Decimal | float:
    match kind:
        case FieldType.SINGLE:
            # Its shortest spelling is what was typed: 3.1, and not 3.0999999.
            return float(str(np.frombuffer(stored, "<f4")[0]))
        case FieldType.DOUBLE:
            return float(struct.unpack("<d", stored)[0])
        case FieldType.CURRENCY:
            return Decimal(int.from_bytes(stored, "little", signed=True)).scaleb(-_CURRENCY_DECIMALS)
        case FieldType.DECIMAL:
            is_negative, *words = struct.unpack("<B4I", stored)
            digits = int.from_bytes(struct.pack(">4I", *words), "big")
            return Decimal(-digits if is_negative else digits).scaleb(-decimals)
        case _:
            return Decimal(int.from_bytes(stored, "little", signed=kind != FieldType.BYTE))


def _words(stored: bytes) -> str:
    if not stored.startswith(_COMPRESSED):
        return stored.decode("utf-16-le", errors="replace")
    runs = _RUNS.findall(stored.removeprefix(_COMPRESSED))
    return "".join(narrow.decode("latin-1") + wide.decode("utf-16-le", errors="replace") for narrow, wide in runs)


def _date(stored: bytes) -> str:
    """Before day zero the days count backwards, but the time of day still counts forwards."""
    part_of_day, days = math.modf(struct.unpack("<d", stored)[0])
    moment = _DAY_ZERO + timedelta(days=days, seconds=round(abs(part_of_day) * _SECONDS_IN_A_DAY))
    return spelled(moment if days else moment.time())


_TEXT_READERS: dict[FieldType, Callable[[bytes], str]] = {
    FieldType.SHORT_TEXT: _words,
    FieldType.LONG_TEXT: _words,
    FieldType.DATE: _date,
    FieldType.REPLICATION_ID: lambda stored: f"{{{uuid.UUID(bytes_le=stored)}}}".upper(),
}
