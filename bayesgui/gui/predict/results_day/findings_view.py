"""How the predictions did, in sentences and a chart, and how those who were helped did."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, row, scrolling
from bayesgui.present.review.chart import review_chart
from bayesgui.present.review.findings import (
    about_the_overall_list,
    findings,
    headline,
    helped_sentences,
    overall_headline,
)
from bayesgui.tables.column import Column
from bayesgui.workflow.reviewing.against_expected import may_say_who_was_helped, says_who_was_helped
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.review import Review

_OPEN_A_SUBJECT = "Open a subject to see who was missed, how each group did, and how those who were helped did."
_HOW_TO_SAY = "Add a column to the list or to the results, with a yes for each pupil who had help."


class FindingsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._review: Review | None = None
        self._one: OutcomeReview | None = None
        self._headline = label(kind="lead", wrap=True)
        self._words = label(wrap=True)
        self._chart_title = label(kind="heading", wrap=True)
        self._chart = ChartView(fixed_height=True)
        self._helped = Chooser("Column that says who was helped", lambda _: self._show_help(), 10)
        self._help_words = label(wrap=True)
        self._notes = label(kind="muted", wrap=True)
        help_part = column(row(label("Who was helped", "heading"), (self._helped, 1)), self._help_words, gap=4)
        self._details = framed(column(help_part, column(self._chart_title, self._chart, gap=0), gap=WIDE))
        parts = column(column(self._headline, self._words), self._details, self._notes, STRETCH, gap=WIDE)
        self.setLayout(column(scrolling(parts)))

    @property
    def helped(self) -> Column | None:
        return self._review.table[self._helped.value] if self._review and self._helped.value else None

    def show_review(self, review: Review, one: OutcomeReview | None) -> None:
        """Of one subject, or with None of them all."""
        if review is self._review and one is self._one:
            return
        if review is not self._review:
            self._offer_columns(review)
        self._review, self._one = review, one
        self._details.setVisible(one is not None)
        notices = one.notices if one else ()
        notes = [notice.full_text for notice in (*notices, *review.notices_of_rows) if not notice.urgent]
        self._notes.setText(" ".join(notes))
        if one is None:
            self._headline.setText(overall_headline(review))
            self._words.setText(f"{about_the_overall_list(review)}\n\n{_OPEN_A_SUBJECT}".strip())
            return
        self._headline.setText(headline(one))
        self._words.setText(" ".join(findings(one)))
        chart = review_chart(one)
        self._chart_title.setText(chart.title)
        self._chart.show_chart(chart)
        self._show_help()

    def _offer_columns(self, review: Review) -> None:
        columns = may_say_who_was_helped(review.table)
        names = [one.name for one in columns]
        chosen = next((one.name for one in columns if says_who_was_helped(one.name)), None)
        if self._helped.value in names:
            chosen = self._helped.value
        self._helped.offer([("(no column)", None), *zip(names, names, strict=True)], chosen)

    def _show_help(self) -> None:
        if self._one is None or self.helped is None:
            self._help_words.setText(_HOW_TO_SAY)
        else:
            self._help_words.setText("\n\n".join(helped_sentences(self._one, self.helped)))
