"""The language files, and how their words match."""

import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata

import pytest

from bayesgui.basics.languages import entries_of, languages, lines_of, word_key, words
from bayesgui.basics.languages.files import FOLDER

FULL = ["en", "es", "pt", "fr", "de", "zh", "ar", "id", "tr", "ru", "vi", "ja", "ko"]
IN_EVERY_LANGUAGE = (
    "pupil, student, person, pupil id, counter, name, contact, comment, total, average, column caption, absent, "
    "excused, not taken, pending, yes, no, protected, failing, passing, trouble, rank, verdict, result, forecast, "
    "target, grade scales, other scales, subjects, time"
)
NOT_PLAIN_LISTS = ("grade scales", "letter scales", "other scales", "subjects", "blank")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("StudentID", "student_id"),
        ("Student.ID (2)", "STUDENT ID"),
        ("Test1", "test 1"),
        ("ADI SOYADI", "Adı Soyadı"),
        ("İSİM", "isim"),
        ("НЕЗАЧЁТ", "незачет"),
        ("الإسم", "اسم"),
        ("النتيجـــة", "نَتِيجَه"),
        ("ＩＤ", "id"),
        ("Straße", "STRASSE"),
        (unicodedata.normalize("NFD", "Họ và tên"), "HỌ VÀ TÊN"),
    ],
)
def test_spellings_of_a_heading_share_a_key(one, other):
    assert word_key(one) == word_key(other)


def test_signs_keep_grades_apart():
    assert len(set(map(word_key, ["A", "A+", "A-", "A*", "A**"]))) == 5


@pytest.mark.parametrize(
    ("name", "text", "is_entry"),
    [
        ("name", "PRENOM", True),
        ("name", "ho va ten", True),
        ("name", "姓　名", True),
        ("total", "Tổng", True),
        ("total", "Tong", False),
        ("absent", "Abs.", True),
        ("absent", "A/B", False),
        ("absent", "", False),
    ],
)
def test_accents_and_spaces_count_only_in_short_words(name, text, is_entry):
    assert words(name).matches(text) == is_entry


def test_entries_are_found_as_whole_words_and_the_longest_wins():
    assert not words("protected").found_in("Essex")
    assert words("protected").find_all("学生性别代码") == ["性别"]
    assert words("failing", "passing").find_all("数学不及格") == ["不及格"]
    assert words("name").without("Pupil first name") == "pupil"
    assert words("name", "person").covers("Pupil's first_name")
    assert not words("name", "person").covers("Pupil name length")


def test_a_list_that_english_lacks_is_a_mistake():
    with pytest.raises(KeyError):
        words("no such list")


@pytest.mark.parametrize("language", languages())
def test_a_file_is_well_formed(language):
    names = re.findall(r"^\[(.*)\]$", (FOLDER / f"{language}.txt").read_text(encoding="utf-8"), re.MULTILINE)
    assert len(names) == len(set(names))
    assert set(names) <= set(languages()["en"])
    assert len(lines_of("months", language)) in (0, 12)
    subjects = {line.partition(":")[0] for line in lines_of("subjects", "en")}
    assert {line.partition(":")[0] for line in lines_of("subjects", language)} <= subjects
    for name in ("yes", "no", "pass", "fail", "male", "female"):
        entries = entries_of(name, language)
        assert all(entry == entry.casefold() for entry in entries)
        assert sum(len(entry) == 1 and entry.isascii() for entry in entries) <= 1


@pytest.mark.parametrize("language", FULL)
def test_a_language_has_the_main_lists(language):
    assert [name for name in IN_EVERY_LANGUAGE.split(", ") if not lines_of(name, language)] == []


def test_every_entry_matches_itself():
    for name in set(languages()["en"]) - set(NOT_PLAIN_LISTS):
        unmatched = [entry for entry in entries_of(name) if not words(name).matches(entry.strip("=~"))]
        assert unmatched == [], name


@pytest.mark.parametrize(
    "names", [("yes", "no"), ("failing", "passing"), ("absent", "excused", "not taken", "pending", "unknown")]
)
def test_no_word_has_two_meanings(names):
    for name in names:
        others = words(*(other for other in names if other != name))
        assert [entry for entry in entries_of(name) if others.matches(entry.strip("=~"))] == [], name


def test_given_names_are_no_totals_or_codes():
    names = "Max Min Sum Suma Soma Tong Cong Abi Alpa Dat Nam Moy Mini Ali Ada Vang Aus Mark Media Ave Weight Key Kim"
    certain = words("total", "average", "column caption", "absent", "excused", "not taken", "pending", "unknown")
    assert list(filter(certain.matches, names.split())) == []


def test_ordinary_headings_are_not_taken_for_ids_names_or_traits():
    headings = (
        "Note, Nota, No of lates, RA, TC, RG, HS GPA, Kind, Essay, Reading age, Asn 1, ENG 504, Passage 1, Genre, Set, "
        "Classe, Nota final, Note orale, Điểm, Nilai, Puan, Оценка, 数学, 국어, الرياضيات, Effort, Homework, Data"
    )
    lists = words("pupil id", "name", "person", "row id")
    assert list(filter(lists.matches, headings.split(", "))) == []
    assert list(filter(words("protected").found_in, headings.split(", "))) == []


POLISH = """[name]
nazwisko
[protected]
płeć
[absent]
nieobecny
[grade scales]
niedostateczny << dostateczny < dobry < bardzo dobry
[failing]
niedostateczny
"""
WITH_ANOTHER_FOLDER = """
import sys
import bayesgui.resources
bayesgui.resources.__path__[0] = sys.argv.pop(1)
from bayesgui.__main__ import main
sys.exit(main())
"""


def test_a_new_language_needs_only_its_file(tmp_path):
    grades = ["niedostateczny", "dostateczny", "dobry", "bardzo dobry"]
    rows = [f"{'KM'[row % 3 % 2]},{row % 4 + 2 if row else 'nieobecny'},{grades[row % 4]}" for row in range(40)]
    sheet = tmp_path / "oceny.csv"
    sheet.write_text("\n".join(["Płeć,Kartkówka,Ocena", *rows]), encoding="utf-8")
    shutil.copytree(FOLDER, tmp_path / "languages")

    def run(command):
        line = [sys.executable, "-c", WITH_ANOTHER_FOLDER, tmp_path, command, sheet, "--json"]
        environment = os.environ | {"PYTHONUTF8": "1"}
        return json.loads(subprocess.run(line, capture_output=True, check=True, env=environment).stdout)

    assert run("inspect")["columns"][0]["role"] == "attribute"
    (tmp_path / "languages" / "pl.txt").write_text(POLISH, encoding="utf-8")
    sex, test, _ = run("inspect")["columns"]
    assert (sex["role"], test["kind"]) == ("ignored", "number")
    assert run("compare")["classes"] == grades
