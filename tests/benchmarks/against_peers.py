"""Time bayesgui beside Weka, Orange, scikit-learn and pandas, each as a whole process on the same made-up tables.

    xvfb-run -s -noreset uv run python -m tests.benchmarks.against_peers --orange ORANGE_ENV/bin/python

It needs Linux, a Java compiler, xdotool and Debian's weka. A peer that is not there is left out.
`--million` instead reads a million rows of 40 decimals, beside pandas.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.made_up import SHAPES, school_table, write_arff, write_decimals
from tests.benchmarks.timing import OURS, PEERS, Run, run_once, typical, use_bytecode

USUAL_SHAPES = ["1,000", "10,000", "500 columns"]
TEXTBOOK = [word for name in ("nb", "knn", "c45") for word in ("--model", f"{name}:textbook")]


def until_window(command, title):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title], capture_output=True).returncode:
            if process.poll() is not None:
                sys.exit(f"{command} ended without a window")
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        process.kill()
    return Run(seconds)


def accuracies(output):
    if output.startswith("{"):
        return [model["accuracy"] for model in json.loads(output).get("models", [])]
    if output.startswith("0."):
        return list(map(float, output.split()))
    return []


def report(task, measured):
    """Prints each run as it ends. Ours come first, and a peer has a ratio to each of them."""
    ours = []
    for who, run in measured:
        over = "" if run.finished else "over "
        scores = " / ".join(f"{100 * score:.1f}" for score in accuracies(run.output)) if run.finished else ""
        memory = f"{run.mebibytes:.0f}" if run.mebibytes and run.finished else ""
        if who.startswith("bayesgui"):
            ours.append(run)
            ratio = ""
        else:
            ratio = " / ".join(f"{over}{run.seconds / own.seconds:.2f}×" for own in ours)
        print(f"| {task} | {who} | {over}{run.seconds:.2f} | {ratio} | {memory} | {scores} |", flush=True)


def jobs(folder, shape, options):
    table, csv, arff = school_table(**SHAPES[shape]), folder / "table.csv", folder / "table.arff"
    table.to_csv(csv, index=False)
    write_arff(table, arff)
    commands = {
        "bayesgui, Textbook": [*OURS, "compare", csv, *TEXTBOOK, "--json"],
        "bayesgui, Automatic": [*OURS, "compare", csv, "--json"],
        "scikit-learn": [sys.executable, PEERS / "sklearn_job.py", csv],
        "Orange": options.orange and [options.orange, PEERS / "orange_job.py", csv],
        "Weka": options.weka and ["java", "-cp", f"{options.weka}:{folder}", "WekaJob", arff],
    }
    return ((who, typical(run_once, command, options.patience)) for who, command in commands.items() if command)


def workbook_openings(folder, rows, options):
    book = folder / "table.xlsx"
    school_table(rows).to_excel(book, index=False, engine="openpyxl")
    yield "bayesgui", typical(run_once, [*OURS, "inspect", book, "--json"], options.patience)
    if options.orange:
        yield (
            "Orange",
            typical(run_once, [options.orange, PEERS / "orange_job.py", book, "--read-only"], options.patience),
        )


def inspections(folder, rows, columns, options):
    csv = folder / "decimals.csv"
    write_decimals(csv, rows, columns)
    yield "bayesgui", typical(run_once, [*OURS, "inspect", csv, "--json"], options.patience)
    yield "pandas", typical(run_once, [sys.executable, PEERS / "pandas_inspect_job.py", csv], options.patience)


def usual_tasks(folder, options):
    if options.weka:
        subprocess.run(["javac", "-cp", options.weka, "-d", folder, PEERS / "WekaJob.java"], check=True)
    if "DISPLAY" in os.environ:
        report("Start to a window", starts(options))
    for shape in options.shapes:
        report(f"Compare: {shape}", jobs(folder, shape, options))
    if options.workbook_rows:
        openings = workbook_openings(folder, options.workbook_rows, options)
        report(f"Open a {options.workbook_rows:,}-row workbook", openings)
    report("Inspect 100,000 × 20 decimals", inspections(folder, 100_000, 20, options))


def starts(options):
    yield "bayesgui", typical(until_window, OURS, "^bayesgui$")
    if options.weka:
        yield (
            "Weka",
            typical(until_window, ["java", "-cp", options.weka, "weka.gui.explorer.Explorer"], "Weka Explorer"),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=USUAL_SHAPES)
    parser.add_argument("--workbook-rows", type=int, default=20_000)
    parser.add_argument("--million", action="store_true")
    parser.add_argument("--orange", help="the Python of an environment that has orange3")
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    parser.add_argument("--patience", type=int, default=1800, help="seconds after which a run is stopped")
    options = parser.parse_args()
    options.weka = options.weka if Path(options.weka).exists() and shutil.which("javac") else None
    use_bytecode()
    print("| Task | Program | Seconds | Ratio | Peak MiB | Each model's accuracy, % |\n|---|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as name:
        if options.million:
            report("Inspect 1,000,000 × 40 decimals", inspections(Path(name), 1_000_000, 40, options))
        else:
            usual_tasks(Path(name), options)


if __name__ == "__main__":
    main()
