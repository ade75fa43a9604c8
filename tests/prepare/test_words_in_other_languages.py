"""What headings and cells say in each language. The examples are model-written, like the lists."""

import pytest

from bayesgui.prepare import vocabulary
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.tables.cells.blanks import NoMark, is_code, why_no_mark
from bayesgui.tables.cells.known_scales import known_scale
from bayesgui.tables.cells.labels import HeadingRole, heading_role
from bayesgui.tables.cells.order import in_order, is_step
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.tables.cells.topics import differ_in_subject, differ_in_time, row_noun, subject_of
from bayesgui.tables.kinds import typed_column


def listed(text):
    return text.split(", ")


def is_protected(heading, values=("1", "2")):
    return vocabulary.is_protected_trait(typed_column(heading, values))


def test_ids_and_names():
    ids = listed(
        "No. de Control, Código del alumno, Nº de Matrícula, N° étudiant, Schüler-Nr., 准考证号, رقم الجلوس, NIS/NISN, "
        "Öğrenci No, T.C. Kimlik No, № зачётки, Mã HS, 学籍番号, 학번"
    )
    names = listed(
        "APELLIDOS Y NOMBRES, Nome do(a) aluno(a), Nom de l'élève, Name des Schülers, 学生姓名, إسم الطالبه, "
        "Nama Peserta Didik, ADI SOYADI, Ф.И.О. ученика, Họ và tên, 氏名（カナ）, 성 명"
    )
    assert [heading for heading in ids if heading_role(heading) is not HeadingRole.PUPIL_ID] == []
    assert [heading for heading in names if heading_role(heading) is not HeadingRole.NAME] == []


def test_protected_traits():
    headings = listed(
        "Home Language, EAL, ELL Status, In Care, Foster Youth, LAC, Homeless, McKinney-Vento, Housing Status, FSM6, "
        "PP, Pupil Premium Indicator, Free/Reduced Lunch, LunchStatus, Economically Disadvantaged, Has 504 Plan, "
        "Lengua materna, Cor/Raça, Boursier, Staatsangehörigkeit, 是否贫困生, الجنسية, Jenis Kelamin, CİNSİYETİ, "
        "Национальность, Dân tộc, 就学援助, 다문화 여부"
    )
    assert [heading for heading in headings if not is_protected(heading)] == []
    assert is_protected("Living situation", ["Permanent", "Doubled up"])


@pytest.mark.parametrize("values", ["Hombre, Mujer", "Garçon, Fille", "М, Ж", "ذكر, أنثى", "Nam, Nữ", "남, 여"])
def test_sex_is_told_by_its_values(values):
    assert is_protected("X", listed(values))


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Band", ["H", "M"]),
        ("Day", ["M", "W"]),
        ("Religious Studies", ["4", "5"]),
        ("Agama", list(map(str, range(60, 90)))),
        ("PP", list(map(str, range(20, 60)))),
        ("FSM share", [f"{share}.5%" for share in range(20)]),
    ],
)
def test_marks_and_bands_are_no_traits(heading, values):
    assert not is_protected(heading, values)


@pytest.mark.parametrize(
    ("failing", "passing"),
    [
        ("Not yet competent", "Passed on resit"),
        ("No acreditado", "Aprobada"),
        ("Não transitou", "Aprovado pelo conselho"),
        ("Non admis", "Admis(e)"),
        ("nicht versetzt", "Bestanden"),
        ("未通过", "补考及格"),
        ("غير مجتاز", "ناجحة"),
        ("Belum Tuntas", "Naik Kelas"),
        ("BAŞARISIZ", "GEÇTİ"),
        ("не сдал", "Зачёт"),
        ("Chưa đạt", "Lên lớp"),
        ("不合格", "合格"),
        ("미이수", "합격"),
    ],
)
def test_pass_and_fail(failing, passing):
    assert vocabulary.is_failing("", failing)
    assert not vocabulary.is_failing("", passing)
    assert vocabulary._tone_of_result("", passing) is vocabulary._Tone.GOOD


@pytest.mark.parametrize(
    ("heading", "failing", "other"),
    [
        ("Aprovado no exame", "Não", "Sim"),
        ("En riesgo", "S", "N"),
        ("Versetzung gefährdet?", "J", "N"),
        ("是否及格", "否", "是"),
        ("Geçti mi", "H", "E"),
        ("Achievement", None, "H"),
    ],
)
def test_answers_to_a_question(heading, failing, other):
    assert failing is None or vocabulary.is_failing(heading, failing)
    assert not vocabulary.is_failing(heading, other)


def test_an_initial_fails_only_beside_its_pass():
    found = [vocabulary.failing_initial(listed(values)) for values in ("P, F, M", "A, R", "M, F")]
    assert found == ["F", "R", None]


def test_a_model_that_kept_synonyms_apart_still_does():
    coding = Coding(attribute=Attribute(name="Hort", categories=("J", "Ja", "Nein")))
    assert coding.code(typed_column("Hort", ["Ja", "J", "Nein"])).ranks.tolist() == [1, 0, 2]


def test_yes_and_no():
    assert list(map(truth_of, ["Ja", "VRAI", "Нет", "HAYIR", "Y", "E", "S"])) == [
        True,
        True,
        False,
        False,
        True,
        None,
        None,
    ]
    assert typed_column("Tutoría", ["Sí", "SI", "S", "No", "N"]).values == ("No", "Sí")


