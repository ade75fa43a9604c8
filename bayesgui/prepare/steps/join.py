"""A left join that never adds a row: where several rows match, one stands for them or none does."""

import numpy as np
import pandas as pd

from bayesgui.basics.arrays import BLANK, Flags, Ints
from bayesgui.prepare.steps.definitions import Repeated
from bayesgui.prepare.steps.grouping import as_rows
from bayesgui.tables.column import Column


class Join:
    def __init__(self, wanted: Ints, offered: Ints, repeated: Repeated) -> None:
        """Each of the `wanted` keys is sought among the keys of the `offered` rows. BLANK matches nothing."""
        self._repeated = repeated
        self._wanted = pd.DataFrame({"key": wanted})
        rows = pd.DataFrame({"key": offered, "row": np.arange(len(offered))})
        rows = rows[offered != BLANK]
        self._repeats = rows[rows.duplicated("key", keep=False)]
        chosen = rows.drop_duplicates("key", keep="last" if repeated == "last" else "first")
        self._rows = as_rows(self._wanted.merge(chosen, how="left", on="key")["row"])
        self.unused_keys = int((~chosen["key"].isin(wanted)).sum())

    @property
    def is_found(self) -> Flags:
        return np.not_equal(self._rows, BLANK)

    @property
    def is_repeated(self) -> Flags:
        return self._is_among(self._repeats["key"])

    def rows_for(self, column: Column) -> tuple[Ints, Flags]:
        """For each wanted key, the row to take this column's cell from, and whether its rows disagree about it."""
        values = self._repeats.assign(value=column.codes[self._repeats["row"]])
        different_values = values.groupby("key")["value"].nunique()
        disagrees = self._is_among(different_values.index[different_values > 1])
        if self._repeated == "blank":
            return np.where(disagrees, BLANK, self._rows), disagrees
        return self._rows, disagrees

    def _is_among(self, keys: "pd.Series[int] | pd.Index[int]") -> Flags:
        return self._wanted["key"].isin(keys).to_numpy(dtype=bool)
