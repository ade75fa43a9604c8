"""Score the models on public tasks, each with its own `fold` column and the outcome last.

uv run python -m tests.benchmarks.accuracy [--catboost CATBOOST_ENV/bin/python]

The folder has `tasks` and `gradebooks`, whose outcomes are classes, and `marks`. Seconds are of the whole process.
"""

import argparse
import contextlib
import io
import json
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from bayesgui.cli.main import run
from tests.benchmarks.timing import OURS, PEERS, print_table, run_once, use_bytecode
from tests.support import SHARED

TEXTBOOK = [f"--model={name}:textbook" for name in ("nb", "knn", "c45")]
KINDS = ("tasks", "gradebooks", "marks", "small")
SMALL_SIZES = (30, 60, 120)
SMALL_DRAWS = 3
SMALL_TESTED_ROWS = 500
MOST_ROWS_OF_A_SCHOOL_TASK = 1000
FORMATS = {"accuracy": "{:.1%}", "brier": "{:.3f}", "r2": "{:.3f}", "coverage": "{:.0%}", "seconds": "{:.1f}"}


def column_flags(path):
    *columns, outcome = pd.read_csv(path, nrows=0).columns
    return [f"--outcome={outcome}", *(f"--use={name}" for name in columns if name != "fold")]


def answer_to(*words):
    """In this process, where the time does not matter."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run([*map(str, words), "--json"]) == 0
    return json.loads(printed.getvalue())


def by_model(result):
    return {model["model"]: model for model in result["models"]}


def task_scores(path, kind, options):
    """By model. The recommended one's seconds are those of the whole comparison that chose it."""
    words = ["compare", path, *column_flags(path), "--test=folds:fold"]
    timed = run_once([*OURS, *words, "--json"])
    result = json.loads(timed.output)
    scores = by_model(result)
    scores["recommended"] = scores[result["recommended"] or "points"] | {"seconds": timed.seconds}
    if kind != "marks":
        scores |= by_model(answer_to(*words, *TEXTBOOK))
    if options.catboost:
        outcome_kind = "marks" if kind == "marks" else "classes"
        timed = run_once([options.catboost, PEERS / "catboost_job.py", path, outcome_kind, options.trees])
        scores[f"CatBoost, {options.trees} trees"] = json.loads(timed.output) | {"seconds": timed.seconds}
    return scores


def drawn_rows(table, size, rng):
    """Shuffled until the first rows have two of each class."""
    outcome = table.columns[-1]
    while True:
        drawn = table.sample(min(len(table), size + SMALL_TESTED_ROWS), random_state=rng)
        counts = drawn[outcome][:size].value_counts()
        if len(counts) == table[outcome].nunique() and counts.min() >= 2:
            return drawn


def small_table_scores(path, size, draw):
    """Learning from a few rows, and tested on many others. The recommendation sees only the few."""
    drawn = drawn_rows(pd.read_csv(path, dtype=str, keep_default_na=False), size, np.random.default_rng([size, draw]))
    with tempfile.TemporaryDirectory() as folder:
        few, whole = Path(folder, "few.csv"), Path(folder, "whole.csv")
        drawn[:size].to_csv(few, index=False)
        drawn.to_csv(whole, index=False)
        recommended = answer_to("compare", few, *column_flags(path))["recommended"]
        scores = by_model(answer_to("compare", whole, *column_flags(path), f"--test=first:{size}"))
    return scores | {"recommended": scores[recommended or "points"]}


def print_means(title, tasks, measures):
    """`tasks` has each task's scores by model."""
    columns = {}
    for measure in measures:
        scored = [model for model, scores in tasks[0].items() if measure in scores]
        means = {model: np.mean([task[model][measure] for task in tasks]) for model in scored}
        columns[measure] = {model: FORMATS[measure].format(mean) for model, mean in means.items()}
    print_table(f"{title}: mean of {len(tasks)}", columns)


def print_small_tables(folder):
    paths = [path for path in sorted(folder.glob("*.csv")) if len(pd.read_csv(path)) <= MOST_ROWS_OF_A_SCHOOL_TASK]
    for size in SMALL_SIZES:
        tasks = [small_table_scores(path, size, draw) for path in paths for draw in range(SMALL_DRAWS)]
        print_means(f"Learning from {size} rows", tasks, ("accuracy", "brier"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "reference")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--catboost", help="the Python of an environment that has catboost and pandas")
    parser.add_argument("--trees", type=int, default=200, help="CatBoost's own default, 1000, takes five times as long")
    options = parser.parse_args()
    use_bytecode()
    for kind in options.kinds:
        if kind == "small":
            print_small_tables(options.folder / "tasks")
            continue
        tasks = [task_scores(path, kind, options) for path in sorted((options.folder / kind).glob("*.csv"))]
        measures = ("r2", "coverage") if kind == "marks" else ("accuracy", "brier")
        print_means(kind.capitalize(), tasks, (*measures, "seconds"))


if __name__ == "__main__":
    main()
