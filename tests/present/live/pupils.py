"""Made-up year groups with every kind of cell that a live workbook has to read."""

import numpy as np
import pandas as pd

HABITS = np.array(["Never", "Rarely", "Sometimes", "Often", "Always"])
SETS = np.array(["A*", "A?", "AB", "~1", "=SUM(1)", 'Say "x"'])
"""To MATCH and COUNTIF, several of these are patterns that fit the others."""


def year_group(seed, rows=300):
    random = np.random.default_rng(seed)
    skill = random.normal(size=rows)

    def around(mean, spread, noise):
        return mean + spread * (skill + random.normal(0, noise, rows))

    def marks(noise):
        return around(55, 12, noise).clip(1, 95).round().astype(int).astype(str).astype(object)

    def sometimes(share):
        return random.random(rows) < share

    was_absent, left_empty, is_premium = sometimes(0.1), sometimes(0.08), sometimes(0.3)
    group = random.integers(len(SETS), size=rows)
    days = around(180, 60, 1.0).clip(0, 364).astype(int)
    frame = pd.DataFrame(
        {
            "Pupil ID": [f"P{seed}{row:04}" for row in range(rows)],
            "Tutor": random.choice(["North", "South"], rows),
            "Mock": np.where(was_absent, "abs", np.where(left_empty, "", marks(0.4))),
            "Essay": np.where(sometimes(0.1), "n/a", marks(0.5)),
            "Quiz": [f"{mark}/100" for mark in marks(0.7)],
            "Attendance": [f"{share:.1f}%" for share in around(88, 4, 0.8).clip(50, 100)],
            "Born": np.datetime_as_string(np.datetime64("2010-09-01") + days),
            "Homework": np.where(sometimes(0.1), "", HABITS[around(2, 1.1, 0.5).round().clip(0, 4).astype(int)]),
            "Set": np.where(sometimes(0.05), [f"Club {row}" for row in range(rows)], SETS[group]),
            "Premium": np.where(is_premium, "Y", ""),
        }
    )
    final = skill + random.normal(0, 0.35, rows) - 2 * was_absent - left_empty - 0.7 * is_premium + 0.3 * group - 0.4
    results = {
        "Result": np.where(final < -0.4, "Fail", "Pass"),
        "Destination": np.where(final < -0.6, "Left", np.where(group % 2, "College", "Work")),
        "Grade": np.array(list("U123456789"))[(5 + 1.6 * final).round().clip(0, 9).astype(int)],
        "Mark": (55 + 11 * final).clip(2, 98).round().astype(int).astype(str),
        "Score": [f"{share:.0f}%" for share in (55 + 11 * final).clip(2, 98)],
    }
    return frame, pd.DataFrame(results)


def as_people_type(frame, seed):
    """With other capitals, spaces, codes and words that training never met, and rows that say next to nothing."""
    random = np.random.default_rng(seed)
    typed = frame.copy()
    others = {
        "Mock": ["ABS", " Absent ", "ill", "-", "n/a", "tbc"],
        "Essay": ["", "abs", "see me"],
        "Quiz": ["", "30/50"],
        "Attendance": ["", "100%"],
        "Born": [""],
        "Homework": ["ALWAYS", "often.", " rarely", "Maybe", "N/A"],
        "Set": ["a*", "Chess", "", "n/a", "*"],
        "Premium": ["yes", "N", "no"],
    }
    for name, texts in others.items():
        rows = np.flatnonzero(random.random(len(typed)) < 0.2)
        typed.loc[rows, name] = random.choice(texts, len(rows))
    typed.loc[1, list(others)] = "N/A"
    return typed


def with_grades(seed, rows=300):
    """A year of 300 is for training, and lacks the grades at both ends."""
    frame, results = year_group(seed, rows)
    mock = results.Grade.sample(frac=1, random_state=seed).to_numpy()
    grades = frame[["Pupil ID"]].assign(Spring=results.Grade, Autumn=np.where(frame.index % 2, results.Grade, mock))
    if rows == 300:
        grades.Spring = grades.Spring.replace({"9": "U", "8": "7"})
        grades.Autumn = grades.Autumn.replace({"U": "2", "1": "2"})
    else:
        grades.loc[rows - 2 :, ["Spring", "Autumn"]] = [["9", "U"], ["8", "u"]]
    return grades, results


def with_electives(seed, rows=300):
    frame, results = year_group(seed, rows)
    random = np.random.default_rng(seed)
    takes_french = random.random(rows) < 0.6
    french = (results.Mark.astype(int) + random.normal(0, 5, rows)).clip(1, 95).round().astype(int).astype(str)
    frame = frame[["Pupil ID", "Attendance"]].assign(
        **{
            "Maths Mock": frame.Mock,
            "French Mock": french.where(takes_french, ""),
            "Maths Target": random.integers(3, 8, rows).astype(str),
            "French Target": np.where(takes_french, random.integers(3, 8, rows).astype(str), ""),
        }
    )
    return frame, pd.DataFrame({"Maths GCSE": results.Grade, "French GCSE": results.Grade.where(takes_french, "")})
