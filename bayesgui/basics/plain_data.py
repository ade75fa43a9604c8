"""Settings and fitted values as JSON, checked against their declared types when read back."""

from typing import Any, Literal, TypeVar, get_origin

import msgspec
import numpy as np

Value = TypeVar("Value")

_DTYPES = {"f": np.float64, "i": np.int64, "u": np.int64, "b": np.bool_}


class _Array(msgspec.Struct):
    of: Literal["f", "i", "u", "b"]
    shape: list[int]
    values: list[int | float | bool | None]
    """JSON has no NaN, so it is written as null. Nor has it infinity: never store one."""


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_from_numpy)


def from_json(content: bytes | msgspec.Raw, kind: type[Value]) -> Value:
    """Raises `msgspec.DecodeError` when the content is not a `kind`."""
    return msgspec.json.decode(content, type=kind, dec_hook=_to_numpy)


def _from_numpy(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return {"of": value.dtype.kind, "shape": value.shape, "values": value.ravel().tolist()}
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))


def _to_numpy(kind: Any, plain: object) -> object:
    if (get_origin(kind) or kind) is not np.ndarray:
        raise NotImplementedError(kind)
    array = msgspec.convert(plain, _Array)
    try:
        return np.array(array.values, dtype=_DTYPES[array.of]).reshape(array.shape)
    except OverflowError as error:
        raise ValueError(error) from error
