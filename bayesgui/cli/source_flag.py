"""`--source`: where this year's copies are of the tables that steps read."""

from collections.abc import Sequence
from pathlib import Path

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.cli.named_values import pairs
from bayesgui.prepare.steps import Step, source_name
from bayesgui.tables.source import Source
from bayesgui.workflow.predicting.match_choices import own_sources, source_label
from bayesgui.workflow.predicting.this_years_files import this_years_files


def sources_from(words: list[str], steps: Sequence[Step]) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    names = {label: (label, source_name(one), one.path) for label, one in own_sources(steps).items()}
    for name, path in pairs("--source", words, [name for own in names.values() for name in own]):
        sources |= {label: Source(str(Path(path).absolute())) for label in names if name in names[label]}
    return sources


def ask_for_sources(lacking: Sequence[str], steps: Sequence[Step], path: str) -> Problem:
    """It names the files beside `path` that may be the first of them."""
    names = listed(f"'{label}'" for label in lacking)
    advice = f"Add --source '{lacking[0]}=PATH'."
    for learned, files in this_years_files(steps, path).items():
        if source_label(learned) == lacking[0]:
            advice += f" It may be {listed((Path(file.path).name for file in files), 'or')}."
    return Problem(f"The model's steps also read {names}.", advice)
