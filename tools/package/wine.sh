#!/usr/bin/env bash
# Runs a Windows program. Wine keeps its files in the cache, and offers to download nothing.
set -euo pipefail
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft/wine
mkdir -p "$WINEPREFIX"
WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8 exec wine "$@"
