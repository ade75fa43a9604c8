"""What the report says. It names no pupil and no folder, so it takes no sentence that might quote a cell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bayesgui.basics import progress
from bayesgui.basics.wording import counted, listed
from bayesgui.learners.naive_bayes import NaiveBayesFit
from bayesgui.prepare import steps
from bayesgui.present.bayes.naive import plain_finding
from bayesgui.present.blocks import Cell, Chart, Grid, Paragraph
from bayesgui.present.columns import KIND_NAMES, ROLE_NAMES, table_sentence, values_in_brief
from bayesgui.present.compare.curves import ABOUT_ROC, about_chances, chances_chart, chances_sentence, roc_chart
from bayesgui.present.compare.groups import group_blocks
from bayesgui.present.compare.matrices import HOW_TO_READ, confusion_grid
from bayesgui.present.compare.phrases import to_catch
from bayesgui.present.compare.scores import accuracy_chart, detail_blocks, how_tested, score_grid
from bayesgui.present.compare.verdict import verdict_of
from bayesgui.present.models import origin
from bayesgui.present.report.document import Beside, PageDesign, Part, Report, Section, aside, dated, sections_of
from bayesgui.present.report.small_counts import without_small_counts, workings_to_publish
from bayesgui.tables.table import Table
from bayesgui.workflow import privacy
from bayesgui.workflow.comparing.compare import Comparison, ModelResult
from bayesgui.workflow.comparing.groups import group_column_to_publish

_TWO_PAGES = PageDesign(type_scales=(1.0, 0.95, 0.9, 0.85), most_pages=2)
_MOST_RESULTS_IN_SHORT = 4
_MOST_GROUPS_IN_SHORT = 10
_MORE_IN_FULL = "The full report adds every column, the decisions taken, each model's workings and more scores."
_MOST_NAMED = 5
FAIR_USE = (
    "A prediction shows what went together in past rows, not what causes what. "
    "It should prompt a conversation about a pupil, and never settle one."
)


def report_of(
    comparison: Comparison, chosen: ModelResult | None = None, group_by: str = "", *, in_full: bool = False
) -> Report:
    """The chances and the errors by group are those of the `chosen` model, or of the best."""
    chosen = chosen or comparison.best
    assert chosen
    title = f"Predicting {comparison.outcome.name}"
    subtitle = dated(comparison.study.sheet.name)
    if in_full:
        return Report(title, subtitle, verdict_of(comparison), _full_sections(comparison, chosen, group_by))
    return Report(title, subtitle, verdict_of(comparison), _short_sections(comparison, chosen, group_by), _TWO_PAGES)


def _short_sections(comparison: Comparison, chosen: ModelResult, group_by: str) -> tuple[Section, ...]:
    """Whether to trust the chosen model. Nothing here grows with the number of columns, results or groups."""
    outcome = comparison.outcome
    right_and_wrong: list[Part] = []
    if len(outcome.classes) <= _MOST_RESULTS_IN_SHORT and not outcome.predicts_mark:
        right_and_wrong = [confusion_grid(comparison, chosen), aside(HOW_TO_READ)]
    return sections_of(
        {
            "How the models did": list(_scores(comparison)),
            "What matters most": list(_strongest(comparison, chosen)),
            "Right and wrong": right_and_wrong,
            _chances_title(comparison): _chances(comparison, chosen),
            "Errors by group": errors_by_group_in_short(comparison, chosen, group_by),
            "The data": [Paragraph(_about_data(comparison)), aside(_MORE_IN_FULL)],
        }
    )


def errors_by_group_in_short(comparison: Comparison, chosen: ModelResult, group_by: str) -> list[Part]:
    by_group = list(_by_group(comparison, chosen, group_by))
    if any(isinstance(part, Grid) and len(part) > _MOST_GROUPS_IN_SHORT for part in by_group):
        return [by_group[0], aside("The full report has a line for each group.")]
    return [part for part in by_group if not isinstance(part, Chart)]


def _full_sections(comparison: Comparison, chosen: ModelResult, group_by: str) -> tuple[Section, ...]:
    parts: dict[str, list[Part]] = {
        "How the models did": list(_scores(comparison)),
        "What matters most": list(_strongest(comparison, chosen)),
        "Right and wrong": list(_right_and_wrong(comparison)),
        _chances_title(comparison): _chances(comparison, chosen),
        "Errors by group": list(_by_group(comparison, chosen, group_by)),
        "The data": [Paragraph(_about_data(comparison)), _columns(comparison)],
        "Decisions": list(map(Paragraph, _decisions(comparison))),
    }
    for result in progress.each(comparison.results):
        parts[comparison.name_of(result.learner)] = list(_learned(comparison, result))
    parts["More detail"] = list(detail_blocks(comparison))
    if comparison.aims_to_catch:
        parts["More detail"] += [roc_chart(comparison), aside(ABOUT_ROC)]
    return sections_of(parts)


def _chances_title(comparison: Comparison) -> str:
    return "Can ranges be believed?" if comparison.outcome.predicts_mark else "Can chances be believed?"


def _chances(comparison: Comparison, chosen: ModelResult) -> list[Part]:
    return [
        Paragraph(f"For {comparison.name_of(chosen.learner)}: {chances_sentence(comparison, chosen)}"),
        replace(chances_chart(comparison, chosen), title="", height=220),
        aside(about_chances(comparison)),
    ]


def warnings_to_publish(comparison: Comparison) -> Iterator[Part]:
    study = comparison.study
    yield from (
        Paragraph(notice.text) for notice in (*comparison.validation.notices, *study.column_notices) if notice.urgent
    )
    doubts = sum(notice.urgent for notice in (*study.table_notices, *comparison.validation.file_notices))
    if doubts:
        yield Paragraph(f"Reading the data raised {counted(doubts, 'warning')}, to be checked in bayesgui.")
    untested = [*comparison.pending, *(learner for learner, _ in comparison.failures)]
    if untested:
        yield Paragraph(f"{listed(map(comparison.name_of, untested))} did not finish, and gave no results.")


def _scores(comparison: Comparison) -> Iterator[Part]:
    yield from warnings_to_publish(comparison)
    yield accuracy_chart(comparison)
    yield score_grid(comparison)
    yield aside(how_tested(comparison))


def _right_and_wrong(comparison: Comparison) -> Iterator[Part]:
    if not comparison.outcome.predicts_mark:
        yield aside(HOW_TO_READ)
        yield Beside(tuple(confusion_grid(comparison, result) for result in comparison.results))


def _strongest(comparison: Comparison, chosen: ModelResult) -> Iterator[Part]:
    """The sentences come from naive Bayes's tables, which are plain counts and averages whatever the model."""
    model = chosen.trained.model
    names = model.strongest[:_MOST_NAMED]
    if names:
        yield Paragraph(f"{comparison.name_of(chosen.learner)} leans most on {listed(names)}.")
    models = (result.trained.model for result in comparison.results)
    naive = next((one for one in models if isinstance(one.fitted, NaiveBayesFit)), None)
    if naive:
        labels = privacy.labels_read_by(naive, comparison.study)
        findings = (plain_finding(naive, name) for name in names if name not in labels)
        worded = [finding for finding in findings if finding.text]
        yield from worded if privacy.shows_its_arithmetic(naive) else without_small_counts(worded)
    yield aside(FAIR_USE)


