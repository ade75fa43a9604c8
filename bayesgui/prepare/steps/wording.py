"""Each step in words."""

from bayesgui.basics.wording import listed
from bayesgui.prepare.steps.conditions import in_words
from bayesgui.prepare.steps.definitions import (
    Figure,
    Filter,
    Formula,
    LookUp,
    Rfm,
    Scorecard,
    Spread,
    Stack,
    Step,
    Summarise,
    Years,
)
from bayesgui.prepare.steps.periods import periods_in_words
from bayesgui.prepare.steps.sources import source_name

FIGURES: dict[Figure, str] = {
    "count": "Number of rows",
    "sum": "Total",
    "mean": "Average",
    "min": "Lowest",
    "max": "Highest",
    "share": "Share of rows",
    "latest": "Latest",
    "distinct": "Number of different",
}


def title(step: Step) -> str:
    match step:
        case LookUp():
            return f"Look up in {source_name(step.source)}"
        case Stack():
            return f"Stack {listed(map(source_name, step.sources), most=3)}".strip()
        case Years():
            return f"Add {listed((year.name for year in step.others), most=3)}"
        case Spread():
            return f"Spread by {listed(step.across)}" if step.across else "Spread"
        case Summarise():
            return f"Summarise by {listed(step.keys)}" if step.keys else "Summarise"
        case Filter():
            return "Filter rows"
        case Formula():
            return f"Calculate {step.name}".strip()
        case Scorecard():
            return f"Score {step.name}".strip()
        case Rfm():
            return "Rank payers (RFM)"


def in_full(step: Step) -> list[str]:
    """With every word of the user's that it holds."""
    if isinstance(step, LookUp):
        return [detail(step), *(line for inner in step.steps for line in in_full(inner))]
    if isinstance(step, Summarise):
        figures = [f"{one.name} where {in_words(one.where)}" if one.where else one.name for one in step.summaries]
        return [*figures, *(periods_in_words(coverage, coverage.periods) for coverage in step.covered)]
    if isinstance(step, Spread):
        return [detail(step), *step.columns]
    return [detail(step)]


def detail(step: Step) -> str:
    match step:
        case LookUp():
            return f"{listed(name for _, name in step.columns)}, matched on {listed(name for name, _ in step.keys)}"
        case Stack():
            return "Their rows go under these, by heading"
        case Years():
            return "The steps above, run on other years' files"
        case Spread():
            return f"{listed(step.values)}, with one row for each {listed(step.keys)}"
        case Summarise():
            return listed(summary.name for summary in step.summaries)
        case Filter():
            return f"Keep rows where {in_words(step.conditions, step.match_any)}"
        case Formula():
            return step.text
        case Scorecard():
            return f"Points for {listed(indicator.column for indicator in step.indicators)}"
        case Rfm():
            return f"How recently, how often and how much each {step.who} paid"
