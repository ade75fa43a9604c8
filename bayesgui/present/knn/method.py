"""What a nearest-neighbours model learned. Nothing here names or shows a stored row."""

from bayesgui.basics.wording import counted, listed, number
from bayesgui.learners.knn import KnnFit
from bayesgui.learners.knn.leave_out import ScoresByK, ks_to_try, scores_by_k
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph
from bayesgui.present.knn.stored import StoredRows
from bayesgui.present.missing import absence_places
from bayesgui.workflow.model import Model, Trained

NO_SCORES = "Pupils have several rows each, so accuracy by k can be measured fairly only with the spreadsheet open."
_DISTANCE = (
    "The distance is the square root of the sum of weight × gap². Different categories have a gap of 1. "
    "An unknown number stands at the mean, and an unknown category adds half its weight."
)
_STARTING_VOTES = "The results start with a little each, by how common they are, so that no chance is 0% or 100%."
_VOTES = {
    "equal": "Each neighbour has one vote.",
    "inverse": "A neighbour's vote is in proportion to one over its distance.",
    "bell": "Nearer neighbours have bigger votes, on a bell curve.",
}


def describe(model: Model) -> list[Block]:
    stored = StoredRows(Trained(model))
    fit = stored.fit
    rows = counted(len(stored.fit.outcome), f"stored {stored.noun}")
    blocks: list[Block] = [
        Paragraph(
            f"A new {stored.noun} is compared with {rows}. The nearest {fit.k:,} vote, with any that tie. "
            f"{voting_in_words(fit)}"
        )
    ]
    if fit.axes:
        blocks += [_measures(stored), Paragraph(" ".join([_DISTANCE, *absence_places(stored.attributes)]), aside=True)]
    unread = [a.name for a, weight in zip(model.attributes, fit.importance(), strict=True) if not weight]
    if unread:
        blocks.append(Paragraph(f"It does not use {listed(unread, 'or', most=12)}.", aside=True))
    scores = accuracy_by_k(stored)
    if scores:
        blocks += [scores_grid(scores, fit.k), Paragraph(how_scored(scores), aside=True)]
    return blocks


def voting_in_words(fit: KnnFit) -> str:
    if fit.prior_votes:
        return f"{_VOTES[fit.voting]} {_STARTING_VOTES}"
    return _VOTES[fit.voting]


def accuracy_by_k(stored: StoredRows) -> ScoresByK | None:
    """None when it cannot be measured fairly."""
    if stored.may_meet_themselves:
        return None
    outcome = stored.model.outcome
    ks = sorted({*ks_to_try(len(stored.fit.outcome)), stored.fit.k})
    scores = scores_by_k(stored.fit, stored.groups, ks, marks=outcome.places if outcome.predicts_mark else None)
    return scores if scores.tested else None


def how_scored(scores: ScoresByK) -> str:
    return (
        f"{counted(scores.tested, 'training row')}, each voted on by the others. The scales and weights were learned "
        "from these rows too, so use this to compare values of k, not as the model's accuracy."
    )


def scores_grid(scores: ScoresByK, chosen: int) -> Grid:
    rows = [
        [
            Cell(f"{k} (used)" if k == chosen else str(k), k, strong=k == chosen),
            Cell.share(right, 1),
            Cell(f"{brier:.3f}", brier),
        ]
        for k, right, brier in zip(scores.ks, scores.accuracy.tolist(), scores.brier.tolist(), strict=True)
    ]
    headings = ["Explains (R²)", "Mean squared error"] if scores.of_mark else ["Right", "Error in the chances (Brier)"]
    return Grid("Accuracy by number of neighbours", ["Neighbours (k)", *headings], rows)


def weights_grid(stored: StoredRows) -> Grid:
    return Grid(
        "How much each attribute counts", ["Attribute", "Weight"], [_weight(stored, line) for line in stored.lines]
    )


def _measures(stored: StoredRows) -> Grid:
    rows = [[*_weight(stored, line), Cell(_measure(stored, line))] for line in stored.lines]
    return Grid("How much each attribute counts", ["Attribute", "Weight", "Measured as"], rows)


def _weight(stored: StoredRows, line: int) -> list[Cell]:
    weight = stored.fit.axes[line].weight
    return [
        Cell(stored.attributes[line].name),
        Cell(f"{weight:.3f}" if weight >= 0.001 else "<0.001", weight, shade=weight * 0.6),
    ]


def _measure(stored: StoredRows, line: int) -> str:
    attribute = stored.attributes[line]
    scale = stored.fit.axes[line].scale
    if scale is None:
        return "same or different"
    if not attribute.is_number:
        return f"a gap of 1 is {number(scale.spread, digits=3)} places in its order"
    spread = f"{number(scale.spread, digits=4)} days" if attribute.is_date else attribute.show(scale.spread, 4)
    return f"a gap of 1 is {spread}"
