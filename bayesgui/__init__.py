"""Predict pupils' results from a spreadsheet, with models that school staff can read."""

import os

__version__ = "2.0.0"

# Set before numpy loads. Its matrix library's own threads would spin between our small products, and fight the
# threads that we start for the folds.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Once glibc has freed a block this large, it reuses the memory of smaller ones instead of handing each back to the
# system. Otherwise every large temporary array starts with fresh pages, which takes a tenth of a comparison's time.
bytes(31 * 2**20)
