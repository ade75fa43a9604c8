# What a bare machine needs. `run`, `run-tests` and `.ci/run` source it, having set $project.

drawing_packages=(libglib2.0-0 libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 fonts-dejavu-core)
desktop_packages=(libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0)
# Independent readers of Access files and workbooks. Without them, the tests that compare with them skip.
checking_packages=(mdbtools libreoffice-calc)

# On Debian and Ubuntu. Elsewhere, Qt's wheels or the desktop bring what is needed.
# It reports on stderr, since a command's stdout may be a table.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local present package missing=() as_root=()
  # Some releases have a package under another name, which provides the usual one.
  present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr ',' ' ')
  for package in "$@"; do
    [[ $present == *" $package "* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Into .tools, if the machine has none.
install_uv() {
  export PATH="$project/.tools/bin:$PATH"
  uv --version >/dev/null 2>&1 && return 0
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip ca-certificates
  python3 -m pip install --quiet --upgrade --target "$project/.tools" uv >&2
  hash -r
}
