"""Recomputes a dungeon's two digests from its JSON form, as docs/determinism.md describes.

    python3 digest.py dungeon.json

JSON that leaves out zeros, as grpcurl's does, gives the same digests.
"""

import json
import struct
import sys
from typing import Any, Callable

import xxhash

Json = dict[str, Any]
Encode = Callable[[Any], bytes]


def integer(value: int | None) -> bytes:
    return struct.pack("<i", value or 0)


def text(value: str | None) -> bytes:
    data = (value or "").encode()
    return integer(len(data)) + data


def enum(prefix: str, *names: str) -> Encode:
    numbers = {f"{prefix}_{name}": number for number, name in enumerate(names, start=1)}
    return lambda value: integer(numbers[value])


def list_of(item: Encode) -> Encode:
    return lambda values: integer(len(values or [])) + b"".join(map(item, values or []))


def record(**fields: Encode) -> Encode:
    """Encodes these fields of an object, in the order given."""
    return lambda value: b"".join(encode((value or {}).get(name)) for name, encode in fields.items())


def section(tag: str, item: Encode, items: list[Any]) -> bytes:
    """Holds a field that the first generator lacked. With no items there is no section."""
    data = b"".join(map(item, items))
    return integer(0) + integer(0) + text(tag) + integer(len(data)) + data if data else b""


POINT = record(x=integer, y=integer)
RECT = record(x=integer, y=integer, width=integer, height=integer)
PROPERTIES = list_of(record(name=text, value=text))
ENTITY = record(id=integer, category=text, name=text, room=integer, position=POINT)

ROOM = record(
    id=integer, role=text, tags=list_of(text), bounds=RECT, center=POINT,
    order=integer, tension=integer, cluster=integer, superRoom=integer,
)
LINK = record(
    id=integer, fromRoom=integer, toRoom=integer,
    kind=enum("LINK_KIND", "OPEN", "DOOR", "CORRIDOR", "DROP"),
    secret=integer, keys=list_of(text), gates=list_of(POINT), path=list_of(POINT), width=integer,
)
EFFECT = record(kind=enum("EFFECT_KIND", "GIVE_ITEM", "TAKE_ITEM", "SIGNAL"), name=text)
INTERACTION = record(
    room=integer, entity=integer, quest=text, step=integer, skill=text, needs=list_of(text),
    effects=list_of(EFFECT), repeat=enum("REPEAT", "ONCE", "ONCE_PER_ACTOR", "ALWAYS"),
)
LAYOUT = record(
    width=integer,
    height=integer,
    rows=lambda rows: text("".join(rows)),
    ownerRuns=list_of(integer),
    rooms=list_of(ROOM),
    links=list_of(LINK),
    criticalPath=list_of(integer),
    clusters=list_of(record(id=integer, kind=text, bounds=RECT, margin=integer, fog=RECT)),
    solution=list_of(record(key=text, room=integer, opens=list_of(integer))),
    spawnTiles=list_of(POINT),
    exitPoint=POINT,
    gameplay=record(
        fog=enum("FOG_MODE", "ROOM", "CLUSTER"),
        quests=list_of(record(name=text, steps=integer)),
        skills=list_of(record(name=text, charges=integer)),
        interactions=list_of(INTERACTION),
    ),
    entities=lambda entities: b"".join(
        ENTITY(entity) for entity in entities or [] if entity["category"] in ("key", "quest")
    ),
)

ENCOUNTER = record(
    tactic=enum("TACTIC", "NONE", "ROAM", "GUARD", "BOSS"),
    level=integer, budget=integer, spent=integer,
)
DRESSING = record(
    rooms=list_of(record(
        shape=text, prefab=text, quarterTurns=integer, mirrored=integer,
        encounter=ENCOUNTER, properties=PROPERTIES,
    )),
    clusters=list_of(record(properties=PROPERTIES)),
    entities=list_of(
        lambda entity: ENTITY(entity) + record(group=integer, properties=PROPERTIES)(entity)
    ),
    gameplay=record(
        quests=list_of(record(description=text, properties=PROPERTIES)),
        skills=list_of(record(description=text)),
    ),
)


def layout_sections(dungeon: Json) -> bytes:
    rooms, links = dungeon.get("rooms", []), dungeon.get("links", [])
    key = record(name=text, kind=enum("KEY_KIND", "KEPT", "SPENT", "SWITCH"))
    shut = [link for link in links if link.get("shutBy")]
    barred = [link for link in links if link.get("opensFrom")]
    marked = [room for room in rooms if "barsWay" in room]
    drawn = [room for room in rooms if room.get("flow") or room.get("name")]
    entry = [dungeon["entryPoint"]] if "entryPoint" in dungeon else []
    if list(map(POINT, entry)) == list(map(POINT, dungeon.get("spawnTiles", [])[:1])):
        entry = []
    return (
        section("keys", key, dungeon.get("keys", []))
        + section("shutBy", record(id=integer, shutBy=list_of(text)), shut)
        + section("opensFrom", record(id=integer, opensFrom=integer), barred)
        + section("barsWay", record(id=integer, barsWay=integer), marked)
        + section("flow", record(id=integer, flow=text, name=text), drawn)
        + section("entryPoint", POINT, entry)
    )


def terrain_sections(dungeon: Json) -> bytes:
    terrain = record(name=text, tile=text, color=text, properties=PROPERTIES)
    runs = dungeon.get("terrainRuns")
    return (
        section("terrains", terrain, dungeon.get("terrains", []))
        + section("terrainRuns", list_of(integer), [runs] if runs else [])
    )


def run_section(dungeon: Json) -> bytes:
    place = record(floor=integer, floors=integer, origin=POINT)
    return section("run", place, [dungeon] if any(place(dungeon)) else [])


def digests(dungeon: Json) -> tuple[str, str]:
    """Returns what the dungeon's `digest` and `layoutDigest` should be."""
    layout: str = xxhash.xxh3_128_hexdigest(LAYOUT(dungeon) + layout_sections(dungeon))
    rest = DRESSING(dungeon) + terrain_sections(dungeon) + run_section(dungeon)
    return xxhash.xxh3_128_hexdigest(text(layout) + rest), layout


def report(dungeon: Json) -> int:
    """Prints the digest, and returns an exit code that says whether the dungeon states the same."""
    digest, layout = digests(dungeon)
    matches = (digest, layout) == (dungeon.get("digest"), dungeon.get("layoutDigest"))
    print(digest, "matches" if matches else "differs from the dungeon's own")
    return 0 if matches else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        saved = json.load(file)
    sys.exit(report(saved.get("dungeon", saved)))
