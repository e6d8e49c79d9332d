"""The costliest valid requests that we know how to write, and two small ones to try among them."""

import json
from itertools import count

from programs import HOPELESS, HUGE, cli
from stock_client import SERVICE, analysis_pb2, export_pb2, generate, generate_pb2, recipe_pb2, verify_pb2

# The limit is 64 rules, with those of `crypt`. Each of these is always true, and reaches every room.
FAR_RULES = {f"{name}_{i}": rule for i in range(16) for name, rule in {
    "distance": {"rooms": {"not": "boss"}, "distance": {"to": {"is": "boss"}, "max": 2400 - i}},
    "crowding": {"crowding": {"radius": 20000 - i, "max": 5000}},
    "walk": {"walk_to_nearby": {"radius": 20000 - i, "max": 2400}},
}.items()}
FAR_REACHING = {"recipe_yaml": json.dumps({"extends": "crypt", "rules": FAR_RULES}), "overrides": HUGE}
SET_MAP = ["map.width=1440", "map.height=1440"]
AT_THE_LIMITS = {"seed": "1", "recipe": "caverns",
                 "overrides": HUGE + SET_MAP + ["content.players=16", "content.depth=100"]}
MILLION = {"first": 1, "last": 1_000_000}
numbers = count()


def call(channel, method, request, timeout):
    """Starts a call. On the wire, one reply is a stream of one."""
    return channel.unary_stream(SERVICE + method)(request.SerializeToString(), timeout=timeout)


def small_export():
    return "Export", export_pb2.ExportRequest(spec={"seed": str(next(numbers))}, format="EXPORT_FORMAT_PNG")


def new_recipe(text="extends: crypt"):
    return "Generate", generate_pb2.GenerateRequest(
        spec={"seed": "1", "recipe_yaml": text, "overrides": [f"description=number {next(numbers)}"]})


def drawn(rooms, links, **rest):
    """A recipe whose one flow is the whole dungeon."""
    return json.dumps({"roles": {"entry": {}, "exit": {}, "room": {}}, "path": {"flow": "it"},
                       "flows": {"it": {"rooms": rooms, "links": links}}, **rest})


def largest_flow(width=40, rooms=1000):
    """A lattice of as many rooms as a flow may have."""
    roles = {f"r{i}": "room" for i in range(rooms)} | {"r0": "entry", f"r{rooms - 1}": "exit"}
    across = [[f"r{i}", f"r{i + 1}"] for i in range(rooms) if (i + 1) % width]
    return drawn(roles, across + [[f"r{i}", f"r{i + width}"] for i in range(rooms - width)])


def hardest_proof(doors=14):
    """Doors for spent keys, to be opened in any order, and four switches."""
    switches = [f"lever{i}" for i in range(4)]
    keys = ["small"] * doors + switches
    return drawn({"hub": {"role": "entry", "holds": keys}, "stairs": "exit"} | {f"r{i}": "room" for i in range(len(keys))},
                 [["hub", "stairs"]] + [{"from": "hub", "to": f"r{i}", "keys": key} for i, key in enumerate(keys)],
                 keys={"small": {"kind": "spent"}} | {name: {"kind": "switch"} for name in switches})


def costly_requests(channel):
    """By name, functions that give a method and its request."""
    def always(method, request):
        return lambda: (method, request)

    def picture(kind, **options):
        return always("Export", export_pb2.ExportRequest(spec=AT_THE_LIMITS, format=f"EXPORT_FORMAT_{kind}", **options))

    long_recipe = json.loads(cli("recipes", "crypt", "--format", "json").stdout)
    for role in long_recipe["roles"].values():
        role["properties"] = {f"note{i}": "x" * 200 for i in range(16)}
    long_text = json.dumps(long_recipe)
    return {
        "48 far-reaching rules": always("Generate", generate_pb2.GenerateRequest(spec={"seed": "1", **FAR_REACHING})),
        "hopeless at 2,000 rooms": always("Generate", generate_pb2.GenerateRequest(
            spec={"seed": "1", "overrides": HUGE + HOPELESS + SET_MAP})),
        "every pass drawn": always("GenerateStream", generate_pb2.GenerateStreamRequest(
            spec=AT_THE_LIMITS, snapshots=True)),
        "a long recipe, new each time": lambda: new_recipe(long_text),
        "a flow of 1,000 rooms": always("Generate", generate_pb2.GenerateRequest(
            spec={"seed": "1", "recipe_yaml": largest_flow()})),
        "a flow that is hard to prove, new each time": lambda: new_recipe(hardest_proof()),
        "a run of 100 large floors": always("GenerateRun", generate_pb2.GenerateRunRequest(
            spec={"seed": "1", "overrides": [*HUGE, "run.floors=100"]}, without_passes=True, digest_only=True)),
        "a run of 100 different floors, new each time": lambda: new_recipe(json.dumps(
            {"extends": "crypt", "run": {"floors": [{"branches": {"rooms": 10 + i}} for i in range(100)]}})),
        "a PNG of 127 million pixels": picture("PNG", cell_pixels=7),
        "a small map, 64 pixels to a tile": always("Export", export_pb2.ExportRequest(
            spec={"seed": "1"}, format="EXPORT_FORMAT_PNG", cell_pixels=64)),
        "an SVG of 2 million tiles": picture("SVG"),
        "a Tiled map of 2 million tiles": picture("TMJ"),
        "a sheet of 100": always("Export", export_pb2.ExportRequest(
            spec={"recipe": "caverns"}, sheet={"first": 1, "last": 100}, format="EXPORT_FORMAT_PNG")),
        "verify far-reaching rules": always("Verify", verify_pb2.VerifyRequest(
            dungeon=generate(channel, overrides=HUGE), **FAR_REACHING)),
        "check far-reaching rules": always("CheckRecipe", recipe_pb2.CheckRecipeRequest(seeds=1000, **FAR_REACHING)),
        "analyze a million": always("Analyze", analysis_pb2.AnalyzeRequest(spec={"overrides": HUGE}, seeds=MILLION)),
        "find by far-reaching rules": always("FindSeeds", analysis_pb2.FindSeedsRequest(
            spec={"overrides": HUGE}, seeds=MILLION, where_yaml=json.dumps({"rules": FAR_RULES}))),
    }
