"""Each step in words."""

from bayesgui.basics.wording import listed
from bayesgui.prepare.steps.conditions import in_words
from bayesgui.prepare.steps.definitions import Filter, Formula, LookUp, Rfm, Scorecard, Stack, Step, Summarise
from bayesgui.prepare.steps.sources import source_name


def title(step: Step) -> str:
    match step:
        case LookUp():
            return f"Look up in {source_name(step.source)}"
        case Stack():
            return f"Stack {listed(map(source_name, step.sources), most=3)}".strip()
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
        return [f"{each.name} where {in_words(each.where)}" if each.where else each.name for each in step.summaries]
    return [detail(step)]


def detail(step: Step) -> str:
    match step:
        case LookUp():
            return f"{listed(name for _, name in step.columns)}, matched on {listed(name for name, _ in step.keys)}"
        case Stack():
            return "Their rows go under these, by heading"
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
