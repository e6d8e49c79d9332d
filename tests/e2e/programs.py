"""Runs the built programs. BUILD_DIR names the build to use."""

import os
import re
import select
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("BUILD_DIR", ROOT / "build")) / "bin"
HUGE = ["path.steps=700", "branches.rooms=1299"]
# No dungeon obeys this, but no simple proof says so: each seed spends its whole search budget.
HOPELESS = ["rules.far_from_everything={crowding: {radius: 200, max: 1}}"]


def environment(**extra):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("UNDERCROFT_", "NO_COLOR"))}
    return clean | extra


def run(program, *args, env=None, **options):
    return subprocess.run([BIN / program, *map(str, args)], capture_output=True, text=True,
                          timeout=120, env=environment(**(env or {})), **options)


def cli(*args, **options):
    return run("undercroft", *args, **options)


def sets(overrides):
    return [word for override in overrides for word in ("--set", override)]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def has_ipv6_loopback():
    try:
        with socket.create_server(("::1", 0), family=socket.AF_INET6):
            return True
    except OSError:
        return False


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"still not so after {seconds} s")
        time.sleep(0.02)


class Server:
    """An undercroft-server on loopback."""

    def __init__(self, *args, port=0, env=None, launcher=(), metrics="127.0.0.1:0"):
        if not metrics.endswith(":0"):
            self.metrics_address = metrics
        self.log_file = tempfile.NamedTemporaryFile("a")
        self.process = subprocess.Popen(
            [*launcher, BIN / "undercroft-server", "--listen", f"127.0.0.1:{port}",
             "--metrics-listen", metrics, *map(str, args)],
            stdout=subprocess.PIPE, stderr=self.log_file, text=True, env=environment(**(env or {})))
        started = select.select([self.process.stdout], [], [], 60)[0]
        line = self.process.stdout.readline() if started else ""
        if not line:
            self.process.kill()
            raise AssertionError(f"the server did not start: {self.log()}")
        self.address = line.split()[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            if self.process.returncode is None:
                assert self.stop() == 0, self.log()[-4000:]
        finally:
            self.process.kill()
            self.process.stdout.close()
            self.log_file.close()

    @cached_property
    def metrics_address(self):
        """From the log, at level info. A port picked here could be taken before it is bound."""
        told = re.compile(r'"metrics_address":"(.+?)"')
        eventually(lambda: told.search(self.log()))
        return told.search(self.log())[1]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def accepts_connections(self):
        host, port = self.address.split(":")
        with socket.socket() as peer:
            return peer.connect_ex((host, int(port))) == 0

    def log(self):
        return Path(self.log_file.name).read_text()

    def http(self, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"http://{self.metrics_address}{path}", timeout=10) as reply:
                return reply.status, reply.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, ""

    def metric(self, series):
        found = re.search(f"^{re.escape(series)} (.*)$", self.http("/metrics")[1], re.MULTILINE)
        return float(found[1]) if found else 0
