"""Saving and opening `.bayesmodel` files."""

from pathlib import Path, PurePath

import numpy as np
from msgspec.structs import replace

from bayesgui.prepare.steps import in_full, steps_for, title, with_sources
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files import envelope
from bayesgui.workflow.files.nbc_file import open_nbc
from bayesgui.workflow.files.suffixes import NBC_SUFFIX
from bayesgui.workflow.model import Model


def save_model(model: Model, path: Path) -> None:
    envelope.save(path, "model", as_saved(model))


def as_saved(model: Model) -> Model:
    """Without folders, and without steps that predicting does not need."""
    wanted = [*model.needed, *(part.name for part in model.outcome.parts)]
    steps = steps_for(model.preparation.steps, wanted)
    steps = with_sources(steps, lambda source: Source(PurePath(source.path).name, Reading(sheet=source.reading.sheet)))
    return replace(model, preparation=replace(model.preparation, steps=steps))


def words_held(model: Model) -> dict[str, tuple[str, ...]]:
    """Each column that the file names, with every value of it that the file spells out."""
    codings = (*model.outcome.parts, *model.preparation.codings)
    words = {coding.name: (*coding.attribute.values, *(member for member, _ in coding.members)) for coding in codings}
    steps = enumerate(as_saved(model).preparation.steps, 1)
    return words | {f"Step {at}, {title(step)}": tuple(in_full(step)) for at, step in steps}


def open_model(path: Path) -> Model:
    if path.suffix.lower() == NBC_SUFFIX:
        return open_nbc(path)
    model = envelope.load(path, "model", Model)
    if not _hangs_together(model):
        raise envelope.damaged(path, "model")
    return model


def _hangs_together(model: Model) -> bool:
    """Types were checked on reading. A trial prediction checks that the parts fit one another."""
    try:
        if not model.fitted.suits(model.attributes):
            return False
        chances = model.fitted.chances(model.preparation.blank_examples())
        outcome = model.outcome
        outcome_fits = outcome.focus_name != "" and len(outcome.usual_marks) in (0, len(outcome.classes))
        model.estimates(model.preparation.blank_examples(), chances)
        sizes_agree = outcome_fits and len(model.fitted.importance()) == len(model.attributes)
        return sizes_agree and chances.shape == (1, len(model.outcome.classes)) and bool(np.isclose(chances.sum(), 1))
    except (ValueError, LookupError, TypeError, ArithmeticError):
        return False
