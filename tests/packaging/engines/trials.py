"""Uses the packages as a game would, each in a folder outside the checkout. It runs the programs
that docs/engines.md prints, and compares every built-in recipe's digests with a server's."""

import argparse
import functools
import gzip
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]
WINE = ROOT / "tools/package/wine.sh"
MINGW = "x86_64-w64-mingw32-"
LINK_HERE = ["-I.", "-L.", "-lundercroft", "-Wl,-rpath,$ORIGIN"]
MOST_LINES = 10
MOST_GZIPPED_BYTES = 1_500_000
MOST_TIMES_NATIVE = 2
# V8 optimises the code while it first runs, and fewer seeds than this do not see it through.
TIMED_SEEDS = 500


class Failure(Exception):
    pass


def require(holds, complaint):
    if not holds:
        raise Failure(complaint)


def finish(*command):
    # A file, not a pipe: Wine's helpers would hold a pipe open after the program has ended.
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        code = subprocess.run(list(map(str, command)), stdout=out, stderr=errors).returncode
        out.seek(0)
        errors.seek(0)
        texts = out.read(), errors.read()
    require(code == 0, f"{command[0]} ended with {code}:\n{texts[0][-3000:]}{texts[1][-3000:]}")
    return texts


def run(*command):
    return finish(*command)[0]


def cli(*arguments):
    return run(options.build / "bin/undercroft", *arguments)


@functools.cache
def recipes():
    return [recipe["name"] for recipe in json.loads(cli("recipes", "--format", "json"))["recipes"]]


def digest_lines(names, seeds, *flags):
    return [
        f"{name} {line}"
        for name in names
        for line in cli("generate", "--recipe", name, "--seeds", f"1..{seeds}", "--floor", 1, "--format", "digest",
                        *flags).splitlines()
    ]


