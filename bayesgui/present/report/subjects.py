"""The report on several outcomes: a line for each, and then each one's own findings."""

from collections.abc import Sequence

from bayesgui.basics import progress
from bayesgui.basics.wording import counted
from bayesgui.present.blocks import Paragraph
from bayesgui.present.compare.scores import how_tested, score_grid
from bayesgui.present.compare.subjects import subject_lines, subjects_verdict
from bayesgui.present.compare.verdict import Verdict, verdict_of
from bayesgui.present.report.content import FAIR_USE, errors_by_group_in_short, report_of, warnings_to_publish
from bayesgui.present.report.document import Report, Section, aside, dated
from bayesgui.workflow.comparing.compare import Comparison, ModelResult


def report_of_each(
    comparisons: Sequence[Comparison], chosen: Sequence[ModelResult], group_by: str = "", *, in_full: bool = False
) -> Report:
    """`chosen` has a model for each comparison. A single comparison gets its own usual report."""
    if len(comparisons) == 1:
        return report_of(comparisons[0], chosen[0], group_by, in_full=in_full)
    lines = subject_lines(comparisons, chosen)
    lines.title = ""
    sections = [Section("Each subject", (lines, aside(how_tested(comparisons[0])), aside(FAIR_USE)))]
    for comparison, result in progress.each(list(zip(comparisons, chosen, strict=True))):
        sections.append(_in_short(comparison, result, group_by))
        if in_full:
            sections += _in_full(comparison, result, group_by)
    is_warning = not all(result.record.beats_guessing for result in chosen)
    verdict = Verdict(subjects_verdict(comparisons, chosen), is_warning, ())
    title = f"Predicting {counted(len(comparisons), 'subject')}"
    return Report(title, dated(comparisons[0].study.sheet.name), verdict, tuple(sections))


def _in_short(comparison: Comparison, chosen: ModelResult, group_by: str) -> Section:
    scores = score_grid(comparison)
    scores.title = ""
    verdict = Paragraph(str(verdict_of(comparison)))
    by_group = errors_by_group_in_short(comparison, chosen, group_by)[:1]
    return Section(comparison.outcome.name, (verdict, *warnings_to_publish(comparison), scores, *by_group))


def _in_full(comparison: Comparison, chosen: ModelResult, group_by: str) -> list[Section]:
    sections = report_of(comparison, chosen, group_by, in_full=True).sections
    return [Section(f"{comparison.outcome.name}: {section.title}", section.parts) for section in sections]
