"""Totals a log for each pupil, looks those totals up on every row, and summarises again."""

import sys

import pandas as pd


def prepared(log):
    totals = log.groupby("Pupil ID")["Paid"].sum().rename("Own total")
    return log.join(totals, on="Pupil ID").groupby("Pupil ID")["Paid"].sum()


if __name__ == "__main__":
    prepared(pd.read_csv(sys.argv[1])).to_csv(sys.argv[2])
