"""One file with the licence of everything that the frozen app really holds."""

import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from facts import HERE, PROJECT, VERSION

Licence = tuple[str, list[str]]

_KEPT = HERE / "licences"
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
_QT = ("pyside6_essentials", "shiboken6")  # Their wheels hold no licence text.


def notices(sources: Iterable[str]) -> str:
    """Given the files that the app was made from."""
    shipped = set(map(Path, sources))
    licences = [
        ("bayesgui", _texts([PROJECT / "LICENSE"])),
        ("Qt and Qt for Python", _texts([_KEPT / "LGPL-3.0.txt", _KEPT / "GPL-3.0.txt"])),
        ("GNU libiconv", _texts([_KEPT / "LGPL-2.1.txt"])),
        _of_python(),
        *sorted(_of_wheels(shipped)),
        *sorted(_of_conda_packages(shipped)),
        *sorted(_of_debian_packages(shipped)),
    ]
    preface = _text(_KEPT / "preface.txt").format(version=VERSION, qt=metadata.version("shiboken6"))
    return "\n\n".join([preface, *(_section(*licence) for licence in licences)])


def _of_python() -> Licence:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    files = [path for folder in folders for path in Path(folder).glob("LICENSE*")]
    return f"Python {sys.version.split()[0]}", _texts(files)


def _of_wheels(shipped: set[Path]) -> Iterator[Licence]:
    for wheel in metadata.distributions():
        files = [Path(wheel.locate_file(line.split(",")[0])) for line in (wheel.read_text("RECORD") or "").splitlines()]
        if wheel.name.lower() not in (*_QT, "bayesgui") and not shipped.isdisjoint(files):
            own_texts = _texts(file for file in files if _LICENCE_FILE.search(file.as_posix()))
            # What a wheel leaves out, its own licence or those of the code compiled into it, is kept here.
            kept_texts = _texts(_KEPT.glob(f"{wheel.name}.txt"))
            crate_lists = [_crates(file) for file in files if file.name.endswith(".cyclonedx.json")]
            yield f"{wheel.name} {wheel.version}", [*own_texts, *kept_texts, *crate_lists]


def _crates(bill_of_materials: Path) -> str:
    """A wheel written in Rust names the crates that it was compiled with, but holds none of their licences."""
    lines = []
    for crate in json.loads(_text(bill_of_materials))["components"]:
        if crate.get("scope") == "excluded":  # Needed only while building.
            continue
        terms = ", ".join(licence["expression"] for licence in crate["licenses"])
        lines.append(f"{crate['name']} {crate['version']}: {terms}")
        if "author" in crate:
            lines.append(f"    {crate['author']}")
        lines += [f"    {link['url']}" for link in crate.get("externalReferences", []) if link["type"] == "vcs"]
    return "\n".join(lines)


def _of_conda_packages(shipped: set[Path]) -> Iterator[Licence]:
    """A Python from conda keeps libffi, OpenSSL and the like in packages of their own."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(_text(record))
        if package["name"] != "python" and any(Path(sys.base_prefix, file) in shipped for file in package["files"]):
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = _texts(file for file in files if file.is_file() and file.suffix.lower() not in (".rtf", ".docx"))
            yield f"{package['name']} {package['version']}", texts


def _of_debian_packages(shipped: set[Path]) -> Iterator[Licence]:
    if sys.platform == "linux":
        libraries = [
            f"*/{path.name}"
            for path in shipped
            if path.parts[:2] == ("/", "lib") or path.parts[:3] == ("/", "usr", "lib")
        ]
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True, check=True).stdout
        for name in {line.split(":")[0] for line in owners.splitlines()}:
            yield name, _texts([Path("/usr/share/doc", name, "copyright")])


def _section(title: str, texts: list[str]) -> str:
    if not texts:
        raise SystemExit(f"No licence was found for {title}, so it cannot be shipped.")
    return "\n\n".join([f"{'=' * 100}\n{title}\n{'=' * 100}", *dict.fromkeys(texts)])


def _texts(files: Iterable[Path]) -> list[str]:
    return [_text(file) for file in files]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip("\n")
