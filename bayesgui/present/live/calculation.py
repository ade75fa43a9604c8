"""What each learner's formulas are given, and what they give back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayesgui.present.live.inputs import InputCells
from bayesgui.present.live.model_sheet import ModelSheet
from bayesgui.present.live.working import Working
from bayesgui.workflow.model import Model

_LEAST_EXPONENT = -700
"""Below it, EXP can fail."""


@dataclass(frozen=True, eq=False)
class Calculation:
    model: Model
    sheet: ModelSheet
    working: Working
    inputs: InputCells

    @property
    def title(self) -> str:
        return f"{self.model.title}, predicting {self.model.outcome.name}"


@dataclass(frozen=True)
class LearnerFormulas:
    chances: Sequence[str]
    """For each class."""
    mark: str | None = None
    """From a model that gives the expected mark directly."""


def softmax(scores: Sequence[str], working: Working) -> tuple[list[str], str]:
    """Each score's chance, and the cell of the highest score."""
    highest = working.add("Highest score", f"MAX({','.join(scores)})")
    products = [f"EXP(MAX({score}-{highest},{_LEAST_EXPONENT}))" for score in scores]
    total = working.add_sum("Sum of the products", products)
    return [f"{product}/{total}" for product in products], highest
