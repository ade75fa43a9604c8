"""Data drops in words: the offer to train for one, what that costs, and how early the model can tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from bayesgui.basics.wording import listed, percent, shortened
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale_wording import distance_text
from bayesgui.prepare.steps.periods import periods_in_words
from bayesgui.present.blocks import Block, Cell, Chart, Grid, Heading, Paragraph
from bayesgui.present.colours import Look
from bayesgui.present.result_wording import result_in_full
from bayesgui.workflow.comparing.compare import ModelResult
from bayesgui.workflow.comparing.scoring import Scored
from bayesgui.workflow.drops.data_drop import DataDrop
from bayesgui.workflow.drops.earliness import Earliness, StageScore, is_clearly_worse

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BEFORE_ANY = "Before any"
_MOST_LEVEL_NAMES = 7


@dataclass(frozen=True)
class _Figure:
    """The one figure that an outcome's tests are told by."""

    heading: str
    value: float
    text: str


def _figure_of(outcome: Outcome, scored: Scored) -> _Figure:
    if outcome.predicts_mark:
        heading = "4 in 5 were within"
        value = scored.closeness.usual_error
    elif outcome.is_finely_graded:
        heading = "Within one grade"
        value = scored.within_one.value
    else:
        heading, value = "Right", scored.accuracy
    return _Figure(heading, value, _text_of(outcome, value))


def _text_of(outcome: Outcome, value: float) -> str:
    return distance_text(outcome, value) if outcome.predicts_mark else percent(value)


def what_it_lacks(drop: DataDrop) -> str:
    sentences = []
    for shortfall in drop.shortfalls:
        figures = listed(shortfall.summaries, most=3)
        periods = periods_in_words(shortfall.learned, shortfall.present)
        sentences.append(f"{figures} can be worked out only from {periods} so far.")
    if drop.not_yet:
        sentences.append(f"There is nothing yet for {listed(drop.not_yet, most=4)}.")
    return " ".join(sentences)


def offer_sentence(drop: DataDrop, trained_for: DataDrop) -> str:
    if drop.has_more_than(trained_for):
        return "This file has more of the year than the model was trained on. Train again to use all of it."
    return what_it_lacks(drop)


def cost_sentence(results: Sequence[ModelResult], whole_year: Sequence[Scored]) -> str:
    """Over several subjects of one kind, it gives their average."""
    outcomes = [result.study.ready().outcome for result in results]
    now = [_figure_of(outcome, result.scored) for outcome, result in zip(outcomes, results, strict=True)]
    later = [_figure_of(outcome, scored) for outcome, scored in zip(outcomes, whole_year, strict=True)]
    if len({figure.heading for figure in now}) > 1:
        return "It was trained on just the columns so far. Choose a subject to see what that costs."
    first, last = (_text_of(outcomes[0], fmean(figure.value for figure in figures)) for figures in (now, later))
    if outcomes[0].predicts_mark:
        figures = f"On the columns so far, 4 in 5 were within {first} in the test; on the whole year's, {last}."
    elif outcomes[0].is_finely_graded:
        figures = f"On the columns so far, {first} were within one grade in the test; on the whole year's, {last}."
    else:
        figures = f"On the columns so far it was right for {first} in the test; on the whole year's, {last}."
    if any(map(is_clearly_worse, (result.scored for result in results), whole_year)):
        return f"{figures} Later drops will make it surer."
    return f"{figures} The test shows no clear cost."


def earliness_blocks(earliness: Earliness) -> list[Block]:
    comparison = earliness.scores[-1].comparison
    model = comparison.results[0].learner.title
    method = f"{model} predicts {comparison.outcome.name}, tested by {comparison.validation.method}."
    about = Paragraph(f"{method} {about_undated_columns(earliness)}".strip(), aside=True)
    return [Heading(earliness_sentence(earliness)), earliness_chart(earliness), earliness_grid(earliness), about]


def earliness_sentence(earliness: Earliness) -> str:
    earliest = earliness.earliest_as_good
    if not earliness.scores[-1].comparison.results[0].record.beats_guessing:
        return "Even with the whole year's columns, the test does not show it to be better than guessing."
    if not earliest.stage.name:
        return "It tells about as much before the first drop as it does after the last."
    if earliest is not earliness.scores[-1]:
        return f"By {earliest.stage.name} it tells about as much as it ever will."
    useful = next(score for score in earliness.scores if score.comparison.results[0].record.beats_guessing)
    if useful is earliest:
        return f"It is no better than guessing until {earliest.stage.name}."
    if not useful.stage.name:
        return f"It beats guessing from the start, and goes on improving until {earliest.stage.name}."
    return f"It beats guessing from {useful.stage.name}, and goes on improving until {earliest.stage.name}."


def about_undated_columns(earliness: Earliness) -> str:
    first = earliness.scores[0]
    if first.stage.name:
        return ""
    return (
        f"These count as known from the start: {listed(first.attributes, most=5)}. "
        "If past years' figures for them were taken at the end of the year, the early drops look better than they are."
    )


def earliness_grid(earliness: Earliness) -> Grid:
    comparison = earliness.scores[-1].comparison
    outcome = comparison.outcome
    headings = ["Data drop", "Columns", _figure_of(outcome, comparison.guess).heading]
    if comparison.aims_to_catch:
        headings += [f"Caught with {result_in_full(outcome)}", "False alarms"]
    lines = []
    for score in earliness.scores:
        figure = _figure_of(outcome, score.scored)
        scored = score.scored
        line: list[Cell | str] = [_name_of(score), Cell.count(len(score.attributes)), Cell(figure.text, figure.value)]
        if comparison.aims_to_catch:
            line.append(Cell(f"{scored.caught.hits:,} of {scored.caught.rows:,}", scored.caught.value))
            line.append(Cell.count(scored.false_alarms.hits))
        lines.append(line)
    return Grid("", headings, lines)


def earliness_chart(earliness: Earliness) -> Chart:
    comparison = earliness.scores[-1].comparison
    outcome = comparison.outcome
    figures = [_figure_of(outcome, score.scored) for score in earliness.scores]
    guess = _figure_of(outcome, comparison.guess)
    names = [shortened(_name_of(score), 16) for score in earliness.scores]

    def draw(figure: "Figure", look: Look) -> None:
        axes = figure.subplots()
        places = range(len(figures))
        values = [one.value for one in figures]
        axes.plot(places, values, color=look.accent, marker="o", linewidth=2)
        for place, one in zip(places, figures, strict=True):
            axes.annotate(one.text, (place, one.value), (0, 8), textcoords="offset points", ha="center")
        axes.axhline(guess.value, color=look.muted, linestyle="--", linewidth=1)
        corner = (len(figures) - 0.6, guess.value)
        words = f"Always guessing: {guess.text}"
        axes.annotate(words, corner, (0, 4), textcoords="offset points", ha="right", color=look.muted)
        axes.set_xticks(places, names, rotation=30 if len(names) > _MOST_LEVEL_NAMES else 0)
        axes.set(xlim=(-0.4, len(figures) - 0.6), ylabel=guess.heading)
        axes.margins(y=0.18)
        if outcome.predicts_mark:
            axes.set_ylim(bottom=0)
        else:
            axes.set_ylim(top=min(axes.get_ylim()[1], 1.06))
            axes.yaxis.set_major_formatter(lambda share, _: percent(share) if share <= 1 else "")

    return Chart("How it tested as each data drop was added", draw, height=230)


def _name_of(score: StageScore) -> str:
    return score.stage.name or _BEFORE_ANY
