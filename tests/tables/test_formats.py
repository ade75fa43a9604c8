import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import Cancelled, watched
from bayesgui.tables import limits
from bayesgui.tables.formats.book import FormatNoticeKind
from bayesgui.tables.formats.opening import open_book
from bayesgui.tables.source import Reading
from tests.support import CASES
from tests.tables.office import saved_by_libreoffice
from tests.tables.sheets import HEADINGS, pupils, read, read_text, said, save_csv, save_xlsx


def texts(table):
    return [column.texts.tolist() for column in table.columns]


def test_number_formats_give_meaning(tmp_path):
    def dress(sheet):
        for row in sheet["B2:E4"]:
            for cell, shown in zip(row, ["0.0%", "00000", '"£"#,##0.00', '0"%"'], strict=True):
                cell.number_format = shown
        sheet["B4"].number_format = "General"

    rows = [
        ["", "Attendance", "ID", "Fee", "Score"],
        ["", 0.913, 42, 5, 85],
        ["", 0.07, 43, -6.5, 9],
        ["", 85, 44, 7, 1],
    ]
    table = read(save_xlsx(tmp_path / "t.xlsx", rows, dress))
    assert texts(table) == [
        ["91.3%", "7.0%", "85"],
        ["00042", "00043", "00044"],
        ["£5.00", "-£6.50", "£7.00"],
        ["85%", "9%", "1%"],
    ]
    assert table["Attendance"].numbers.tolist() == [91.3, 7, 85]


def test_each_cell_has_its_own_format_however_far_down(tmp_path):
    def dress(sheet):
        for row in range(2, 602):
            sheet.cell(row, 1 if row < 400 else 2).number_format = "0%"
        sheet["C601"] = "=A601+1"

    rows = [["First", "Last", "Sum"], *([0.85, 85, 5] if row < 400 else [70, 0.7, 5] for row in range(2, 602))]
    table = read(save_xlsx(tmp_path / "t.xlsx", rows, dress))
    assert table["First"].levels.tolist() == table["Last"].levels.tolist() == [70, 85]
    assert "Sum: the formulas were never calculated" in said(table)


def test_a_web_report_in_pages_with_a_table_inside_a_cell(tmp_path):
    def page(rows):
        cells = "".join(f"<tr><td>{'<td>'.join(row)}" for row in [HEADINGS, *rows])
        return f"<h2>Class</h2><table>{cells}<tr><td colspan=7><table><tr><td>1<td>2</table></table>"

    table = read_text(tmp_path, f"<html>{page(pupils()[:10])}{page(pupils()[10:])}")
    assert texts(table) == [list(column) for column in zip(*pupils(), strict=True)]


def test_merged_cells_fill_downwards(tmp_path):
    rows = [["", "Class", "Mark"], ["", "7A", 1], ["", "", 5], ["", "7B", 3], ["", "", 9]]
    table = read(save_xlsx(tmp_path / "t.xlsx", rows, lambda sheet: [sheet.merge_cells(r) for r in ("B2:B3", "B4:B5")]))
    assert table["Class"].texts.tolist() == ["7A", "7A", "7B", "7B"]


def test_hidden_and_cover_sheets_are_passed_over(tmp_path):
    book = Workbook()
    sheets = {"Lists": [HEADINGS, *pupils(12)], "Front": [["Rows", 24], ["Year", 11]], "Marks": [HEADINGS, *pupils(3)]}
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Lists"].sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx").sheet == "Marks"
    assert len(read(tmp_path / "t.xlsx", sheet="lists")) == 12
    with pytest.raises(Problem, match=r"no sheet called 'Gone'.*Marks"):
        read(tmp_path / "t.xlsx", sheet="Gone")


def save_ods(path, rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">{body}</table:table>'
            "</office:document-content>",
        )
    return path


