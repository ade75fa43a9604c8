"""The support list, drawn up afresh from the rows' risks."""

from bayesgui.present.live.formulas import NOTHING, figure, quoted, whole_column
from bayesgui.present.live.model_sheet import SHARE, ModelSheet
from bayesgui.present.live.working import Working
from bayesgui.present.predict.columns import SUPPORT_MARKS
from bayesgui.stats.scores import TIE
from bayesgui.workflow.predicting.headings import SUPPORT
from bayesgui.workflow.predicting.support import Places, SupportRule, Threshold

_TIE = figure(TIE)


class SupportFormulas:
    """One rule serves every list in the workbook, so its figures are on the model's sheet once."""

    def __init__(self, rule: SupportRule, sheet: ModelSheet, working: Working) -> None:
        self._rule = rule
        self._working = working
        sheet.add_title(SUPPORT, "Change this figure, and the list follows.")
        if isinstance(rule, Places):
            table = sheet.add_table([SUPPORT, "Value"], [["Places", rule.count]])
        elif isinstance(rule, Threshold):
            table = sheet.add_table([SUPPORT, "Value"], [["From a chance of", rule.chance]], SHARE)
        else:
            table = sheet.add_table([SUPPORT, "Value"], [["From a chance of", rule.low], ["Up to", rule.high]], SHARE)
        self._figures = table.column(1)

    def mark(self, risk: str, standing: str | None = None) -> str:
        """`risk` is a cell, empty for a row that cannot be judged. Of equal risks, the lower `standing` comes first."""
        not_listed, listed, by_hand = map(quoted, SUPPORT_MARKS)
        return f"IF(ISNUMBER({risk}),IF({self._is_listed(risk, standing)},{listed},{not_listed}),{by_hand})"

    def _is_listed(self, risk: str, standing: str | None) -> str:
        first = self._figures.line(0)
        if isinstance(self._rule, Places):
            return f"{self._rows_ahead(risk, standing)}<{first}"
        if isinstance(self._rule, Threshold):
            return f"{risk}>={first}-{_TIE}"
        return f"AND({risk}>={first}-{_TIE},{risk}<={self._figures.line(1)}+{_TIE})"

    def _rows_ahead(self, risk: str, standing: str | None) -> str:
        """COUNTIFS takes its limits as text, which whole numbers survive unchanged."""
        keys = {"Order by risk": f"ROUND((1-{risk})*1E12,0)"}
        if standing:
            keys["Order among equals"] = f"ROUND({standing}*1E9,0)"
        keys["Order in the sheet"] = "ROW()"
        counts: list[str] = []
        equal_so_far = ""
        for name, key in keys.items():
            cell = self._working.add(name, f"IF(ISNUMBER({risk}),{key},{NOTHING})")
            counts.append(f'COUNTIFS({equal_so_far}{whole_column(cell)},"<"&{cell})')
            equal_so_far += f"{whole_column(cell)},{cell},"
        return "+".join(counts)
