import json

from tests.tables.sheets import HEADINGS, pupils, save_csv, save_xlsx


def rows_in(done):
    return json.loads(done.out)["rows"]


def test_a_doubted_row_names_the_flags_that_settle_it(bayesgui, tmp_path):
    path = save_csv(tmp_path / "t.csv", [HEADINGS[1:], *(row[1:] for row in pupils()), [], ["Draft"]])
    assert "--leave-out" in bayesgui("prepare", path).err
    assert "--leave-out" not in bayesgui("prepare", path, "--keep-row", 27).err
    assert rows_in(bayesgui("inspect", path, "--json", "--leave-out", 27)) == 24
    refused = bayesgui("inspect", path, "--leave-out", 5)
    assert (refused.status, "27" in refused.err) == (2, True)


def test_hidden_rows(bayesgui, tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    path = save_xlsx(tmp_path / "t.xlsx", [HEADINGS, *pupils()], hide)
    assert "--hidden-rows" in bayesgui("prepare", path).err
    assert rows_in(bayesgui("inspect", path, "--json", "--hidden-rows", "skip")) == 23


def test_blanks_are_filled_down_only_on_request(bayesgui, tmp_path):
    rows = [[{0: "7A", 12: "7B"}.get(place, ""), row[1], row[3]] for place, row in enumerate(pupils())]
    path = save_csv(tmp_path / "t.csv", [["Class", "Name", "Mark"], *rows])
    as_typed = bayesgui("prepare", path)
    assert (as_typed.out.count("7B"), "--fill-down" in as_typed.err) == (1, True)
    assert bayesgui("prepare", path, "--fill-down", "class").out.count("7B") == 12
