import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.learners.naive_bayes.nbc import Classifier, read_nbc
from bayesgui.learners.naive_bayes.nbc_export import nbc_text
from tests.support import TEXTBOOK, examples_of

DRUG = (TEXTBOOK / "drug.nbc").read_text()
PIECES = re.findall(r"\s+|[\w.]+|.", DRUG)
ODD = ["0", "-1", "1e308", "1e-320", "1e99", "nan", '"', "/*", "//", "IR", "[", "[1,1]", "params=1;", "\0", ""]


def test_borgelts_own_file():
    found = read_nbc(DRUG, "drug.nbc")
    assert (found.outcome, found.classes, found.fit.smoothing) == ("Drug", ("A", "B"), 0)
    assert [attribute.name for attribute in found.attributes] == ["Age", "Blood_pressure"]
    assert found.fit.tables[0].variances.tolist() == pytest.approx([161.867, 310.967])
    assert found.fit.tables[1].counts.tolist() == [[3, 0, 3], [0, 3, 3]]


def test_limits_parameters_comments_and_entries_in_any_order():
    found = read_nbc(
        """dom(x) = R [-1.5, 2e1]; // a comment
        dom(s) = {p, q}; dom(c) = {a, b};
        nbc(c) = { params = 0.5, maxllh; prob(c) = {b: 1, a: 2.5};
          prob(s|c) = {b: {q: 1}, a: {q: 0.5, p: 2}}; prob(x|c) = {a: N(-1, 0) [2.5], b: N(3, 4) [1]}; };""",
        "m.nbc",
    )
    counts, curves = found.fit.tables
    assert (found.fit.smoothing, found.fit.class_counts.tolist()) == (0.5, [2.5, 1])
    assert counts.counts.tolist() == [[2, 0.5], [0, 1]]
    assert (curves.scale.low, curves.scale.high) == (-1.5, 20)
    assert 0 < curves.variances[0] < 1e-3


def test_percentages_are_passed_over_and_distuv_shares_out_the_blanks():
    found = read_nbc(
        """dom(s) = {p, q}; dom(c) = {a, b};
        nbc(c) = { params = 1, distuv, maxllh; prob(c) = {a: 6 (60.0%), b: 4 (40 %)};
          prob(s|c) = {a: {p: 3 (75.0%), q: 1 (25.0%)}, b: {p: 1, q: 3}}; };""",
        "m.nbc",
    )
    assert found.fit.class_counts.tolist() == [6, 4]
    assert found.fit.tables[0].likelihoods.ravel() == pytest.approx([5 / 8, 3 / 8, 2 / 6, 4 / 6])


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("= ZZ", "= QQ", "line 5: expected '{', 'ZZ' or 'IR', but found 'QQ'"),
        ("dom(Age)", "dom(Sex)", "line 5: 'Sex' is declared twice"),
        ("nbc(Drug)", "nbc(Age)", "line 8: the outcome 'Age' has no 'dom' statement that lists"),
        ("B: 6 }", "C: 6 }", "line 11: 'C' is not in its 'dom' statement"),
        ("A: 6,\n    B: 6", "A: 0, B: 0", "line 9: every count of 'Drug' is zero"),
        ("Age|Drug", "Weight|Drug", "line 12: 'Weight' has no 'dom' statement"),
        ("Age|Drug", "Age|Sex", "line 12: expected 'Drug', but found 'Sex'"),
        ("310.967", "-2", "line 14: expected a variance of 0 or more"),
        ("low: 3", "high: 3", "line 17: 'high' is listed twice"),
        ("}};\n};", "}};", "line 17: expected 'prob' or '}', but the file ends"),
    ],
)
def test_a_fault_is_named_with_its_line(good, bad, message):
    with pytest.raises(Problem, match=re.escape(f"drug.nbc, {message}")):
        read_nbc(DRUG.replace(good, bad), "drug.nbc")


@settings(max_examples=400)
@given(
    st.dictionaries(st.integers(0, len(PIECES) - 1), st.sampled_from(ODD + PIECES) | st.text(max_size=4), max_size=3)
)
def test_any_damage_gives_a_line_or_a_model(changes):
    check_line_or_model("".join(changes.get(place, piece) for place, piece in enumerate(PIECES)))


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["0", "1", "6", "1e100", "1e-99", "0.5", "1e-320"]), min_size=14, max_size=14),
    st.booleans(),
)
def test_any_figures_give_a_line_or_a_model(figures, whole):
    check_line_or_model(re.sub(r"\d[\d.]*", lambda _: figures.pop(), DRUG if whole else DRUG.replace("ZZ", "IR")))


def check_line_or_model(text):
    try:
        found = read_nbc(text, "m.nbc")
    except Problem as problem:
        assert re.match(r"m\.nbc, line \d+: ", problem.headline)
    else:
        drawn = found.fit.generate(found.attributes, found.classes, 5, np.random.default_rng(0))
        np.testing.assert_allclose(found.fit.chances(drawn).sum(axis=1), 1)
        assert np.isfinite(found.fit.importance()).all()
        assert read_nbc(nbc_text(found), "again.nbc").classes == found.classes


@given(
    st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), min_size=1),
        min_size=6,
        max_size=6,
        unique=True,
    )
)
def test_an_exported_model_reads_back_with_any_names(names):
    year, category, outcome, *values = names
    random = np.random.default_rng(0)
    frame = pd.DataFrame({year: random.normal(2020, 0.3, 30).round(2), category: values * 10, outcome: values[:2] * 15})
    examples = examples_of(frame, outcome)
    fit = NaiveBayes(textbook=True, smoothing=0.5).fit(examples)
    found = read_nbc(nbc_text(Classifier(examples.attributes, outcome, examples.classes, fit)), "m.nbc")
    assert (found.attributes, found.outcome, found.classes) == (examples.attributes, outcome, examples.classes)
    np.testing.assert_allclose(found.fit.chances(examples), fit.chances(examples), atol=1e-4)
