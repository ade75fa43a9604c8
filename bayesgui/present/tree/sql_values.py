"""A table's cells as a model reads them, in SQLite's SQL. Users' text appears only inside quotes."""

import string
from collections.abc import Iterable, Sequence

import numpy as np

from bayesgui.basics.languages import entries_of
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute, Surrogate
from bayesgui.prepare.missing.gaps import EMPTY
from bayesgui.prepare.scales.unseen_grades import UNGRADED
from bayesgui.tables.cells.blanks import BLANKS
from bayesgui.tables.cells.synonyms import answer_words, plain_words
from bayesgui.tables.kinds import value_key
from bayesgui.tables.yes_or_no import NO, YES

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_SECONDS_IN_A_DAY = 86400


def value_sql(coding: Coding, codings: Sequence[Coding]) -> list[str]:
    """The ways to an attribute's number or category, in the order tried. Each is NULL where it does not apply."""
    by_name = {other.name: other for other in codings}
    attribute = coding.attribute
    estimates = [_estimate(attribute, surrogate, by_name[surrogate.name]) for surrogate in attribute.surrogates]
    absences = [_absence(attribute)] if attribute.absences else []
    return [_mark(coding), *absences, *estimates]


def number_sql(attribute: Attribute, value: float) -> str:
    """A real date is written as one, so that it is turned into days just as the cells are."""
    seconds = round(value * _SECONDS_IN_A_DAY) if attribute.is_date else 0
    is_absence = any(value == absence.counts_as for absence in attribute.absences)
    if attribute.is_date and not is_absence:
        moment = str(np.datetime64(seconds, "s")).replace("T", " ").removesuffix(" 00:00:00")
        return _days(text_sql(moment))
    return repr(float(value)).removesuffix(".0")


def text_sql(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def name_sql(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def among_sql(subject: str, texts: Iterable[str]) -> str:
    quoted = list(map(text_sql, texts))
    if len(quoted) == 1:
        return f"{subject} = {quoted[0]}"
    return f"{subject} IN ({', '.join(quoted)})"


def _cell(attribute: Attribute) -> str:
    return f"t.{name_sql(attribute.name)}"


def _folded_cell(attribute: Attribute) -> str:
    return f"RTRIM(LOWER(TRIM(COALESCE({_cell(attribute)}, ''))), '.')"


def _folded(texts: Iterable[str]) -> list[str]:
    """As `_folded_cell` leaves each, however it is capitalised. SQLite lowers only A to Z."""
    forms = (form for text in texts for form in (text, text.lower(), text.upper(), text.capitalize()))
    return sorted({form.translate(_ASCII_LOWER).strip(" ").rstrip(".") for form in forms})


def _days(moment: str) -> str:
    return f"STRFTIME('%s', {moment}) / {_SECONDS_IN_A_DAY}.0"


def _mark(coding: Coding) -> str:
    cell = _cell(coding.attribute)
    if coding.kind == "category":
        return _category(coding)
    if coding.kind == "date":
        return _days(cell)
    is_number = f"CAST({cell} AS REAL) = {cell}"
    if coding.notation.codes:
        is_number += f" AND CAST({cell} AS REAL) NOT IN ({', '.join(map(repr, coding.notation.codes))})"
    cases = [f"WHEN {is_number} THEN CAST({cell} AS REAL)"]
    if coding.ungraded is not None:
        is_ungraded = among_sql(_folded_cell(coding.attribute), _folded([UNGRADED]))
        cases.append(f"WHEN {is_ungraded} THEN {number_sql(coding.attribute, coding.ungraded)}")
    return f"CASE {' '.join(cases)} END"


def _category(coding: Coding) -> str:
    """Case is ignored, unless it is what tells two categories apart."""
    attribute = coding.attribute
    written = spellings_of(coding)
    folded = [_folded(spellings) for spellings in written]
    ignores_case = len(set().union(*folded)) == sum(map(len, folded))
    subject = _folded_cell(attribute) if ignores_case else f"COALESCE({_cell(attribute)}, '')"
    choices = [
        f"WHEN {among_sql(subject, spellings)} THEN {text_sql(name)}"
        for name, spellings in zip(attribute.categories, folded if ignores_case else written, strict=True)
    ]
    if coding.pool:
        is_blank = among_sql(f"TRIM(COALESCE({_cell(attribute)}, ''))", sorted(BLANKS))
        choices.append(f"WHEN NOT {is_blank} THEN {text_sql(attribute.categories[coding.pool.code])}")
    return f"CASE {' '.join(choices)} END" if choices else "NULL"


def spellings_of(coding: Coding) -> list[list[str]]:
    """For each category: its name, the values merged into it, and the words that say the same, such as Y for Yes."""
    code_of = coding.code_of
    code_of_key = {value_key(name): code for name, code in code_of.items()}
    family = plain_words(code_of_key)
    code_of_meaning = {family[key]: code for key, code in code_of_key.items() if key in family}
    alike = {word: code_of_meaning[meaning] for word, meaning in family.items() if meaning in code_of_meaning}
    alike |= {f"{name}.0": code for name, code in code_of.items() if name.isdecimal()}
    if coding.blank_is_no:
        for answer, texts in ((NO, (EMPTY, *answer_words("no"))), (YES, answer_words("yes"))):
            if answer in code_of:
                alike |= dict.fromkeys(texts, code_of[answer])
    code_of |= {word: code for word, code in alike.items() if word not in code_of_key}
    spellings: list[list[str]] = [[] for _ in coding.attribute.categories]
    for spelling, code in code_of.items():
        spellings[code].append(spelling)
    return spellings


def _absence(attribute: Attribute) -> str:
    codes = [text for absence in attribute.absences for text in absence.texts]
    if attribute.is_number or attribute.codes_removed:
        codes += [*entries_of("written for empty"), *entries_of("absent"), *entries_of("absent among numbers")]
    else:
        codes += [text for text in BLANKS if value_key(text) in entries_of("written for empty")]
    choices = []
    for place, absence in enumerate(attribute.absences):
        texts = _folded(code for code in codes if attribute.absence_for(code) == place)
        value = repr(absence.counts_as) if attribute.is_number else text_sql(absence.name)
        choices.append(f"WHEN {among_sql(_folded_cell(attribute), texts)} THEN {value}")
    return f"CASE {' '.join(choices)} END"


def _estimate(attribute: Attribute, surrogate: Surrogate, source: Coding) -> str:
    if surrogate.by_category:
        pairs = zip(source.attribute.categories, surrogate.by_category, strict=True)
        choices = (f"WHEN {text_sql(name)} THEN {_value(attribute, estimate)}" for name, estimate in pairs)
        return f"CASE {_mark(source)} {' '.join(choices)} END"
    line = f"({surrogate.intercept!r} + {surrogate.slope!r} * ({_mark(source)}))"
    if attribute.is_number:
        return line
    nearest = f"MIN(MAX(CAST({line} + 0.5 AS INTEGER), 0), {len(attribute.categories) - 1})"
    choices = (f"WHEN {code} THEN {text_sql(name)}" for code, name in enumerate(attribute.categories))
    return f"CASE {nearest} {' '.join(choices)} END"


def _value(attribute: Attribute, number: float) -> str:
    return repr(number) if attribute.is_number else text_sql(attribute.categories[int(number)])
