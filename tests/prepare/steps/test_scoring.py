import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Formula, Indicator, LookUp, Rfm, Scorecard
from bayesgui.tables.source import Source
from tests.sheets import run, said, sheet, shown


def test_104_schools_score_26_52_26_and_totals_band_as_published():
    random = np.random.default_rng(1)
    values = {name: random.permutation(104) / 7 for name in "ABCDEF"}
    step = Scorecard(tuple(Indicator(name, high_is_good=name > "B") for name in values))
    table = run(sheet(**{name: list(column) for name, column in values.items()}), step).table
    points = {name: np.select([column * 7 < 25.5, column * 7 < 77.5], [1, 2], 3) for name, column in values.items()}
    total = sum(score if name > "B" else 4 - score for name, score in points.items())
    assert np.bincount(table["A points"].numbers.astype(int)).tolist() == [0, 26, 52, 26]
    assert list(table["Rating total"].numbers) == list(total)
    assert list(table["Rating"].texts) == list(
        np.select([total <= 10, total <= 14], ["Good", "Very good"], "Excellent")
    )


@given(st.lists(st.integers(0, 5), min_size=1, max_size=30))
def test_equal_values_score_alike_and_high_mirrors_low(values):
    step = Scorecard((Indicator("Up"), Indicator("Down", high_is_good=False)))
    table = run(sheet(Up=values, Down=[-value for value in values]), step).table
    assert shown(table, "Up points") == shown(table, "Down points")
    pairs = sorted(set(zip(values, table["Up points"].numbers, strict=True)))
    assert len(pairs) == len(set(values))
    assert [points for _, points in pairs] == sorted(points for _, points in pairs)


def test_ties_and_blanks_are_reported():
    result = run(sheet(Exclusions="0,0,0,0,0,0,0,0,0,4,"), Scorecard((Indicator("Exclusions", high_is_good=False),)))
    assert shown(result.table, "Exclusions points") == "2,2,2,2,2,2,2,2,2,1,"
    assert "go to 0, 9 and 1 rows" in said(result) and "blank in 1 row with no Exclusions" in said(result)


def test_ratings_must_fit_the_totals():
    with pytest.raises(Problem, match="possible totals, 1 to 3"):
        run(sheet(A="1,2"), Scorecard((Indicator("A"),), starts=(2, 9)))


LOG = sheet(
    "log.csv",
    Who=[who for count, who in enumerate("abcde", 1) for _ in range(count)],
    Day=[f"2024-03-{30 - 5 * at - back:02}" for at in range(5) for back in range(at + 1)],
    Paid=["£100", *["£10"] * 14],
)


def test_rfm_ranks_and_weighs():
    table = run(LOG, Rfm("Who", "Day", "Paid", (0.5, 0.3, 0.2))).table
    assert shown(table, "Days since last payment") == "0,5,10,15,20"
    assert shown(table, "Total paid") == "£100,£20,£30,£40,£50"
    assert [shown(table, name) for name in ("Recency", "Frequency", "Monetary")] == [
        "5,4,3,2,1",
        "1,2,3,4,5",
        "5,1,2,3,4",
    ]
    assert shown(table, "Value") == "3.8,2.8,2.8,2.8,2.8"


def test_points_and_totals_give_a_rating_away_but_its_indicators_do_not():
    steps = (
        Formula("Ratio", "[Pupils] / [Classes]"),
        Scorecard((Indicator("Ratio"), Indicator("Passes"))),
        Formula("Boosted", "[Rating total] + [Pupils]"),
    )
    result = run(sheet(Pupils="10,20,30", Classes="1,1,2", Passes="3,2,1"), *steps)
    assert result.gives_away("Rating") == {"Ratio points", "Passes points", "Rating total", "Boosted"}
    assert result.made_from["Rating"] >= {"Ratio", "Passes", "Pupils", "Classes"}
    assert "Ratio" in result.gives_away("Pupils")


def test_the_value_behind_a_band_gives_it_away_even_through_a_look_up():
    inner = (Rfm("Who", "Day", "Paid"), Formula("Level", 'IF([Value] > 8, "high", "low")'))
    step = LookUp(Source("log.csv"), (("Who", "Who"),), (("Level", "Worth"), ("Value", "V"), ("Recency", "R")), inner)
    result = run(sheet(Who="a,b", Age="20,30"), step, others=[LOG])
    assert result.gives_away("Worth") == {"V"}
    assert result.made_from["Worth"] == {"V", "R"}
    assert result.gives_away("Who") == {"Worth", "V", "R"}
