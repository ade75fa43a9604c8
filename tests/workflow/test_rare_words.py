"""Words that belong to a few pupils must reach no model and no report."""

import base64
import re
import sqlite3
import string
import zipfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.arrays import BLANK
from bayesgui.cli.main import run
from bayesgui.learners.c45 import C45
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.roles import Unused
from bayesgui.present.tree.sql import sql_text
from bayesgui.tables.decisions.choices import with_kind
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.model import fit_model
from bayesgui.workflow.predicting.matching import match
from bayesgui.workflow.studying.rare_words import POOL, RareWordNotice
from bayesgui.workflow.studying.study import study_of
from tests.sheets import sheet
from tests.support import TEXTBOOK

ROWS = 120


def pupils(rows=ROWS, seed=0, **odd_cells):
    """Each odd cell goes in a row of its own."""
    rng = np.random.default_rng(seed)
    level = rng.permutation(np.arange(rows) % 3)
    frame = pd.DataFrame(
        {
            "Homework": np.array(["Never", "Often", "Always"])[level],
            "Effort": np.array(["Low", "Medium", "High"])[rng.integers(0, 3, rows)],
            "Grade": (3 * level + rng.integers(1, 4, rows)).astype(str),
            "Tutor": rng.permutation(np.resize(["Mr Ash", "Ms Birch"], rows)),
            "Action": "None",
            "Sibling": "",
            "Result": np.where(level + rng.normal(0, 1, rows) < 0.5, "Fail", "Pass"),
        }
    )
    for row, (name, text) in enumerate(odd_cells.items()):
        frame.loc[row, name] = text
    return frame


@pytest.fixture
def saved(tmp_path):
    def save(frame):
        frame.to_csv(tmp_path / "pupils.csv", index=False)
        return tmp_path / "pupils.csv"

    return save


def made_up_word(rng):
    letters = rng.choice([string.ascii_lowercase, "бвгджзклмнпрст", "龘靐齉爨纛蠹麤鱻"])
    return "".join(rng.choice(list(letters), 9))


def planted(seed, pupil_count, rows_each):
    """A table whose headings say nothing, and the words in it that at most three pupils share."""
    rng = np.random.default_rng(seed)
    frame = pupils(pupil_count, seed).assign(
        Mark=rng.integers(20, 90, pupil_count), Sex=np.resize(["M", "F"], pupil_count)
    )
    secrets = [made_up_word(rng) for _ in range(pupil_count)]
    frame.insert(int(rng.integers(0, 4)), "Qwe", [f"{word} {word[::-1]}" for word in secrets])
    for name in ["Homework", "Effort", "Grade", "Tutor", "Action", "Sibling", "Sex"] * 2:
        secrets.append(made_up_word(rng))
        wording = rng.choice(["{}", "Jo {}", "ask {} about it"])
        frame.loc[rng.choice(pupil_count, rng.integers(1, 4)), name] = wording.format(secrets[-1])
    secrets.append(made_up_word(rng))
    frame.loc[0, "Result"] = f"left with {secrets[-1]} in May"
    terms = [
        frame.assign(Rty=f"T{term}", Mark=frame.Mark + rng.integers(0, 9, pupil_count)) for term in range(rows_each)
    ]
    secrets.append(made_up_word(rng))
    for term in terms:
        term["Mark"] = term.Mark.astype(object).mask(term.index < 3, secrets[-1])
    return pd.concat(terms), secrets


