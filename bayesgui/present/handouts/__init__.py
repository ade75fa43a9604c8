"""Pages to hand to people. Each reader's is a `Report`, so the report's typesetter sets it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bayesgui.basics import progress
from bayesgui.basics.files import all_or_nothing, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.present.handouts.governors import governors_page
from bayesgui.present.handouts.plain_words import topic_of
from bayesgui.present.handouts.pupil import pupils_page
from bayesgui.present.handouts.tutor import tutors_sheet
from bayesgui.present.report import Paper, Report
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.splitting import paths_named_for
from bayesgui.workflow.handing_out.cohort import Cohort
from bayesgui.workflow.handing_out.readers import Audience, HandOutChoices, readers_of
from bayesgui.workflow.predicting.forecast import GroupRows

PDF = ".pdf"
_PAGES = {Audience.TUTORS: tutors_sheet, Audience.PUPILS: pupils_page, Audience.GOVERNORS: governors_page}


@dataclass(frozen=True, eq=False)
class HandOut:
    cohort: Cohort
    choices: HandOutChoices

    @cached_property
    def readers(self) -> list[GroupRows]:
        return readers_of(self.cohort, self.choices)

    def report_for(self, reader: GroupRows) -> Report:
        return _PAGES[self.choices.audience](self.cohort, self.choices, reader)

    def reports(self) -> list[Report]:
        return [self.report_for(reader) for reader in progress.each(self.readers)]

    def files(self, path: Path, *, in_one: bool) -> dict[Path, list[GroupRows]]:
        """What `write` would make, and whose pages each would hold. Unless `in_one`, no file has two readers."""
        if in_one or len(self.readers) == 1:
            return {path: self.readers}
        paths = paths_named_for([reader.name or "(blank)" for reader in self.readers], path)
        return {file: [reader] for file, reader in zip(paths, self.readers, strict=True)}

    def write(self, path: Path, paper: Paper, inputs: Iterable[str | Path], *, in_one: bool = False) -> None:
        from bayesgui.present.report.paper import as_pdf, set_pages

        check_hand_out_form(path)
        files = self.files(path, in_one=in_one)
        inputs = list(inputs)
        for file in files:
            refuse_overwriting(file, inputs)
        with all_or_nothing():
            for file in progress.each(list(files)):
                pages = set_pages(map(self.report_for, files[file]), paper)
                write_bytes(file, as_pdf(pages, topic_of(self.cohort)))


def check_hand_out_form(path: Path) -> None:
    if path.suffix.lower() != PDF:
        raise Problem(f"{path.name} cannot hold a hand-out.", f"End its name with {PDF}.")