@pytest.mark.parametrize(
    ("reason", "codes"),
    [
        (NoMark.ABSENT, "abs, No presentó, Faltou, ABJ, krank, 缺考, غ, Alpa, Girmedi, н/я, Vắng, 欠席, 결시"),
        (NoMark.EXCUSED, "EX, Exento, Dispensé, befreit, 免考, معفى, Muaf, осв., Miễn, 免除, 면제"),
        (NoMark.NOT_TAKEN, "Not entered, No cursa, nicht belegt, 未选, غير مقرر, не изучал, 未履修, 미수강"),
        (NoMark.PENDING, "TBC, Not yet graded, Pendiente, 缓考"),
        (NoMark.UNKNOWN, "#REF!, #ДЕЛ/0!, SUPP, -"),
        (None, "C, Fail, 45, Bien"),
    ],
)
def test_why_a_cell_has_no_mark(reason, codes):
    assert {code: why_no_mark(code) for code in listed(codes)} == dict.fromkeys(listed(codes), reason)


def test_a_short_code_is_blank_only_among_numbers():
    assert typed_column("Тест", ["3", "4", "н", "5"]).kind == "number"
    assert not is_code("н")


@pytest.mark.parametrize(
    "steps",
    [
        "abs, U, F, D, C-, C, C+, B, A-, A, A*",
        "F, D, C",
        "F, P, C, D, HD",
        "U, L1P, L1M, L1D, L2P, L2M, L2D, L2D*",
        "PP, MM, DD, D*D, D*D*",
        "abs, U, 3c, 3a, 4c, 4b, 4a",
        "U, 3+, 4-, 4=, 4+, 5",
        "4-3, 4-4, 5-4, 5-5",
        "F9, D7, C6, B3, A1",
        "Insuficiente, Suficiente, Bien, Notable",
        "C, B, A, AD",
        "Insuficiente, Regular, Bom, Ótimo",
        "Non acquis, En cours d'acquisition, Acquis",
        "Nicht genügend, Genügend, Befriedigend, Sehr gut",
        "缺考, 不及格, 及格, 中等, 優秀",
        "ضعيف, مقبول, جيد جداً, ممتاز",
        "Kurang, Cukup, Baik, Amat Baik",
        "FF, DD, CB, BA, AA",
        "Geçmez, Geçer, Orta, İYİ, Pekiyi",
        "неуд., удовл., хор., отл.",
        "Yếu, Trung bình, Khá, Giỏi",
        "不可, 可, 良, 優, 秀",
        "C, B, A, S",
        "미흡, 보통, 우수, 매우 우수",
        "menos de 2, 2 a 10 horas, más de 10",
        "60分以下, 60-79分, 80分以上",
        "2 класс, 10 класс",
    ],
)
def test_orders(steps):
    assert in_order("Grade", sorted(listed(steps), reverse=True)) == (listed(steps), True)
    assert all(is_step(step) or is_code(step) for step in listed(steps))


@pytest.mark.parametrize(
    ("heading", "values"),
    [("Klasse", "5a, 5b, 6a"), ("Grupo", "A, B, C"), ("Level", "A1, A2, B1"), ("X", "Bien, Good")],
)
def test_groups_and_doubtful_scales_have_no_order(heading, values):
    assert not in_order(heading, listed(values))[1]


def test_a_scale_knows_its_pass_line():
    grades = listed("ungenügend, mangelhaft, ausreichend, gut")
    assert list(map(known_scale("Note", grades).fails, grades)) == [True, True, False, False]
    assert not known_scale("Risk", ["Low", "High"]).is_attainment


def test_low_is_best_in_ranks_and_german_grades():
    assert all(vocabulary.low_is_best(heading, [1, 30]) for heading in listed("Class rank, Puesto, 班级排名, 석차"))
    assert vocabulary.low_is_best("Zeugnisnote", [1, 2.3, 6])
    assert not vocabulary.low_is_best("Note", [4, 12, 18])
    assert not vocabulary.low_is_best("Percentile rank", [1, 99])


def test_headings_of_results_and_forecasts():
    results = listed("Nota final, Situação, Décision, Endnote, 最终成绩, النتيجة النهائية, Nilai Akhir, Sonuç, 合否")
    assert all(vocabulary.is_headed_as_the_result(typed_column(heading, ["1"])) for heading in results)
    assert not vocabulary.is_headed_as_the_result(typed_column("Nota prevista", ["1"]))
    assert all(map(vocabulary.is_forecast, listed("Maths Target, Nota prevista, Zielnote, 目标分, 예상 등급")))


@pytest.mark.parametrize(
    ("one", "other", "in_subject", "in_time"),
    [
        ("English GCSE", "Maths GCSE", True, False),
        ("Nota final Lengua", "Nota final Matemáticas", True, False),
        ("语文期末", "数学期末", True, False),
        ("G1", "G3", False, True),
        ("Maths Autumn", "Maths Spring", False, True),
        ("数学期中", "数学期末", False, True),
        ("Алгебра 1 четверть", "Алгебра 2 четверть", False, True),
        ("English Autumn", "Maths Spring", False, False),
        ("English Target", "Maths GCSE", False, False),
    ],
)
def test_subject_and_time(one, other, in_subject, in_time):
    assert (differ_in_subject(one, other), differ_in_time(one, other)) == (in_subject, in_time)


def test_subjects_and_rows_are_named():
    assert list(map(subject_of, ["Educación Física", "Física", "Attendance"])) == ["sport", "physics", ""]
    assert list(map(row_noun, [["UPN", "Mark"], ["id_student"], ["Nama Mahasiswa"], ["Mark"]])) == [
        "pupil",
        "student",
        "student",
        "",
    ]
