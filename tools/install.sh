#!/usr/bin/env bash
# Installs the missing packages of the given jobs: those of tools/packages.txt, or "node".
set -euo pipefail
cd "$(dirname "$0")/.."

wanted=()
for job in "$@"; do
  # The build bundles the workbench's page with Node, which may have come from elsewhere than Debian.
  if [[ $job == node || $job == build ]] && ! command -v npm >/dev/null; then
    wanted+=(nodejs npm ca-certificates)
  fi
  read -ra listed <<<"$(sed -n "s/^$job: //p" tools/packages.txt | tr '\n' ' ')"
  wanted+=("${listed[@]}")
done

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Install the equivalents of: ${wanted[*]}" >&2
  exit 0
fi

installed=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package}\n' | sed -n 's/^ii  *//p')
missing=()
for package in "${wanted[@]}"; do
  grep -qxF "$package" <<<"$installed" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
