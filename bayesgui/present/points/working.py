"""The sum for one case."""

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.wording import listed
from bayesgui.prepare.examples import Examples
from bayesgui.present.blocks import Block, Cell, Grid, Paragraph, colours_of
from bayesgui.present.points.card import PointsCard
from bayesgui.present.points.overview import key_grid, method_sentence
from bayesgui.workflow.model import Model


def points_working(model: Model, case: Examples) -> list[Block]:
    card = PointsCard.of(model)
    earned = dict(card.fit.earned(case))
    rows: list[list[Cell | str]] = [["Start", *card.cells(card.fit.start, is_total=True)]]
    unknown = []
    for at in card.strongest_first:
        if case.ranks[at, 0] == BLANK:
            unknown.append(case.attributes[at].name)
        else:
            rows.append([_value_of(case, at), *card.cells(earned[at][:, 0])])
    rows.append([Cell("Total", strong=True), *card.cells(card.fit.totals(case)[:, 0], is_total=True)])

    chances = card.fit.chances(case)[0].tolist()
    colours = colours_of(model.outcome)
    if card.has_total_each:
        shares = [Cell.share(chances[code], 1, colours[code]) for code in card.learned]
        rows.append([Cell("Chance", strong=True), *shares])
    elif card.is_two_way:
        caption = f"Chance of {model.outcome.classes[card.toward]}"
        rows.append([Cell(caption, strong=True), Cell.share(chances[card.toward], 1, colours[card.toward])])

    notes = [method_sentence(card)]
    if unknown:
        notes.append(f"No points come from {listed(unknown)}, since an unknown value earns none.")
    blocks: list[Block] = [Grid("", ("Value", *card.headings), rows), Paragraph(" ".join(notes), aside=True)]
    key = key_grid(card)
    if key and not card.is_two_way:
        blocks.append(key)
    return blocks


def _value_of(case: Examples, at: int) -> str:
    name = case.attributes[at].name
    stand_in = case.source_of_estimate(at, 0)
    if stand_in:
        return f"{name}: {case.text(at, 0)} (estimated from {stand_in.name})"
    return f"{name}: {case.text(at, 0)}"
