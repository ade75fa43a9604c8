"""Reads a CSV with pandas and prints each column's type, blanks, distinct values and range."""

import sys

import pandas as pd

table = pd.read_csv(sys.argv[1])
print(table.dtypes, table.isna().sum(), table.nunique(), table.describe(), sep="\n")
