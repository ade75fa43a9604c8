"""What a column or a result is, as far as its words tell. The words are in `resources/languages`."""

import re
from collections.abc import Collection
from enum import Enum, auto

from bayesgui.basics.languages import entries_of, languages, word_key, words, words_by_language
from bayesgui.tables.cells.blanks import says_no_mark
from bayesgui.tables.cells.synonyms import truth_of
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column

_MOST_TRAIT_VALUES = 40
_FEWEST_TELLING_VALUES = 3
_MOST_GENDERS = 5
_MOST_CODES = 10
_FULL_SHARE = 100
_LONGEST_ABBREVIATION = 3
_MOST_VERDICTS = 6
_BEST_GRADE, _WORST_GRADE = 0.6, 6
"""German grades, where 1+ is a third under 1."""
_DIGIT_TRUTHS = {"1": True, "0": False}
_DASHES = re.compile(r"[-–—.]+")
_LAST_NUMBERS = re.compile(r"( \d+)+$")


class _Tone(Enum):
    GOOD = auto()
    BAD = auto()
    MIXED = auto()
    NEUTRAL = auto()


def is_protected_trait(column: Column) -> bool:
    """Sex, ethnicity, religion, disability, home language, care, poverty and the like, by heading or by values."""
    if names_a_trait(column.name):
        return not _holds_quantities(column)
    if column.kind != "category":
        return False
    # In one class, the words that give a trait away are often rare, and so are no longer among its values.
    values = list(filter(None, column.cell_texts)) if column.pool else column.values
    if len(values) >= _MOST_TRAIT_VALUES:
        return False
    if any(map(words("protected value alone").matches, values)):
        return True
    telling = sum(map(words("protected value").starts, values))
    return telling >= _FEWEST_TELLING_VALUES or _are_sexes(values) or _are_sexes(column.values)


def is_failing(heading: str, value: str) -> bool:
    """`Fail` or `Dropout`; also `No` under Passed, and `Yes` under At risk."""
    return _tone_of_result(heading, value) in (_Tone.BAD, _Tone.MIXED)


def failing_initial(values: Collection[str]) -> str | None:
    """F beside P, or R beside A in Spanish. Alone, such a letter could mean anything."""
    by_key = {value.casefold(): value for value in values}
    for language in languages():
        failing = [by_key[word] for word in entries_of("fail", language) if word in by_key]
        if failing and any(word in by_key for word in entries_of("pass", language)):
            return failing[0]
    return None


def is_no_grade(value: str) -> bool:
    """It stands below the grades in their order, but says that none was given."""
    return says_no_mark(value) or words("no grade").matches(value)


def is_pending(value: str) -> bool:
    """It holds the place of a result that is not known yet."""
    return _DASHES.fullmatch(value) is not None or words("pending").matches(value)


def more_is_worse(heading: str) -> bool:
    """True of Absences or Risk, where the highest band is the one to catch."""
    return _tone(heading, "trouble") is _Tone.BAD


def is_rank(heading: str) -> bool:
    """True of `Class rank`, where 1 is the best, but not of `Percentile rank`."""
    return words("rank").found_in(heading) and not words("not a rank").found_in(heading)


def low_is_best(heading: str, numbers: Collection[float]) -> bool:
    """A rank, or grades from 1 to 6 under a heading such as `Note`.

    The Swiss use the same word and numbers with 6 as the best, so check the answer against the marks.
    """
    if is_rank(heading):
        return True
    are_grades = all(_BEST_GRADE <= number <= _WORST_GRADE for number in numbers)
    return are_grades and words("low is best").found_in(heading)


def is_forecast(heading: str) -> bool:
    """A target, a prediction or an estimate, as against what a pupil got."""
    return words("forecast", "target").found_in(heading)


def is_target(heading: str) -> bool:
    return words("target").found_in(heading)


def is_headed_as_the_result(column: Column) -> bool:
    """`Result`, `Final grade` or `Passed?`, but not `Mock result`."""
    heading = _LAST_NUMBERS.sub("", word_key(column.name))
    if not words("result", "final", "mark", "result qualifier", "joining word").covers(heading):
        return False
    is_final_mark = words("final").found_in(heading) and words("mark").found_in(heading)
    return is_final_mark or words("result").found_in(heading)


