"""Why the reader gives a notice."""

from enum import auto

from bayesgui.basics.notice import NoticeKind


class ReaderNotice(NoticeKind):
    # Where the table is.
    SHEET = auto()
    PACKED_ROWS = auto()
    HEADINGS = auto()
    SIDE_BY_SIDE = auto()
    TURNED = auto()
    SIDE_NOTES = auto()

    # Which rows it has.
    ROWS_LEFT_OUT = auto()
    ROWS_DOUBTED = auto()
    ROWS_PUT_BACK = auto()
    ROWS_HIDDEN = auto()
    ROW_CHOICE_LAPSED = auto()
    UNEVEN_ROWS = auto()

    # How its columns were read. These name their columns.
    FILLED_DOWN = auto()
    MAY_FILL_DOWN = auto()
    CODES_AS_BLANK = auto()
    NUMBERS_AS_BLANK = auto()
    REAL_NUMBERS = auto()
    NUMBERS_WITH_WORDS = auto()
    NUMBERS_AMONG_WORDS = auto()
    LABELS = auto()
    MAY_BE_CODES = auto()
    SPELLINGS = auto()
    DECIMAL_MARK = auto()
    DATE_ORDER = auto()
    PERCENTAGES = auto()
    MAY_BE_PERCENTAGES = auto()

    # What only the spreadsheet's owner can correct. These name their columns too.
    UNCALCULATED = auto()
    UNREADABLE = auto()
    MIXED_UNITS = auto()
    ROUNDED_IDS = auto()
    TURNED_INTO_DATES = auto()
    SLIP = auto()
