"""`bayesgui network`: learn a Bayesian network or open one, and ask it "what if"."""

import dataclasses
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.files import write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.cli import flags
from bayesgui.cli.output import print_json, print_notices
from bayesgui.networks.bif import bif_text, read_bif
from bayesgui.networks.inference import chances_given
from bayesgui.networks.matching_rows import MatchingRows, matching_rows
from bayesgui.networks.settings import NetworkSettings
from bayesgui.present.blocks import Block, Paragraph
from bayesgui.present.relationships.findings import findings, size_sentence
from bayesgui.present.relationships.grids import NodeGrid, chances_grid, information_grid
from bayesgui.present.relationships.what_if import disagreement_notices
from bayesgui.present.terminal import as_text
from bayesgui.workflow.files.outputs import refuse_other_kind, refuse_overwriting
from bayesgui.workflow.files.suffixes import NETWORK_SUFFIX
from bayesgui.workflow.studying.relationships import LearnedNetwork, network_of

_NUMBERS = {
    "threshold": "a number of bits from 0",
    "smoothing": "a number from 0 to 1,000,000",
    "most_parents": "a whole number from 1 to 8",
}
_HOW_TO_WRITE = {">": "Write it like 'Reading 1>Reading 2', in quotes.", "=": "Write it like 'Reading 1=high'."}
_ONLY_FOR_TABLES = ("method", *_NUMBERS, "link", "forbid", "outcome", "use", "ignore", "number", "category", "bands")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_table(parser, "TABLE|FILE.bif", "a spreadsheet, a .bayesproject or a finished network")
    flags.add_columns(parser)
    parser.add_argument(
        "--method", choices=("score", "information", "none"), help="how links are found; none keeps only --link"
    )
    parser.add_argument("--threshold", metavar="E", help="the bits above which the information method links")
    parser.add_argument("--most-parents", metavar="N", help="how many links the score method may lead into a column")
    parser.add_argument("--link", metavar="'A>B'", action="append", default=[], help="require this link")
    parser.add_argument("--forbid", metavar="'A>B'", action="append", default=[], help="forbid this link")
    parser.add_argument("--smoothing", metavar="L", help="added to every count")
    parser.add_argument("--given", metavar="'COLUMN=VALUE'", action="append", default=[], help="set evidence")
    parser.add_argument("--tables", action="store_true", help="print each column's probability table too")
    flags.add_json(parser)
    parser.add_argument("-o", "--output", metavar="FILE.bif", type=Path, help="save the network")


def run(args: Namespace) -> None:
    if args.output:
        refuse_overwriting(args.output, [args.table])
        refuse_other_kind(args.output, NETWORK_SUFFIX)
    learned = _opened(args) if args.table.suffix.lower() == NETWORK_SUFFIX else _learned(args)
    network = learned.ready()
    evidence = network.evidence(_parted(text, "=", network.names) for text in args.given)
    chances = chances_given(network, evidence)
    matching = None
    if evidence and learned.columns:
        matching = matching_rows(network, [column.codes for column in learned.columns], evidence, chances)
    notices = [*learned.notices, *disagreement_notices(network, matching)]
    if args.output:
        write_bytes(args.output, bif_text(network).encode())
    if args.json:
        print_json(_facts(learned, chances, matching), notices)
        return
    blocks: list[Block] = [Paragraph(size_sentence(network)), *findings(network)]
    if learned.information:
        blocks.append(information_grid(network.names, learned.information.bits, learned.settings.threshold))
    if args.tables:
        blocks += [NodeGrid(network, at) for at in range(len(network.nodes))]
    print_notices(notices)
    print(as_text([*blocks, chances_grid(network, chances, evidence, matching)]))


def _facts(learned: LearnedNetwork, chances: Sequence[Floats], matching: MatchingRows | None) -> dict[str, object]:
    network = learned.ready()

    def by_node_and_value(figures: Sequence[Floats | Ints]) -> dict[str, dict[str, float]]:
        pairs = zip(network.nodes, figures, strict=True)
        return {node.name: dict(zip(node.values, own.tolist(), strict=True)) for node, own in pairs}

    facts: dict[str, object] = {
        "links": [[network.names[at] for at in link] for link in network.links],
        "chances": by_node_and_value(chances),
    }
    if matching:
        facts["matching_rows"] = by_node_and_value(matching.counts)
    if learned.information:
        facts["information"] = learned.information.bits
    return facts


def _opened(args: Namespace) -> LearnedNetwork:
    given = next((name for name in _ONLY_FOR_TABLES if getattr(args, name)), None)
    if given:
        raise Problem(
            f"--{given.replace('_', '-')} is for tables, and {args.table.name} is a finished network.", "Leave it out."
        )
    return LearnedNetwork(NetworkSettings(), network=read_bif(args.table))


def _learned(args: Namespace) -> LearnedNetwork:
    recipe = flags.recipe_from(args)
    if args.output:
        refuse_overwriting(args.output, recipe.paths)
    study = flags.study_from(args, recipe)
    settings = _with_columns(_with_method(recipe.network, args), args)
    required = tuple(_parted(text, ">", study.table.names) for text in args.link)
    forbidden = tuple(_parted(text, ">", study.table.names) for text in args.forbid)
    settings = replace(settings, required=settings.required + required, forbidden=settings.forbidden + forbidden)
    learned = network_of(study, settings)
    return dataclasses.replace(learned, notices=(*study.table_notices, *learned.notices))


def _with_method(settings: NetworkSettings, args: Namespace) -> NetworkSettings:
    for field, allowed in _NUMBERS.items():
        text = getattr(args, field)
        if text is not None:
            try:
                value = getattr(msgspec.convert({field: float(text)}, NetworkSettings, strict=False), field)
            except (ValueError, msgspec.ValidationError):
                raise Problem(f"'{text}' will not do for --{field.replace('_', '-')}.", f"Give {allowed}.") from None
            settings = replace(settings, **{field: value})
    return replace(settings, method=args.method or ("information" if args.threshold else settings.method))


def _with_columns(settings: NetworkSettings, args: Namespace) -> NetworkSettings:
    """Flags overrule a project's own columns and bands."""
    settings = settings.banding([text.rpartition("=")[0] for text in args.bands], None)
    ignored = set(map(spelling_key, args.ignore))
    names = [*args.use, *args.outcome] if args.use else settings.columns
    return settings.among(name for name in names if spelling_key(name) not in ignored) if names else settings


def _parted(text: str, sign: str, names: Sequence[str]) -> tuple[str, str]:
    """At the sign that follows a column's name, for names and values may hold the sign too."""
    splits = [(text[:at].strip(), text[at + 1 :].strip()) for at, letter in enumerate(text) if letter == sign]
    if not splits:
        raise Problem(f"'{text}' has no {sign} sign.", _HOW_TO_WRITE[sign])
    keys = set(map(spelling_key, names))
    return next((split for split in splits if spelling_key(split[0]) in keys), splits[0])
