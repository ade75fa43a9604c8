"""Saving and opening `.bayesmodel` files."""

from collections.abc import Sequence
from pathlib import Path, PurePath

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.prepare.steps import in_full, steps_for, title, with_sources
from bayesgui.prepare.steps.lineage import columns_read
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.files import envelope
from bayesgui.workflow.files.nbc_file import open_nbc
from bayesgui.workflow.files.suffixes import NBC_SUFFIX
from bayesgui.workflow.model import Model


def save_model(model: Model, path: Path) -> None:
    save_models([model], path)


def save_models(models: Sequence[Model], path: Path) -> None:
    """One for each outcome. The file holds a list only where there are several."""
    saved = [as_saved(model) for model in models]
    envelope.save(path, "model", saved if len(saved) > 1 else saved[0])


def as_saved(model: Model) -> Model:
    """Without folders, and without steps that predicting does not need."""
    wanted = [*model.needed, *(part.name for part in model.outcome.parts)]
    steps = steps_for(model.preparation.steps, wanted)
    steps = with_sources(steps, lambda source: Source(PurePath(source.path).name, Reading(sheet=source.reading.sheet)))
    still_read = {spelling_key(name) for step in steps for name in columns_read(step)}
    step_inputs = tuple(coding for coding in model.preparation.step_inputs if spelling_key(coding.name) in still_read)
    return replace(model, preparation=replace(model.preparation, steps=steps, step_inputs=step_inputs))


def words_held(model: Model) -> dict[str, tuple[str, ...]]:
    """Each column that the file names, with every value of it that the file spells out."""
    codings = (*model.outcome.parts, *model.preparation.codings)
    words = {coding.name: (*coding.attribute.values, *(member for member, _ in coding.members)) for coding in codings}
    steps = enumerate(as_saved(model).preparation.steps, 1)
    return words | {f"Step {at}, {title(step)}": tuple(in_full(step)) for at, step in steps}


def open_models(path: Path) -> tuple[Model, ...]:
    """One for each outcome."""
    if path.suffix.lower() == NBC_SUFFIX:
        return (open_nbc(path),)
    content: Model | tuple[Model, ...] = envelope.load(path, "model", Model | tuple[Model, ...])  # type: ignore[arg-type]
    models = content if isinstance(content, tuple) else (content,)
    if not models or not all(map(_hangs_together, models)):
        raise envelope.damaged(path, "model")
    if len({model.outcome.name for model in models}) < len(models):
        raise envelope.damaged(path, "model")
    return models


def open_model(path: Path, outcome: str = "") -> Model:
    """For work that needs just one. A file of several needs the outcome's name."""
    models = open_models(path)
    named = [model for model in models if not outcome or spelling_key(model.outcome.name) == spelling_key(outcome)]
    if len(named) == 1:
        return named[0]
    names = listed((model.outcome.name for model in models), most=12)
    if outcome:
        raise Problem(f"{path.name} has no model of '{outcome}'.", f"It predicts {names}.")
    raise Problem(f"{path.name} holds a model for each of {names}.", "Choose one with --outcome.")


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
