"""The latest result beside an earlier one."""

from collections.abc import Sequence

from bayesgui.basics.wording import counted, listed, percent
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.present.blocks import Chart, Grid
from bayesgui.present.compare.bars import Emphasis, ScoreBar, score_chart
from bayesgui.present.compare.phrases import span
from bayesgui.workflow.comparing.earlier import KeptResult, Unlike

ABOUT_EARLIER = (
    "Each result is its training's best model, and is kept until the table is closed. "
    "The best of many tries has had some luck, so prefer fewer columns unless more are clearly better."
)
_MOST_LETTERS = 20
_WHY_NOT = {
    Unlike.OUTCOME: "These two cannot be compared, because the outcome or the result to catch differs.",
    Unlike.ROWS: "These two cannot be compared, because they were tested on different rows.",
    Unlike.TEST: "These two cannot be compared, because they were tested in different ways.",
    Unlike.FLATTERING: "These two cannot be compared, because a test on the training rows flatters.",
}


def judgement(latest: KeptResult, earlier: KeptResult) -> str:
    """By the measure that picks the recommended model."""
    unlike = latest.unlike(earlier)
    if unlike:
        return _WHY_NOT[unlike]
    if latest.scored.is_closer_than(earlier.scored):
        return f"The latest result is clearly better than result {earlier.number}."
    if earlier.scored.is_closer_than(latest.scored):
        return f"The latest result is clearly worse than result {earlier.number}."
    return f"The latest result and result {earlier.number} are too close to call."


def what_changed(latest: KeptResult, earlier: KeptResult) -> str:
    added = latest.columns_not_in(earlier)
    dropped = earlier.columns_not_in(latest)
    sentences = []
    if added:
        sentences.append(f"The latest adds {listed(added)}.")
    if dropped:
        sentences.append(f"The latest leaves out {listed(dropped)}.")
    if not sentences:
        sentences.append("Both use the same columns.")
    if latest.recipe.steps != earlier.recipe.steps:
        sentences.append("The preparation steps differ.")
    if latest.recipe.learners != earlier.recipe.learners:
        sentences.append("The models or their settings differ.")
    if latest.inputs.stamps[0] != earlier.inputs.stamps[0]:
        sentences.append("The spreadsheet changed in between.")
    return " ".join(sentences)


def result_name(latest: KeptResult, result: KeptResult) -> str:
    """By what set it apart from the latest."""
    if result is latest:
        return "The latest"
    own = result.columns_not_in(latest)
    lacking = latest.columns_not_in(result)
    if result.outcome.name != latest.outcome.name:
        return f"Result {result.number}: predicting {result.outcome.name}"
    if own and not lacking and _is_brief(own):
        return f"Result {result.number}: with {listed(own)}"
    if lacking and not own and _is_brief(lacking):
        return f"Result {result.number}: without {listed(lacking)}"
    return f"Result {result.number}: {counted(len(result.columns), 'column')}"


def _is_brief(columns: list[str]) -> bool:
    return len(columns) == 1 or len(listed(columns)) <= _MOST_LETTERS


def side_by_side(latest: KeptResult, earlier: KeptResult) -> Grid:
    before = _facts(earlier)
    now = _facts(latest)
    lines = [[name, before.get(name, ""), now.get(name, "")] for name in before | now]
    return Grid("Side by side", ["", f"Result {earlier.number}", "The latest"], lines)


def earlier_chart(results: Sequence[KeptResult]) -> Chart | None:
    """The latest, which comes first, with all that can be compared with it. None if none can."""
    latest, *earlier = results
    bars = [
        ScoreBar(result_name(latest, result), result.scored, Emphasis.ORDINARY)
        for result in earlier
        if latest.unlike(result) is None
    ]
    if not bars:
        return None
    return score_chart([ScoreBar(result_name(latest, latest), latest.scored, Emphasis.LEADING), *bars])


def _facts(result: KeptResult) -> dict[str, str]:
    outcome = result.outcome
    scored = result.scored
    facts = {"Outcome": outcome.name}
    if result.aims_to_catch:
        facts["Result to catch"] = outcome.catch_name
    facts["Columns"] = f"{len(result.columns):,}"
    facts["Tested on"] = counted(len(scored.actual), result.row_noun)
    facts["Tested by"] = result.method
    facts["Best model"] = result.model_name
    if scored.is_mark:
        facts["Usually within"] = distance_text(outcome, scored.closeness.usual_error)
        facts["Average error"] = distance_text(outcome, scored.closeness.mae)
        return facts
    facts["Right"] = f"{percent(scored.accuracy)} (likely {span(scored.right)})"
    if outcome.is_finely_graded:
        facts["Within one grade"] = percent(scored.within_one.value)
    if result.aims_to_catch:
        facts["Caught"] = f"{scored.caught.hits:,} of {scored.caught.rows:,}"
        facts["False alarms"] = f"{scored.false_alarms.hits:,}"
    return facts
