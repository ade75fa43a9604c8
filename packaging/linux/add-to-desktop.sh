#!/bin/sh
# Puts this copy of bayesgui in your applications menu, and has it open saved models and projects.
# With --remove, takes it out again. The app stays in this folder either way.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/bayesgui.desktop
types=$data/mime/packages/bayesgui.xml
icon=$data/icons/hicolor/scalable/apps/bayesgui.svg
mkdir -p "${entry%/*}" "${types%/*}" "${icon%/*}"

case ${1:-} in
"")
  # A desktop entry escapes its command twice over: as a quoted word, and then as a value.
  # It goes through env because GNOME looks for the program before it has undone the escaping of %.
  program=$(printf %s "$here/bayesgui" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  { cat "$here/desktop/bayesgui.desktop" && printf 'Exec=/usr/bin/env "%s" %%f\n' "$program"; } >"$entry"
  cp "$here/desktop/bayesgui.xml" "$types"
  cp "$here/desktop/bayesgui.svg" "$icon"
  echo "bayesgui is in your applications menu. Run this again if you move its folder."
  ;;
--remove)
  rm -f "$entry" "$types" "$icon"
  echo "bayesgui is out of your applications menu."
  ;;
*)
  echo "Usage: $0 [--remove]" >&2
  exit 2
  ;;
esac

# Not every desktop has these two.
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
