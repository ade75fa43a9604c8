"""What every learner promises, in both presets, on ordinary and awkward tables."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from msgspec import structs

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.learners.registry import LEARNERS, AnyFitted, AnyLearner
from bayesgui.prepare.bands import Bands
from bayesgui.stats.scores import likeliest
from tests.support import examples_of

ROWS, TRAINING = 160, 120
IS_NEW = np.arange(ROWS) >= TRAINING
PRESETS = {
    f"{name}:textbook" if textbook else name: kind(textbook=textbook)
    for name, kind in LEARNERS.items()
    for textbook in (False, True)
}


def pupils():
    """Made up. Mark and Homework tell the result; House and Shoe do not."""
    random = np.random.default_rng(0)
    level = np.arange(ROWS) % 3
    return pd.DataFrame(
        {
            "Mark": (40 + 15 * level + random.normal(0, 4, ROWS)).round(),
            "Homework": np.where(random.random(ROWS) < 0.8, np.array(["a", "b", "c"])[level], "b"),
            "House": random.choice(["North", "South"], ROWS),
            "Shoe": random.normal(38, 2, ROWS).round(1),
            "Result": np.array(["high", "low", "middle"])[level],
        }
    )


def split(frame, training=TRAINING, change=lambda examples: examples):
    examples = change(examples_of(frame, "Result"))
    return examples.take(np.arange(training)), examples.take(IS_NEW)


def with_blanks(share, where=True):
    frame = pupils()
    blank = (np.random.default_rng(1).random(frame.shape) < share) & (frame.columns != "Result")
    return frame.mask(blank & np.reshape(where, (-1, 1)))


def banded_and_ordered(examples):
    mark, homework, *others = examples.attributes
    bands = Bands((47.0, 62.0, 500.0), ("low", "middle", "high", "never reached"))
    changed = structs.replace(mark, bands=bands), structs.replace(homework, ordered=True)
    return replace(examples, attributes=(*changed, *others))


def with_a_class_first(rows):
    frame = pupils()
    frame.loc[rows, "Result"] = "absent"
    return frame


TABLES = {
    "ordinary": lambda: split(pupils()),
    "blanks": lambda: split(with_blanks(0.4)),
    "blanks only in new rows": lambda: split(with_blanks(0.5, IS_NEW)),
    "new rows wholly blank": lambda: split(with_blanks(1, IS_NEW)),
    "training rows wholly blank": lambda: split(with_blanks(1, ~IS_NEW)),
    "unseen categories": lambda: split(pupils().assign(Homework=lambda f: f.Homework.mask(IS_NEW, "excused"))),
    "wild new numbers": lambda: split(pupils().assign(Mark=lambda f: f.Mark.mask(IS_NEW, f.Mark * -1e30))),
    "constant columns": lambda: split(pupils().assign(Year=11.0, School="Ours")),
    "only constant columns": lambda: split(pupils()[["Result"]].assign(Year=11.0, School="Ours")),
    "all-blank columns": lambda: split(pupils().assign(Resit=np.nan, Note=None)),
    "blank in one class": lambda: split(pupils().assign(Mark=lambda f: f.Mark.mask(f.Result == "low"))),
    "copied columns": lambda: split(pupils().assign(Again=lambda f: f.Mark, Twice=lambda f: f.Homework)),
    "a category for each row": lambda: split(pupils().assign(Locker=[f"L{row}" for row in range(ROWS)])),
    "numbers only": lambda: split(pupils()[["Mark", "Shoe", "Result"]]),
    "categories only": lambda: split(pupils()[["Homework", "House", "Result"]]),
    "banded and ordered": lambda: split(with_blanks(0.1), change=banded_and_ordered),
    "no attributes": lambda: split(pupils()[["Result"]]),
    "a class of one row": lambda: split(with_a_class_first(0)),
    "a class with no training row": lambda: split(with_a_class_first(ROWS - 1)),
    "one class in training": lambda: split(with_a_class_first(~IS_NEW)),
    "thirty classes": lambda: split(pupils().assign(Result=np.arange(ROWS) % 30)),
    "one training row": lambda: split(pupils(), training=1),
    "three training rows": lambda: split(pupils(), training=3),
    "pupils repeat": lambda: split(pupils(), change=lambda e: replace(e, groups=np.arange(ROWS) % 30 * 7)),
    "one pupil": lambda: split(pupils(), change=lambda e: replace(e, groups=np.zeros(ROWS, dtype=int))),
}


@cache
def fitted(preset, table):
    training, new = TABLES[table]()
    return PRESETS[preset].fit(training), new


def toward_likeliest(fit, new):
    return np.eye(len(new.classes), dtype=bool)[likeliest(fit.chances(new))]


every_preset = pytest.mark.parametrize("preset", PRESETS)
every_table = pytest.mark.parametrize("table", TABLES)


@every_preset
@every_table
def test_chances_are_chances_and_survive_saving(preset, table):
    fit, new = fitted(preset, table)
    chances = fit.chances(new)
    assert chances.shape == (len(new), len(new.classes))
    assert (chances >= 0).all()
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    reopened = from_json(to_json(fit), AnyFitted)
    np.testing.assert_array_equal(reopened.chances(new), chances)
    assert reopened.summary(new.attributes) == fit.summary(new.attributes) != ""


@every_preset
@every_table
def test_unimportant_attributes_are_never_read_and_never_push(preset, table):
    fit, new = fitted(preset, table)
    importance, contributions = fit.importance(), fit.contributions(new, toward_likeliest(fit, new))
    assert importance.shape == (len(new.attributes),)
    assert contributions.shape == (len(new), len(new.attributes))
    assert np.isfinite(importance).all() and (importance >= 0).all() and np.isfinite(contributions).all()
    unread = importance == 0
    assert not contributions[:, unread].any()
    for other in (BLANK, new.ranks[:, ::-1]):
        changed = replace(new, ranks=np.where(unread[:, None], other, new.ranks))
        np.testing.assert_allclose(fit.chances(changed), fit.chances(new), atol=1e-12)


@every_preset
def test_it_learns_and_names_the_right_reasons(preset):
    fit, new = fitted(preset, "ordinary")
    assert (likeliest(fit.chances(new)) == new.outcome).mean() >= 0.8
    assert (fit.contributions(new, toward_likeliest(fit, new)).argmax(axis=1) < 2).mean() >= 0.8


@every_preset
def test_fitting_again_gives_the_same_model_and_leaves_the_examples_alone(preset):
    training, _ = TABLES["blanks"]()
    for array in (training.ranks, training.outcome, *training.levels):
        array.flags.writeable = False
    assert to_json(PRESETS[preset].fit(training)) == to_json(fitted(preset, "blanks")[0])


@every_preset
def test_nothing_is_learned_from_values_that_only_held_out_rows_have(preset):
    wild, ordinary = fitted(preset, "wild new numbers")[0], fitted(preset, "ordinary")
    np.testing.assert_allclose(wild.chances(ordinary[1]), ordinary[0].chances(ordinary[1]), atol=1e-9)


@every_preset
def test_a_row_gets_the_same_answer_alone_and_without_its_outcome(preset):
    fit, new = fitted(preset, "blanks")
    toward = toward_likeliest(fit, new)
    chances, contributions = fit.chances(new), fit.contributions(new, toward)
    for row in np.arange(0, len(new), 5)[:, None]:
        alone = replace(new.take(row), outcome=np.array([BLANK]))
        np.testing.assert_allclose(fit.chances(alone), chances[row], atol=1e-9)
        np.testing.assert_allclose(fit.contributions(alone, toward[row]), contributions[row], atol=1e-9)


@every_preset
def test_new_rows_may_come_with_levels_of_their_own(preset):
    fit, new = fitted(preset, "numbers only")
    own = replace(examples_of(pupils().loc[IS_NEW, ["Mark", "Shoe", "Result"]], "Result"), classes=new.classes)
    np.testing.assert_allclose(fit.chances(own), fit.chances(new), atol=1e-12)


# In C4.5 such a value has an empty branch, which predicts as its parent.
@pytest.mark.parametrize("preset", [preset for preset in PRESETS if not preset.startswith("c45")])
def test_an_unseen_category_counts_as_blank(preset):
    fit, new = fitted(preset, "unseen categories")
    blanked = replace(new, ranks=np.where(np.arange(4)[:, None] == 1, BLANK, new.ranks))
    np.testing.assert_allclose(fit.chances(new), fit.chances(blanked), atol=1e-9)


@every_preset
def test_no_rows_to_predict(preset):
    fit, new = fitted(preset, "ordinary")
    none = new.take(np.empty(0, dtype=int))
    assert fit.chances(none).shape == (0, 3)
    assert fit.contributions(none, np.empty((0, 3), dtype=bool)).shape == (0, 4)


@every_preset
@pytest.mark.parametrize("flags", [(True, True, False), (True, True, True), (False, False, False)])
def test_pushes_toward_any_set_of_classes(preset, flags):
    fit, new = fitted(preset, "ordinary")
    assert np.isfinite(fit.contributions(new, np.tile(flags, (len(new), 1)))).all()


@every_preset
def test_settings_survive_saving_and_forecast_a_short_wait(preset):
    learner = PRESETS[preset]
    assert from_json(to_json(learner), AnyLearner) == learner
    for table in ("ordinary", "no attributes"):
        assert 0 <= learner.seconds_to_predict(TABLES[table]()[0], 100) < 1
