#!/usr/bin/env bash
# Runs the benchmarks, or only the sections named. `./dev bench` builds them first.
#
#   run.sh [peers] [passes] [growth] [service] [play] [cli]
set -euo pipefail
cd "$(dirname "$0")/../.."

echo "$(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2), load $(cut -d' ' -f1 /proc/loadavg)"
exec build/bin/undercroft-bench "$@"
