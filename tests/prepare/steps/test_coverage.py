import numpy as np
import pytest

from bayesgui.basics.plain_data import to_json
from bayesgui.prepare.steps import Condition, LookUp, Summarise, Summary, replay_steps, steps_for
from bayesgui.prepare.steps.periods import FewerPeriods, restricted_to
from bayesgui.tables.source import Source
from tests.sheets import reader, run, said, sheet

PUPILS = sheet(Pupil=[f"P{at}" for at in range(40)])
AUTUMN_ONLY = Summary("Autumn mean", "mean", "Mark", (Condition("When", "contains", ("Autumn",)),))


def log_of(periods, subjects=("Maths", "English", "Art", "French")):
    """Everyone takes the first two subjects, and one of the others."""
    rows = [
        (f"P{pupil}", subject, period, 10 * at + pupil)
        for pupil in range(len(PUPILS))
        for subject in (*subjects[:2], subjects[2:][pupil % len(subjects[2:])])
        for at, period in enumerate(periods)
    ]
    return sheet("log.csv", **dict(zip(("Pupil", "Subject", "When", "Mark"), zip(*rows, strict=True), strict=True)))


def steps_with(*figures):
    columns = tuple((figure.name, figure.name) for figure in figures)
    return (LookUp(Source("log.csv"), (("Pupil", "Pupil"),), columns, (Summarise(("Pupil",), figures),)),)


def replayed(steps, past, now, wanted):
    learned = steps_for(run(PUPILS, *steps, others=[past]).learned, wanted)
    assert b"P1" not in to_json(learned)
    return replay_steps(PUPILS, learned, wanted, reader(now))


@pytest.mark.parametrize(
    ("past", "now", "present"),
    [
        (["Autumn", "Spring", "Summer"], ["Autumn"], ("Autumn",)),
        (["Güz", "Kış", "Bahar"], ["Güz"], ("Güz",)),
        ([1, 2, 3], [1], ("1",)),
        (["Autumn 2024", "Spring 2025", "Summer 2025"], ["Autumn 2025"], ("Autumn",)),
        (["2024-10-07", "2025-01-20", "2025-05-19"], ["2025-10-06"], ("10",)),
    ],
)
def test_fewer_terms_stop_the_replay_and_restricted_steps_get_past_it(past, now, present):
    steps = steps_with(Summary("Mean", "mean", "Mark"))
    with pytest.raises(FewerPeriods, match="learned Mean from") as stop:
        replayed(steps, log_of(past), log_of(now), ["Mean"])
    assert (stop.value.shortfall.summaries, stop.value.shortfall.present) == (("Mean",), present)
    restricted = restricted_to(steps, stop.value.shortfall)
    first_term = np.arange(len(PUPILS))
    assert np.array_equal(run(PUPILS, *restricted, others=[log_of(past)]).table["Mean"].numbers, first_term)
    for log in (log_of(now), log_of(past)):
        assert np.array_equal(replayed(restricted, log_of(past), log, ["Mean"]).table["Mean"].numbers, first_term)


def test_no_stop_for_a_figure_of_the_terms_that_are_there_nor_for_other_names_or_a_dropped_option():
    year = log_of(["Autumn", "Spring", "Summer"])
    steps = steps_with(Summary("Mean", "mean", "Mark"), AUTUMN_ONLY)
    assert not replayed(steps, year, log_of(["Autumn"]), ["Autumn mean"]).table["Autumn mean"].blank.any()
    renamed = log_of(["T1", "T2", "T3"], ("Maths", "English", "Art"))
    assert not replayed(steps, year, renamed, ["Mean"]).table["Mean"].blank.any()


def test_more_terms_than_were_learned_draw_a_warning():
    steps = steps_with(Summary("Mean", "mean", "Mark"))
    replay = replayed(steps, log_of(["Autumn", "Spring"]), log_of(["Autumn", "Spring", "Summer"]), ["Mean"])
    assert "but this file covers When Autumn, Spring and Summer" in said(replay)
