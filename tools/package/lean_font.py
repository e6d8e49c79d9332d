"""Copies a TrueType font with zeros in place of all that Undercroft's lettering never reads: hints,
kerning, ligatures and the names of glyphs. Every outline stays, and the copy compresses far better.

    lean_font.py FONT COPY
"""

import pathlib
import struct
import sys

UNREAD_TABLES = (b"GDEF", b"GPOS", b"GSUB", b"MATH", b"cvt ", b"fpgm", b"kern", b"post", b"prep")


def lean(font: bytearray) -> bytearray:
    def number(form: str, at: int) -> int:
        return int(struct.unpack_from(">" + form, font, at)[0])

    def clear(start: int, size: int) -> None:
        font[start : start + size] = bytes(size)

    entries = (struct.unpack_from(">4s4xII", font, 12 + 16 * index) for index in range(number("H", 4)))
    tables = {name: (start, size) for name, start, size in entries}
    for name in tables.keys() & UNREAD_TABLES:
        clear(*tables[name])

    form, scale = ("I", 1) if number("h", tables[b"head"][0] + 50) else ("H", 2)
    places = struct.unpack_from(f">{number('H', tables[b'maxp'][0] + 4) + 1}{form}", font, tables[b"loca"][0])
    for place, following in zip(places, places[1:]):
        glyph = tables[b"glyf"][0] + place * scale
        if following > place and (contours := number("h", glyph)) > 0:
            # The length of its hints follows a header of ten bytes, and the end of each contour.
            hints = glyph + 10 + 2 * contours
            clear(hints + 2, number("H", hints))
    return font


if __name__ == "__main__":
    pathlib.Path(sys.argv[2]).write_bytes(lean(bytearray(pathlib.Path(sys.argv[1]).read_bytes())))
