"""How early can we tell? The same model is tested again as each data drop is added."""

import calendar
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bayesgui.basics import progress
from bayesgui.basics.languages import words
from bayesgui.basics.problem import Problem
from bayesgui.learners.registry import AnyLearner
from bayesgui.prepare.steps import LookUp, Step, Summarise
from bayesgui.prepare.steps.definitions import Coverage
from bayesgui.prepare.steps.periods import Shortfall
from bayesgui.tables.cells.order import in_order
from bayesgui.tables.cells.topics import differ_in_time, time_of
from bayesgui.workflow.comparing.compare import Comparison, compare
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop, attributes_and_inputs, resting_on, studies_at
from bayesgui.workflow.recipe import Recipe, Testing
from bayesgui.workflow.studying.study import Study

_MOST_STAGES = 12
_Time = tuple[str, ...]


@dataclass(frozen=True)
class YearStage:
    name: str
    """Of the drop that has just come in. Empty before the first."""
    drop: DataDrop


@dataclass(frozen=True, eq=False)
class StageScore:
    stage: YearStage
    comparison: Comparison

    @property
    def scored(self) -> Scored:
        return self.comparison.results[0].scored

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.comparison.study.roles.names("attribute")


@dataclass(frozen=True, eq=False)
class Earliness:
    scores: tuple[StageScore, ...]
    """In the order of the year. The last has every column."""

    @property
    def earliest_as_good(self) -> StageScore:
        """The first from which on the whole year's columns do no better than luck would explain."""
        earliest = self.scores[-1]
        for score in reversed(self.scores[:-1]):
            if is_clearly_worse(score.scored, self.scores[-1].scored):
                break
            earliest = score
        return earliest


def whole_year_score(whole_year: Study, learner: AnyLearner, testing: Testing) -> Scored:
    return compare(whole_year, [learner], testing).results[0].scored


def is_clearly_worse(scored: Scored, whole_year: Scored) -> bool:
    """Rows can be set side by side only where both tests had the same ones."""
    if len(scored.actual) != len(whole_year.actual):
        return scored.loss > whole_year.loss
    return whole_year.is_closer_than(scored) or whole_year.is_right_more_often_than(scored)


def earliness_of(recipe: Recipe, whole_year: Study, learner: AnyLearner) -> Earliness:
    stages = stages_of(whole_year)
    if len(stages) < 2:
        raise Problem(
            "No data drops were found in this project.",
            "They are known by headings that differ in their term, month or number: Maths Autumn, Maths Spring.",
        )
    scores = []
    for stage in progress.each(stages):
        (study,) = studies_at(stage.drop, recipe, [whole_year])
        if study.roles.names("attribute"):
            scores.append(StageScore(stage, compare(study, [learner], recipe.testing)))
    return Earliness(tuple(scores))


def stages_of(study: Study) -> list[YearStage]:
    """Before any drop, and then after each."""
    study.ready()
    assert study.steps
    summaries = list(_summaries_over_time(study.steps.learned))
    figures = [summary.name for step, _ in summaries for summary in step.summaries]
    columns_at = _columns_by_time(study, apart_from=_names_here(study, figures))
    names = {time: _name_in(columns[0], time) for time, columns in columns_at.items()}
    if len(names) < 2 and summaries:
        _, coverage = summaries[0]
        names = {_time_of_period(coverage, period): _period_name(coverage, period) for period in coverage.periods}
    times = list(names)
    stages = []
    for count in _evenly_spaced(len(times)):
        later = [name for time in times[count:] for name in columns_at.get(time, ())]
        drop = _drop_without(study, later, summaries, times[:count]) if count < len(times) else WHOLE_YEAR
        stages.append(YearStage(names[times[count - 1]] if count else "", drop))
    return stages


def _evenly_spaced(drops: int) -> list[int]:
    """How many drops each stage has had. A weekly gradebook would otherwise be trained on forty times."""
    stride = max(1, -(-drops // _MOST_STAGES))
    return [*range(0, drops, stride), drops]


def _drop_without(
    study: Study, later: list[str], summaries: Sequence[tuple[Summarise, Coverage]], times: Sequence[_Time]
) -> DataDrop:
    """`times` are those that have come. A summary whose periods are named otherwise waits for the whole year."""
    shortfalls = []
    not_begun: list[str] = []
    used = set(attributes_and_inputs(study))
    for step, coverage in summaries:
        figures = tuple(summary.name for summary in step.summaries if used & set(_names_here(study, [summary.name])))
        present = tuple(period for period in coverage.periods if _time_of_period(coverage, period) in times)
        if not present:
            not_begun += _names_here(study, figures)
        elif figures and present != coverage.periods:
            shortfalls.append(Shortfall(figures, coverage, present))
    return DataDrop(resting_on(study, [*later, *not_begun]), tuple(shortfalls))


def _names_here(study: Study, figures: Sequence[str]) -> list[str]:
    """A look-up may have renamed them."""
    look_ups = [step for step in study.inputs.steps if isinstance(step, LookUp)]
    return [*figures, *(here for step in look_ups for there, here in step.columns if there in figures)]


def _columns_by_time(study: Study, apart_from: Sequence[str]) -> dict[_Time, list[str]]:
    """A time is a drop if something measured then is also measured at another, unlike the 11 of `Year 11 tutor`."""
    columns_at: dict[_Time, list[str]] = {}
    for name in attributes_and_inputs(study):
        if time_of(name) and name not in apart_from:
            columns_at.setdefault(time_of(name), []).append(name)
    dated = [name for names in columns_at.values() for name in names]
    drops = {
        time: names
        for time, names in progress.each(list(columns_at.items()))
        if any(differ_in_time(name, other) for name in names for other in dated)
    }
    return {time: drops[time] for time in _in_order_of_the_year(list(drops))}


def _in_order_of_the_year(times: list[_Time]) -> list[_Time]:
    """By number where they differ in nothing else, and otherwise as the sheet has them."""
    by_name = {" ".join(time): time for time in times}
    wordings = {tuple(part for part in time if not part.isdecimal()) for time in times}
    if len(wordings) > 1:
        return times
    return [by_name[name] for name in in_order("", list(by_name))[0]]


def _name_in(heading: str, time: _Time) -> str:
    """`Autumn 1` of `Maths Autumn 1`. A bare number says too little, so `G1` and `Quiz 1` stay whole."""
    if all(part.isdecimal() for part in time):
        return heading
    spelled = {word.casefold(): word for word in heading.split()}
    return " ".join(spelled.get(part, part) for part in time)


def _summaries_over_time(steps: Sequence[Step]) -> Iterator[tuple[Summarise, Coverage]]:
    """A summary also records the subjects that it covered, and those are no drops."""
    for step in steps:
        if isinstance(step, LookUp):
            yield from _summaries_over_time(step.steps)
        elif isinstance(step, Summarise):
            for coverage in step.covered:
                says_when = words("time").found_in(coverage.column) or all(map(time_of, coverage.periods))
                if coverage.naming == "months" or says_when:
                    yield step, coverage


def _period_name(coverage: Coverage, period: str) -> str:
    if coverage.naming == "months":
        return calendar.month_name[int(period)]
    if period.isdecimal():
        return f"{coverage.column} {period}"
    return period


def _time_of_period(coverage: Coverage, period: str) -> _Time:
    name = _period_name(coverage, period)
    return time_of(name) or (name,)
