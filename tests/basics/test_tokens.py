import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.basics.tokens import Tokens, quoted


def tokens(text):
    return Tokens(text, "a.txt", "{},;")


def test_comments_are_skipped_and_lines_counted():
    read = tokens("/* one\r\ntwo */ a/b // three\n{ 1.5e2, -3 }")
    assert (read.line, read.name()) == (2, "a/b")
    read.expect("{")
    assert (read.line, read.items(read.number, "}"), read.at_end) == (3, [150, -3], True)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{\n1,\n;", "line 3: expected a number, but found ';'"),
        ("{ 1\n\n", "line 1: expected ',' or '}', but the file ends"),
        ("{\nnan }", "line 2: expected a number, but found 'nan'"),
        ("{ 1\n/* }", "line 2: a comment is never closed"),
        ('{ 1\n" }', "line 2: a quotation mark is never closed"),
        ('"{" 1 }', "line 1: expected '{'"),
    ],
)
def test_complaints_name_the_line(text, complaint):
    with pytest.raises(Problem, match=complaint):
        read = tokens(text)
        read.expect("{")
        read.items(read.number, "}")


@given(st.text(st.characters(exclude_characters="\r\n")))
def test_any_name_reads_back(name):
    read = tokens(f"{quoted(name)};")
    assert read.name() == name
    assert read.accept(";")
