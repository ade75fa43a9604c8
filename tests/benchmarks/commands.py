"""Time each command, learner, file format and preparation step as a whole process.

uv run python -m tests.benchmarks.commands [SHAPE ...]

A shape is one of `made_up.SHAPES`, or 1,000,000.
"""

import os
import sys
import tempfile
from pathlib import Path
from timeit import timeit

import pandas as pd

from bayesgui.prepare import steps
from bayesgui.tables.source import Source
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.table_cache import table_at
from tests.benchmarks.made_up import SHAPES, payment_log, school_table
from tests.benchmarks.peers import pandas_job
from tests.benchmarks.timing import OURS, print_table, run_once, use_bytecode

LEARNERS = ["nb:textbook", "knn:textbook", "c45:textbook", "points", "nb", "knn", "c45", "full-bayes", "network"]
COMMANDS = {
    "inspect": "inspect table.csv",
    **{f"compare {learner}": f"compare table.csv --model {learner}" for learner in LEARNERS},
    "compare, the usual four": "compare table.csv",
    "train nb": "train table.csv --model nb -o saved.bayesmodel",
    "predict to CSV": "predict saved.bayesmodel table.csv -o predicted.csv",
    "predict to xlsx": "predict saved.bayesmodel table.csv -o predicted.xlsx",
    "inspect that xlsx": "inspect predicted.xlsx",
    "correlate": "correlate table.csv",
    "network": "network table.csv",
}
USUAL_SHAPES = ["1,000", "10,000"]
LOG_ROWS = (10_000, 100_000)
AT_A_MILLION = ["inspect", "compare nb:textbook", "compare nb", "train nb", "predict to CSV", "correlate"]
TOTAL = steps.Summarise(("Pupil ID",), (steps.Summary("Total", "sum", "Paid"),))


def seconds(command):
    return f"{run_once([*OURS, *command.split()]).seconds:.1f}"


def commands_on(shape):
    is_million = shape == "1,000,000"
    school_table(**({"rows": 1_000_000} if is_million else SHAPES[shape])).to_csv("table.csv", index=False)
    names = AT_A_MILLION if is_million else COMMANDS
    return {name: seconds(COMMANDS[name]) for name in names if (shape, name) != ("Categories", "correlate")}


def steps_on(rows):
    """Each is followed by the same summary, so that writing the result does not swamp it."""
    payment_log(rows, rows // 20).to_csv("log.csv", index=False)
    payment_log(rows, rows // 20, seed=1).to_csv("more.csv", index=False)
    log, more = (Source(str(Path(name).absolute())) for name in ("log.csv", "more.csv"))
    look_up = steps.LookUp(log, (("Pupil ID", "Pupil ID"),), (("Total", "Own total"),), (TOTAL,))
    tasks = {
        "Summarise": (TOTAL,),
        "Filter": (steps.Filter((steps.Condition("Paid", "is", ("50",)),)), TOTAL),
        "Formula": (steps.Formula("Net", "IF([Paid] > 50, [Paid] * 0.8, [Paid])"), TOTAL),
        "Look up": (look_up, TOTAL),
        "Stack": (steps.Stack((more,)), TOTAL),
        "Scorecard": (steps.Scorecard((steps.Indicator("Paid"),)), TOTAL),
        "RFM": (steps.Rfm("Pupil ID", "Day", "Paid"),),
    }
    cells = {}
    for name, listed in tasks.items():
        save_project(Recipe(log, steps=listed), Path("steps.bayesproject").absolute())
        cells[name] = seconds("prepare steps.bayesproject -o prepared.csv")
    table, frame = table_at(log), pd.read_csv("log.csv")
    ours = timeit(lambda: steps.run_steps(table, tasks["Look up"], table_at), number=1)
    script = run_once([sys.executable, pandas_job.__file__, "log.csv", "prepared.csv"])
    return cells | {
        "Look up, by a pandas script": f"{script.seconds:.1f}",
        "Look up, once read": f"{ours:.3f}",
        "Look up, once read, by pandas": f"{timeit(lambda: pandas_job.prepared(frame), number=1):.3f}",
    }


def main():
    use_bytecode()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print_table("Seconds", {shape: commands_on(shape) for shape in sys.argv[1:] or USUAL_SHAPES})
        print_table("Seconds, by rows in the log", {f"{rows:,}": steps_on(rows) for rows in LOG_ROWS})


if __name__ == "__main__":
    main()
