"""The steps as the user sets them up. Projects and models save these, so their fields are a promise."""

import math
from typing import Literal, TypeAlias

from msgspec import Struct

from bayesgui.tables.source import Source

Test = Literal["is", "is not", "contains", "<", "<=", ">", ">=", "blank", "not blank"]
Figure = Literal["count", "distinct", "sum", "mean", "min", "max", "share", "latest"]
Repeated = Literal["blank", "first", "last"]
PeriodNaming = Literal["values", "with years", "months"]


class _Settings(Struct, frozen=True, omit_defaults=True):
    pass


class _Step(_Settings, frozen=True, kw_only=True, tag_field="step"):
    release_1_rules: bool = False
    """Grades, percentages and decimal commas are read as release 1 read them, for a model that learned that way."""


class Condition(_Settings, frozen=True):
    column: str
    test: Test
    values: tuple[str, ...] = ()
    """As typed. With several, any one of them will do (and for `is not`, none)."""


class ScoreBands(_Settings, frozen=True):
    """Learned cut points, and the score of each band between them. A value equal to a cut goes up."""

    cuts: tuple[float, ...]
    scores: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.scores) != len(self.cuts) + 1 or not all(1 <= score <= 5 for score in self.scores):
            raise ValueError("a scale needs a score from 1 to 5 for each band")


class LookUp(_Step, frozen=True, tag="look up"):
    source: Source
    keys: tuple[tuple[str, str], ...]
    """A column here, and the source's column that must match it."""
    columns: tuple[tuple[str, str], ...]
    """A column of the source, and its name here."""
    steps: tuple["Step", ...] = ()
    """Run on the source first."""
    repeated: Repeated = "blank"
    """What a row gets when several rows of the source have its key and disagree."""
    zero_for_none: bool = True
    """A key that a summarised source lacks has counts and sums of 0, not blank."""


class Stack(_Step, frozen=True, tag="stack"):
    sources: tuple[Source, ...]
    origin: str = ""
    """The name of a new column that says where each row came from."""
    replayed: bool = False
    """Learned: the added rows go into other rows' figures, so new files need the step too."""
    other_cohorts: tuple[int, ...] = ()
    """Learned: the places of the sources that hold only other years' pupils, which a new file does not need."""


class Year(_Settings, frozen=True):
    name: str
    source: Source
    """In place of the project's own table."""
    files: tuple[tuple[Source, Source], ...] = ()
    """A table that the steps read, and this year's. Any other serves every year."""

    def in_place_of(self, source: Source) -> Source:
        for usual, own in self.files:
            if (usual.path, usual.reading.sheet) == (source.path, source.reading.sheet):
                return own
        return source


class Years(_Step, frozen=True, tag="years"):
    """The steps before this one are run on other years' files, and their rows are added."""

    first: str
    """The name of the year that the project's own files hold."""
    others: tuple[Year, ...]
    column: str = "School year"


class Spread(_Step, frozen=True, tag="spread"):
    keys: tuple[str, ...]
    across: tuple[str, ...]
    """Their values name the new columns."""
    values: tuple[str, ...]
    """They fill the new columns."""
    repeated: Repeated = "blank"
    columns: tuple[str, ...] = ()
    """Learned: the new columns."""
    kept: tuple[str, ...] = ()
    """Learned: the other columns that have one value for each key."""

    def column_name(self, heading: str, value: str) -> str:
        """`English Autumn` for the first of the values, and `English Autumn Effort` for another."""
        return heading if value == self.values[0] else f"{heading} {value}"


class Coverage(_Settings, frozen=True):
    """The terms or months that a log covered in training. Most pupils had each, so it tells of none."""

    column: str
    periods: tuple[str, ...]
    naming: PeriodNaming = "values"
    """The periods are the column's values, those less their years, or the numbers of its dates' months."""

    def __post_init__(self) -> None:
        if self.naming == "months" and not set(self.periods) <= set(map(str, range(1, 13))):
            raise ValueError("months run from 1 to 12")


class Summary(_Settings, frozen=True):
    name: str
    figure: Figure
    column: str = ""
    where: tuple[Condition, ...] = ()
    """The rows that count; for `share`, the rows whose share is wanted."""
    order: str = ""
    """The column that says which row is `latest`; without one, the lowest in the sheet."""


class Summarise(_Step, frozen=True, tag="summarise"):
    keys: tuple[str, ...]
    summaries: tuple[Summary, ...]
    covered: tuple[Coverage, ...] = ()
    """Learned."""


class Filter(_Step, frozen=True, tag="filter"):
    conditions: tuple[Condition, ...]
    match_any: bool = False
    replayed: bool = False
    """Learned: it picks which of a key's rows go into its figures, so new files need the step too."""


class Formula(_Step, frozen=True, tag="formula"):
    name: str
    text: str


class Indicator(_Settings, frozen=True):
    column: str
    high_is_good: bool = True
    scale: ScoreBands | None = None
    """Learned."""

    @property
    def points_name(self) -> str:
        return f"{self.column} points"


class Scorecard(_Step, frozen=True, tag="scorecard"):
    indicators: tuple[Indicator, ...]
    name: str = "Rating"
    ratings: tuple[str, ...] = ("Good", "Very good", "Excellent")
    starts: tuple[int, ...] = ()
    """The lowest total of each rating after the first; without them, the possible totals are shared evenly."""

    @property
    def total_name(self) -> str:
        return f"{self.name} total"

    @property
    def rating_starts(self) -> tuple[int, ...]:
        lowest = len(self.indicators)
        count = len(self.ratings)
        return self.starts or tuple(lowest + math.ceil((2 * lowest + 1) * at / count) for at in range(1, count))


class Rfm(_Step, frozen=True, tag="rfm"):
    """Recency, frequency and money, from a log of who paid what and when."""

    who: str
    date: str
    amount: str
    weights: tuple[float, float, float] = (1.0, 1.0, 1.0)
    name: str = "Value"
    scales: tuple[ScoreBands, ScoreBands, ScoreBands] | None = None
    """Learned."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.who,)


RFM_FIGURES = ("Days since last payment", "Number of payments", "Total paid")
RFM_RANKS = ("Recency", "Frequency", "Monetary")

Step: TypeAlias = LookUp | Stack | Years | Spread | Summarise | Filter | Formula | Scorecard | Rfm
GroupingStep: TypeAlias = Spread | Summarise | Rfm
"""The steps that turn a log into one row for each key."""
