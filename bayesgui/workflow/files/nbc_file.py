"""Borgelt's `.nbc` files as Models, and back."""

from pathlib import Path

import numpy as np

from bayesgui.basics.files import read_text, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.learners.naive_bayes import NaiveBayes, NaiveBayesFit
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.curves import Curves
from bayesgui.learners.naive_bayes.nbc import Classifier, read_nbc
from bayesgui.learners.naive_bayes.nbc_export import nbc_text
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.outcomes.building import outcome_of_classes
from bayesgui.prepare.roles import MOST_CLASSES
from bayesgui.prepare.scales.quantiles import Quantiles
from bayesgui.workflow.model import Model, Preparation

_PREPARED = "/* Bands, merged categories and preparation steps are not kept here: give it columns as prepared. */\n"


def open_nbc(path: Path) -> Model:
    found = read_nbc(read_text(path), path.name)
    if not 2 <= len(found.classes) <= MOST_CLASSES:
        raise Problem(
            f"The outcome in {path.name} has {counted(len(found.classes), 'value')}.",
            f"A model needs from 2 to {MOST_CLASSES} results to tell apart.",
        )
    fit = found.fit
    outcome = outcome_of_classes(found.outcome, found.classes)
    preparation = Preparation(tuple(map(_coding, found.attributes, fit.tables)), outcome)
    learner = NaiveBayes(textbook=True, smoothing=fit.smoothing)
    return Model(learner, fit, preparation, fit.class_counts)


def as_nbc(model: Model) -> str:
    if not isinstance(model.fitted, NaiveBayesFit):
        raise Problem(f"{model.title} cannot be written as a .nbc file.", "That format holds only naive Bayes.")
    text = nbc_text(Classifier(model.attributes, model.outcome.name, model.outcome.classes, model.fitted))
    regrouped = any(coding.members or coding.attribute.bands for coding in model.preparation.codings)
    return _PREPARED + text if regrouped or model.preparation.steps else text


def save_nbc(model: Model, path: Path) -> None:
    write_bytes(path, as_nbc(model).encode())


def _coding(attribute: Attribute, table: Counts | Curves) -> Coding:
    """The file has no rows, so its curves say where the numbers lay."""
    if isinstance(table, Counts) or not table.known.any():
        return Coding(attribute)
    levels = np.linspace(table.scale.low, table.scale.high, 1000)
    heights = table.known @ np.exp(table.log_heights(levels))
    return Coding(attribute, spread=Quantiles.of(levels, heights + heights.max() * 1e-9))
