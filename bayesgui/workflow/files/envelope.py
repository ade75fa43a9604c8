"""What model and project files share: JSON that names its kind and format version, checked before it is used."""

import hashlib
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from bayesgui.basics.files import read_bytes, write_bytes
from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.problem import Problem
from bayesgui.workflow.files.migration import from_format_1

FORMAT_VERSION = 2
FileKind = Literal["model", "project"]
Content = TypeVar("Content")


class _Envelope(msgspec.Struct, omit_defaults=True):
    bayesgui: str
    format: int
    content: msgspec.Raw = msgspec.Raw()
    sha256: str = ""


def save(path: Path, kind: FileKind, content: object) -> None:
    """A model is sealed with a checksum, because one changed digit would change predictions unseen."""
    text = to_json(content)
    if kind == "model":
        write_bytes(path, to_json(_Envelope(kind, FORMAT_VERSION, msgspec.Raw(text), _checksum(text))))
    else:
        write_bytes(path, msgspec.json.format(to_json(_Envelope(kind, FORMAT_VERSION, msgspec.Raw(text)))) + b"\n")


def load(path: Path, kind: FileKind, content_type: type[Content]) -> Content:
    try:
        envelope = from_json(read_bytes(path).removeprefix(b"\xef\xbb\xbf"), _Envelope)
        if envelope.bayesgui != kind:
            raise Problem(
                f"{path.name} is a {envelope.bayesgui} file, not a {kind} file.", f"Choose a .bayes{kind} file."
            )
        if envelope.format > FORMAT_VERSION:
            raise Problem(f"{path.name} was saved by a newer version of bayesgui.", "Install that version to open it.")
        if kind == "model" and envelope.sha256 != _checksum(bytes(envelope.content)):
            raise damaged(path, kind)
        if envelope.format == 1:
            return from_json(from_format_1(envelope.content, kind), content_type)
        return from_json(envelope.content, content_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise damaged(path, kind) from None


def damaged(path: Path, kind: FileKind) -> Problem:
    return Problem(f"{path.name} is damaged, or is not a bayesgui {kind}.", f"Use a backup, or save the {kind} again.")


def _checksum(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()
