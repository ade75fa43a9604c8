"""The actions of `school_year` in the window. Each is named after it is done; one with no name leads to the next."""

from tests.benchmarks.window import train
from tests.gui.stepping import add_step


def year_in_the_window(app, folder):
    yield from spreading(app, folder)
    yield from one_mark(app, folder)
    yield from eight_subjects(app, folder)
    yield from handing_out(app, folder)
    yield from results_day(app, folder)


def open_instead(app, path):
    app.will_answer("Don't save")
    app.open(path)
    app.forget_answers()


def predict(app, path):
    app.will_choose(path)
    app.menu("Predict a spreadsheet…")


def spreading(app, folder):
    app.open(folder / "log.csv")
    app.tab("Data")
    yield ""
    add_step(app, "Spread")
    yield "Spread, with its preview"
    app.click("Add the step")
    yield "Spread, added"


def one_mark(app, folder):
    open_instead(app, folder / "mark.bayesproject")
    yield ""
    train(app)
    yield "Train and compare, a mark"
    predict(app, folder / "march.csv")
    yield "Predict, a mark"


def eight_subjects(app, folder):
    open_instead(app, folder / "eight.bayesproject")
    yield "Open, eight subjects"
    train(app)
    yield "Train and compare, eight subjects"
    predict(app, folder / "march.csv")
    yield "Predict, eight subjects"
    app.type("Size of the support list", "30")
    yield "Move the support list"
    app.will_choose(folder / "issued.xlsx")
    app.click("Compare with an earlier export…")
    yield "Changes since an export"
    app.will_choose(folder / "exported.xlsx")
    app.click("Export…")
    yield "Export, eight subjects"
    app.will_choose(folder / "live from the window.xlsx")
    app.click("Live workbook…")
    yield "Live workbook"


def handing_out(app, folder):
    app.click("Hand out…")
    yield "Hand-outs, with a preview"
    app.will_choose(folder / "sheets.pdf")
    app.click("Save…")
    yield "Hand-outs for tutors, saved"


def results_day(app, folder):
    app.tab("Results day")
    yield ""
    app.will_choose(folder / "results.csv")
    app.click("Choose the results…")
    yield "Review"
