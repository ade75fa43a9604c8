"""Preparation steps: from raw records to a table worth modelling."""

from bayesgui.prepare.steps.definitions import (
    Condition,
    Filter,
    Formula,
    Indicator,
    LookUp,
    Rfm,
    Scorecard,
    Spread,
    Stack,
    Step,
    Summarise,
    Summary,
    Year,
    Years,
)
from bayesgui.prepare.steps.replay import Replay, inputs_needed, replay_steps, sources_needed, steps_for
from bayesgui.prepare.steps.run import StepProblem, StepReport, StepsRun, run_steps
from bayesgui.prepare.steps.sources import Read, source_name, sources_of, with_sources
from bayesgui.prepare.steps.wording import detail, in_full, title

__all__ = [
    "Condition",
    "Filter",
    "Formula",
    "Indicator",
    "LookUp",
    "Read",
    "Replay",
    "Rfm",
    "Scorecard",
    "Spread",
    "Stack",
    "Step",
    "StepProblem",
    "StepReport",
    "StepsRun",
    "Summarise",
    "Summary",
    "Year",
    "Years",
    "detail",
    "in_full",
    "inputs_needed",
    "replay_steps",
    "run_steps",
    "source_name",
    "sources_needed",
    "sources_of",
    "steps_for",
    "title",
    "with_sources",
]  # fmt: skip
