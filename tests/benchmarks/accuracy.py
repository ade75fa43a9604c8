"""Mean accuracy and Brier score over a folder of tasks, each with its own `fold` column and the outcome last.

uv run python -m tests.benchmarks.accuracy [FOLDER]
"""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd

from tests.support import SHARED

MODELS = [f"{name}{preset}" for preset in ("", ":textbook") for name in ("nb", "knn", "c45")]


def compared(path, models):
    *columns, outcome = pd.read_csv(path, nrows=0).columns
    flags = [f"--use={name}" for name in columns if name != "fold"] + [f"--model={model}" for model in models]
    command = [sys.executable, "-m", "bayesgui", "compare", path, "--outcome", outcome, "--test=folds:fold", "--json"]
    result = json.loads(subprocess.run([*command, *flags], capture_output=True, check=True).stdout)
    return {model["model"]: model for model in result["models"]}, result["recommended"]


def scores(path):
    automatic, recommended = compared(path, MODELS[:3])
    found = automatic | {"recommended": automatic[recommended or "nb"]} | compared(path, MODELS[3:])[0]
    return {(score, name): model[score] for score in ("accuracy", "brier") for name, model in found.items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED / "reference" / "tasks"
    table = pd.DataFrame({path.stem: scores(path) for path in sorted(folder.glob("*.csv"))}).T
    table.loc["mean"] = table.mean()
    print((100 * table["accuracy"]).round(1).to_string(), table["brier"].round(3).to_string(), sep="\n\n")
