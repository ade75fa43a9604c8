"""Results day as one document. It names pupils, so it is for staff."""

from bayesgui.present.blocks import Paragraph
from bayesgui.present.compare.verdict import Verdict
from bayesgui.present.report.document import Part, Report, aside, dated, sections_of
from bayesgui.present.review.chart import review_chart
from bayesgui.present.review.findings import (
    ABOUT_RANGES,
    about_surprises,
    about_the_missed,
    about_the_overall_list,
    findings,
    headline,
    helped_sentences,
    overall_headline,
)
from bayesgui.present.review.grids import groups_grid, missed_grid, subjects_grid, surprises_grid
from bayesgui.tables.column import Column
from bayesgui.workflow.reviewing.outcome_review import OutcomeReview
from bayesgui.workflow.reviewing.review import Review


def review_report(review: Review, groups: Column | None, helped: Column | None) -> Report:
    subtitle = dated(review.export.name, "Confidential: it names pupils")
    notices = tuple(notice.full_text for notice in review.notices if notice.urgent)
    parts: dict[str, list[Part]] = {}
    if len(review.outcomes) == 1:
        paragraphs = (*findings(review.outcomes[0]), *notices)
        parts[""] = _parts(review, review.outcomes[0], groups, helped)
    else:
        paragraphs = tuple(filter(None, (about_the_overall_list(review), *notices)))
        parts[""] = [subjects_grid(review), aside(ABOUT_RANGES)]
        for one in review.outcomes:
            summary = Paragraph(" ".join([headline(one), *findings(one)]))
            parts[one.outcome.name] = [summary, *_parts(review, one, groups, helped)]
    verdict = Verdict(overall_headline(review), is_warning=False, paragraphs=paragraphs)
    return Report("Results day", subtitle, verdict, sections_of(parts), has_workbook=False)


def _parts(review: Review, one: OutcomeReview, groups: Column | None, helped: Column | None) -> list[Part]:
    parts: list[Part] = [review_chart(one)]
    if helped is not None:
        parts += map(Paragraph, helped_sentences(one, helped))
    if groups is not None:
        parts += [groups_grid(one, groups), aside(ABOUT_RANGES)]
    if one.judges_a_list and one.missed.any():
        parts += [missed_grid(review, one), aside(about_the_missed(one))]
    if len(one.surprises):
        parts += [surprises_grid(review, one), aside(about_surprises(one))]
    return parts
