import pytest

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import (
    Condition,
    Filter,
    Formula,
    Indicator,
    LookUp,
    Scorecard,
    Stack,
    Step,
    Summarise,
    Summary,
    inputs_needed,
    replay_steps,
    sources_needed,
    steps_for,
)
from bayesgui.tables.source import Source
from tests.sheets import reader, run, said, sheet, shown

STAFF = sheet("staff.csv", School="a,a,b,c,d,d,d", Teacher="Ash,Bo,Cy,Di,Ed,Flo,Gus")
FIGURES = (Summary("Teachers", "count"), Summary("Last teacher", "latest", "Teacher"))
STEPS = (
    Stack((Source("more.csv"),)),
    Filter((Condition("School", "is not", ("Secret Academy",)),)),
    LookUp(
        Source("staff.csv"),
        (("School", "School"),),
        (("Teachers", "Teachers"), ("Last teacher", "Last teacher")),
        (Summarise(("School",), FIGURES),),
    ),
    Formula("Ratio", "[Pupils] / [Teachers]"),
    Formula("Note", '[School] & " is private"'),
    Scorecard((Indicator("Ratio", high_is_good=False),)),
)


@pytest.fixture
def learned():
    more = sheet("more.csv", School="d,Secret Academy", Pupils="120,1")
    result = run(sheet(School="a,b,c", Pupils="20,20,30"), *STEPS, others=[STAFF, more])
    return from_json(to_json(steps_for(result.learned, ["Rating"])), tuple[Step, ...])


def test_a_model_holds_cut_points_but_no_rows_filters_or_unused_columns(learned):
    assert learned[-1].indicators[0].scale.cuts == (20, 40)
    for private in (b"Secret", b"more.csv", b"private", b"Last teacher", b"Ash"):
        assert private not in to_json(learned)


def test_next_year_is_scored_on_this_years_cut_points_and_keeps_every_row(learned):
    schools = sheet(school="A,B,Secret Academy,", PUPILS="200,90,50,10")
    assert sources_needed(schools, learned, ["Rating"]) == (Source("staff.csv"),)
    assert set(inputs_needed(schools, learned, ["Rating"])) == {"School", "Pupils"}
    replay = replay_steps(schools, learned, ["Rating"], reader(STAFF))
    assert shown(replay.table, "Rating") == "Good,Good,,"
    assert list(replay.reasons[:2]) == ["", ""]
    assert "divide by zero" in replay.reasons[2] and "No school to look up" in replay.reasons[3]


def test_a_file_with_the_prepared_columns_needs_no_source(learned):
    ready = sheet(Ratio="10,20,50")
    assert sources_needed(ready, learned, ["Rating"]) == ()
    assert shown(replay_steps(ready, learned, ["Rating"], reader()).table, "Rating") == "Excellent,Very good,Good"


def test_a_missing_source_and_another_scale_name_the_step(learned):
    with pytest.raises(Problem, match=r"'Look up in staff.csv' cannot run. staff.csv was not supplied"):
        replay_steps(sheet(School="a", Pupils="1"), learned, ["Rating"], reader())
    with pytest.raises(Problem, match="another scale"):
        replay_steps(sheet(Ratio=[0.1, 0.2, 0.4] * 4), learned, ["Rating"], reader())


LOG = sheet("log.csv", Pupil="a,a,b,b,c", Site="N,N,N,N,S", Status="Paid,Void,Paid,Paid,Paid", Sum="1,2,3,4,5")
TOTAL = Summarise(("Pupil",), (Summary("Total", "sum", "Sum"),))
PAID = Filter((Condition("Status", "is", ("Paid",)),))
NEXT_LOG = sheet("log.csv", Pupil="x,x,y,,z", Site="S,S,S,S,S", Status="Paid,Void,Void,Paid,Paid", Sum="1,2,3,4,5")


def test_a_filter_is_replayed_only_when_it_decides_what_a_figure_means():
    learned = steps_for(run(LOG, Filter((Condition("Site", "is", ("N",)),)), PAID, TOTAL).learned, ["Total"])
    replay = replay_steps(NEXT_LOG, learned, ["Total"], reader())
    assert (shown(replay.table, "Pupil"), shown(replay.table, "Total")) == ("x,y,z,", "1,,5,")
    assert list(replay.reasons) == ["", "None of its rows passed the filter", "", "This stands for 1 row with no Pupil"]
    assert "where Status is Paid" in said(replay)


def test_a_look_up_gives_the_same_figures_in_training_and_replay():
    step = LookUp(Source("log.csv"), (("Pupil", "Pupil"),), (("Total", "Total"),), (PAID, TOTAL))
    learned = steps_for(run(sheet(Pupil="a,b"), step, others=[LOG]).learned, ["Total"])
    pupils = sheet(Pupil="x,y,z")
    replayed = replay_steps(pupils, learned, ["Total"], reader(NEXT_LOG)).table
    assert shown(replayed, "Total") == shown(run(pupils, step, others=[NEXT_LOG]).table, "Total") == "1,0,5"


def test_logs_that_add_up_together_are_asked_for_again():
    spring = sheet("spring.csv", Pupil="a", Site="N", Status="Paid", Sum="10")
    learned = steps_for(run(LOG, Stack((Source("spring.csv"),)), TOTAL, others=[spring]).learned, ["Total"])
    assert sources_needed(LOG, learned, ["Total"]) == (Source("spring.csv"),)
    assert shown(replay_steps(LOG, learned, ["Total"], reader(spring)).table, "Total") == "13,7,5"
