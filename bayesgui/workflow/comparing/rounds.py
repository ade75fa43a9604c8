"""Playing the rounds of a test: each is prepared from its training rows alone, and then answered."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Floats
from bayesgui.basics.problem import Problem, as_problem
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.prepare.missing.absences import with_absences
from bayesgui.prepare.missing.learning import ready_to_predict, with_missing_learned
from bayesgui.prepare.training import Training
from bayesgui.workflow.comparing.validation import Validation

CELLS_WORTH_A_THREAD = 100_000
"""Rows times attributes times classes. On less, a further thread mostly waits for Python's lock."""


@dataclass(frozen=True)
class Answers:
    chances: Floats
    expected: Floats | None = None
    """Where the chances alone do not give it."""
    column: str = ""
    """The one that was read, by a rule that reads only one."""


@dataclass(frozen=True, eq=False)
class Player:
    """A learner or a baseline, as the rounds see it."""

    answer: Callable[[Examples, Examples], Answers]
    """Given a round's training rows and its tested rows."""
    learns_from_missing: bool = False


class Rounds:
    """A round's bands, absences and surrogates are learned once for all the players. Its rows are not kept."""

    def __init__(self, training: Training, validation: Validation) -> None:
        self._training = training
        self._validation = validation
        self._banded: dict[int, tuple[Attribute, ...]] = {}
        self._with_missing: dict[int, tuple[Attribute, ...]] = {}

    @property
    def are_worth_threads(self) -> bool:
        return self._threads > 1

    @property
    def _threads(self) -> int:
        examples = self._training.examples
        cells = examples.ranks.size * len(examples.classes)
        return 1 + cells // CELLS_WORTH_A_THREAD

    def play(self, player: Player, label: str) -> Answers:
        (answers,) = self.play_together([player], label)
        if isinstance(answers, Problem):
            raise answers
        return answers

    def play_together(self, players: Sequence[Player], label: str) -> list[Answers | Problem]:
        """Each player's answers for all the tested rows. One that fails leaves the others playing."""
        by_round: dict[Player, dict[int, Answers]] = {player: {} for player in players}
        failures: dict[Player, Problem] = {}

        def take_turn(turn: tuple[int, Player]) -> None:
            round_, player = turn
            if player in failures:
                return
            try:
                by_round[player][round_] = player.answer(*self._rows_for(player, round_))
            except Exception as error:
                # A traceback would keep the round's arrays alive.
                failures[player] = as_problem(error).with_traceback(None)

        turns = _staggered_turns(self._validation.rounds, players)
        if self.are_worth_threads:
            progress.side_by_side(take_turn, turns, label, self._threads)
        else:
            for turn in progress.each(turns, label):
                take_turn(turn)
        return [failures.get(player) or self._joined(by_round[player]) for player in players]

    def _rows_for(self, player: Player, round_: int) -> tuple[Examples, Examples]:
        """The round's training rows and its tested rows."""
        learned = self._training.examples.take(self._validation.learns_from(round_))
        tested = self._validation.examples.take(self._validation.round_of == round_)
        if round_ not in self._banded:
            self._banded[round_] = self._training.banded(learned).attributes
        learned = replace(learned, attributes=self._banded[round_])
        tested = replace(tested, attributes=self._banded[round_])
        if not player.learns_from_missing:
            return learned, tested

        if round_ not in self._with_missing:
            self._with_missing[round_] = with_missing_learned(learned, tested).attributes
        attributes = self._with_missing[round_]
        return with_absences(learned, attributes), ready_to_predict(tested, attributes)

    def _joined(self, by_round: dict[int, Answers]) -> Answers:
        """In the order of the tested rows, with the column that most rounds read."""
        tested = self._validation.examples
        chances = np.empty((len(tested), len(tested.classes)))
        expected = np.empty(len(tested)) if tested.predicts_mark else None
        columns: Counter[str] = Counter()
        for round_ in self._validation.rounds:
            answers = by_round[round_]
            rows = self._validation.round_of == round_
            chances[rows] = answers.chances
            if expected is not None:
                expected[rows] = answers.expected
            columns[answers.column] += 1
        return Answers(chances, expected, columns.most_common(1)[0][0])


def _staggered_turns(rounds: Sequence[int], players: Sequence[Player]) -> list[tuple[int, Player]]:
    """Each player starts a round further on, so that two threads do not prepare the same round at once."""
    turns = []
    for step in range(len(rounds)):
        for head_start, player in enumerate(players):
            turns.append((rounds[(step + head_start) % len(rounds)], player))
    return turns
