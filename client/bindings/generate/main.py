"""Writes the bindings' sources to FOLDER/js and FOLDER/csharp: those that are kept here, and those
that follow from the protos.

    main.py FOLDER
"""

import pathlib
import shutil
import sys

import csharp
import typescript
from schema import read_schema

BINDINGS = pathlib.Path(__file__).resolve().parents[1]


def main(folder: pathlib.Path) -> None:
    schema = read_schema(BINDINGS.parents[1] / "proto")
    for language in ("js", "csharp"):
        shutil.rmtree(folder / language, ignore_errors=True)
        shutil.copytree(BINDINGS / language, folder / language)
    (folder / "js/messages.d.ts").write_text(typescript.types(schema), "utf-8")
    (folder / "js/methods.js").write_text(typescript.method_list(schema), "utf-8")
    (folder / "csharp/Messages.cs").write_text(csharp.code(schema), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(pathlib.Path(sys.argv[1]))
