"""Made-up mark sheets whose headings are in no word file, so that only their shape can tell what they hold."""

import json
import random

import pytest

from bayesgui.basics.notice import by_cause
from bayesgui.prepare.roles import Unused
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.tables.cells.order import in_order
from bayesgui.workflow.files.project_file import open_project, recipe_for
from bayesgui.workflow.studying.study import study_of
from tests.sheets import run, sheet
from tests.support import CASES
from tests.tables.sheets import read, save_csv

SYLLABLES = ["ko", "wal", "ski", "no", "ła", "ży", "ma", "rek", "an", "na", "bel", "tu"]
RESULTS = ["nie zdał", "zdał"]


def words_of(count, seed=0):
    made = [f"{one}{two}{three}".title() for one in SYLLABLES for two in SYLLABLES for three in SYLLABLES]
    return random.Random(seed).sample(sorted(set(made)), count)


def full_names(count):
    return [f"{first} {last}" for first, last in zip(words_of(count, 1), words_of(count, 2), strict=True)]


def marks(draw):
    """Two marks and a result that go together."""
    level = draw.randint(20, 80)
    return [level + draw.randint(-15, 15), level + draw.randint(-15, 15), RESULTS[level + draw.randint(-20, 20) > 45]]


@pytest.fixture
def draw():
    return random.Random(3)


@pytest.fixture
def study(tmp_path):
    def of(headings, rows):
        return study_of(recipe_for(save_csv(tmp_path / "sheet.csv", [headings.split(","), *rows])))

    return of


@pytest.mark.parametrize("names", [full_names(9), full_names(24), words_of(24)], ids=["9", "24", "first names"])
def test_names_are_labels_however_many_rows_each_has(study, draw, names):
    rows = [[draw.choice(["7A", "7B"]), name, *marks(draw)] for name in names for _ in range(draw.randint(5, 9))]
    draw.shuffle(rows)
    assert study("Oddział,Uczeń,Punkty,Praca,Wynik", rows).roles.names("label") == ("Uczeń",)


@pytest.mark.parametrize(("heading", "role"), [("Oppilas", "label"), ("Department", "attribute")])
def test_a_sheet_that_opens_with_first_names(study, draw, heading, role):
    rows = [[name, *marks(draw)] for name in words_of(15) for _ in range(draw.randint(5, 9))]
    assert study(f"{heading},Koe,Työ,Tulos", rows).roles.role_of[heading] == role


def test_a_few_pupils_over_many_weeks_are_labels(study, draw):
    rows = [[name, week, *marks(draw)] for name in words_of(8) for week in range(1, 13)]
    assert study("Oppilas,Viikko,Koe,Työ,Tulos", rows).roles.names("label") == ("Oppilas",)


def test_common_first_names_beside_surnames_are_labels(study, draw):
    first_names = draw.choices(words_of(40, 5), [10] * 8 + [1] * 32, k=200)
    rows = [[last, first, *marks(draw)] for last, first in zip(words_of(200), first_names, strict=True)]
    assert study("Příjmení,Jméno,Písemka,Úkol,Výsledek", rows).roles.names("label") == ("Příjmení", "Jméno")


def test_tutors_beside_names_stay_attributes(study, draw):
    tutors = words_of(12, 7) * 10
    rows = [[name, tutor, *marks(draw)] for name, tutor in zip(full_names(120), tutors, strict=True)]
    assert "Wychowawca" in study("Uczeń,Wychowawca,Punkty,Praca,Wynik", rows).roles.names("attribute")


def test_five_digits_among_the_marks_are_an_id_unless_they_go_with_them(study, draw):
    rows = []
    for name in full_names(40):
        first, second, result = marks(draw)
        rows.append(
            [name, first, draw.randint(20000, 69999), 600 * second + draw.randint(10000, 19999), second, result]
        )
    assert study("Uczeń,Punkty,Księga,Kroki,Praca,Wynik", rows).roles.names("label") == ("Uczeń", "Księga")


def test_short_numbers_before_the_names_are_labels_though_a_joiner_has_none(study, draw):
    numbers = draw.sample(range(1000, 5000), 24)
    rows = [[place + 1, numbers[place], name, *marks(draw)] for place, name in enumerate(full_names(24))]
    rows.append(["", "", "Nowy Uczeń", *marks(draw)])
    assert study("Α/Α,Μητρώο,Μαθητής,Προφορικά,Γραπτά,Έκβαση", rows).roles.names("attribute") == ("Προφορικά", "Γραπτά")


def test_ranks_of_a_sorted_sheet_are_numbers(study, draw):
    rows = [[name, draw.randint(0, 99), place + 1] for place, name in enumerate(full_names(24))]
    assert study("Name,Paper,Rank", rows).outcomes == ("Rank",)


def test_the_rare_grades_of_one_class_are_still_its_outcome(study, draw):
    grades = ["niedostateczny"] * 3 + ["dopuszczający"] * 4 + ["dostateczny"] * 11 + ["dobry"] * 4 + ["celujący"] * 2
    rows = [[name, *marks(draw)[:2], grade] for name, grade in zip(full_names(24), grades, strict=True)]
    assert set(study("Uczeń,Punkty,Praca,Ocena", rows).ready().outcome.classes) == set(grades)


