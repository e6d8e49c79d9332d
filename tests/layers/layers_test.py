"""Checks that includes point one way, in the order of layers.txt, and that no type is defined twice."""

import collections
import os
import pathlib
import re
import tempfile
import unittest

HERE = pathlib.Path(__file__).parent
TOP_FOLDERS = ("core", "common", "server", "client")
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
NAMESPACE = re.compile(r"^namespace (\S+) \{", re.MULTILINE)
TYPE = re.compile(r"^(?:struct|class|enum class) (\w+) (?:final )?[{:]", re.MULTILINE)


def read_layers(text):
    """Each folder, in order, with the paths that are forbidden it."""
    lines = (line.partition("#")[0].split() for line in text.splitlines())
    return {words[0]: [word.removeprefix("!") for word in words[1:]] for words in lines if words}


def included_files(root, source):
    """The files of the tree that `source` includes, by a path from its own folder or the root."""
    for name in INCLUDE.findall((root / source).read_text()):
        candidates = (pathlib.Path(os.path.normpath(base / name)) for base in (source.parent, pathlib.Path()))
        if found := next((path for path in candidates if (root / path).is_file()), None):
            yield found


def offences(root, layers):
    sources = sorted(
        path.relative_to(root)
        for top in TOP_FOLDERS
        for path in (root / top).rglob("*")
        if path.suffix in (".h", ".cc") and "node_modules" not in path.parts
    )
    folders = {str(source.parent) for source in sources}
    found = [f"{folder} is not in layers.txt" for folder in sorted(folders - layers.keys())]
    found += [f"{folder} is in layers.txt, but has no source" for folder in layers if folder not in folders]
    order = list(layers)
    for source in sources:
        folder = str(source.parent)
        if folder not in layers:
            continue
        allowed = order[: order.index(folder) + 1]
        for header in included_files(root, source):
            if str(header.parent) not in allowed or any(map(header.is_relative_to, layers[folder])):
                found.append(f"{source} may not include {header}")
    return found


def types_defined_twice(root):
    """The linker takes two such types for one, without a word."""
    names = collections.Counter()
    for header in (path for top in TOP_FOLDERS for path in (root / top).rglob("*.h")):
        text = header.read_text()
        if namespace := NAMESPACE.search(text):
            names.update(f"{namespace[1]}::{name}" for name in set(TYPE.findall(text)))
    return [name for name, headers in names.items() if headers > 1]


class ProjectTest(unittest.TestCase):
    def test_no_two_headers_define_one_type(self):
        self.assertEqual(types_defined_twice(HERE.parents[1]), [])

    def test_includes_point_one_way(self):
        found = offences(HERE.parents[1], read_layers((HERE / "layers.txt").read_text()))
        if found:
            self.fail("\n" + "\n".join(found))


class MadeUpTreeTest(unittest.TestCase):
    LAYERS = "core/low  # A comment.\n\ncore/low/inner\nserver/calls\nclient/library !server\n"
    FILES = {
        "core/low/a.h": "#include <vector>",
        "core/low/a.cc": '#include "a.h"\n// #include "server/calls/c.h"',
        "core/low/inner/b.h": '#include "core/low/a.h"',
        "server/calls/c.h": '#include "core/low/inner/b.h"\n#include "generated.pb.h"',
        "client/library/d.h": '#include "core/low/a.h"',
    }

    def offences_with(self, files, layers=LAYERS):
        root = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in {**self.FILES, **files}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return offences(root, read_layers(layers))

    def test_an_orderly_tree_passes(self):
        self.assertEqual(self.offences_with({}), [])

    def test_a_folder_and_its_subfolder_may_not_include_each_other(self):
        for spelling in ('"core/low/inner/b.h"', "<core/low/inner/b.h>", '"inner/b.h"', '"../low/inner/b.h"'):
            self.assertEqual(
                self.offences_with({"core/low/a.cc": f"#include {spelling}"}),
                ["core/low/a.cc may not include core/low/inner/b.h"],
            )

    def test_a_forbidden_path_is_refused_though_it_is_lower(self):
        self.assertEqual(
            self.offences_with({"client/library/d.h": '#include "server/calls/c.h"'}),
            ["client/library/d.h may not include server/calls/c.h"],
        )

    def test_the_list_must_name_just_the_folders_that_there_are(self):
        self.assertEqual(
            self.offences_with({"core/new/e.h": ""}, self.LAYERS + "core/gone"),
            ["core/new is not in layers.txt", "core/gone is in layers.txt, but has no source"],
        )


if __name__ == "__main__":
    unittest.main()
