"""A learner's settings, listed from its annotations and spelt as `knn:textbook,k=3`."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, number
from bayesgui.learners.contract import Learner
from bayesgui.learners.registry import LEARNERS, AnyLearner, short_name

Simple = inspect.BoolType | inspect.IntType | inspect.FloatType | inspect.LiteralType
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclass(frozen=True)
class Setting:
    field: str
    title: str
    description: str
    kind: Simple
    default: Any

    @property
    def word(self) -> str:
        return self.field.replace("_", "-")

    @property
    def allowed(self) -> str:
        if isinstance(self.kind, inspect.BoolType):
            return "yes or no"
        if isinstance(self.kind, inspect.LiteralType):
            return listed(map(str, self.kind.values), "or")
        limits = {"from": self.kind.ge, "over": self.kind.gt, "up to": self.kind.le, "under": self.kind.lt}
        what = "a whole number" if isinstance(self.kind, inspect.IntType) else "a number"
        return " ".join([what, *(f"{word} {number(limit)}" for word, limit in limits.items() if limit is not None)])


def settings_of(learner: type[Learner]) -> list[Setting]:
    """Those that a single word or number can set, apart from the preset."""
    described = inspect.type_info(learner)
    assert isinstance(described, inspect.StructType)
    found = []
    for field in described.fields:
        kind, about = _unwrapped(field.type)
        if "title" in about and isinstance(kind, Simple):
            found.append(Setting(field.name, about["title"], about.get("description", ""), kind, field.default))
    return found


def parse_spec(spec: str) -> AnyLearner:
    name, _, rest = spec.strip().lower().partition(":")
    if name not in LEARNERS:
        raise Problem(f"'{name}' is not a model.", f"Choose {listed(LEARNERS, 'or')}.")
    learner = LEARNERS[name]
    words = [word.strip() for word in rest.split(",") if word.strip()]
    fields: dict[str, Any] = {"textbook": "textbook" in words}
    for word in words:
        if word not in ("textbook", "automatic", "auto"):
            fields |= _parsed_setting(learner, word)
    return learner(**fields)


def spec_of(learner: Learner) -> str:
    words = ["textbook"] if learner.textbook else []
    for setting in settings_of(type(learner)):
        value = getattr(learner, setting.field)
        if value != setting.default:
            text = ("yes" if value else "no") if isinstance(value, bool) else str(value).removesuffix(".0")
            words.append(f"{setting.word}={text}")
    return f"{short_name(learner)}:{','.join(words)}".rstrip(":")


def _parsed_setting(learner: type[AnyLearner], word: str) -> dict[str, Any]:
    key, _, text = (part.strip() for part in word.partition("="))
    settings = {setting.word: setting for setting in settings_of(learner)}
    setting = settings.get(key.replace("_", "-"))
    if setting is None:
        known = listed(["textbook", *settings], "or", most=20)
        raise Problem(f"'{key}' is not a setting of {short_name(learner)}.", f"Use {known}.")
    value = _SWITCHES.get(text, text) if isinstance(setting.kind, inspect.BoolType) else text
    try:
        parsed = getattr(msgspec.convert({setting.field: value}, learner, strict=False), setting.field)
        if parsed is not None and parsed != float("inf"):
            return {setting.field: parsed}
    except msgspec.ValidationError:
        pass
    raise Problem(f"'{text}' will not do for {key} of {short_name(learner)}.", f"Give {setting.allowed}.")


def _unwrapped(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """The type inside `Annotated[...] | None`, with its title and description."""
    if isinstance(kind, inspect.Metadata):
        inner, about = _unwrapped(kind.type)
        return inner, about | (kind.extra_json_schema or {})
    if isinstance(kind, inspect.UnionType):
        return _unwrapped(next(option for option in kind.types if not isinstance(option, inspect.NoneType)))
    return kind, {}