def test_open_document_percentages_and_merges(tmp_path):
    def word(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    def share(value):
        shown = f"<text:p>{value:.0%}</text:p>"
        return f'<table:table-cell office:value-type="percentage" office:value="{value}">{shown}</table:table-cell>'

    rows = [word("Class") + word("Here"), word("7A", 'table:number-rows-spanned="2"') + share(0.9)]
    rows.append("<table:covered-table-cell/>" + share(0.85))
    assert texts(read(save_ods(tmp_path / "t.ods", rows))) == [["7A", "7A"], ["90%", "85%"]]


def test_open_document_leading_zeros(tmp_path):
    cells = [f'<table:table-cell office:value-type="float" office:value="{n}"><text:p>{n:05}</text:p>' for n in (7, 81)]
    path = save_ods(tmp_path / "t.ods", [f"{cell}</table:table-cell>" for cell in cells])
    assert texts(read(path)) == [["00007", "00081"]]


def test_a_comma_in_the_title_does_not_decide_the_separator(tmp_path):
    rows = [["Marks, spring"], [], ["Mark", "Name"], *([row[3], row[1].replace(" ", ", ")] for row in pupils())]
    assert read(save_csv(tmp_path / "t.csv", rows, delimiter=";")).names == ("Mark", "Name")


def test_web_page_with_spans_inside_a_layout_table(tmp_path):
    inner = (
        "<tr><th rowspan=2>Class<th colspan=2>Autumn<th>Spring<tr><th>Maths<th>Art<th>Maths"
        "<tr><td rowspan=2>7<br>A<td>5<td><b>6</b><td>9<tr><td>7<td>&nbsp;<td>3"
    )
    table = read_text(tmp_path, f"<html><table><tr><td><table>{inner}</table></table>")
    assert table.names == ("Class", "Autumn Maths", "Autumn Art", "Spring Maths")
    assert texts(table) == [["7 A", "7 A"], ["5", "7"], ["6", ""], ["9", "3"]]


def test_excel_xml_spreadsheet(tmp_path):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    table = read_text(
        tmp_path,
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}"><Styles><Style ss:ID="p">'
        '<NumberFormat ss:Format="Percent"/></Style></Styles><Worksheet ss:Name="Marks"><Table>'
        '<Row><Cell><Data ss:Type="String">Name</Data></Cell><Cell><Data ss:Type="String">Here</Data></Cell></Row>'
        '<Row><Cell ss:Index="2" ss:StyleID="p"><Data ss:Type="Number">0.9</Data></Cell></Row>'
        "</Table></Worksheet></Workbook>",
    )
    assert (table.sheet, texts(table)) == ("Marks", [[""], ["90%"]])


def test_columns_lined_up_with_spaces(tmp_path):
    text = (
        "Year 7 marks so far\n"
        "Name        Maths mark  Outcome\n"
        "----------  ----------  -------\n"
        "Kai Reid            50  Pass\n"
        "Isla Chen               Fail\n"
        "Omar                 7  Pass\n"
    )
    table = read_text(tmp_path, text)
    assert table.names == ("Name", "Maths mark", "Outcome")
    assert texts(table) == [["Kai Reid", "Isla Chen", "Omar"], ["50", "", "7"], ["Pass", "Fail", "Pass"]]


@pytest.mark.parametrize("text", ["Name\nKai Reid\nIsla Chen\nOmar Singh\n", "Maths mark\n5\n6\n7\n"])
def test_a_single_column(tmp_path, text):
    name, *cells = text.splitlines()
    table = read_text(tmp_path, text)
    assert (table.names, texts(table)) == ((name,), [cells])


