"""Files of format 1, rewritten as plain data so that they mean in format 2 what they meant when saved."""

from typing import Any

import msgspec

from bayesgui.basics.plain_data import from_json, to_json

Content = dict[str, Any]


def from_format_1(saved: msgspec.Raw, kind: str) -> bytes:
    content = from_json(saved, Content)
    if kind == "project":
        _keep_the_three_models(content)
        _keep_filling_down(content)
    if kind == "model":
        _keep_the_old_rules(content.get("preparation"))
        _mark_the_old_durations(content.get("preparation"))
    return to_json(content)


def _keep_the_three_models(project: Content) -> None:
    """A project that names no models had these ticked."""
    project.setdefault("learners", [{"kind": "nb"}, {"kind": "knn"}, {"kind": "c45"}])


def _keep_filling_down(part: object) -> None:
    """In every source, wherever it stands: a class that was written once filled the blanks below it."""
    if isinstance(part, list):
        for item in part:
            _keep_filling_down(item)
    if not isinstance(part, dict):
        return
    _keep_filling_down(list(part.values()))
    if "path" in part and isinstance(part.setdefault("reading", {}), dict):
        part["reading"]["fills_groups"] = True


def _mark_the_old_durations(preparation: object) -> None:
    if isinstance(preparation, dict):
        preparation["release_1_durations"] = True


def _keep_the_old_rules(holder: object) -> None:
    """A model's steps, and its look-ups' own, must give the inputs that it learned from: a U was blank, not 0."""
    steps = holder.get("steps") if isinstance(holder, dict) else None
    if not isinstance(steps, list):
        return
    for step in steps:
        if isinstance(step, dict):
            step["release_1_rules"] = True
            _keep_the_old_rules(step)
