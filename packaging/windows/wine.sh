#!/usr/bin/env bash
# Builds and tries the Windows app on Linux. Needs wine64, nsis, binutils, uv and micromamba.
#
#   wine.sh build              the installer and the portable zip, in dist/
#   wine.sh run PROGRAM ...    any Windows program; `python` has the app's libraries and pytest
#   wine.sh stop               end everything that runs in this prefix
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
home=${BAYESGUI_WINE:-$project/build/wine}
python_version=3.13
export WINEPREFIX=$home/prefix WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="ucrtbase,mscms=n,b;wbemprox,mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
python=$home/python
libraries=$python/Lib/site-packages
system32=$WINEPREFIX/drive_c/windows/system32

# Python under wine cannot write straight to a file, so its output goes through a pipe.
run() { wine "$@" 2>&1 </dev/null | cat; }
with_python() { WINEPATH="Z:$python;Z:$python/Library/bin" run "$@"; }

install_libraries() {
  [ -e "$python/python.exe" ] ||
    micromamba create -qy -p "$python" --platform win-64 -c conda-forge "python=$python_version"
  uv export --project "$project" --quiet --locked --group packaging --no-emit-project >"$home/requirements.txt"
  uv pip install --quiet --python-platform windows --python-version $python_version --only-binary :all: \
    --no-binary access-parser --no-binary liac-arff --no-deps --target "$libraries" -r "$home/requirements.txt"
  # The tests need the project installed, at a path with wine's drive letter.
  uv pip install --quiet --reinstall --no-deps --target "$libraries" --editable "$project"
  sed -i "/^MAPPING/s|'/|'Z:/|g" "$libraries"/__editable___bayesgui_*_finder.py
  # Wine 8 aborts in this call. Without it, shutil copies files the plain way.
  echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$libraries/wine.pth"
}

# A library that only passes calls on to another, or answers zero.
stand_in() {
  local name=$1
  shift
  printf '%s\n' EXPORTS "$@" >"$home/exports.def"
  ld -m i386pep --shared -e 0 "$home/exports.def" "$home/zero.o" -o "$system32/$name.dll"
}

# Wine 8 lacks parts of Windows 10 that numpy, calamine and Qt call. None of this is shipped.
make_prefix() {
  run winecfg -v win10
  wineserver -w
  micromamba create -qy -p "$home/extras" --platform win-64 -c conda-forge icu=78 ucrt
  cp --remove-destination "$home"/extras/{ucrtbase.dll,Library/bin/icu{uc,dt}78.dll} "$system32"
  cp "$libraries"/matplotlib/mpl-data/fonts/ttf/DejaVuSans{,-Bold,Mono}.ttf "$system32/../Fonts"
  printf '.globl zero\nzero: xor %%eax,%%eax; ret\n' | as -o "$home/zero.o"
  objcopy -O pe-x86-64 "$home/zero.o"
  stand_in bcryptprimitives ProcessPrng=advapi32.SystemFunction036
  stand_in mscms {OpenColorProfileW,CloseColorProfile,GetColorProfileFromHandle,WcsCreateIccProfile}=zero
  local converters
  mapfile -t converters < <(objdump -p "$libraries/PySide6/Qt6Core.dll" |
    grep -oE '\bucnv_\w+' | sed 's/.*/&=icuuc78.&_78/')
  stand_in icuuc "${converters[@]}"
}

build() {
  mkdir -p "$home"
  install_libraries
  [ -e "$system32/icuuc.dll" ] || make_prefix
  with_python python "Z:$project/packaging/build.py" --only freeze try
  uv run --no-project --python ">=3.11" "$project/packaging/build.py" --only pack --system windows
}

case ${1:-} in
build) build ;;
run) with_python "${@:2}" ;;
stop) wineserver -k ;;
*) sed -n 's/^# \{0,1\}//; 2,6p' "$0" && exit 2 ;;
esac
