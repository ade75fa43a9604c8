"""Keep made-up tables with the trees that Weka's J48 prints for them: `uv run python -m tests.record_j48`.

It needs Debian's `weka`. The tests read only what it wrote.
"""

import subprocess
import tempfile
from pathlib import Path

from tests.benchmarks.made_up import school_table, write_arff
from tests.support import FILES

RECORDED = FILES / "j48"
TABLES = {
    "mixed": {"rows": 400, "columns": 8, "blanks": 0, "seed": 1},
    "blanks": {"rows": 400, "columns": 8, "blanks": 0.15, "seed": 2},
    "numbers": {"rows": 300, "columns": 6, "number_share": 1, "blanks": 0.03, "seed": 3},
    "categories": {"rows": 500, "columns": 6, "number_share": 0, "blanks": 0.03, "seed": 4},
    "six-classes": {"rows": 300, "columns": 6, "classes": 6, "blanks": 0.05, "seed": 5},
}
J48 = ("java", "-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48", "-no-cv", "-t")


def printed_tree(frame):
    with tempfile.TemporaryDirectory() as folder:
        arff = Path(folder) / "table.arff"
        write_arff(frame, arff)
        printed = subprocess.run([*J48, arff], capture_output=True, text=True, check=True).stdout
    return printed.split("------------------")[1].split("Number of Leaves")[0].strip() + "\n"


if __name__ == "__main__":
    RECORDED.mkdir(exist_ok=True)
    for name, shape in TABLES.items():
        frame = school_table(**shape)
        frame.to_csv(RECORDED / f"{name}.csv", index=False)
        (RECORDED / f"{name}.tree.txt").write_text(printed_tree(frame))
