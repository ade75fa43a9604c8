"""The quick parts of building. Freezing is too slow for here, and tries its own result."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

import pytest
from PIL import Image

import bayesgui
from bayesgui.cli.commands import COMMANDS

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "packaging")
    return import_module


@pytest.fixture
def notices_for(script, monkeypatch):
    monkeypatch.setattr(script("notices"), "_of_debian_packages", lambda shipped: [])
    return lambda *modules: script("notices").notices([import_module(name).__file__ for name in modules])


@pytest.fixture(scope="module")
def imported():
    names = set()
    for path in (PROJECT / "bayesgui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names


def test_the_app_depends_on_just_the_libraries_that_it_imports(imported):
    def plain(requirement):
        return re.split("[<>=]", requirement)[0].lower().replace("_", "-")

    # shiboken6 is part of PySide6.
    libraries = {name.split(".")[0] for name in imported} - sys.stdlib_module_names - {"bayesgui", "shiboken6"}
    wheels = metadata.packages_distributions()
    declared = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert {plain(wheels[library][0]) for library in libraries} == set(map(plain, declared))


def test_nothing_that_the_app_imports_is_pruned(script, imported):
    unused = tuple(f"{name}." for name in script("pruning").UNUSED_MODULES)
    assert [name for name in imported if f"{name}.".startswith(unused)] == []


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/iconengines/libqsvgicon.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/QtQuick", False),
        ("PySide6/Qt6Network.dll", False),
        ("bayesgui/resources/icons/app.svg", True),
    ],
)
def test_pruning_knows_the_names_on_each_system(script, name, wanted):
    assert bool(script("pruning").pruned([(name, "anywhere", "BINARY")])) is wanted


def test_links_go_with_what_they_point_to(script):
    def links(framework):
        folder = f"PySide6/Qt/lib/{framework}.framework"
        return [
            (framework, f"{folder}/Versions/A/{framework}", "SYMLINK"),
            (f"{folder}/Versions/Current", "A", "SYMLINK"),
            (f"{folder}/Resources", "Versions/Current/Resources", "SYMLINK"),
        ]

    top_link = ("libqvnc.so", "PySide6/Qt/plugins/platforms/libqvnc.so", "SYMLINK")
    assert script("pruning").pruned([*links("QtNetwork"), top_link, *links("QtGui")]) == links("QtGui")


def test_the_frozen_app_is_tried_with_every_command(script):
    assert {command.split()[0] for command in script("trial").COMMANDS} == set(COMMANDS)


def test_the_installers_carry_the_apps_version(script):
    assert bayesgui.__version__ == script("facts").VERSION


def test_the_notices_cover_what_is_compiled_into_the_readers(notices_for):
    text = notices_for("python_calamine", "lxml.etree", "arff")
    assert re.search(r"^quick-xml [\d.]+: MIT$", text, re.MULTILINE)
    assert "Version 2.1, February 1999" in text
    assert "Renato de Pontes Pereira" in text


def test_each_of_calamines_crates_has_its_notice_or_needs_none(notices_for):
    """An upgrade of calamine can bring a new crate."""
    kept = (PROJECT / "packaging" / "licences" / "python-calamine.txt").read_text(encoding="utf-8")
    text = notices_for("python_calamine")
    crates = re.findall(r"^([\w-]+) \d+\.\d+\.\d+: (.+)$", text, re.MULTILINE)
    needing_a_notice = [name for name, terms in crates if "Apache-2.0" not in terms or " AND " in terms]
    assert len(needing_a_notice) > 5
    assert [name for name in needing_a_notice if name not in kept] == []


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(script, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a$b.dll").touch()
    (tmp_path / "bayesgui.exe").touch()
    assert script("build").removals(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\inner\a$$b.dll"',
        r'RMDir "$INSTDIR\inner"',
        r'Delete "$INSTDIR\bayesgui.exe"',
    ]


@pytest.mark.parametrize(("name", "largest"), [("app.ico", 256), ("app.icns", 1024)])
def test_icons_are_drawn_from_the_svg(script, tmp_path, name, largest):
    with Image.open(script("icons").write_icon(tmp_path / name)) as icon:
        drawn = icon.convert("RGBA")
    assert drawn.size == (largest, largest)
    assert drawn.getpixel((0, 0))[3] == 0
    assert drawn.getpixel((largest // 2, largest // 2))[3] == 255


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are Linux's")
def test_the_desktop_entry_is_added_and_removed(tmp_path):
    app, data = tmp_path / "100% of $5", tmp_path / "data"
    shutil.copytree(PROJECT / "packaging" / "linux", app)
    (app / "desktop" / "bayesgui.svg").touch()
    entry = data / "applications" / "bayesgui.desktop"

    def run(*words):
        environment = os.environ | {"XDG_DATA_HOME": str(data)}
        subprocess.run([app / "add-to-desktop.sh", *words], env=environment, check=True, capture_output=True)

    run()
    assert entry.read_text().splitlines()[-1] == rf'Exec=/usr/bin/env "{tmp_path}/100%% of \\$5/bayesgui" %f'
    run("--remove")
    assert not entry.exists()
