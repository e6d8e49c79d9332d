"""Checks that what decides a dungeon uses nothing that differs between platforms or runs.

    portability_test.py COMPILER OBJECT_FILE...
"""

import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

CORE = pathlib.Path(__file__).parents[2] / "core"
# These read dungeons and recipes, but decide neither.
EXEMPT = {"analysis", "diagnose", "formats"}
COMPILER, *OBJECTS = sys.argv[1:]

BANNED_WORDS = {
    "floating point": r"\b(float|double|\d+\.\d*f?|\d+e-?\d+)\b|<(cmath|math\.h)>",
    "an integer of no fixed width": r"\b(long|wchar_t)\b",
    "a library's randomness": r"<random>|absl/random|\b(s?rand|random_shuffle)\(|::(shuffle|sample)\b",
    "hash order": r"\b(unordered_|(flat|node)_hash_)(multi)?(map|set)\b|\b(std::hash|absl::Hash)",
    # reversed_ties.h lets the matrix test sort, push_heap and priority_queue, but not these.
    "the order of ties": r"\b(nth_element|partial_sort|qsort|(make|pop|sort)_heap)\b|::partition\b",
    "a mutable global": r"\bthread_local\b|\bstatic\s+(?!const)[\w:<>, *&]+\s\w+\s*[=;{]",
    "the locale": r"<(cctype|ctype\.h|locale|clocale)>",
    "a clock, files or threads": r"<(chrono|ctime|fstream|iostream|filesystem|thread)>|absl/time",
}
BANNED_SYMBOLS = {
    "libm": r"^(a?(sin|cos|tan)h?|atan2|sincos|exp2?|log(2|10)?|pow|sqrt|cbrt|hypot|fmod|l*round)[fl]?$",
    "a library's randomness": r"^(s?rand(om)?|[dl]rand48|getrandom)$|random_device|random_internal",
    "hash order": r"_Hash_bytes|_Prime_rehash_policy|hash_internal|container_internal",
    "the locale": r"^(__ctype|is(alpha|alnum|space|upper|lower)$|to(lower|upper)$|strcoll$)",
    "the outside world": r"^(time|clock|clock_gettime|gettimeofday|getenv|fopen|open|qsort)$|_clock::now",
}
COMMENT_OR_TEXT = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|(?<!\w)'(\\.|[^'\\])'|(?<!include )"(\\.|[^"\\\n])*\""""
)


def offences_in_source(text):
    code = COMMENT_OR_TEXT.sub(" ", text)
    return [
        f"{kind}: {found.group()}"
        for kind, pattern in BANNED_WORDS.items()
        for found in re.finditer(pattern, code)
    ]


def offences_in_object(path):
    table = subprocess.run(
        ["nm", "--demangle", "--format=sysv", path], check=True, capture_output=True, text=True
    ).stdout
    offences = []
    for line in table.splitlines():
        if "|" not in line:
            continue
        name, *_, section = (cell.strip() for cell in line.rsplit("|", 6))
        if section == "*UND*":
            offences += [f"{k}: {name}" for k, p in BANNED_SYMBOLS.items() if re.search(p, name)]
        elif re.match(r"\.t?(bss|data)(?!\.rel\.ro)", section) and "undercroft::" in name:
            # A function's static is set up under a guard; only its source says whether it is const.
            if "guard variable for " + name.removeprefix("guard variable for ") in table:
                continue
            offences.append(f"a mutable global: {name}")
    return offences


def decides_dungeons(path):
    return EXEMPT.isdisjoint(pathlib.PurePath(str(path).rpartition("undercroft_core.dir")[2]).parts)


class PortabilityTest(unittest.TestCase):
    maxDiff = None

    def assert_clean(self, paths, find):
        self.assertGreater(len(paths), 20)
        self.assertEqual([f"{path}: {offence}" for path in paths for offence in find(path)], [])

    def test_the_sources_are_portable(self):
        paths = [path.relative_to(CORE) for kind in ("*.h", "*.cc") for path in CORE.rglob(kind)]
        self.assert_clean(
            list(filter(decides_dungeons, paths)),
            lambda path: offences_in_source((CORE / path).read_text()),
        )

    def test_the_compiled_code_is_portable(self):
        self.assert_clean(list(filter(decides_dungeons, OBJECTS)), offences_in_object)

    def test_planted_words_are_found(self):
        for code in ("x * 0.5", "long n", "std::shuffle(a)", '#include "absl/random/random.h"',
                     "absl::flat_hash_set<int> s", "std::nth_element(a)", "static std::vector<int> cache;"):
            self.assertTrue(offences_in_source(code), code)
        self.assertFalse(offences_in_source('f("too long"); // a double door'))

    def test_planted_symbols_are_found(self):
        with tempfile.TemporaryDirectory() as folder:
            planted = pathlib.Path(folder) / "planted.o"
            code = """extern "C" { double sin(double); int rand(); }
                      namespace undercroft { int calls; int Roll() { return ++calls + sin(rand()); } }"""
            subprocess.run([COMPILER, "-xc++", "-c", "-", "-o", planted], input=code, text=True, check=True)
            self.assertCountEqual(
                offences_in_object(planted),
                ["libm: sin", "a library's randomness: rand", "a mutable global: undercroft::calls"],
            )


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
