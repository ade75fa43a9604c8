import random
from itertools import product

import pytest

from bayesgui.basics.short_names import ShortNames

PARTS = ("approved", "enrolled", "grade", "evaluations", "without evaluations")
UNITS = [f"Curricular units {term} sem ({part})" for term in ("1st", "2nd") for part in PARTS]
FAMILIES = [
    UNITS,
    [f"EndOfYearAssessment{subject}{term}" for subject in ("Maths", "Music") for term in (1, 2, 11)],
    ["internalassessmentautumnmark", "internalassessmentspringmark"],
    [f"第{term}学期期中考试{subject}成绩总分平均记录表" for term in "一二" for subject in ("数学", "语文")],
]


@pytest.mark.parametrize(("names", "most"), list(product(FAMILIES, (14, 18, 24))))
def test_cut_names_fit_and_still_differ(names, most):
    cut = [ShortNames(names).cut(name, most) for name in names]
    assert max(map(len, cut)) <= most
    assert len(set(cut)) == len(names)


def test_shared_words_go_first_and_a_name_that_fits_is_whole():
    names = ShortNames([*UNITS, "Tuition fees up to date"])
    assert names.cut("Curricular units 2nd sem (approved)") == "…2nd sem (approved)"
    assert "without" in names.cut("Curricular units 2nd sem (without evaluations)")
    assert names.cut("Tuition fees up to date") == "Tuition fees up to date"
    assert names.cut("Tuition fees up to date", 16) == "Tuition fees up…"
    assert ShortNames(["A Level or Equivalent", "Lower Than A Level"]).cut("A Level or Equivalent", 9) == "A Level…"


def test_a_sentence_keeps_its_values_and_names_that_share_nothing():
    names = ShortNames([*UNITS, "Distance from home to the college"])
    reasons = "Curricular units 1st sem (approved) 0; Distance from home to the college 12"
    assert names.within(reasons) == "…1st sem (approved) 0; Distance from home to the college 12"


def test_any_names_can_be_cut():
    choose = random.Random(0)
    for _ in range(200):
        names = ["".join(choose.choices("abA1 _(/学", k=choose.randrange(30))) for _ in range(6)]
        assert all(len(ShortNames(names).cut(name, 8)) <= 8 for name in names)