def test_a_one_word_class_stays_however_rare(study, draw):
    rows = [[name, *marks(draw)] for name in full_names(24)]
    rows[5][-1] = "poprawka"
    assert set(study("Uczeń,Punkty,Praca,Wynik", rows).ready().outcome.classes) == {*RESULTS, "poprawka"}


@pytest.mark.parametrize("remark", ["Mum died", "see Okonkwo", "Okonkwo failed"])
def test_a_short_remark_is_no_result(study, draw, remark):
    rows = [[name, *marks(draw)] for name in full_names(24)]
    rows[5][-1] = remark
    found = study("Uczeń,Punkty,Praca,Wynik", rows)
    assert found.ready().outcome.classes == tuple(RESULTS)
    assert found.table["Wynik"].texts[5] == remark


def test_comments_with_stock_phrases_are_not_the_outcome(study, draw):
    comments = ["Dobra robota", "Może lepiej"] * 10 + [f"{name} rozmawia" for name in words_of(4)]
    rows = [[name, *marks(draw), comment] for name, comment in zip(full_names(24), comments, strict=True)]
    assert study("Uczeń,Punkty,Praca,Wynik,Opinia", rows).outcomes == ("Wynik",)


def test_notes_at_the_side_are_carried_as_labels(study, draw):
    rows = [["", name, *marks(draw), "", ""] for name in full_names(24)]
    rows[2][0] = "*"
    rows[7][-1] = "ring home"
    found = study(",Uczeń,Punkty,Praca,Wynik,,", rows)
    assert found.roles.names("label") == ("Uczeń", "Side notes", "Side notes (2)")
    assert (found.table["Side notes"].texts[2], found.table["Side notes (2)"].texts[7]) == ("*", "ring home")


def test_a_row_of_due_dates_is_no_pupil(study, draw):
    rows = [[name, *marks(draw)] for name in full_names(24)]
    found = study("Name,Lab,Essay,Result", [["Date", "Sep 5, 2026", "Sep 19, 2026", ""], *rows])
    assert (len(found.table), found.table["Lab"].kind) == (24, "number")


@pytest.mark.parametrize(
    ("heading", "order"), [("Zeugnisnote", "1 1- 2+ 2 2- 3"), ("Mathe", "1 1- 2+ 2 2- 3"), ("Grade", "1- 1 2- 2 2+ 3")]
)
def test_a_plus_lies_towards_the_better_grade(heading, order):
    assert in_order(heading, sorted(order.split())) == (order.split(), True)


@pytest.mark.parametrize(
    ("formula", "numbers"), [("([Note]+[Mathe])/2", [1.83, 3.17, 1]), ("MIN([Note],[Mathe])", [1.67, 3, 0.67])]
)
def test_a_german_plus_counts_towards_1(formula, numbers):
    table = sheet(Note="2+,3-,1+", Mathe="2,3,1-")
    assert run(table, Formula(name="Both", text=formula)).table["Both"].numbers.round(2).tolist() == numbers


def test_the_worst_german_grade_is_caught_when_the_marks_agree(study):
    grades = ["1+", "1-", "2+", "2", "3-", "4", "4-", "5"] * 4
    rows = [[name, 90 - 10 * (place % 8), grades[place]] for place, name in enumerate(full_names(32))]
    outcome = study("Name,Punkte,Zeugnisnote", rows).ready().outcome
    assert [outcome.classes[code] for code in outcome.catch] == ["5"]


def test_grades_with_u_need_no_notice(tmp_path):
    rows = [[name, "U123456789"[place % 10]] for place, name in enumerate(full_names(30))]
    assert read(save_csv(tmp_path / "sheet.csv", [["Name", "Grade"], *rows])).notices == ()


@pytest.mark.parametrize(("version", "blanks"), [(1, 0), (2, 22)])
def test_only_a_project_of_release_1_fills_a_class_down_unasked(tmp_path, draw, version, blanks):
    rows = [[{0: "7A", 12: "7B"}.get(place, ""), name, *marks(draw)] for place, name in enumerate(full_names(24))]
    save_csv(tmp_path / "sheet.csv", [["Class", "Name", "Test", "Essay", "Result"], *rows])
    project = {"bayesgui": "project", "format": version, "content": {"source": {"path": "sheet.csv"}}}
    (tmp_path / "old.bayesproject").write_text(json.dumps(project), encoding="utf-8")
    assert study_of(open_project(tmp_path / "old.bayesproject")).sheet["Class"].blank.sum() == blanks


def test_a_trait_is_known_by_its_rare_values_too(study, draw):
    origins = ["White"] * 12 + ["Mixed"] * 6 + ["Asian", "Black"] * 3
    rows = [[name, origin, *marks(draw)] for name, origin in zip(full_names(24), origins, strict=True)]
    assert study("Name,Census,Test,Essay,Result", rows).roles.unused == {"Census": Unused.PROTECTED}


def test_a_share_of_pupils_with_a_trait_is_a_quantity(study, draw):
    rows = [[share, *marks(draw)] for share in draw.sample(range(101), 60)]
    assert not study("Percent disadvantaged,Test,Essay,Result", rows).roles.unused


def test_a_project_of_six_files_has_one_notice_for_each_cause():
    notices = by_cause(study_of(open_project(CASES / "school-year" / "two-cohorts.bayesproject")).notices)
    assert [notice.kind.name for notice in notices if notice.columns == ("Basics 4+",)] == ["LEFT_BLANK", "NO_CATCH"]
    assert len(notices) == 7
