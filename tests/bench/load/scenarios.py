#!/usr/bin/python3 -B
"""Load scenarios on loopback. Each prints its figures, and fails if one misses its mark.

usage: scenarios.py overhead|capacity|scaling|overload|fairness|cancellation|replicas|soak [SECONDS]
"""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median_low

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "e2e"))
from costly import call, costly_requests, new_recipe, small_export  # noqa: E402
from programs import BIN, HOPELESS, HUGE, Server, cli, free_port, sets  # noqa: E402
from stock_client import connect, failure  # noqa: E402

RECIPES = ["crypt", "caverns", "ruins", "keep"]
LARGE = ["path.steps=140", "branches.rooms=259"]
PROVED_IMPOSSIBLE = ["rules.many={rooms: {is: vault}, count: {min: 5}}"]
CPUS = sorted(os.sched_getaffinity(0))
# Where the load must not take the server's CPU time, each gets half of the machine.
SERVER_HALF = ["taskset", "-c", ",".join(map(str, CPUS[: max(1, len(CPUS) // 2)]))]
LOAD_HALF = ["taskset", "-c", ",".join(map(str, CPUS[len(CPUS) // 2 :]))]
misses = []


def start_load(address, seconds, *args, launcher=()):
    command = [*launcher, BIN / "undercroft-load", "--server", address, "--seconds", seconds, *args]
    return subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True)


def figures(name, process):
    result = json.loads(process.communicate(timeout=4000)[0])
    print(f"{name}: {json.dumps(result)}", flush=True)
    if result.get("wrong"):
        misses.append(f"{name}: wrong replies")
    return result


def expect(holds, claim):
    print(f"{'ok  ' if holds else 'MISS'} {claim}", flush=True)
    if not holds:
        misses.append(claim)


def watch(server, process, every):
    """Samples memory in MiB while `process` runs, and counts failed health checks."""
    samples, unhealthy = [], 0
    for _ in range(4000):
        time.sleep(every)
        if process.poll() is not None:
            break
        samples.append(round(server.metric("process_resident_memory_bytes") / 2**20, 1))
        unhealthy += cli("health", "--server", server.address).returncode != 0
    print(f"resident MiB: {samples}")
    expect(unhealthy == 0, f"health answered {len(samples) - unhealthy} of {len(samples)} times")
    third = len(samples) // 3
    # Medians: a single sample is high whenever it meets large dungeons in the making.
    middle, last = median_low(samples[third : 2 * third]), median_low(samples[2 * third :])
    expect(last <= 1.05 * middle, f"memory is {middle} MiB in the middle third, {last} in the last")


def overhead(seconds=3):
    with Server() as server:
        for recipe in RECIPES:
            result = figures(recipe, start_load(server.address, seconds, "--overhead", "--recipe", recipe))
            worst = max(result["by_name_ratio"], result["as_text_ratio"])
            expect(worst <= 1.3, f"{recipe} takes {worst} times the core and a do-nothing call")


def capacity(seconds=3):
    with Server(launcher=SERVER_HALF) as server:
        cases = [(recipe, ["--recipe", recipe]) for recipe in RECIPES]
        cases += [("400 rooms", ["--seeds", 20, *sets(LARGE)]), ("2,000 rooms", ["--seeds", 5, *sets(HUGE)])]
        for name, args in cases:
            for callers in (1, 8):
                load = start_load(server.address, seconds, "--callers", callers, *args, launcher=LOAD_HALF)
                figures(f"{name}, {callers} at once", load)


def scaling(seconds=3):
    # Digests only: reading whole dungeons, the load would take much of the second CPU itself.
    for name, args in {"40 rooms": [], "2,000 rooms": ["--seeds", 5, *sets(HUGE)]}.items():
        rates = []
        for workers in (1, 2):
            with Server("--workers", workers, "--slow-workers", workers) as server:
                load = start_load(server.address, seconds, "--callers", 8, "--digest-only", *args)
                rates.append(figures(f"{name}, {workers} at work", load)["right_per_second"])
        expect(rates[1] >= 1.7 * rates[0], f"{name}: two workers give {rates[1] / rates[0]:.2f} times one")


def overload(seconds=60):
    # Only with the larger dungeons can one machine offer ten times what it can serve.
    for name, args in {"40 rooms": [], "400 rooms": ["--seeds", 20, *sets(LARGE)]}.items():
        with Server(launcher=SERVER_HALF) as server:
            def load(label, duration, *more):
                return label, start_load(server.address, duration, *args, *more, launcher=LOAD_HALF)

            peak = max(figures(*load(f"{name}, {callers} callers", 2, "--callers", callers))["right_per_second"]
                       for callers in (4, 16))
            label, flood = load(f"{name}, flood", seconds, "--callers", 400, "--connections", 4,
                                "--rate", round(10 * peak))
            watch(server, flood, seconds / 12)
            result = figures(label, flood)
            share = result["right_per_second"] / peak
            expect(result["unavailable"] > 0, f"offered {result['offered_per_second'] / peak:.1f} times the peak")
            expect(share >= 0.8, f"useful throughput is {share:.0%} of the peak")


def among_floods(seconds):
    ordinary = ["--callers", 1, "--rate", 300]
    with Server() as server:
        idle = figures("idle", start_load(server.address, seconds, *ordinary))
        # The flooders stand for other machines, so they get only the CPU time that is left over.
        floods = {
            name: start_load(server.address, seconds + 4, "--callers", 24, "--rate", 200, "--seeds", 2,
                             *args, launcher=["chrt", "--idle", "0"])
            for name, args in {
                "2,000 rooms": sets(HUGE),
                "hopeless": sets(HOPELESS),
                "impossible, each one new": ["--vary", *sets(PROVED_IMPOSSIBLE)],
            }.items()
        }
        time.sleep(3)
        busy = figures("flooded", start_load(server.address, seconds, *ordinary))
        print(f"resident MiB: {server.metric('process_resident_memory_bytes') / 2**20:.0f}")
        refused = sum(figures(name, flood)["unavailable"] for name, flood in floods.items())
        expect(refused > 0, "the floods were more than the server would take")
        expect(busy["unavailable"] == 0, "every ordinary call succeeded")
        ratio = busy["p99_us"] / idle["p99_us"]
        expect(ratio <= 10, f"p99 is {ratio:.1f} times the idle one")


def among_the_costliest(seconds, warm_up=6):
    with Server() as server, connect(server) as others, connect(server) as own:
        requests = costly_requests(others)
        end = time.monotonic() + warm_up + seconds

        def keep_calling(name):
            statuses = Counter()
            while (left := end - time.monotonic()) > 0:
                statuses[failure(lambda: sum(map(len, call(others, *requests[name](), left))))[0]] += 1
                time.sleep(0.1)
            return statuses

        names = list(requests) * 3
        with ThreadPoolExecutor(len(names)) as callers:
            floods = callers.map(keep_calling, names)
            time.sleep(warm_up)  # Until a call has run long, it cannot be told from a small one.
            tries = {small_export: [], new_recipe: []}
            while time.monotonic() < end:
                for request, results in tries.items():
                    start = time.monotonic()
                    status = failure(lambda: list(call(own, *request(), 10)))[0]
                    results.append((time.monotonic() - start, status))
                    time.sleep(0.05)
            print(f"resident MiB: {server.metric('process_resident_memory_bytes') / 2**20:.0f}")
            statuses = sum(floods, Counter())
        expect(set(statuses) <= {"OK", "ABORTED", "UNAVAILABLE", "DEADLINE_EXCEEDED"} and "UNAVAILABLE" in statuses,
               f"the costliest requests were valid, and more than the server would take: {dict(statuses)}")
        for request, results in tries.items():
            times, answered = sorted(took for took, _ in results), sum(status == "OK" for _, status in results)
            expect(answered == len(results) and times[-1] <= 1,
                   f"{request.__name__}: {answered} of {len(results)} succeeded, in a median "
                   f"{median_low(times) * 1000:.0f} ms and at most {times[-1] * 1000:.0f}")


def fairness(seconds=10):
    among_floods(seconds)
    among_the_costliest(seconds)


def cancellation(seconds=1):
    """Cancels each costly request at moments up to `seconds` into it, and times how long it stays."""
    def is_working(server):
        return re.search(r"^undercroft_admitted_calls\S+ [1-9]", server.http("/metrics")[1], re.MULTILINE)

    with Server() as server, connect(server) as channel:
        for name, request in costly_requests(channel).items():
            longest = 0
            for moment in (0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.25, 0.5, 1):
                started = call(channel, *request(), 60)
                time.sleep(moment * seconds)
                started.cancel()
                cancelled = time.monotonic()
                while is_working(server) and time.monotonic() < cancelled + 60:
                    time.sleep(0.002)
                longest = max(longest, time.monotonic() - cancelled)
            expect(longest <= 0.05, f"{name}: stops within {longest * 1000:.0f} ms")


def replicas(seconds=12):
    ports = [free_port() for _ in range(3)]
    addresses = ",".join(f"127.0.0.1:{port}" for port in ports)
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(port=port)) for port in ports]
        loads = {name: start_load(addresses, seconds, "--retry", "--callers", 8, *args)
                 for name, args in {"Generate": [], "GenerateStream": ["--stream"]}.items()}
        for index, how in enumerate([signal.SIGKILL, signal.SIGTERM, signal.SIGTERM]):
            time.sleep(seconds / 5)
            served = servers[index].metric('undercroft_dungeons_total{recipe="crypt"}')
            code = servers[index].stop(how)
            expect(served > 0 and code == (0 if index else -how), f"{how.name} after {served:.0f} dungeons")
            if how == signal.SIGTERM:
                stack.enter_context(Server(port=ports[index]))
        for name, load in loads.items():
            expect(figures(name, load)["unavailable"] == 0, f"no {name} call was lost")


def soak(seconds=600):
    metrics = f"127.0.0.1:{free_port()}"
    with Server("--log-level", "warning", "--recipe-cache-mib", 16, metrics=metrics) as server:
        mix = {recipe: ["--recipe", recipe, "--rate", 30] for recipe in RECIPES}
        mix["streams"] = ["--stream", "--rate", 20]
        mix["new recipes"] = ["--vary", "--rate", 2]
        mix["impossible"] = ["--vary", "--rate", 1, *sets(PROVED_IMPOSSIBLE)]
        mix["2,000 rooms"] = ["--seeds", 5, "--rate", 1, *sets(HUGE)]
        loads = {name: start_load(server.address, seconds, *args) for name, args in mix.items()}
        watch(server, loads["crypt"], seconds / 30)
        for name, load in loads.items():
            figures(name, load)


if __name__ == "__main__":
    scenarios = {run.__name__: run for run in (
        overhead, capacity, scaling, overload, fairness, cancellation, replicas, soak)}
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in scenarios:
        sys.exit(__doc__)
    scenarios[sys.argv[1]](*map(int, sys.argv[2:]))
    sys.exit(1 if misses else 0)
