"""Models and new files for the tests of predicting."""

from functools import cache

import pandas as pd

from bayesgui.learners.settings import parse_spec
from bayesgui.tables.build import table_of
from bayesgui.tables.kinds import typed_column
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.predictions import match_to, predict
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES


@cache
def model_of(spec="nb:textbook", path=CASES / "year11.xlsx"):
    recipe = recipe_for(path)
    return compare(study_of(recipe), [parse_spec(spec)], recipe.testing).best.trained.model


def next_term():
    return read_csv(CASES / "next-term-clean.csv")


def read_csv(file):
    return pd.read_csv(file, dtype=str, keep_default_na=False, encoding="utf-8-sig")


def as_fractions(frame):
    return frame.assign(Attendance=(frame["Attendance"].str[:-1].astype(float) / 100).round(3))


def table_from(frame):
    return table_of("new.csv", [typed_column(name, list(map(str, frame[name]))) for name in frame])


def matched(frame, model=None, **answers):
    return match_to(model or model_of(), table_from(frame), MatchChoices(answers))


def predicted(frame, model=None, **answers):
    return predict(model or model_of(), matched(frame, model, **answers))
