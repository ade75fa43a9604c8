"""Write the three examples about a made-up distance college: `python packaging/examples/distance_learning.py`."""

from datetime import date, timedelta

import numpy as np
from workbooks import EXAMPLES, save_workbook, sheet_of

from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps import Condition, Formula, Indicator, LookUp, Rfm, Scorecard, Summarise, Summary
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe

WORKBOOK = EXAMPLES / "distance-learning.xlsx"
LAST_DAY = date(2025, 7, 31)
DETAILS = ("Age", "Student", "Investment", "Found us by")
LEVELS = ("Low", "Medium", "High")
ROUTES = {"Advert": -0.7, "Search": 0.0, "Friend": 0.5, "Employer": 1.0}
FORMATS = {"Reading": -0.7, "Audio": -0.3, "Video": 0.3, "Exercise": 0.8}
DESIGN = ("Format", "Minutes", "Has a quiz")


def learner(number, random):
    """Their details, their course level, and how keen a payer they are."""
    age = int(np.clip(random.gamma(3, 6) + 13, 15, 70))
    student = random.random() < (0.85 if age < 24 else 0.12)
    investment = int(np.digitize(random.normal(min(age, 45) / 25 - 0.5 * student), (0.5, 1.5)))
    route = str(random.choice(list(ROUTES)))
    level = int(np.digitize(random.normal(0.6 * investment + 1.1 * student + 0.9 * (age >= 40), 0.2), (0.85, 1.45)))
    details = [f"L{number:04}", age, "Yes" if student else "No", LEVELS[investment], route]
    return details, LEVELS[level], random.normal(investment - 1 + ROUTES[route], 0.45)


def payments(who, keenness, random):
    count, gone = 1 + random.poisson(4 * np.exp(0.55 * keenness)), int(random.exponential(60 * np.exp(-keenness)))
    days = random.integers(min(gone, 500), 720, count - 1).tolist()
    amounts = 5 * np.ceil(random.gamma(6, 1.5 * np.exp(0.3 * keenness), count))
    return [
        [who, LAST_DAY - timedelta(back), int(amount)]
        for back, amount in zip([min(gone, 500), *days], amounts, strict=True)
    ]


def resource(number, random):
    """How it is made, and how well learners like it."""
    kind, minutes, quiz = str(random.choice(list(FORMATS))), int(random.integers(1, 13)) * 5, random.random() < 0.5
    appeal = random.normal(FORMATS[kind] - (minutes - 30) / 25 + 0.8 * quiz - 0.4, 0.3)
    return [f"R{number:03}", kind, minutes, "Yes" if quiz else "No"], appeal


def feedback(which, appeal, random):
    stars, finished, useful = random.normal(appeal, 1, 3)
    return [
        which,
        int(np.clip(round(3.4 + stars), 1, 5)),
        *("Yes" if each > -0.6 else "No" for each in (finished, useful)),
    ]


def made_up_sheets(random):
    learners = [learner(number, random) for number in range(1, 461)]
    resources = [resource(number, random) for number in range(1, 133)]
    log = [row for details, _, keenness in learners[:400] for row in payments(details[0], keenness, random)]
    opinions = [
        feedback(design[0], appeal, random)
        for design, appeal in resources[:120]
        for _ in range(random.integers(12, 30))
    ]
    return {
        "Payments": [["Learner ID", "Date", "Amount"], *sorted(log, key=lambda row: row[1])],
        "Learners": [["Learner ID", *DETAILS, "Course level"], *([*each, level] for each, level, _ in learners[:400])],
        "New learners": [["Learner ID", *DETAILS], *(details for details, *_ in learners[400:])],
        "Resources": [["Resource ID", *DESIGN], *(design for design, _ in resources[:120])],
        "Feedback": [["Resource ID", "Stars", "Finished", "Useful"], *opinions],
        "New resources": [["Resource ID", *DESIGN], *(design for design, _ in resources[120:])],
    }


def predicting(outcome, catch, attributes):
    return ColumnChoices(outcomes=(outcome,), catch=(catch,), only_named=True).changed(attributes, role="attribute")


def learner_value():
    details = tuple((name, name) for name in DETAILS)
    steps = (
        Rfm("Learner ID", "Date", "Amount", (0.2, 0.3, 0.5)),
        LookUp(sheet_of(WORKBOOK, "Learners"), (("Learner ID", "Learner ID"),), details),
    )
    bands = BandRule("cuts", cuts=(2, 4), names=LEVELS)
    choices = predicting("Value", "High", DETAILS).changed(["Value"], bands=bands)
    return Recipe(sheet_of(WORKBOOK, "Payments"), steps, choices, (NaiveBayes(),))


def course_level():
    age_group = Formula("Age group", 'IFS([Age] < 20, "Teenage", [Age] < 40, "20 to 39", TRUE, "40 and over")')
    choices = predicting("Course level", "High", ("Age group", "Student", "Investment"))
    return Recipe(sheet_of(WORKBOOK, "Learners"), (age_group,), choices, (NaiveBayes(textbook=True),))


def resource_grades():
    figures = (
        Summary("Average stars", "mean", "Stars"),
        Summary("Share finished", "share", where=(Condition("Finished", "is", ("Yes",)),)),
        Summary("Share useful", "share", where=(Condition("Useful", "is", ("Yes",)),)),
    )
    names, key = [figure.name for figure in figures], "Resource ID"
    columns = tuple(zip(names, names, strict=True))
    steps = (
        LookUp(sheet_of(WORKBOOK, "Feedback"), ((key, key),), columns, (Summarise((key,), figures),)),
        Scorecard(tuple(map(Indicator, names)), "Grade", ("Needs work", "Sound", "Excellent"), (5, 8)),
    )
    return Recipe(sheet_of(WORKBOOK, "Resources"), steps, predicting("Grade", "Needs work", DESIGN))


if __name__ == "__main__":
    save_workbook(WORKBOOK, made_up_sheets(np.random.default_rng(7)))
    save_project(learner_value(), EXAMPLES / "learner-value.bayesproject")
    save_project(course_level(), EXAMPLES / "course-level.bayesproject")
    save_project(resource_grades(), EXAMPLES / "resource-grades.bayesproject")
