// What the workbench's server takes and refuses, with no browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import { Workbench, binary } from "./program.mjs";

const RECIPE = "extends: crypt\n";
let bench;
let url;

before(async () => {
  bench = await Workbench.start({ "mine.yaml": RECIPE }, "--recipe", "mine.yaml");
  url = bench.url;
});
after(() => bench.close());

const save = (file, text, replaced) => bench.call("Save", { file, text, replaced });

test("a save replaces the whole file at once, and only the text that it expects", async () => {
  const file = bench.path("mine.yaml");
  fs.chmodSync(file, 0o640);
  const reader = fs.openSync(file);
  await save("mine.yaml", "extends: keep\n", RECIPE);
  assert.equal(fs.readFileSync(reader, "utf8"), RECIPE, "the old file was never written into");
  assert.equal(fs.statSync(file).mode & 0o777, 0o640);

  await assert.rejects(save("mine.yaml", "extends: ruins\n", RECIPE), /changed on disk/);
  await assert.rejects(save("mine.yaml", "extends: ruins\n", null), /exists/);
  await assert.rejects(save("mine.yaml", "#".repeat(300_000), "extends: keep\n"), /limit/);
  await assert.rejects(save("mine.yaml", "a: \x01", "extends: keep\n"), /not UTF-8 text/);
  assert.equal(bench.read("mine.yaml"), "extends: keep\n");
  assert.deepEqual(fs.readdirSync(bench.folder), ["mine.yaml"]);
});

test("a file opens however it was saved, and keeps its line ends and byte order mark", async () => {
  const edited = "extends: keep\nname: Grüße\n";
  for (const [bytes, saved] of [
    ["\ufeffextends: crypt\r\n", "\ufeffextends: keep\r\nname: Grüße\r\n"],
    ["extends: crypt\r\n", "extends: keep\r\nname: Grüße\r\n"],
    [Buffer.from("\ufeffextends: crypt\r\n", "utf16le"), edited],
  ]) {
    bench.write("Styled.YAML", bytes);
    assert.equal((await bench.call("Open", { file: "Styled.YAML" })).text, RECIPE);
    await save("Styled.YAML", edited, RECIPE);
    assert.equal(bench.read("Styled.YAML"), saved);
  }
});

test("only recipe files of the folder can be opened or written", async () => {
  const outside = bench.path("../outside.yaml");
  fs.writeFileSync(outside, RECIPE);
  fs.symlinkSync(outside, bench.path("link.yaml"));
  fs.symlinkSync(bench.path("../nowhere.yaml"), bench.path("dangling.yaml"));
  fs.mkdirSync(bench.path("inner"));
  const compose = "services: {game: {image: game}}\n";
  bench.write("compose.yaml", compose);
  const before = fs.readdirSync(bench.folder);

  const names = ["../outside.yaml", outside, "inner/new.yaml", ".hidden.yaml", "notes.txt"];
  for (const file of [...names, "link.yaml", "dangling.yaml", "compose.yaml", "a.txt\0.yaml"]) {
    await assert.rejects(bench.call("Open", { file }), Error, file);
    for (const replaced of [null, RECIPE, compose]) {
      await assert.rejects(save(file, "extends: keep\n", replaced), Error, file);
    }
  }
  assert.deepEqual(fs.readdirSync(bench.folder), before);
  assert.deepEqual(fs.readdirSync(path.dirname(outside)).sort(), ["outside.yaml", "work"]);
  assert.deepEqual([bench.read("../outside.yaml"), bench.read("compose.yaml")], [RECIPE, compose]);
  const listed = await bench.call("ListFiles", {});
  assert.ok(listed.includes("mine.yaml") && !listed.includes("compose.yaml"));
});

test("an edit may extend any recipe file, but is never handed another kind of file", async () => {
  const pack = (text) => bench.call("Pack", { file: "", text });
  bench.write("../shared.yaml", "extends: [crypt, deeper]\n");
  bench.write("../deeper.yml", "path: {steps: 9}\n");
  const { recipeYaml } = await pack("extends: ../shared.yaml\n");
  assert.match((await bench.call("GetRecipe", { recipeYaml })).text, /steps: 9\b/);

  for (const text of ['{"swordfish": 1}', '{"a": "swordfish" "b"}', "swordfish", "a: !swordfish"]) {
    bench.write("settings.json", text);
    const refused = await pack("extends: settings.json\n");
    assert.deepEqual([refused.problem.file, refused.problem.line], ["settings.json", 1], text);
    assert.doesNotMatch(JSON.stringify(refused), /swordfish/);
    await assert.rejects(
      bench.call("Open", { file: "settings.json" }),
      ({ message }) => message.includes("not a recipe") && !message.includes("swordfish"),
    );
  }
});

