"""Settings in, fitted value out: what every learner offers.

Both are frozen structs, tagged so that they can be saved as plain data. A fitted value refers to attributes and
classes by position; the Model around it holds their names. It keeps no row unless its learner `stores_rows`.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.prepare.examples import Attribute, Examples


class Fitted(Struct, frozen=True, kw_only=True, eq=False, dict=True, tag_field="kind"):
    def chances(self, examples: Examples) -> Floats:
        """Row by class; each row sums to 1."""
        raise NotImplementedError

    def expected(self, examples: Examples) -> Floats:
        """Each row's expected place on an ordered outcome's scale."""
        assert examples.class_values is not None
        return self.chances(examples) @ examples.class_values

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """Row by attribute: how hard each value pushes its row toward the classes flagged in `toward` (row by class).

        It follows the model's own arithmetic. Negative pushes away, and 0 is no part in the answer.
        """
        raise NotImplementedError

    def effects(self, examples: Examples) -> Floats | None:
        """Row by attribute: how far each value moves an expected mark, from a model whose answer is such a sum."""
        return None

    def importance(self) -> Floats:
        """How much the model leans on each attribute, 0 or more. Exactly 0 says that it never reads the attribute."""
        raise NotImplementedError

    def summary(self, attributes: Sequence[Attribute]) -> str:
        """What it chose, in a few words: `15 neighbours; Attendance counts most`."""
        raise NotImplementedError

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        """Whether it reads each attribute as the kind that it is, with as many values. Asked of a model from a file."""
        raise NotImplementedError

    def undecided(self, examples: Examples) -> Flags | None:
        """The rows that every class rules out, which get the priors; None where that cannot happen."""
        return None


class Learner(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """Each further field is a setting, where None leaves it to the preset.

    Annotate a setting with `msgspec.Meta(title=..., description=..., ge=..., le=...)`. The command line and the
    window's settings form are both made from those annotations.
    """

    title: ClassVar[str]
    """As it starts a sentence: `Naive Bayes`."""
    stores_rows: ClassVar[bool] = False

    textbook: bool = False

    @property
    def learns_from_missing(self) -> bool:
        """Whether its examples have absences as values, and estimates for unknown ones (`prepare.missing.py`)."""
        return not self.textbook

    def fit(self, examples: Examples) -> Fitted:
        raise NotImplementedError

    def seconds_to_predict(self, training: Examples, rows: int) -> float:
        """A rough forecast, from learners whose predictions can take minutes."""
        return 0.0
