#!/usr/bin/env bash
# Runs the benchmarks, or only the sections named. `./dev bench` builds them first.
#
#   run.sh [SECTION]...
#
#   instructions  callgrind's count and the time for a dungeon of each recipe
#   peers         each recipe beside rot.js and libtcod
#   passes        the time in each pass
#   growth        time and memory at 40, 400 and 2,000 rooms
#   flows         drawn graphs, up to 400 rooms
#   runs          ten floors beside one, and the descent
#   reach         rules that reach across a large dungeon
#   service       Generate over loopback, beside the core and a do-nothing call
#   library       Generate through libundercroft's C entry point
#   deltas        the size of a view's changes, and the cost of a late step
#   play          EnterRoom and GetPlayerView over loopback
#   cli           the undercroft command
#
# A missed target is printed as MISSED, and is no error.
set -euo pipefail
cd "$(dirname "$0")/../.."

echo "$(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2), load $(cut -d' ' -f1 /proc/loadavg)"
exec build/bin/undercroft-bench "$@"