test("a malformed call gets an error", async () => {
  for (const request of [null, [], "text", {}, { file: 1 }, { file: "a.yaml", replaced: 1 }]) {
    await assert.rejects(bench.call("Save", request), /json/);
  }
  await assert.rejects(bench.call("Nothing", {}), /no such call/);
});

test("the licences of the bundled packages come with the page", async () => {
  const notices = await (await fetch(new URL("licenses.txt", url))).text();
  for (const name of ["@codemirror/view", "@lezer/yaml", "style-mod"]) {
    assert.match(notices, new RegExp(`^${name} [\\d.]+\\n\\n(MIT License|Copyright)`, "m"));
  }
});

test("requests from other origins and hosts are refused", async () => {
  const status = async (method, route, headers) => {
    const request = http.request(new URL(route, url), { method, headers, agent: false });
    const [response] = await once(request.end(method === "POST" ? "{}" : undefined), "response");
    response.resume();
    return response.statusCode;
  };
  const { port, origin } = new URL(url);
  const json = { "Content-Type": "application/json" };
  assert.equal(await status("POST", "api/Open", { ...json, Origin: origin }), 200);
  assert.equal(await status("GET", "/", { Host: `localhost:${port}` }), 200);
  for (const other of ["http://other.test", "null", "http://127.0.0.1:1"]) {
    assert.equal(await status("POST", "api/Save", { ...json, Origin: other }), 403);
  }
  assert.equal(await status("POST", "api/Open", { "Content-Type": "text/plain" }), 403);
  assert.equal(await status("POST", "api/Open", { ...json, Host: `other.test:${port}` }), 403);
  assert.equal(await status("GET", "/", { Host: `other.test:${port}` }), 403);
});

test("a body of no known size, or past the limit, is refused before it is sent", async () => {
  const { host, port } = new URL(url);
  const statuses = async (method, headers, body = "") => {
    const socket = net.connect(Number(port), "127.0.0.1");
    const start = [`${method} /api/Open HTTP/1.1`, `Host: ${host}`];
    socket.write([...start, "Content-Type: application/json", ...headers, "", body].join("\r\n"));
    let answer = "";
    for await (const piece of socket) answer += piece;
    return [...answer.matchAll(/^HTTP\/1.1 (\d+)/gm)].map((match) => Number(match[1]));
  };
  assert.deepEqual(await statuses("POST", ["Content-Length: 2"], "{}"), [200]);
  assert.deepEqual(await statuses("POST", []), [411]);
  assert.deepEqual(await statuses("POST", ["Content-Length: -1"]), [411]);
  const chunked = "Transfer-Encoding: chunked";
  assert.deepEqual(await statuses("POST", [chunked]), [411]);
  assert.deepEqual(await statuses("POST", ["Content-Length: 2", chunked]), [411]);
  assert.deepEqual(await statuses("POST", ["Content-Length: 2", "Content-Encoding: gzip"]), [415]);
  assert.deepEqual(await statuses("POST", [`Content-Length: ${(8 << 20) + 1}`]), [413]);
  for (const method of ["PUT", "PATCH", "DELETE"]) {
    assert.deepEqual(await statuses(method, [chunked]), [405]);
  }
  const request = `GET / HTTP/1.1\r\nHost: ${host}\r\n\r\n`;
  assert.deepEqual(await statuses("POST", [chunked], request), [411], "a body is no request");
});

test("headers past the limit are refused before they end", async () => {
  const { host, port } = new URL(url);
  const start = `GET / HTTP/1.1\r\nHost: ${host}\r\n`;
  const answer = async (request) => {
    const socket = net.connect(Number(port), "127.0.0.1");
    socket.write(request);
    const [piece] = await once(socket, "data");
    socket.destroy();
    return String(piece);
  };
  assert.match(await answer(`${start}Cookie: ${"a".repeat(60_000)}\r\n\r\n`), /^HTTP\/1.1 200/);
  for (const [first, filler] of [
    ["GET /", "a"],
    [`${start}Cookie: `, "a"],
    [start, "A: b\r\n"],
  ]) {
    assert.match(await answer(first.padEnd((64 << 10) + 1, filler)), /^HTTP\/1.1 400.*too long/s);
  }
});

test("a port in use and an unknown recipe are named", () => {
  const start = (...flags) =>
    spawnSync(binary, ["workbench", ...flags], { encoding: "utf8", timeout: 60_000 });
  assert.match(start("--port", new URL(url).port).stderr, /cannot listen .* --port/);
  assert.match(start("--port", "0", "--recipe", "cript").stderr, /cript/);
});