def may_be_a_result(column: Column) -> bool:
    """By a word of its heading, by values such as Pass and Fail, or as a question such as Needs support."""
    heading = column.name
    if words("earlier", "forecast", "target", "survey").found_in(heading):
        return False
    if words("maybe result").found_in(heading):
        return True
    if column.distinct <= _MOST_VERDICTS and any(map(words("verdict").matches, column.values)):
        return True
    return column.distinct == 2 and words("trouble", "passing").found_in(heading)


def is_background(column: Column) -> bool:
    """Where or with whom a pupil learns, or an answer to a survey: sheets often end with these."""
    heading = column.name
    if words("survey").found_in(heading):
        return True
    return words("background").found_in(heading) and words("background", "background qualifier").covers(heading)


def names_a_person(heading: str) -> bool:
    """True of `Pupil ID` and `UPN`, but not of `Record ID`."""
    return words("person", "pupil id").found_in(heading)


def names_a_trait(heading: str) -> bool:
    traits = words("protected")
    if traits.found_in(words("not protected").without(heading)):
        return True
    return traits.matches(words("trait qualifier").without(heading))


def _holds_quantities(column: Column) -> bool:
    """Marks in Religion or in PP, a past paper, or a school's share of free meals. Other numbers could be codes."""
    if column.kind != "number" or column.distinct <= _MOST_CODES:
        return False
    has_fractions = column.unit == "%" or any(column.levels % 1)
    are_percentages = column.distinct > _MOST_TRAIT_VALUES and column.levels[-1] <= _FULL_SHARE
    is_abbreviation = column.name.isascii() and len(column.name) <= _LONGEST_ABBREVIATION
    return bool(has_fractions or are_percentages or is_abbreviation or subject_of(column.name))


def _are_sexes(values: Collection[str]) -> bool:
    """A man and a woman in one language. Initials such as M and F count only where there is nothing else."""
    if not 2 <= len(values) <= _MOST_GENDERS:
        return False
    if len(values) > 2:
        values = [value for value in values if len(value) > 1 or not value.isascii()]
    women = words_by_language("of women")
    for language, men in words_by_language("of men").items():
        if any(map(men.matches, values)) and any(map(women[language].matches, values)):
            return True
    return False


def _tone_of_result(heading: str, value: str) -> _Tone:
    answer = _answer_to(heading, value)
    if answer is not None:
        return _tone_of_answer(heading, answer)
    tone = _tone(value, "failing")
    if tone is _Tone.NEUTRAL and words("below").found_in(value) and not more_is_worse(heading):
        return _Tone.BAD
    return tone


def _answer_to(heading: str, value: str) -> bool | None:
    """A yes or a no. An initial, such as J or S, is read in the language of the heading."""
    if value in _DIGIT_TRUTHS:
        return _DIGIT_TRUTHS[value]
    answer = truth_of(value)
    if answer is not None or len(value) > 1:
        return answer
    for language, passing in words_by_language("passing").items():
        if passing.found_in(heading) or words_by_language("trouble")[language].found_in(heading):
            return truth_of(value, language)
    return None


def _tone_of_answer(heading: str, answer: bool) -> _Tone:
    question = _tone(heading, "trouble")
    if question is _Tone.MIXED:
        return _Tone.NEUTRAL
    return question if answer else _opposite(question)


def _tone(text: str, bad_list: str) -> _Tone:
    """Whether a text speaks of passing or of the bad list's words. A denial before them turns it round."""
    parts = words("denial", "passing", bad_list).find_all(text)
    is_good = any(map(words("passing").matches, parts))
    is_bad = any(map(words(bad_list).matches, parts))
    if is_good and is_bad:
        return _Tone.MIXED
    if not (is_good or is_bad):
        return _Tone.NEUTRAL
    tone = _Tone.GOOD if is_good else _Tone.BAD
    if words("denial").matches(parts[0]):
        return _opposite(tone)
    return tone


def _opposite(tone: _Tone) -> _Tone:
    return {_Tone.GOOD: _Tone.BAD, _Tone.BAD: _Tone.GOOD}.get(tone, tone)
