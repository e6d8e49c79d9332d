# What the scripts that build the packages share. They run in the project's root.
# shellcheck shell=bash disable=SC2034

# All that does not depend on the project's code is made once, here.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft/packages
jobs=${JOBS:-$(nproc)}
version=$(sed -n 's/^project(undercroft VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
