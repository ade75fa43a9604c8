"""Absences and estimates, in words."""

from collections.abc import Iterable

from bayesgui.prepare.examples import Attribute, Examples

_DIGITS_OF_AN_ESTIMATE = 3


def case_text(case: Examples, at: int) -> str:
    """A case's value, which says so if it is an estimate. Empty where it is unknown."""
    attribute = case.attributes[at]
    source = case.source_of_estimate(at, 0)
    if source is None:
        return case.text(at, 0)
    if attribute.is_number:
        return f"about {attribute.show(float(case.numbers(at)[0]), _DIGITS_OF_AN_ESTIMATE)}, from {source.name}"
    return f"probably {case.text(at, 0)}, from {source.name}"


def absence_places(attributes: Iterable[Attribute]) -> list[str]:
    """Where each absence of a number stands among its marks, for a model that measures distances."""
    return [
        f"In {attribute.name}, '{absence.name}' stands at {attribute.show(absence.like, _DIGITS_OF_AN_ESTIMATE)}."
        for attribute in attributes
        if attribute.is_number
        for absence in attribute.absences
    ]
