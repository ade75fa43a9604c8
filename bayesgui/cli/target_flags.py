"""The flags of `predict` that give targets."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from bayesgui.basics.problem import Problem
from bayesgui.cli.named_values import pairs
from bayesgui.workflow.predicting.run import PredictionRun
from bayesgui.workflow.predicting.targets import Target, TargetColumn, TargetLevel, targets_by_name


def add_target_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("targets (write OUTCOME= in front to give one for a single subject)")
    group.add_argument("--target", metavar="COLUMN", action="append", default=[], help="the column of targets")
    group.add_argument("--target-level", metavar="LEVEL", action="append", default=[], help="one level for all rows")
    group.add_argument("--targets-by-name", action="store_true", help="find each target column by its heading")


def targets_from(args: Namespace, run: PredictionRun) -> dict[str, Target]:
    """By outcome. A target given for one subject overrules one given for all."""
    targets: dict[str, Target] = {}
    if args.targets_by_name:
        targets |= targets_by_name(run.predictions)
        if not targets:
            advice = "Name it with --target COLUMN, or give --target-level."
            raise Problem(f"No column of {run.sheet.name} is headed as a target for this model.", advice)
    outcomes = [outcome.model.outcome.name for outcome in run.outcomes]
    given = list(_given(args, run, outcomes))
    for_all = [target for outcome, target in given if outcome is None]
    if len(for_all) > 1:
        advice = f"Say which subject each is for, as in --target '{outcomes[0]}=COLUMN'."
        raise Problem("Only one target can be given for all subjects.", advice)
    if for_all:
        targets |= dict.fromkeys(outcomes, for_all[0])
    return targets | {outcome: target for outcome, target in given if outcome}


def _given(args: Namespace, run: PredictionRun, outcomes: list[str]) -> Iterator[tuple[str | None, Target]]:
    """Each with its outcome, or None for all. A column's own name may hold an equals sign."""
    for flag, words, kind in (
        ("--target", args.target, TargetColumn),
        ("--target-level", args.target_level, TargetLevel),
    ):
        for word in words:
            if "=" not in word or run.sheet.find(word) is not None:
                yield None, kind(word)
            else:
                yield from ((outcome, kind(text)) for outcome, text in pairs(flag, [word], outcomes))
