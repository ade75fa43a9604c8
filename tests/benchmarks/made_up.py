"""Made-up school-like tables of any size and shape."""

import numpy as np
import pandas as pd

SHAPES = {
    "1,000": {"rows": 1000},
    "10,000": {"rows": 10_000},
    "100,000": {"rows": 100_000},
    "500 columns": {"rows": 2000, "columns": 500},
    "Categories": {"rows": 10_000, "number_share": 0},
    "Identical": {"rows": 10_000, "distinct_rows": 50},
    "2,000 values": {"rows": 10_000, "values": 2000},
    "30 classes": {"rows": 10_000, "classes": 30},
    "40% blanks": {"rows": 10_000, "blanks": 0.4},
}
ROWS_WRITTEN_AT_ONCE = 100_000
SUBJECTS = ("English", "Maths", "Science", "History", "Geography", "French", "Art", "PE")
CORE_SUBJECTS = 3
TERMS = ("Autumn 1", "Autumn 2", "Spring")
GRADES = np.array(list("U123456789"))
CLASS_SIZE = 30


def school_table(rows, columns=19, number_share=0.5, values=5, classes=3, blanks=0.03, distinct_rows=None, seed=0):
    """Three hidden traits drive the columns, each to its own degree, and the outcome. Marks have 0 to 2 decimals."""
    rng = np.random.default_rng(seed)
    count = distinct_rows or rows
    traits, table = rng.normal(size=(count, 3)), {}
    for at in range(columns):
        signal = traits[:, at % 3] * rng.uniform(0, 1.5) + rng.normal(size=count)
        is_mark = at < int(columns * number_share)
        if is_mark:
            column = pd.Series((55 + 10 * signal).round(at % 3))
        else:
            names = np.array([f"{'kqzmb'[code % 5]}{'aeiou'[code // 5 % 5]}{code}x" for code in range(values)])
            column = pd.Series(names[pd.qcut(signal, values, labels=False)])
        table[f"{'Mark' if is_mark else 'Choice'} {at}"] = column.mask(rng.random(count) < blanks)
    frame = pd.DataFrame(table)
    picked = rng.integers(0, count, rows) if distinct_rows else np.arange(rows)
    result = (traits @ [1, 0.7, 0.4])[picked] + rng.normal(0, 0.5, rows)
    labels = ["Fail", "Pass", "Merit"] if classes == 3 else [f"Level{code}" for code in range(classes)]
    return frame.iloc[picked].assign(Outcome=np.array(labels)[pd.qcut(result, classes, labels=False)])


def write_decimals(path, rows, columns):
    """Nearly every cell differs from the rest of its column. It is written in parts, to spare memory."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        print(*(f"Score {at}" for at in range(columns)), sep=",", file=file)
        for start in range(0, rows, ROWS_WRITTEN_AT_ONCE):
            cells = rng.normal(55, 10, (min(ROWS_WRITTEN_AT_ONCE, rows - start), columns))
            np.savetxt(file, cells, fmt="%.6f", delimiter=",")


def year_group(pupils, seed=0):
    """A row for each pupil: every subject's grade in each term, its target and its result, and an overall mark."""
    rng = np.random.default_rng(seed)
    ability = rng.normal(size=pupils)
    table = {
        "Pupil ID": [f"P{seed}{number:06}" for number in range(pupils)],
        "Tutor group": [f"11-{number // CLASS_SIZE:03}T" for number in range(pupils)],
        "Attendance": (93 + 2 * ability + rng.normal(0, 4, pupils)).clip(40, 100).round(1),
    }
    for place, subject in enumerate(SUBJECTS):
        level = 5 + 1.6 * ability + rng.normal(0, 0.8, pupils)
        takes_it = rng.random(pupils) < (1 if place < CORE_SUBJECTS else 0.5)
        for heading in (*TERMS, "Target", "Result"):
            points = (level + rng.normal(0, 0.7, pupils)).round().clip(0, 9).astype(int)
            grades = pd.Series(GRADES[points])
            if heading in TERMS:
                grades = grades.mask(rng.random(pupils) < 0.02, "Abs")
            table[f"{subject} {heading}"] = grades.where(takes_it)
    table["Final mark"] = (55 + 14 * ability + rng.normal(0, 6, pupils)).round().clip(0, 100)
    return pd.DataFrame(table)


def assessment_log(year):
    """The terms' grades of a `year_group`, with a row for each pupil, subject and term."""
    parts = [
        pd.DataFrame(
            {"Pupil ID": year["Pupil ID"], "Subject": subject, "Term": term, "Grade": year[f"{subject} {term}"]}
        )
        for subject in SUBJECTS
        for term in TERMS
    ]
    return pd.concat(parts).dropna()


def payment_log(rows, people, seed=0):
    rng = np.random.default_rng(seed)
    days = np.datetime64("2024-01-01") + rng.integers(0, 365, rows).astype("m8[D]")
    return pd.DataFrame({"Pupil ID": rng.integers(1, people + 1, rows), "Day": days, "Paid": rng.integers(1, 99, rows)})


def write_arff(frame, path):
    kinds = {
        name: "numeric" if column.dtype.kind == "f" else "{" + ",".join(sorted(column.dropna().unique())) + "}"
        for name, column in frame.items()
    }
    header = "".join(f"@attribute '{name}' {kind}\n" for name, kind in kinds.items())
    path.write_text(f"@relation school\n{header}@data\n{frame.to_csv(index=False, header=False, na_rep='?')}")
