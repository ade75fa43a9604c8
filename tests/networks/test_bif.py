import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.networks.bif import bif_text, parse_bif, read_bif
from bayesgui.networks.inference import chances_given
from bayesgui.networks.network import Network, Node
from tests.support import shared

RAIN = """network garden { property author nobody; }
variable wet { type discrete [ 2 ] { yes, no }; property position = (1, 2); }
variable rain { type discrete [ 3 ] { none, <5mm, 5mm+ }; }
probability ( wet | rain ) {
  (5mm+) 0.9, 0.1;
  (none) 0.2, 0.8;
  (<5mm) 0.6, 0.4;
}
probability ( rain ) { table 0.5, 0.3, 0.2; }
"""
WET = np.array([[0.2, 0.8], [0.6, 0.4], [0.9, 0.1]])


def test_rows_and_variables_come_in_any_order():
    rain, wet = parse_bif(RAIN, "rain.bif").nodes
    assert (rain.values, wet.parents) == (("none", "<5mm", "5mm+"), (0,))
    assert wet.table == pytest.approx(WET)


@pytest.mark.parametrize(
    "table", ["table 0.2 0.6 0.9 0.8 0.4 0.1;", '("none") .2 .8; default .6 .4; /* heavy */ (5mm+) 9e-1 1e-1;']
)
def test_older_spellings_of_a_table(table):
    text = re.sub(r"\( wet \| rain \) \{.*?\}", f'( "wet" "rain" ) {{ {table} }}', RAIN, flags=re.DOTALL)
    assert parse_bif(text, "rain.bif").nodes[1].table == pytest.approx(WET)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "a.bif").write_text(RAIN.replace("rain", "pluie_été"), encoding=encoding, newline="\r\n")
    assert read_bif(tmp_path / "a.bif").names == ["pluie_été", "wet"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("0.2, 0.8", "0.2, 0.7", "line 6: the chances do not add up to 1"),
        ("0.2, 0.8", "1.2, -0.2", "line 6: expected a chance, but found '-0.2'"),
        ("0.2, 0.8", "1", "line 6: expected 2 chances, but found 1"),
        ("(none)", "(snow)", "line 6: rain has no value 'snow'"),
        ("(none)", "(none, none)", "line 6: expected one value for each parent"),
        ("(none)", "(5mm+)", "line 6: this row of the table is given twice"),
        ("(none) 0.2, 0.8;", "", r"line 4: the table of wet has no chances for \(none\)"),
        ("wet | rain", "wet | snow", "line 4: snow has not been declared"),
        ("wet | rain", "wet | wet", "line 4: the table of wet names a variable twice"),
        ("variable rain", "variable wet", "line 3: wet is declared twice"),
        ("[ 3 ]", "[ 4 ]", "line 3: expected 4 different values"),
        ("discrete [ 3 ]", "continuous", "line 3: expected 'discrete'"),
        ("probability ( rain ) { table 0.5, 0.3, 0.2; }", "", "line 3: rain has no table"),
        ("( rain ) { table", "( rain | wet ) { default", "line [49]: the links go round in a circle"),
        (RAIN, "", "line 1: expected 'variable' or 'probability', but the file ends"),
    ],
)
def test_malformed_files_name_their_line(old, new, complaint):
    with pytest.raises(Problem, match=f"rain.bif, {complaint}"):
        parse_bif(RAIN.replace(old, new), "rain.bif")


PIECES = re.findall(r"[\w.<+]+|\s+|.", RAIN)
JUNK = st.sampled_from([*PIECES, "", '"', "/*", "1e999", "1e308", "nan", "0", "default", "labels"]) | st.text(
    max_size=3
)


@settings(max_examples=300)
@given(st.dictionaries(st.integers(0, len(PIECES) - 1), JUNK, min_size=1, max_size=3), st.integers(0, 3 * len(RAIN)))
def test_a_damaged_file_either_works_or_names_a_line(changes, length):
    text = "".join(changes.get(at, piece) for at, piece in enumerate(PIECES))[:length]
    try:
        network = parse_bif(text, "rain.bif")
    except Problem as problem:
        assert re.match(r"rain.bif, line \d+: ", problem.headline)
    else:
        assert [chances.sum() for chances in chances_given(network, {})] == pytest.approx([1] * len(network.nodes))


NAMES = st.lists(
    st.text(st.characters(codec="utf-8"), max_size=6) | st.sampled_from(["a b", "a_b", "a_b_", "table"]),
    min_size=2,
    max_size=4,
    unique=True,
)


@given(NAMES, NAMES)
def test_any_names_survive_export(names, values):
    random, count = np.random.default_rng(0), len(values)
    nodes = tuple(
        Node(
            name=name, values=tuple(values), parents=tuple(range(at)), table=random.dirichlet([1] * count, [count] * at)
        )
        for at, name in enumerate(names)
    )
    for before, after in zip(nodes, parse_bif(bif_text(Network(nodes)), "a.bif").nodes, strict=True):
        assert (after.name, after.values, after.parents) == (before.name, before.values, before.parents)
        assert after.table == pytest.approx(before.table, abs=1e-15)


@pytest.mark.parametrize(
    ("name", "links"), {"asia-other-row-order": 8, "child": 25, "insurance": 52, "alarm": 46}.items()
)
def test_published_networks(name, links):
    assert len(read_bif(shared(f"data/networks/{name}.bif")).links) == links
