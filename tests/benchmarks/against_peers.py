"""Time bayesgui beside Weka, Orange and scikit-learn, each as a whole process on the same made-up tables.

    xvfb-run -s -noreset uv run python -m tests.benchmarks.against_peers --orange ORANGE_ENV/bin/python

It needs Linux, a Java compiler, xdotool and Debian's weka. A peer that is not there is left out.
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

from tests.benchmarks.made_up import SHAPES, school_table, write_arff
from tests.benchmarks.timing import OURS, Run, run_once, typical, use_bytecode

PEERS = Path(__file__).parent / "peers"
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
    return list(map(float, output.split()))


def report(task, measured):
    """Prints each run as it ends. The first is ours, and the ratios are to it."""
    ours = None
    for who, run in measured:
        ours = ours or run
        over = "" if run.finished else "over "
        scores = " / ".join(f"{100 * score:.1f}" for score in accuracies(run.output)) if run.finished else ""
        memory = f"{run.mebibytes:.0f}" if run.mebibytes and run.finished else ""
        ratio = f"{over}{run.seconds / ours.seconds:.1f}×"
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


def starts(options):
    yield "bayesgui", typical(until_window, OURS, "^bayesgui$")
    if options.weka:
        yield (
            "Weka",
            typical(until_window, ["java", "-cp", options.weka, "weka.gui.explorer.Explorer"], "Weka Explorer"),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--workbook-rows", type=int, default=100_000)
    parser.add_argument("--orange", help="the Python of an environment that has orange3")
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    parser.add_argument("--patience", type=int, default=1800, help="seconds after which a run is stopped")
    options = parser.parse_args()
    options.weka = options.weka if Path(options.weka).exists() and shutil.which("javac") else None
    use_bytecode()
    print("| Task | Program | Seconds | Ratio | Peak MiB | Accuracy %: Bayes / kNN / tree |\n|---|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as name:
        if options.weka:
            subprocess.run(["javac", "-cp", options.weka, "-d", name, PEERS / "WekaJob.java"], check=True)
        if "DISPLAY" in os.environ:
            report("Start to a window", starts(options))
        for shape in options.shapes:
            report(f"Compare: {shape}", jobs(Path(name), shape, options))
        if rows := options.workbook_rows:
            report(f"Open a {rows:,}-row workbook", workbook_openings(Path(name), rows, options))


if __name__ == "__main__":
    main()
