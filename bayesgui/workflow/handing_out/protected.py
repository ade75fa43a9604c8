"""Keeping traits such as special needs and free meals out of what is handed to others."""

from collections.abc import Collection
from dataclasses import replace

from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.lineage import Lineage
from bayesgui.prepare.vocabulary import names_a_trait
from bayesgui.workflow import privacy
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import Predictions, predict
from bayesgui.workflow.predicting.roster import Roster


def protected_names(roster: Roster) -> frozenset[str]:
    """The columns that hold a trait or were calculated from one, by the file's names and by the models'."""
    names = {column.name for column in roster.table.columns if privacy.is_protected(column)}
    for listing in roster.listings:
        names |= _under_other_names(listing.predictions, names)
        names |= _made_from(listing.predictions, names)
    return frozenset(names)


def without_naming(roster: Roster, names: Collection[str]) -> Roster:
    """The same predictions and lists, with reasons and remarks that speak of none of these columns."""
    return replace(roster, listings=tuple(_listing_without(listing, names) for listing in roster.listings))


def names_read(listing: Listing) -> set[str]:
    """The columns that its model or its steps read, and those that may stand in for them."""
    predictions = listing.predictions
    stand_ins = {surrogate.name for attribute in predictions.model.attributes for surrogate in attribute.surrogates}
    return {column.name for column in predictions.matched.columns} | stand_ins


def _listing_without(listing: Listing, names: Collection[str]) -> Listing:
    predictions = listing.predictions
    unnamed = names_read(listing).intersection(names)
    if not unnamed:
        return listing
    discreet = predict(predictions.model, predictions.matched, unnamed)
    changes = replace(listing.changes, unnamed=frozenset(names)) if listing.changes else None
    return replace(listing, predictions=replace(discreet, learned_from=predictions.learned_from), changes=changes)


def _under_other_names(predictions: Predictions, protected: Collection[str]) -> set[str]:
    """A column may be matched to one of another name, and then either name can give it away."""
    keys = set(map(spelling_key, protected))
    names = {attribute.name for attribute in predictions.model.attributes if spelling_key(attribute.name) in keys}
    for match in predictions.matched.columns:
        holds_a_trait = match.column is not None and privacy.is_protected(replace(match.column, name=match.name))
        if holds_a_trait or match.found in protected:
            names |= {match.name, match.found or match.name}
    return names


def _made_from(predictions: Predictions, protected: Collection[str]) -> set[str]:
    """A source that a summary or a look-up left behind can be judged only by its heading."""
    lineage = Lineage(predictions.model.preparation.steps)
    table = predictions.matched.table
    keys = set(map(spelling_key, protected))

    def is_protected(source: str) -> bool:
        return source in keys or (table.find(source) is None and names_a_trait(source))

    names = {*table.names, *(attribute.name for attribute in predictions.model.attributes)}
    return {name for name in names if any(map(is_protected, lineage.made_from(name)))}
