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


def school_table(rows, columns=20, number_share=0.5, values=5, classes=3, blanks=0.03, distinct_rows=None, seed=0):
    """Three hidden traits drive the columns, each to its own degree, and the outcome."""
    rng = np.random.default_rng(seed)
    count = distinct_rows or rows
    traits, table = rng.normal(size=(count, 3)), {}
    for at in range(columns):
        signal = traits[:, at % 3] * rng.uniform(0, 1.5) + rng.normal(size=count)
        if at < columns * number_share:
            column = pd.Series((55 + 10 * signal).round(at % 2))
        else:
            names = np.array([f"{'kqzmb'[code % 5]}{'aeiou'[code // 5 % 5]}{code}x" for code in range(values)])
            column = pd.Series(names[pd.qcut(signal, values, labels=False)])
        table[f"{'Mark' if at < columns * number_share else 'Choice'} {at}"] = column.mask(rng.random(count) < blanks)
    frame = pd.DataFrame(table)
    picked = rng.integers(0, count, rows) if distinct_rows else np.arange(rows)
    result = (traits @ [1, 0.7, 0.4])[picked] + rng.normal(0, 0.5, rows)
    labels = ["Fail", "Pass", "Merit"] if classes == 3 else [f"Level{code}" for code in range(classes)]
    return frame.iloc[picked].assign(Outcome=np.array(labels)[pd.qcut(result, classes, labels=False)])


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
