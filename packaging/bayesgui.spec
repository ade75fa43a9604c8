"""PyInstaller's recipe for all three systems. build.py runs it."""

import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import identity
from facts import HERE, NOTICES, PROJECT, SYSTEMS, VERSION, work_folder
from icons import write_icon, write_welcome_panel
from notices import notices
from pruning import LINUX_LIBRARIES, UNUSED_MODULES, pruned

system = SYSTEMS[sys.platform]
work = work_folder(system)

# Commands and the heavier parts of the window are imported by name, which PyInstaller cannot follow.
own_files = [path.relative_to(PROJECT) for path in (PROJECT / "bayesgui").rglob("*.py")]
own_modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in own_files]

found = Analysis(
    [HERE / "start.py"],
    pathex=[str(PROJECT)],
    hiddenimports=[*own_modules, *collect_submodules("chardet"), *collect_submodules("pyreadstat")],
    datas=[(PROJECT / "resources", "bayesgui/resources"), *collect_data_files("chardet")],
    excludes=list(UNUSED_MODULES),
    hooksconfig={"matplotlib": {"backends": ["Agg", "svg", "pdf"]}},
)
if system == "linux":
    found.exclude_system_libraries(LINUX_LIBRARIES)
binaries, datas = pruned(found.binaries), pruned(found.datas)
# This start-up hook would have matplotlib index every font on the computer again at each start.
scripts = [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"]

sources = [source for _, source, _ in (*scripts, *found.pure, *binaries, *datas)]
(work / NOTICES).write_text(notices(sources), encoding="utf-8")
modules = PYZ(found.pure)


def program(name, **details):
    return EXE(modules, scripts, name=name, exclude_binaries=True, upx=False, **details)


if system == "windows":
    icon = str(write_icon(work / "bayesgui.ico"))
    write_welcome_panel(work / "welcome.bmp")
    programs = [
        program(name, console=console, icon=icon, version=identity.version_resource(name, description))
        for name, console, description in (
            ("bayesgui", False, "bayesgui"),
            ("bayesgui-cli", True, "bayesgui command line"),
        )
    ]
else:
    programs = [program("bayesgui", console=system == "linux")]

if system == "macos":
    BUNDLE(
        COLLECT(*programs, binaries, datas, [(NOTICES, str(work / NOTICES), "DATA")], name="bayesgui"),
        name="bayesgui.app",
        icon=str(write_icon(work / "bayesgui.icns")),
        bundle_identifier=identity.BUNDLE_NAME,
        version=VERSION,
        info_plist=identity.info_plist(),
    )
else:
    COLLECT(*programs, binaries, datas, name="bayesgui")
