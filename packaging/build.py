"""Build the app for this system into dist/: freeze it, try it, and pack it for download."""

import argparse
import gc
import platform
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from facts import COPYRIGHT, DIST, HERE, ICON, NOTICES, SYSTEMS, VERSION, frozen_app, work_folder


def freeze(system: str) -> None:
    from PyInstaller.__main__ import run

    # pefile asks for a full collection after each library that it reads, which takes minutes in all.
    gc.collect = lambda generation=2: 0
    work = work_folder(system)
    shutil.rmtree(work, ignore_errors=True)
    run([str(HERE / "bayesgui.spec"), "--log-level=WARN", f"--distpath={work}", f"--workpath={work / 'parts'}"])


def try_out(system: str) -> None:
    import trial  # It needs Qt. Packing does not, and may run under another Python.

    trial.try_out(system)


def pack(system: str) -> None:
    DIST.mkdir(exist_ok=True)
    packer = {"windows": _pack_windows, "linux": _pack_linux, "macos": _pack_macos}[system]
    for download in packer(frozen_app(system)):
        print(f"{download}  {download.stat().st_size / 2**20:.1f} MiB")


def _pack_windows(app: Path) -> list[Path]:
    shutil.copy(app.parent / NOTICES, app)
    (app.parent / "removals.nsh").write_text(removals(app), encoding="utf-8")
    installer = DIST / f"bayesgui-{VERSION}-windows-setup.exe"
    facts = {"VERSION": VERSION, "COPYRIGHT": COPYRIGHT, "WORK": app.parent, "INSTALLER": installer}
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    definitions = [f"-D{name}={value}" for name, value in facts.items()]
    script = HERE / "windows" / "installer.nsi"
    subprocess.run([makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script], check=True)
    portable = shutil.make_archive(str(DIST / f"bayesgui-{VERSION}-windows-portable"), "zip", app.parent, app.name)
    return [installer, Path(portable)]


def removals(app: Path) -> str:
    """The uninstaller names each file, so that it can never take one of the user's with it. Folders go when empty."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        place = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{place}"\n')
    return "".join(lines)


def _pack_linux(app: Path) -> list[Path]:
    shutil.copy(app.parent / NOTICES, app)
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    shutil.copy(ICON, app / "desktop" / "bayesgui.svg")
    download = DIST / f"bayesgui-{VERSION}-linux-{platform.machine()}.tar.gz"
    subprocess.run(["tar", "--owner=0", "--group=0", "-czf", download, "-C", app.parent, app.name], check=True)
    return [download]


def _pack_macos(app: Path) -> list[Path]:
    download = DIST / f"bayesgui-{VERSION}-macos-{platform.machine()}.zip"
    # Unlike Python's zip, ditto keeps the links that a bundle is made of.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app, download], check=True)
    return [download]


def main() -> None:
    steps = {"freeze": freeze, "try": try_out, "pack": pack}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=steps, default=steps, help="run just these steps")
    parser.add_argument("--system", choices=SYSTEMS.values(), default=SYSTEMS[sys.platform], help="whose app to pack")
    args = parser.parse_args()
    for name in args.only:
        print(f"bayesgui {VERSION} for {args.system}: {name}", flush=True)
        steps[name](args.system)


if __name__ == "__main__":
    main()