def written_words(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return " ".join(archive.read(name).decode(errors="ignore") for name in archive.namelist()).lower()
    text = path.read_text(encoding="utf-8")
    pictures = (
        base64.b64decode(data).decode(errors="ignore") for data in re.findall(r"svg\+xml;base64,([^\"]+)", text)
    )
    return " ".join([text, *pictures]).lower()


@pytest.mark.parametrize(("pupil_count", "rows_each"), [(24, 1), (90, 1), (24, 3), (30, 12)])
def test_no_model_or_report_holds_a_planted_word(saved, monkeypatch, pupil_count, rows_each):
    frame, secrets = planted(pupil_count + rows_each, pupil_count, rows_each)
    path = saved(frame)
    monkeypatch.chdir(path.parent)
    everything = " ".join(f"--use {name}" for name in frame.columns.drop("Result"))
    for command in [
        "train --model nb -o x.bayesmodel",
        f"train --model knn {everything} -o x.bayesmodel",
        f"train --model c45:textbook {everything} -o x.bayesmodel",
        "train --model points -o x.bayesmodel",
        "train --model network -o x.bayesmodel",
        "network -o x.bif",
        "compare --model nb:textbook --model c45 --test cv:2 --full-report -o x."
        + ("html" if rows_each == 1 else "xlsx"),
    ]:
        verb, *flags = command.split()
        assert run([verb, str(path), "--outcome", "Result", *flags]) == 0
        written = written_words(path.with_name(flags[-1]))
        assert "pass" in written
        assert not [secret for secret in secrets if secret in written], command


def test_a_remark_is_unknown_until_it_is_kept(saved):
    recipe = recipe_for(saved(pupils(Homework="Jo was ill", Result="Jo left in May")))
    study = study_of(recipe)
    homework = study.table["Homework"]
    assert homework.values == ("Never", "Often", "Always") and homework.ordered
    assert homework.texts[0] == "Jo was ill" and homework.unknown_rows.nonzero()[0].tolist() == [0]
    assert "Jo was ill" in study.prepared_table()["Homework"].values
    assert study.ready().outcome.classes == ("Fail", "Pass") and len(study.ready().rows) == ROWS - 1
    for kind in RareWordNotice:
        (notice,) = (one for one in study_of(recipe).notices if one.kind is kind)
        recipe = recipe.applying(notice.overrules[0].settings)
    kept = study_of(recipe)
    assert "Jo was ill" in kept.table["Homework"].values and len(kept.ready().rows) == ROWS


def test_rare_steps_and_known_results_stay(saved):
    study = study_of(recipe_for(saved(pupils(Effort="Very Low", Grade="U", Homework="abs", Result="Withdrawn"))))
    assert study.table is study.sheet


@pytest.mark.parametrize("name", ["buys-computer.csv", "credit-risk.csv", "drug.tab", "learners.csv"])
def test_textbook_tables_keep_every_word(name):
    assert not study_of(recipe_for(TEXTBOOK / name)).unpooled


def test_rare_words_become_one_value_which_later_words_join(saved):
    frame = pupils()
    frame.loc[:5, "Tutor"] = ["Dr Cedar", "Dr Cedar", "Dr Cedar", "Dr Elm", "Dr Elm", "Dr Fir"]
    recipe = recipe_for(saved(frame))
    model = fit_model(study_of(recipe), NaiveBayes())
    at = [attribute.name for attribute in model.attributes].index("Tutor")
    assert model.attributes[at].categories == ("Mr Ash", "Ms Birch", POOL)
    later = match(model.preparation, sheet(Tutor="Mr Ash,Dr Cedar,Dr Gum,,Ms Birch"), needed=["Tutor"])
    assert later.examples.ranks[at].tolist() == [0, 2, 2, BLANK, 1]
    assert match(model.preparation, sheet(Tutor="Al,Bo,Cy,Di,Mr Ash"), needed=["Tutor"]).stops
    as_typed = recipe.applying(with_kind(recipe.source.reading, "Tutor", "category"))
    assert "Dr Fir" in study_of(as_typed).table["Tutor"].values


def test_a_column_of_rare_words_is_set_aside_until_they_are_asked_for(saved):
    frame = pupils()
    frame.loc[:4, "Sibling"] = ["Sam", "Sam", "Sam", "Jo", "Amy"]
    recipe = recipe_for(saved(frame))
    (notice,) = (one for one in study_of(recipe).notices if one.kind is Unused.SPARSE)
    asked = study_of(recipe.applying(notice.overrules[0].settings))
    assert "Sibling" in asked.roles.names("attribute") and "Amy" in asked.table["Sibling"].values


def test_a_last_column_of_short_notes_is_not_taken_for_the_outcome(saved):
    frame = pupils().rename(columns={"Result": "Rty"}).replace({"Pass": "Zorb", "Fail": "Quil"}).assign(Qwe="fine")
    frame.loc[:4, "Qwe"] = ["Pregnant", "Bullied", "Mum died", "Carer", "Moved"]
    assert study_of(recipe_for(saved(frame[["Homework", "Rty", "Qwe"]]))).roles.names("outcome") == ("Rty",)


def test_a_column_that_goes_with_the_pupil_is_a_label_and_a_tutor_is_not(saved):
    frame = pupils(300).assign(Tutor=[f"Tutor {at % 12}" for at in range(300)])
    frame.insert(0, "Pupil ID", np.arange(300) + 7000)
    frame["Qwe"] = [f"child{at}" for at in range(300)]
    roles = study_of(recipe_for(saved(pd.concat([frame] * 8)))).roles
    assert (roles.role_of["Qwe"], roles.role_of["Tutor"]) == ("label", "attribute")


def test_a_column_of_yes_and_blanks_is_yes_or_no_now_and_later(saved):
    frame = pupils().assign(Club=np.resize(["Y", "", "✓", ""], ROWS))
    study = study_of(recipe_for(saved(frame)))
    club = study.table["Club"]
    assert club.values == ("No", "Yes") and not club.blank.any() and club.texts.tolist() == frame.Club.tolist()
    model = fit_model(study, NaiveBayes())
    at = [attribute.name for attribute in model.attributes].index("Club")
    for cells, codes in [([""] * 12, [0] * 12), (["yes", "", "N", "#N/A"], [1, 0, 0, BLANK])]:
        later = match(model.preparation, sheet(Club=cells), needed=["Club"])
        assert later.is_ready and later.examples.ranks[at].tolist() == codes


def test_a_blank_outcome_beside_yes_stays_unknown(saved):
    recipe = recipe_for(saved(pupils().assign(Club=np.resize(["Y", ""], ROWS))))
    study = study_of(recipe.applying(recipe.columns.predicting("Club")))
    assert study.table["Club"].blank.sum() == ROWS / 2 and study.problem


def test_sql_follows_the_pool_and_reads_blanks_as_no(saved):
    tutors = ["Ash"] * 40 + [f"Rare {at // 3}" for at in range(18)]
    frame = pd.DataFrame({"Tutor": tutors, "Club": np.resize(["Y", ""], len(tutors))})
    frame["Result"] = np.where((frame.Tutor == "Ash") & (frame.Club == ""), "Pass", "Fail")
    model = fit_model(study_of(recipe_for(saved(frame))), C45(textbook=True))
    with closing(sqlite3.connect(":memory:")) as database:
        frame.replace("", None).to_sql("my_table", database, index=False)
        assert [row[-1] for row in database.execute(sql_text(model))] == frame.Result.tolist()


def test_a_tutor_called_na_is_known_in_a_file_of_her_own_pupils(saved):
    model = fit_model(study_of(recipe_for(saved(pupils().assign(Tutor=np.resize(["JB", "NA"], ROWS))))), NaiveBayes())
    at = [attribute.name for attribute in model.attributes].index("Tutor")
    later = match(model.preparation, sheet(Tutor=["NA"] * 12), needed=["Tutor"])
    assert later.is_ready and later.examples.ranks[at].tolist() == [1] * 12
