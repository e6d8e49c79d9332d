"""Reads and edits saved dungeons, as JSON, without the product's help."""

import copy
import itertools

WALKABLE = ".~+LSD"


def tiles_of(dungeon, glyphs):
    rows = enumerate(dungeon["rows"])
    return {(x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in glyphs}


def owners_of(dungeon):
    runs = dungeon["ownerRuns"]
    return [owner for owner, length in zip(runs[::2], runs[1::2]) for _ in range(length)]


def tiles_in(rect):
    xs = range(rect["x"], rect["x"] + rect["width"])
    return itertools.product(xs, range(rect["y"], rect["y"] + rect["height"]))


def enclosed(lines):
    """The tiles inside closed lines, by counting crossings from the left."""
    inside = set()
    for line in lines:
        assert line[0] == line[-1]
        for a, b in zip(line, line[1:]):
            assert a["x"] == b["x"] or a["y"] == b["y"]
            for y in range(*sorted([a["y"], b["y"]])):
                inside ^= {(x, y) for x in range(a["x"])}
    return inside


def without_secrets(dungeon):
    """A sound dungeon that never had the secret links, nor the rooms behind them."""
    plain = [link for link in dungeon["links"] if not link["secret"]]
    reached = {dungeon["criticalPath"][0]}
    for _ in dungeon["rooms"]:
        for link in plain:
            if reached & {link["fromRoom"], link["toRoom"]}:
                reached |= {link["fromRoom"], link["toRoom"]}
    twin = copy.deepcopy(dungeon)
    twin["rooms"] = [room for room in twin["rooms"] if room["id"] in reached]
    twin["links"] = [l for l in twin["links"] if not l["secret"] and l["fromRoom"] in reached]
    new_id = {part["id"]: i for i, part in enumerate(twin["rooms"] + twin["links"], 1)}

    width, owners, glyphs = dungeon["width"], owners_of(dungeon), list("".join(dungeon["rows"]))
    gone = [room for room in dungeon["rooms"] if room["id"] not in reached]
    # Bounds hold the floor. A pillar or a chasm along a wall lies outside them.
    pending = [y * width + x for room in gone for x, y in tiles_in(room["bounds"])]
    pending = [tile for tile in pending if owners[tile] and owners[tile] not in new_id]
    while pending:
        tile = pending.pop()
        glyphs[tile] = "#"
        pending += [near for near in (tile - 1, tile + 1, tile - width, tile + width) if glyphs[near] in "O:"]
    glyphs = ["#" if owner and owner not in new_id else g for owner, g in zip(owners, glyphs)]
    twin["rows"] = ["".join(glyphs[i : i + width]) for i in range(0, len(glyphs), width)]
    runs = itertools.groupby(new_id.get(owner, 0) for owner in owners)
    twin["ownerRuns"] = [number for owner, run in runs for number in (owner, len(list(run)))]
    if dungeon["terrains"]:
        runs = dungeon["terrainRuns"]
        terrains = [number for number, length in zip(runs[::2], runs[1::2]) for _ in range(length)]
        kept = (n if old == new else 0 for n, old, new in zip(terrains, "".join(dungeon["rows"]), glyphs))
        twin["terrainRuns"] = [number for n, run in itertools.groupby(kept) for number in (n, len(list(run)))]

    for order, room in enumerate(sorted(twin["rooms"], key=lambda room: room["order"])):
        room.update(id=new_id[room["id"]], order=order)
    for link in twin["links"]:
        link.update({field: new_id[link[field]] for field in ("id", "fromRoom", "toRoom")})
    twin["criticalPath"] = [new_id[room] for room in twin["criticalPath"]]
    for step in twin["solution"]:
        step.update(room=new_id[step["room"]], opens=[new_id[l] for l in step["opens"] if l in new_id])
    twin["entities"] = [e | {"room": new_id[e["room"]]} for e in twin["entities"] if e["category"] == "key"]
    twin["gameplay"].update(quests=[], interactions=[])
    twin.update(seed="another", recipe="other")
    return twin
