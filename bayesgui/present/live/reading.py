"""The formula that turns one of the user's cells into a value that the model knows."""

from bayesgui.basics.languages import entries_of
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.examples import Attribute
from bayesgui.prepare.missing.gaps import EMPTY, means_missed
from bayesgui.prepare.scales.notation import PER_CENT
from bayesgui.present.live.formulas import Area, figure, first_that_holds, first_that_works, looked_up, quoted
from bayesgui.present.live.model_sheet import Entry, ModelSheet
from bayesgui.present.live.spellings import SPACES, Meaning, Spellings
from bayesgui.present.live.values import NOT_UNDERSTOOD, UNKNOWN, number_cell

_LARGEST_FRACTION = 2.0
"""Of a whole. Among percentages, 85 typed into a cell without their format is 85%, not 8500%."""


def reading_formula(coding: Coding, cell: str, spellings: Spellings, sheet: ModelSheet) -> str:
    attribute = coding.attribute
    lines: list[list[Entry]] = [["(empty cell)", spellings.of_empty]]
    lines += [[written, _entry(attribute, meaning)] for written, meaning in spellings.meanings.items()]
    if not attribute.is_number:
        lines.append(["(any other word)", spellings.of_other_words])
    table = sheet.add_table([f"{attribute.name}, written as", "Counts as"], lines)
    of_empty = str(table.cell(0, 1))
    look_ups = []
    if spellings.meanings:
        look_ups = _look_ups(cell, table.lines(1, 1 + len(spellings.meanings)), spellings)
    if attribute.is_number:
        reading = _number(coding, cell, spellings, look_ups, _code(attribute, cell, of_empty, sheet))
    else:
        reading = first_that_works([*look_ups, str(table.lines(-1).column(1))])
    return first_that_holds([(f"ISERROR({cell})", quoted(UNKNOWN)), (f'{_tidied(cell)}=""', of_empty)], reading)


def _entry(attribute: Attribute, meaning: Meaning) -> Entry:
    if isinstance(meaning, str):
        return meaning
    return number_cell(attribute, meaning)


def _look_ups(cell: str, table: Area, spellings: Spellings) -> list[str]:
    written = table.column(0)
    meanings = table.column(1)
    loosely = looked_up(_matches(cell, written), meanings)
    if spellings.case_matters:
        return [looked_up(f"EXACT({written},{_tidied(cell)})", meanings), loosely]
    return [loosely]


def _tidied(cell: str) -> str:
    for space in SPACES:
        cell = f'SUBSTITUTE({cell},{quoted(space)}," ")'
    return f"TRIM({cell})"


def _matches(cell: str, texts: Area) -> str:
    """For each text, 1 if the cell says it, in any case and with or without a full stop."""
    key = f"LOWER({_tidied(cell)})"
    return f'EXACT(LOWER({texts}),{key})+EXACT(LOWER({texts})&".",{key})'


def _number(coding: Coding, cell: str, spellings: Spellings, look_ups: list[str], code: str) -> str:
    from_number = _rescaled(coding, cell, spellings)
    if any(not isinstance(written, str) or written[-1].isdigit() for written in spellings.meanings):
        from_number = first_that_works([*look_ups, from_number])
    from_text = first_that_works([*look_ups, *_numbers_in_text(coding, cell, spellings), code])
    return f"IF(ISNUMBER({cell}),{from_number},{from_text})"


def _rescaled(coding: Coding, cell: str, spellings: Spellings) -> str:
    if not spellings.in_fractions:
        return _times(cell, spellings.factor)
    largest_trained = max(abs(coding.spread.low), abs(coding.spread.high)) if coding.spread else 0.0
    largest = _LARGEST_FRACTION * max(1.0, largest_trained / spellings.factor / PER_CENT)
    in_per_cent = f"IF(ABS({cell})>{figure(largest)},{cell},{cell}*{PER_CENT})"
    return _times(in_per_cent, spellings.factor)


def _times(number: str, factor: float) -> str:
    if factor == 1:
        return number
    return f"ROUND({number}*{figure(factor)},12)"


def _numbers_in_text(coding: Coding, cell: str, spellings: Spellings) -> list[str]:
    if coding.kind == "date":
        return [f'IF(MID({cell},5,1)="-",DATE(LEFT({cell},4),MID({cell},6,2),MID({cell},9,2)),NA())']
    # With an exponent after it, Excel cannot take 3-4 or 5/10 for a date.
    formulas = [_times(f'VALUE(TRIM(SUBSTITUTE({cell},"%",""))&"E0")', spellings.factor)]
    if coding.total:
        slash = f'FIND("/",{cell})'
        mark = f"VALUE(LEFT({cell},{slash}-1))*{coding.total}/VALUE(MID({cell},{slash}+1,9))"
        formulas.append(f"ROUND({mark},2)" if coding.attribute.unit == "%" else mark)
    return formulas


def _code(attribute: Attribute, cell: str, of_empty: str, sheet: ModelSheet) -> str:
    """For a text among numbers that training never met."""
    cases = []
    if attribute.absences:
        signs = sheet.shared_list("Signs that stand for an empty cell", entries_of("written for empty"))
        cases.append((f"SUMPRODUCT({_matches(cell, signs)})>0", of_empty))
    if any(means_missed(absence.texts[0]) for absence in attribute.absences):
        words = sheet.shared_list("Other words for missed work", _words_for_missed_work())
        missed = attribute.absence_names[attribute.missed_absence]
        cases.append((f"SUMPRODUCT({_matches(cell, words)})>0", quoted(missed)))
    return first_that_holds(cases, quoted(NOT_UNDERSTOOD))


def _words_for_missed_work() -> list[str]:
    listed_words = dict.fromkeys([*entries_of("absent"), *entries_of("absent among numbers")])
    return [word for word in listed_words if word != EMPTY and means_missed(word)]
