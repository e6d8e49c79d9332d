// The installed npm package.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { open, UndercroftError } from "undercroft";

const service = await open();
const spec = { seed: "Grüße 💀" };

test("a failure throws its status and its cause", async () => {
  assert.throws(() => service.generate({}), UndercroftError);
  assert.throws(() => service.generate({ spek: {} }), { code: 3, message: /spek/ });
  assert.throws(() => service.generate({ spec: { ...spec, recipe: "x" } }), { status: "NOT_FOUND" });
  assert.throws(() => service.generate({ spec: { ...spec, recipeYaml: "a: [" } }), { message: /recipe_yaml:1/ });
  await assert.rejects(open({ recipeDirectory: "." }), /reads no files/);
});

test("a stream gives its replies at the end, or as they come", () => {
  const replies = service.generateStream({ spec });
  assert.deepEqual(replies.at(-1), service.generate({ spec }));
  assert.equal(replies.at(-1).dungeon.seed, spec.seed);
  let count = 0;
  service.generateStream({ spec }, () => service.listRecipes().recipes.length > 0 && ++count < 3);
  assert.equal(count, 3);
});

test("a callback's exception comes out whole, and leaves the service usable", () => {
  const thrown = new RangeError("mine");
  const fail = () => {
    throw thrown;
  };
  assert.throws(() => service.generateStream({ spec }, fail), (error) => error === thrown);
  assert.ok(service.verify(service.generate({ spec })).digestsMatch);
});

test("a large request and a picture pass through growing memory", () => {
  assert.throws(() => service.generate({ spec: { seed: "x".repeat(40 << 20) } }), { code: 3 });
  const [{ chunk }] = service.export({ spec, format: "EXPORT_FORMAT_PNG" });
  assert.equal(Buffer.from(chunk, "base64").toString("latin1", 1, 4), "PNG");
});

test("the lean font draws the letters of the whole one", () => {
  const chunks = service.export({ spec, format: "EXPORT_FORMAT_PNG" }).map(({ chunk }) => Buffer.from(chunk, "base64"));
  assert.ok(Buffer.concat(chunks).equals(fs.readFileSync("native.png")));
});

test("a closed service refuses calls", async () => {
  const other = await open({ dungeonCacheMib: 1 });
  assert.throws(() => other.generateStream({ spec }, () => other.close()), /during a call/);
  other.close();
  assert.throws(() => other.listRecipes(), /closed/);
});