def _by_group(comparison: Comparison, chosen: ModelResult, name: str) -> Iterator[Part]:
    column = group_column_to_publish(comparison, name)
    asked = comparison.validation.table.find(name)
    if asked is not None and privacy.is_label(asked, comparison.study.roles):
        yield aside(f"The rows are not grouped by {name}, because it might name pupils.")
    if column is not None:
        yield from group_blocks(comparison, chosen, column, to_publish=True)


def _about_data(comparison: Comparison) -> str:
    training = comparison.study.ready()
    counts = zip(training.outcome.classes, training.examples.class_counts(), strict=True)
    results = listed((f"{name} ({count:,.0f})" for name, count in counts), most=12)
    sentences = [
        table_sentence(comparison.study.table),
        f"The models predict {training.outcome.name} from {counted(len(training.codings), 'column')}.",
    ]
    if not training.outcome.predicts_mark:  # A mark's fine bands are no concern of the reader's.
        sentences.append(f"Its results are {results}.")
    if comparison.aims_to_catch:
        sentences.append(f"The aim is to catch {to_catch(comparison)}.")
    return " ".join(sentences)


def _columns(comparison: Comparison) -> Grid:
    roles = comparison.study.roles
    rows = list[list[Cell | str]]()
    for column in comparison.study.table.columns:
        role = roles.role_of[column.name]
        reason = roles.unused.get(column.name)
        may_list = privacy.may_list_values(column, roles)
        values = values_in_brief(column) if may_list else counted(column.distinct, "value")
        use = f"{ROLE_NAMES[role]} ({reason.tag})" if reason else ROLE_NAMES[role]
        rows.append([column.name, use, KIND_NAMES[column.kind], values, Cell.count(int(column.blank.sum()))])
    return Grid("", ["Column", "Role", "Kind", "Values", "Blanks"], rows)


def _decisions(comparison: Comparison) -> Iterator[str]:
    study = comparison.study
    yield from _about_reading(study.sheet)
    yield from _about_steps(comparison)
    training = study.ready()
    for attribute in (
        *(part.attribute for part in training.outcome.parts),
        *comparison.results[0].trained.model.attributes,
    ):
        if attribute.bands and study.inputs.choices.of(attribute.name).bands:
            pairs = zip(attribute.bands.names, attribute.bands.ranges(attribute.unit), strict=True)
            bands = (name if name == reach else f"{name} ({reach})" for name, reach in pairs)
            yield f"{attribute.name} was cut into bands: {listed(bands, most=12)}."
    yield from (notice.text for notice in (*study.column_notices, *comparison.validation.notices) if not notice.urgent)
    yield f"Every model was tested on the same rows, by {comparison.validation.method}."


def _about_steps(comparison: Comparison) -> Iterator[str]:
    study = comparison.study
    for place, step in enumerate(study.inputs.steps):
        title = f"Step {place + 1}: {steps.title(step)}."
        yield f"{title} {steps.detail(step)}." if privacy.may_quote_step(study, place) else title


def _about_reading(sheet: Table) -> Iterator[str]:
    if sheet.heading_row != 1:
        yield f"The headings are on row {sheet.heading_row}." if sheet.heading_row else "The sheet has no headings."
    for reason, count in Counter(row.reason for row in sheet.odd_rows if row.left_out and row.digest).items():
        if count == 1:
            yield f"1 row was left out as {reason}."
        else:
            yield f"{count:,} rows were left out as {reason}."
    coded = {one.name: sum(count for _, count in one.blank_codes) for one in sheet.columns if one.is_measured}
    cells = listed(f"{name} ({counted(count, 'cell')})" for name, count in coded.items() if count)
    if cells:
        yield f"Codes in place of numbers count as blank in {cells}."


def _learned(comparison: Comparison, result: ModelResult) -> Iterator[Part]:
    model = result.trained.model
    labels = privacy.labels_read_by(model, comparison.study)
    yield Paragraph(origin(model))
    if labels:
        yield aside(f"Its workings are left out, because {listed(labels)} might name pupils.")
    else:
        yield from workings_to_publish(model)
