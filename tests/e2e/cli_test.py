import json
import os
import pty
import re
import signal
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import BIN, HOPELESS, ROOT, cli, environment, eventually, sets


def on_terminal(*args, until=None, **env):
    """What a terminal shows of `generate`, which is stopped once that holds `until`."""
    screen, keyboard = pty.openpty()
    with subprocess.Popen([BIN / "undercroft", "generate", *args], stdout=keyboard, stderr=keyboard,
                          env=environment(**env)) as process:
        os.close(keyboard)
        shown = b""
        try:
            while not (until and until in shown):
                shown += os.read(screen, 65536)
        except OSError:  # The program has ended.
            pass
        process.terminate()
        os.close(screen)
    return shown.decode()


class Generate(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *args):
        result = cli("generate", *args, cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_seeds_come_back_as_typed(self):
        seeds = ["0", "-1", "007", "9007199254740992", "9007199254740993", "Grüße", " a b ", "[1,2]", "{}"]
        dungeons = [json.loads(self.output(f"--seed={seed}", "--format", "json")) for seed in seeds]
        self.assertEqual([dungeon["seed"] for dungeon in dungeons], seeds)
        self.assertEqual(len({dungeon["digest"] for dungeon in dungeons}), len(seeds))
        self.assertEqual(self.output("--seed", 0, "--format", "DIGEST"), f"0 {dungeons[0]['digest']}\n")

    def test_a_picked_seed_is_told_and_gives_the_same_map_again(self):
        first = cli("generate")
        self.assertEqual(first.returncode, 0, first.stderr)
        self.assertIn("###", first.stdout)
        self.assertEqual(self.output("--seed", first.stderr.split()[-1]), first.stdout)

    def test_a_range_is_in_seed_order_on_any_number_of_threads(self):
        flags = ["--seeds", "95..294", "--seed-prefix", "day-", "--format", "digest"]
        lines = self.output(*flags, "--jobs", 1).splitlines()
        self.assertEqual([line.split()[0] for line in lines], [f"day-{n}" for n in range(95, 295)])
        self.assertEqual(self.output(*flags, "--jobs", 5).splitlines(), lines)
        self.assertEqual(self.output("--seed", "day-100", "--format", "digest"), lines[5] + "\n")

    def test_a_failed_seed_is_reported_and_the_rest_go_on(self):
        result = cli("generate", "--seeds", "1..2", "--format", "digest", *sets(HOPELESS))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, r"(?s)seed 1: .*seed 2: .*2 of 2 seeds")
        # The seeds from 100 are a byte too long.
        mixed = cli("generate", "--seeds", "98..101", "--seed-prefix", "x" * 254, "--format", "digest")
        self.assertEqual((mixed.returncode, re.findall(r"(?m)^x+(\d+) ", mixed.stdout)), (1, ["98", "99"]))
        self.assertEqual(re.findall(r"(?m)^seed x+(\d+):", mixed.stderr), ["100", "101"])

    def test_mistakes_exit_with_2_and_name_the_cause(self):
        for args, cause in [
            (["--seed", ""], "seed"),
            (["--seed", "\udcff"], "UTF-8"),
            (["--recipe", "cript"], "crypt"),
            (["--recipe", "missing.yaml"], "missing.yaml"),
            (["--recipe", ""], "empty"),
            (["--set", "path.stepz=9"], "steps"),
            (["--seeds", "1..9", "--set", "path.stepz=9"], "steps"),
            (["--set", "map.width=12", "--set", "map.height=12"], "too small"),
            (["--seeds", "9..1"], "ends before"),
            (["--seeds", "01..10"], "leading zero"),
            (["--seeds", "0..18446744073709551615"], "limit"),
            (["--seeds", "1..2", "--seed", "1"], "not both"),
            (["--seeds", "1..2", "--format", "binpb"], "{seed}"),
            (["--format", "gif"], "dd2vtt"),
            (["--jobs", "0"], "from 1"),
            (["--server", "nowhere"], "HOST:PORT"),
            (["-o", self.folder / "missing" / "map.txt"], "No such file"),
        ]:
            with self.subTest(cause):
                result = cli("generate", *args)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(cause, result.stderr)

    def test_an_unreachable_server_is_named(self):
        # It refuses connections, and keeps other tests' servers off the port during the retries.
        deaf = self.enterContext(socket.socket())
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        for command in (["generate", "--seeds", "1..100000", "--format", "digest"], ["health"]):
            result = cli(*command, "--server", address)
            self.assertEqual(result.returncode, 1)
            self.assertIn(address, result.stderr)

    def test_users_text_cannot_act_on_a_terminal(self):
        for args in (["--seed", "a\x1b[2J\nb", "--format", "digest"], ["--seed", "1", "--recipe", "\x1b[2J"],
                     ["--format", "\x1b[2J"]):
            result = cli("generate", *args)
            self.assertNotIn("\x1b", result.stdout + result.stderr)
            self.assertEqual((result.stdout + result.stderr).count("\n"), 1)

    def test_the_extension_chooses_the_format_and_a_range_gives_a_sheet_or_a_file_each(self):
        self.output("--seeds", "1..2", "-o", "sheet.png")
        self.output("--seeds", "1..2", "--seed-prefix", "../", "-o", "{seed}.json")
        self.assertEqual((self.folder / "sheet.png").read_bytes()[1:4], b"PNG")
        self.assertEqual([json.loads(path.read_text())["seed"] for path in sorted(self.folder.glob("*.json"))],
                         ["../1", "../2"])

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        kept, link = self.folder / "kept.json", self.folder / "link.json"
        kept.write_text("precious")
        kept.chmod(0o600)
        link.symlink_to("kept.json")
        for args in (["--recipe", "cript"], ["--seeds", "1..1", *sets(HOPELESS)]):
            self.assertNotEqual(cli("generate", *args, "-o", link).returncode, 0)
        with subprocess.Popen([BIN / "undercroft", "generate", "--seeds", "1..100000", "-o", link]) as long_run:
            eventually(lambda: any(path.stat().st_size for path in self.folder.glob(".*")))
            long_run.send_signal(signal.SIGTERM)
        self.assertEqual((kept.read_text(), len(list(self.folder.iterdir()))), ("precious", 2))
        self.output("--seed", 1, "-o", link)
        self.assertEqual((json.loads(kept.read_text())["seed"], kept.stat().st_mode & 0o777), ("1", 0o600))

    def test_a_full_disk_is_an_error(self):
        result = cli("generate", "--seed", 1, "--format", "digest", "-o", "/dev/full")
        self.assertEqual(result.returncode, 1)
        self.assertIn("No space", result.stderr)

    def test_a_terminal_gets_colour_and_progress_but_no_binary(self):
        self.assertIn("\x1b[", on_terminal("--seed", "1"))
        self.assertNotIn("\x1b", on_terminal("--seed", "1", NO_COLOR="1"))
        self.assertIn("binary", on_terminal("--seed", "1", "--format", "png"))
        shown = on_terminal("--seeds", "1..100000", "--format", "digest", "-o", "/dev/null", until=b"left")
        self.assertIn("/100000 seeds", shown)

    def test_the_demo_streams_the_passes_from_a_server_and_draws_the_map(self):
        demo = subprocess.run([ROOT / "tools/demo.sh", "--seed", "7"], capture_output=True, text=True,
                              timeout=120, env=environment())
        self.assertEqual((demo.returncode, demo.stdout), (0, self.output("--seed", 7)))
        self.assertEqual(re.findall(r"/10\] (\w+)", demo.stderr)[-3:], ["corridors", "content", "verify"])
