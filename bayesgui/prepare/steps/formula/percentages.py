"""Following a percentage through arithmetic, as one follows a unit. The numbers themselves are never changed."""

from collections.abc import Sequence

import numpy as np

from bayesgui.prepare.steps.formula.values import Numbers, Value, percent_power, with_percent_power

_KEEPING_THE_SCALE = {
    *("SUM", "AVERAGE", "MIN", "MAX", "ROUND", "ROUNDUP", "ROUNDDOWN", "INT", "MOD", "ABS"),
    *("IF", "IFS", "IFERROR", "sign -", "sign +"),
}


def after_sign(sign: str, left: Value, right: Value, result: Value) -> Value:
    """Half of a percentage is one, and so is a sum with one in it. One percentage over another is a plain ratio."""
    first = percent_power(left)
    second = percent_power(right)
    makes_a_fraction = (sign, _constant(right)) in (("/", 100), ("*", 0.01))
    if first and makes_a_fraction:
        power = first - 1
    elif first and (sign, _constant(right)) == ("*", 100):
        power = first + 1
    elif sign == "*":
        power = first + second
    elif sign == "/":
        power = first - second
    elif sign == "^":
        power = first * (_constant(right) or 0)
    else:
        power = max(first, second, key=abs)
    return _with_power(result, power)


def after_function(name: str, arguments: Sequence[Value], result: Value) -> Value:
    if name == "POWER":
        return after_sign("^", arguments[0], arguments[1], result)
    if name == "SQRT":
        return _with_power(result, percent_power(arguments[0]) / 2)
    if name in _KEEPING_THE_SCALE:
        return _with_power(result, max(map(percent_power, arguments), key=abs))
    return result


def _with_power(result: Value, power: float) -> Value:
    if not isinstance(result, Numbers) or result.kind in ("date", "truth"):
        return result
    return with_percent_power(result, round(power, 6))


def _constant(value: Value) -> float | None:
    """A plain number that is the same in every row."""
    if not isinstance(value, Numbers) or value.kind != "number" or percent_power(value) or not len(value.values):
        return None
    return float(value.values[0]) if np.all(value.values == value.values[0]) else None
