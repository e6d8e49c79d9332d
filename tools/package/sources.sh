#!/usr/bin/env bash
# Fills FOLDER with the sources of the libraries that libundercroft holds, and FOLDER/include with
# their headers. They are Debian's, patches and all, so they fit objects of the ordinary build.
#
#   sources.sh FOLDER
set -euo pipefail

rm -rf "$1.partial"
mkdir -p "$1.partial"/{apt/lists/partial,include}
cd "$1.partial"

# This system's Debian archives, as sources of source packages, without changing its settings.
# shellcheck disable=SC2016  # apt expands these.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
  'Origin: Debian' 'Identifier: Packages' | sort -u >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update

release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
for name in abseil protobuf yaml-cpp libpng1.6 zlib; do
  # The newest, or the release's own where a mirror lacks that.
  (cd apt && { "${apt[@]}" source "$name" || "${apt[@]}" source "$name/$release"; } >/dev/null)
  mv "apt/$name"-*/ "$name"
done
rm -rf apt

ln -s ../abseil/absl ../protobuf/src/google ../yaml-cpp/include/yaml-cpp \
  ../libpng1.6/png{,conf}.h ../zlib/z{lib,conf}.h include
ln -s ../libpng1.6/scripts/pnglibconf.h.prebuilt include/pnglibconf.h
# These two are headers alone.
cp -r /usr/include/{nlohmann,xxhash.h} include
mv "$PWD" "$1"
