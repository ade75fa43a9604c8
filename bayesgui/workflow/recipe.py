"""Every choice the user made, as one frozen value."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from bayesgui.learners.network import following
from bayesgui.learners.registry import USUAL, AnyLearner
from bayesgui.networks.settings import NetworkSettings
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Step, sources_of, with_sources
from bayesgui.tables.source import Reading, Source

TestMethod = Literal["cv", "split", "first", "folds", "years", "loo", "file", "training"]


class Testing(Struct, frozen=True, omit_defaults=True):
    """Each method reads only its own field, so switching between methods forgets nothing."""

    method: TestMethod = "cv"
    folds: Annotated[int, Meta(ge=2, le=1_000_000)] = 10
    percent: Annotated[int, Meta(ge=1, le=99)] = 80
    first_rows: Annotated[int, Meta(ge=2, le=1_000_000_000)] = 80
    column: str = ""
    file: Source | None = None
    seed: Annotated[int, Meta(ge=0)] = 1


class Recipe(Struct, frozen=True, omit_defaults=True):
    source: Source
    steps: tuple[Step, ...] = ()
    columns: ColumnChoices = ColumnChoices()
    learners: tuple[AnyLearner, ...] = USUAL
    testing: Testing = Testing()
    network: NetworkSettings = NetworkSettings()
    not_yet: tuple[str, ...] = ()
    """The columns that a data drop lacks. Only the copy that is trained for that drop has any, never a project."""

    def applying(self, settings: object) -> "Recipe":
        """With one layer's settings replaced, as a notice's Overrule asks."""
        match settings:
            case Reading():
                return replace(self, source=replace(self.source, reading=settings))
            case ColumnChoices():
                return replace(self, columns=settings)
            case Testing():
                return replace(self, testing=settings)
            case NetworkSettings():
                learners = tuple(following(learner, settings) for learner in self.learners)
                return replace(self, network=settings, learners=learners)
        raise TypeError(f"A recipe has no place for {type(settings).__name__}")

    def with_paths(self, change: Callable[[str], str]) -> "Recipe":
        """With `change` applied to the path of every file that it names."""

        def moved(source: Source) -> Source:
            headings = source.reading.headings_from
            return Source(change(source.path), replace(source.reading, headings_from=headings and change(headings)))

        testing = replace(self.testing, file=self.testing.file and moved(self.testing.file))
        return replace(self, source=moved(self.source), steps=with_sources(self.steps, moved), testing=testing)

    @property
    def paths(self) -> tuple[str, ...]:
        """Of every file that it names."""
        sources = (self.source, *sources_of(self.steps), *filter(None, [self.testing.file]))
        return tuple(path for source in sources for path in (source.path, source.reading.headings_from) if path)
