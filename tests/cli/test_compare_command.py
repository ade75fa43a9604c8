import json
import subprocess
import sys

import pytest

from bayesgui.cli.main import run
from tests.support import CASES

YEAR = str(CASES / "year11.xlsx")
QUICK = ["--model", "nb:textbook"]


def test_text_and_json_tell_the_same(capsys):
    words = ["compare", YEAR, *QUICK, "--model", "nb:textbook,smoothing=0"]
    assert run([*words, "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert {"rows", "classes", "attributes", "baseline", "recommended", "notices", "models"} <= facts.keys()
    assert (facts["outcome"], facts["catch"]) == ("Outcome", ["Fail"])
    assert run([*words, "--detail", "--group-by", "gender"]) == 0
    out, err = capsys.readouterr()
    caught, missed = facts["models"][0]["confusion"][0]
    assert f"Really Fail {caught} {missed} {caught + missed}" in " ".join(out.split())
    assert facts["verdict"] in " ".join(out.split())
    assert all(words in out for words in ("Naive Bayes (nb:textbook,smoothing=0)", "Kappa", "Share caught"))
    assert err.splitlines() == facts["notices"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["-o", "report.docx"], ".pdf, .html or .xlsx"),
        (["-o", YEAR], "one of the files being read"),
        (["--group-by", "Gendre"], "Did you mean 'Gender'?"),
        (["--group-by", "Outcome"], "is the outcome"),
        (["--catch", "Pass", "--catch", "Fail"], "every result"),
        (["--outcome", "Maths mark", "--outcome", "Outcome"], "--bands 'Maths mark=fail,50,pass'"),
        (["--outcome", "Maths mark", "--catch", "Fail"], "predicted as a number"),
        (["--test", "loo", "--test-sheet", "Spring"], "no use"),
    ],
)
def test_bad_flags_are_refused(capsys, flags, words):
    assert run(["compare", YEAR, *QUICK, *flags]) == 2
    assert words in capsys.readouterr().err


def test_json_loads_nothing_heavy_and_a_pdf_needs_no_qt(tmp_path):
    script = f"""
import sys
from bayesgui.cli.main import run
run(["compare", {YEAR!r}, *{QUICK!r}, "--json"])
assert not {{"matplotlib", "jinja2", "PySide6"}} & set(sys.modules)
run(["compare", {YEAR!r}, *{QUICK!r}, "-o", {str(tmp_path / "r.pdf")!r}])
assert "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
