"""The points table, added up as a teacher would."""

import numpy as np
import pytest

from bayesgui.present.models import working


def number_in(text):
    return float(text.split()[0].rstrip("%"))


def test_the_table_on_screen_adds_up_to_the_models_chance(app):
    app.click("Try an example")
    app.click("Train and compare")
    app.tab("Understand")
    app.tab("Points table")
    assert "double the odds of Fail" in app.words()
    _, (_, _, start), *lines = app.find("Points table").grid.texts()
    tables, name = {}, ""
    for column, value, points in lines:
        name = column or name
        tables.setdefault(name, {})[value] = float(points)

    trained = next(one for one in app.state.models if one.model.title == "Points")
    examples = trained.examples
    for row in np.flatnonzero((examples.ranks >= 0).all(axis=0))[:20]:
        total = float(start)
        for at, attribute in enumerate(examples.attributes):
            table, text = tables.get(attribute.name, {}), examples.text(at, row)
            if text in table:
                total += table[text]
            elif table:
                knots = {number_in(value): points for value, points in table.items() if value[0].isdigit()}
                total += np.interp(number_in(text), list(knots), list(knots.values()))
        case = examples.take(np.array([row]))
        chance = trained.model.fitted.chances(case)[0, examples.classes.index("Fail")]
        assert 1 / (1 + 2 ** (-total / 10)) == pytest.approx(chance, abs=0.01)
        shown = dict(working(trained.model, case)[0].texts())
        assert float(shown["Total"]) == pytest.approx(total, abs=0.5)
