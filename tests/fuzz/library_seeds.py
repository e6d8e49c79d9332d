"""Writes valid calls of every method, in both encodings, as library_input.h reads them.

usage: library_seeds.py FOLDER
"""

import ctypes
import glob
import json
import pathlib
import subprocess
import sys

from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory

Reply = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

SMALL = {"seed": "1", "overrides": ["branches.rooms=6"]}
TEMPLE = {"seed": "1", "recipe": "temple"}
RUN = {"seed": "1", "overrides": ["branches.rooms=6", "run.floors=2"]}
SEEDS = {"first": 1, "last": 2}
TEXT = "extends: keep\nbranches: {rooms: 12}\nrules: {few: {rooms: {is: shrine}, count: {max: 3}}}"
FORMATS = ["ASCII", "TERMINAL", "PNG", "SVG", "TMJ", "DD2VTT", "TMX", "HTML"]


def request_types():
    """The class of each method's request."""
    protos = glob.glob("proto/undercroft/v1/*.proto")
    described = subprocess.check_output(
        ["protoc", "-Iproto", "--include_imports", "-o/dev/stdout", *protos]
    )
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(described).file:
        pool.Add(file)
    factory = message_factory.MessageFactory(pool)
    methods = pool.FindServiceByName("undercroft.v1.DungeonService").methods
    return {method.name: factory.GetPrototype(method.input_type) for method in methods}


class Seeder:
    def __init__(self, folder):
        self.folder = pathlib.Path(folder)
        self.types = request_types()
        self.called = []
        self.library = ctypes.CDLL("build/lib/libundercroft.so")
        self.library.undercroft_open.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(self.library.undercroft_open(None))

    def __call__(self, method, **request):
        """Makes the call, which must succeed, saves it, and gives its replies."""
        text = json.dumps(request, separators=(",", ":")).encode()
        replies = []
        keep = Reply(lambda _, data, size: replies.append(ctypes.string_at(data, size)) or 0)
        size = ctypes.c_size_t(len(text))
        if self.library.undercroft_call(self.handle, method.encode(), 0, text, size, keep, None):
            sys.exit(f"a seed of {method} is refused: {replies[-1].decode()}")
        binary = json_format.ParseDict(request, self.types[method]()).SerializeToString()
        self.called.append(method)
        for encoding, body in enumerate([text, binary]):
            file = self.folder / f"{len(self.called)}-{method}-{encoding}"
            file.write_bytes(f"{encoding}{method}\n".encode() + body)
        return [json.loads(reply) for reply in replies]


def seed_play(call, source, dungeon):
    progress = call("EnterRoom", **source, actor="a", join={})[0]["progress"]
    for action in [
        {"actor": "b", "join": {"beside": "a"}},
        {"actor": "a", "search": {}},
        {"actor": "a", "enter": {"room": dungeon["criticalPath"][1]}},
        {"actor": "a", "take": {"entity": {"id": 1}}},
        {"actor": "a", "command": {"openLink": {"id": dungeon["links"][0]["id"]}}},
    ]:
        since = progress
        progress = call("EnterRoom", **source, progress=since, **action)[0]["progress"]
    call("GetPlayerView", **source, progress=progress)
    call("GetPlayerView", **source, progress=progress, since=since)


def main(folder):
    call = Seeder(folder)
    call("ListRecipes")
    call("GetRecipe", recipe="ruins", format="RECIPE_FORMAT_JSON")
    call("CheckRecipe", recipeYaml=TEXT, seeds=1)
    call("Generate", spec={"seed": "1", "recipeYaml": TEXT}, digestOnly=True)
    call("Generate", spec={"seed": "1", "recipe": "descent", "floor": 2})
    call("GenerateStream", spec={"seed": "1", "recipe": "caverns"}, snapshots=True)
    call("Analyze", spec={"recipe": "crypt"}, seeds=SEEDS)
    call("FindSeeds", seeds=SEEDS, whereYaml="rules: {any: {count: {min: 1}}}", limit=1)

    small = call("Generate", spec=SMALL)[0]["dungeon"]
    temple = call("Generate", spec=TEMPLE)[0]["dungeon"]
    floors = [reply["dungeon"] for reply in call("GenerateRun", spec=RUN, withoutPasses=True)]
    call("Verify", dungeon=small)
    call("Verify", dungeon=temple, recipe="temple")
    call("Verify", run={"floors": floors})
    for name in FORMATS:
        pixels = {"cellPixels": 4} if name in ("PNG", "DD2VTT") else {}
        call("Export", dungeon=temple, format=f"EXPORT_FORMAT_{name}", **pixels)
    call("Export", spec=SMALL, format="EXPORT_FORMAT_SVG", players=True)
    call("Export", spec={"recipe": "temple"}, format="EXPORT_FORMAT_PNG", sheet=SEEDS)
    seed_play(call, {"spec": RUN}, floors[0])
    seed_play(call, {"spec": TEMPLE}, temple)
    seed_play(call, {"dungeon": small}, small)

    if unseeded := set(call.types) - set(call.called):
        sys.exit(f"no seed calls {', '.join(sorted(unseeded))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
