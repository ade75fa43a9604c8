from bayesgui.basics.problem import as_problem


def test_the_log_says_where_an_error_arose_but_quotes_no_cell(caplog):
    name = "Jo Bloggs"
    try:
        {}[name]
    except KeyError as error:
        as_problem(error)
    assert "KeyError" in caplog.text
    assert "test_problem.py" in caplog.text
    assert name not in caplog.text
