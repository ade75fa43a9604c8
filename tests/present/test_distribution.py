import numpy as np
import pandas as pd
import pytest

from bayesgui.prepare.choices import Group, Grouping
from bayesgui.present.colours import LIGHT
from bayesgui.present.distribution import category_bars, histogram
from bayesgui.present.drawing import drawn
from bayesgui.tables.source import Source
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.profile import profile_of
from bayesgui.workflow.studying.study import study_of

RESULTS = ["<50", "R&D", "$10%-$20%", "_other", "<b>x", "优秀", "ممتاز", "Fail", "Nine", "Ten", "Eleven", "Twelve"]


@pytest.mark.parametrize(("height", "legend"), [(420, RESULTS), (150, ["Fail", "Other results"])])
def test_a_small_chart_puts_results_together_and_loses_no_row(tmp_path, height, legend):
    marks = np.random.default_rng(0).integers(0, 100, 240)
    pd.DataFrame({"Mark": marks, "Result": RESULTS * 20}).to_csv(tmp_path / "t.csv", index=False)
    profile = profile_of(study_of(Recipe(Source(str(tmp_path / "t.csv")))))
    column = profile.study.table["Mark"]
    with drawn(histogram(column, profile.counts(column), profile.outcome), LIGHT, 620, height) as figure:
        figure.canvas.draw()
        assert sorted(text.get_text() for text in figure.legends[0].texts) == sorted(legend)
        assert figure.axes[0].patches[-1].get_data().values.sum() == 240


def test_a_small_chart_drops_no_grade(tmp_path):
    grades = list("U123456789")
    pd.DataFrame({"Mock grade": grades * 6, "Result": ["Pass", "Fail"] * 30}).to_csv(tmp_path / "t.csv", index=False)
    profile = profile_of(study_of(Recipe(Source(str(tmp_path / "t.csv")))))
    grouping = Grouping(tuple(Group(grade, (grade,)) for grade in grades), ordered=True)
    counts = profile.counts(profile.study.table["Mock grade"])
    with drawn(category_bars("Mock grade", grouping, counts, profile.outcome), LIGHT, 620, 150) as figure:
        assert [label.get_text() for label in figure.axes[0].get_xticklabels()] == grades
