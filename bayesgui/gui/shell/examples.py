"""The examples on the start page. Their files are in the resources."""

from dataclasses import dataclass
from pathlib import Path

from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.theme import RESOURCES


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    file: str
    tab: TabId = TabId.DATA
    is_textbook: bool = False
    """Opening it shows the specialist parts."""

    @property
    def path(self) -> Path:
        return RESOURCES / "examples" / self.file


FIRST_OFFERED = 3
"""The rest wait behind More."""

EXAMPLES = (
    Example("Year 11 results", "Who will need help? 400 made-up pupils", "year-11.xlsx"),
    Example(
        "Every subject", "Who is below target? 8 subjects, made-up pupils", "every-subject.bayesproject", TabId.COLUMNS
    ),
    Example(
        "Language courses",
        "Which build on which? 15 made-up courses",
        "language-courses.bayesproject",
        TabId.RELATIONSHIPS,
    ),
    Example("School performance", "Score and rate 104 made-up schools", "school-performance.bayesproject"),
    Example("Learner value", "Value learners from a made-up payment log", "learner-value.bayesproject"),
    Example("Course level", "Which level suits a learner? Made-up learners", "course-level.bayesproject"),
    Example("Resource grades", "Grade resources from made-up feedback", "resource-grades.bayesproject"),
    Example(
        "Textbook: distance learners", "15 rows to check naive Bayes by hand", "learners.bayesproject", is_textbook=True
    ),
    Example(
        "Textbook: computer buyers",
        "Han and Kamber's 14 rows, for a first tree",
        "buys-computer.bayesproject",
        is_textbook=True,
    ),
    Example(
        "Textbook: choosing a drug", "Borgelt's 12 rows, for choosing attributes", "drug.bayesproject", is_textbook=True
    ),
    Example("Textbook: credit risk", "Five made-up rows", "credit-risk.bayesproject", is_textbook=True),
)