@functools.cache
def server_digests():
    command = [options.build / "bin/undercroft-server", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            return digest_lines(recipes(), options.seeds, "--server", address, "--timeout", 600)
        finally:
            server.terminate()


def compare(output):
    lines, expected = output.splitlines(), server_digests()
    require(len(lines) == len(expected) >= options.seeds * len(recipes()), f"{len(lines)} digests")
    for ours, theirs in zip(lines, expected):
        require(ours == theirs, f"it gives {ours}, and the server {theirs}")
    return f"its page's program runs, and {len(lines)} digests are the server's"


def install(*patterns):
    """Copies the packages that match into the working directory, and gives the last."""
    for pattern in patterns:
        found = sorted(options.packages.glob(pattern), key=os.path.getmtime)
        require(found, f"there is no {options.packages / pattern}; run ./dev package")
        (shutil.copytree if found[-1].is_dir() else shutil.copy)(found[-1], found[-1].name)
    return pathlib.Path(found[-1].name)


def install_npm():
    pathlib.Path("package.json").write_text("{}")
    run("npm", "install", "--offline", "--no-audit", "--no-fund", install("undercroft-*.tgz").resolve())
    for name in ("digests.mjs", "node_digests.mjs", "node_test.mjs", "types.mts"):
        shutil.copy(HERE / name, name)


def from_page(language, name):
    """Saves the page's first program in that language."""
    code = re.search(f"```{language}\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.DOTALL)[1]
    require(len(code.splitlines()) <= MOST_LINES, f"the page's {language} is over {MOST_LINES} lines")
    pathlib.Path(name).write_text(code)
    return name


def expect_dungeon(output):
    dungeon = json.loads(cli("generate", "--recipe", "keep", "--seed", 42, "--format", "json"))
    require(all(row in output for row in dungeon["rows"]), f"the page's program printed: {output[:300]}")


def header_functions():
    return set(re.findall(r"^UNDERCROFT_API .*?(undercroft_\w+)\(", install("undercroft.h").read_text(), re.MULTILINE))


def try_exports():
    symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", install("libundercroft.so")).split()
    require(set(symbols) == header_functions(), f"it exports {symbols[:20]}")
    return f"the header's {len(symbols)} functions, and nothing else"


def try_needs():
    library = install("libundercroft.so")
    headers = run("objdump", "--private-headers", library)
    needed = re.findall(r"NEEDED +(\S+)", headers)
    require(all(re.match(r"lib[cm]\.so|ld-linux", name) for name in needed), f"it needs {needed}")
    glibc = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    return f"{library.stat().st_size:,} bytes, and only glibc 2.{glibc}"


def build_c():
    install("libundercroft.so", "undercroft.h")
    run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", HERE / "digests.c", "-o", "digests", *LINK_HERE)


def try_c():
    build_c()
    run("cc", "-Wall", "-Werror", from_page("c", "game.c"), "-o", "game", *LINK_HERE)
    expect_dungeon(run("./game"))
    return compare(run("./digests", "{}", "digest", options.seeds, *recipes()))


def try_csharp():
    install("libundercroft.so", "csharp")
    run("mcs", "-warnaserror", "-checked", "-langversion:6", "-t:library", "-out:Binding.dll", *pathlib.Path().glob("csharp/*.cs"))
    run("mcs", "-r:Binding.dll", from_page("csharp", "Game.cs"))
    expect_dungeon(run("mono", "Game.exe"))
    run("mcs", "-r:Binding.dll", "-out:Test.exe", HERE / "CSharpTest.cs")
    return compare(run("mono", "Test.exe", options.seeds, *recipes()))


def try_node():
    install_npm()
    expect_dungeon(run("node", from_page("js", "game.mjs")))
    cli("generate", "--seed", "Grüße 💀", "-o", "native.png")
    run("node", "node_test.mjs")
    run(ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "types.mts")
    return compare(run("node", "node_digests.mjs", "digest", 1, options.seeds, *recipes()))


def try_chromium():
    install_npm()
    from_page("html", "index.html")
    page, _, lines = run("node", HERE / "chromium.mjs", options.seeds, *recipes()).partition("\n")
    expect_dungeon(page)
    return compare(lines)


def try_wine():
    library = install("undercroft.dll")
    headers = run(MINGW + "objdump", "--private-headers", library)
    symbols = re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)
    require(set(symbols) == header_functions(), f"it exports {symbols[:20]}")
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
    require(needed <= {"kernel32.dll", "msvcrt.dll", "advapi32.dll", "dbghelp.dll"}, f"it needs {needed}")
    run(MINGW + "gcc-posix", from_page("c", "game.c"), library, "-o", "game.exe")
    expect_dungeon(run(WINE, "game.exe"))
    run(MINGW + "gcc-posix", "-I.", HERE / "digests.c", library, "-o", "digests.exe")

    # Windows has other separators in its paths, and another encoding. The escape is an "é".
    shutil.copytree(ROOT / "tests/fixtures/recipes", "é")
    theirs = run(WINE, "digests.exe", r'{"recipeDirectory": "\u00e9"}', "digest", 2, "0.1.0-abbey")
    require(theirs.splitlines() == digest_lines(["0.1.0-abbey"], 2, "--recipes", "é"), theirs)
    return compare(run(WINE, "digests.exe", "{}", "digest", options.seeds, *recipes()))


def try_deb():
    run("dpkg-deb", "--extract", install("undercroft_*.deb"), ".")
    expect_dungeon(run("usr/bin/undercroft", "generate", "--recipe", "keep", "--seed", 42, "--format", "json"))
    return "its command makes a dungeon"


def try_game():
    install_npm()
    page = install("undercroft-game.html")
    return run("node", HERE / "game.mjs", "node_modules/undercroft", page, *options.screenshots).strip()


def try_size():
    install_npm()
    files = [path for path in pathlib.Path("node_modules/undercroft").iterdir() if path.suffix in (".js", ".wasm")]
    size = sum(len(gzip.compress(path.read_bytes(), 9)) for path in files)
    require(size <= MOST_GZIPPED_BYTES, f"a page downloads {size:,} bytes")
    return f"a page downloads {size:,} bytes, gzipped"


def try_speed():
    build_c()
    install_npm()
    found, too_slow = [], False
    for kind in ("digest", "whole"):
        native = float(finish("./digests", "{}", kind, options.seeds, *recipes())[1])
        first, second = map(float, finish("node", "node_digests.mjs", kind, 2, options.seeds, *recipes())[1].split())
        found.append(
            f"{kind}: {native:.2f} s of CPU in C; in Node {first / native:.2f} times that while V8 compiles, "
            f"and then {second / native:.2f}"
        )
        too_slow |= second > MOST_TIMES_NATIVE * native
    require(options.seeds < TIMED_SEEDS or not too_slow, "; ".join(found))
    return "; ".join(found) + (f" (not judged below {TIMED_SEEDS} seeds)" if options.seeds < TIMED_SEEDS else "")


def absolute(text):
    return pathlib.Path(text).resolve()


TRIALS = {name.removeprefix("try_"): value for name, value in dict(globals()).items() if name.startswith("try_")}
parser = argparse.ArgumentParser(prog="./dev try-packages", description=__doc__)
parser.add_argument("trials", nargs="*", help=f"any of {', '.join(TRIALS)}; with none, all")
parser.add_argument("--seeds", type=int, default=1000, help="of each built-in recipe")
parser.add_argument("--build", type=absolute, default=ROOT / "build", help="has the server, in bin/")
parser.add_argument("--packages", type=absolute, default=ROOT / "build/packages")
parser.add_argument("--screenshots", type=absolute, nargs=1, default=[], help="a folder for the game's")
options = parser.parse_args()
if options.seeds < 1 or set(options.trials) - TRIALS.keys():
    parser.error(f"give at least one seed, and trials among {', '.join(TRIALS)}")

failures = 0
for trial in options.trials or TRIALS:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            print(f"{trial}: {TRIALS[trial]()}", flush=True)
        except Failure as failure:
            print(f"{trial}: FAILED: {failure}", flush=True)
            failures += 1
        os.chdir(ROOT)
sys.exit(failures > 0)
