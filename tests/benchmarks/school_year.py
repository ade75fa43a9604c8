"""Time the jobs of a school's year, on the command line and in the window, for a made-up year group.

uv run python -m tests.benchmarks.school_year [PUPILS ...]
"""

import os
import shlex
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import OURS, print_table, run_once, use_bytecode
from tests.benchmarks.window import in_a_fresh_window
from tests.benchmarks.year_in_the_window import year_in_the_window

USUAL_PUPILS = (150, 1500)
"""A live workbook of eight subjects holds about 1,500 pupils at most."""


def write_files(pupils):
    """Returns the names of the results."""
    # Here, so that the timed window's process is without pandas.
    from bayesgui.prepare.choices import ColumnChoices
    from bayesgui.prepare.steps import Spread
    from bayesgui.tables.source import Source
    from bayesgui.workflow.files.project_file import save_project
    from bayesgui.workflow.recipe import Recipe
    from tests.benchmarks.made_up import SUBJECTS, assessment_log, year_group

    def source(name):
        return Source(str(Path(name).absolute()))

    results = [f"{subject} Result" for subject in SUBJECTS]
    past, this_year = year_group(pupils), year_group(pupils, seed=1)
    past.drop(columns=results).to_csv("marks.csv", index=False)
    past.drop(columns="Final mark").to_csv("past.csv", index=False)
    this_year[["Pupil ID", *results]].to_csv("results.csv", index=False)
    march = this_year.drop(columns=[*results, "Final mark"])
    march.to_csv("march.csv", index=False)
    october = march.assign(**{f"{subject} Spring": march[f"{subject} Autumn 1"] for subject in SUBJECTS})
    october.to_csv("october.csv", index=False)

    assessment_log(past).to_csv("log.csv", index=False)
    spread = Spread(("Pupil ID",), ("Subject", "Term"), ("Grade",))
    save_project(Recipe(source("log.csv"), steps=(spread,)), Path("spread.bayesproject").absolute())
    for name, table, outcomes in (("mark", "marks.csv", ["Final mark"]), ("eight", "past.csv", results)):
        columns = ColumnChoices().predicting(*outcomes, each=len(outcomes) > 1)
        save_project(Recipe(source(table), columns=columns), Path(f"{name}.bayesproject").absolute())
    return results


def commands(results):
    each = shlex.join(f"--each={name}" for name in results)
    listing = "predict eight.bayesmodel march.csv --targets-by-name --support 30"
    return {
        "Spread a log": "prepare spread.bayesproject -o spread.csv",
        "Compare, a mark": "compare marks.csv --outcome 'Final mark'",
        "Train, a mark": "train marks.csv --outcome 'Final mark' -o mark.bayesmodel",
        "Predict, a mark": "predict mark.bayesmodel march.csv -o marks.xlsx",
        "Compare, eight subjects": f"compare past.csv {each}",
        "Train, eight subjects": f"train past.csv {each} -o eight.bayesmodel",
        "Predict, eight subjects": f"{listing.replace('march', 'october')} -o issued.xlsx",
        "Predict, with changes": f"{listing} --since issued.xlsx -o changes.xlsx",
        "Live workbook": f"{listing} --live -o live.xlsx",
        "Hand-outs for tutors": f"{listing} --hand-out tutors -o tutors.pdf",
        "Hand-outs for the 30 listed pupils": f"{listing} --only-listed --hand-out pupils --one-file -o pupils.pdf",
        "Hand-out for governors": f"{listing} --hand-out governors -o governors.pdf",
        "Review": "review eight.bayesmodel issued.xlsx results.csv -o review.pdf",
    }


def main():
    use_bytecode()
    on_the_command_line, in_the_window = {}, {}
    for pupils in map(int, sys.argv[1:] or USUAL_PUPILS):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            results = write_files(pupils)
            runs = {name: run_once([*OURS, *shlex.split(words)]) for name, words in commands(results).items()}
            cells = {name: f"{run.seconds:.1f} ({run.mebibytes:.0f})" for name, run in runs.items()}
            on_the_command_line[f"{pupils:,} pupils"] = cells
            in_the_window[f"{pupils:,} pupils"] = in_a_fresh_window(year_in_the_window, Path(folder))
    print_table("Command line: seconds (MiB)", on_the_command_line)
    print_table("Window: seconds (longest stall)", in_the_window)


if __name__ == "__main__":
    main()