def test_a_line_that_declares_the_separator(tmp_path):
    assert texts(read_text(tmp_path, "sep=;\r\na,b;c\r\nx,y;2\r\n")) == [["x,y"], ["2"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_the_file(tmp_path, encoding):
    rows = [["Name", "Mark"], *([f"Pupil number {n}", n] for n in range(15_000)), ["Zoë Müller", 5]]
    assert read(save_csv(tmp_path / "t.csv", rows, encoding))["Name"].texts[-1] == "Zoë Müller"


def short_class_list(folder, name, encoding):
    rows = [["Name", "Mark", "Outcome"], ["Tom Smith", 5, "Pass"], [name, 71, "Fail"], ["Ava Hall", 9, "Pass"]]
    return save_csv(folder / "t.csv", rows, encoding)


@pytest.mark.parametrize("name", ["Søren", "Siobhán", "Inês", "Hélène", "O’Brien", "Weiß", "Anaïs"])
def test_a_short_western_class_list(tmp_path, name):
    assert read(short_class_list(tmp_path, f"{name} Reid", "cp1252"))["Name"].texts[1] == f"{name} Reid"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Niccolò Reid", "cp1252"), ("Núñez Reid", "cp1252"), ("Łukasz Dąbrowski", "cp1250")]
)
def test_one_name_that_fits_several_encodings_is_at_most_one_click_away(tmp_path, name, encoding):
    path = short_class_list(tmp_path, name, encoding)
    table = read(path)
    [notice] = [notice for notice in table.notices if notice.kind is FormatNoticeKind.ENCODING]
    offered = [read(path, choice.settings) for choice in notice.overrules if choice.settings.encoding == encoding]
    assert name in [each["Name"].texts[1] for each in (table, *offered)]


def test_the_computers_own_code_page_needs_no_click(tmp_path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    name = "Łukasz Dąbrowski-Żółć"
    assert read(short_class_list(tmp_path, name, "cp1250"))["Name"].texts[1] == name


@pytest.mark.parametrize(
    ("line", "cell"),
    [
        ('"', '"'),
        ('"Kai" Reid', '"Kai" Reid'),
        ('"Kai', '"Kai'),
        ("5'4\"", "5'4\""),
        ('"two\nlines"', "two\nlines"),
        ('"say ""hi"""', 'say "hi"'),
        ("Reid, Kai; 7B", "Reid, Kai; 7B"),
    ],
)
def test_tab_separated_cells_are_as_typed(tmp_path, line, cell):
    (tmp_path / "t.tsv").write_text(f'Surname, Forename\tNote\n{line}\t"\nChen, Isla\t"\n', encoding="utf-8")
    sheet = open_book(tmp_path / "t.tsv", Reading()).grid("")
    assert [sheet.row(1), sheet.row(2)] == [[cell, '"'], ["Chen, Isla", '"']]


def test_a_row_pushed_along_by_a_separator_is_named(tmp_path):
    table = read_text(tmp_path, "Name,Mark,Outcome\nKai,5,Pass\nChen, Isla,6,Fail\nOmar,7,Pass\nAva,8,Fail\n")
    assert table.notices[0].urgent
    assert "Row 3 has more cells" in said(table)


def test_an_open_quotation_mark_is_refused(tmp_path):
    with pytest.raises(Problem, match="quotation mark on row 3"):
        read_text(tmp_path, 'Name,Mark,Outcome\nKai,5,Pass\n"Isla,6,Fail\nOmar,7,Pass\nAva,8,Fail\n')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n \n,,\n", "is empty"),
        (b"\xef\xbb\xbf", "is empty"),
        (b"PK\x03\x04broken", "damaged"),
        (b"%PDF-1.7\n\xe2\xe3\0\0\1\2", "not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (b"\0\1\0\0Standard Jet DB\0\1" + bytes(50), "damaged.*choose Export"),
        (b"\0\1\0\0Standard Jet DB" + bytes(50), "Access 97.*choose Export"),
        (b"$FL2" + bytes(50), "damaged SPSS"),
        (b"@relation r\n@attribute a {x,y}\n@data\nx\nz\n", "Line 5 .* ARFF"),
        (b"<html><p>Sign in</p>", "without a table"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "t.xlsx").write_bytes(content)
    with pytest.raises(Problem, match=cause):
        read(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("limit", "what"), [("MOST_ROWS", "rows"), ("MOST_COLUMNS", "columns"), ("MOST_CELLS", "cells"), ("MOST_BYTES", "")]
)
def test_limits(monkeypatch, limit, what):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(Problem, match=f"limit of 5 {what}" if what else "unpacks"):
        read(CASES / "year11.xlsx")


def test_a_zip_of_spreadsheets_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as file:
        file.writestr("marks.csv", "Name,Mark")
    with pytest.raises(Problem, match=r"Take marks\.csv out"):
        read(tmp_path / "t.zip")


@pytest.mark.parametrize(("column", "row"), [("BER", 1_000_000), ("AT", 1_048_576), ("XFD", 3)])
@pytest.mark.parametrize("declared", [None, "A1:G25"])
def test_a_stray_cell_in_a_far_corner_is_refused_before_it_is_loaded(tmp_path, column, row, declared):
    def stray(sheet):
        sheet[f"{column}{row}"] = "x"
        if declared:
            sheet.calculate_dimension = lambda: declared

    with pytest.raises(Problem, match=f"as far as column {column} and row {max(row, 25):,}"):
        read(save_xlsx(tmp_path / "t.xlsx", [HEADINGS, *pupils()], stray))


def test_a_stray_cell_in_an_open_document(tmp_path):
    word = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
    gap = '<table:table-cell table:number-columns-repeated="90"/>'
    next_rows = '</table:table-row><table:table-row table:number-rows-repeated="1000000">'
    rows = [word * 2, word * 2 + gap + next_rows + gap]
    assert len(read(save_ods(tmp_path / "t.ods", rows), heading_row=1)) == 1
    with pytest.raises(Problem, match="as far as column CM and row 1,000,003"):
        read(save_ods(tmp_path / "t.ods", [*rows, gap + word]))


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_hidden_rows_are_known(tmp_path, kind):
    def hide(sheet):
        sheet.row_dimensions.group(4, 5, hidden=True)

    path = save_xlsx(tmp_path / "t.xlsx", [[], HEADINGS, *pupils()], hide)
    if kind != "xlsx":
        path = saved_by_libreoffice(path, kind)
    book = open_book(path, Reading())
    assert book.grid(book.sheets[0]).hidden_rows == {3, 4}


def test_reading_can_be_cancelled():
    calls = []

    def cancel(_done, _label):
        calls.append(1)
        if len(calls) > 2:
            raise Cancelled

    with pytest.raises(Cancelled), watched(cancel):
        read(CASES / "year11.xlsx")


CELL = st.sampled_from(
    [
        "",
        "",
        "1",
        "2.5",
        "a",
        "Total",
        "Mean",
        "abs",
        "Name",
        "01/02/2024",
        "Note: x",
        "---",
        '"',
        "1,234",
        "%",
        " ",
        "²",
    ]
)


@given(st.lists(st.lists(CELL, max_size=4), max_size=8), st.sampled_from(",; \t"), st.sampled_from([None, 0, 1, 3]))
def test_any_text_opens_or_is_refused(tmp_path_factory, rows, separator, heading_row):
    try:
        table = read_text(tmp_path_factory.getbasetemp(), "\n".join(map(separator.join, rows)), heading_row=heading_row)
    except Problem as problem:
        assert problem.advice
    else:
        assert {len(column) for column in table.columns} == {len(table)}


def test_ids_wrapped_for_excel(tmp_path):
    assert texts(read_text(tmp_path, 'UPN,Mark\n="00101",5\n="00102",6\n'))[0] == ["00101", "00102"]
