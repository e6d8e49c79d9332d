// Uses the workbench in headless Chromium. Given a folder too, it saves screenshots there.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const binary = path.resolve(process.argv[2]);
const screenshots = process.argv[3];
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "workbench-"));
const servers = [];
let browser;
let url;

const undercroft = (...flags) => execFileSync(binary, flags, { cwd: folder, encoding: "utf8" });

async function serve(...flags) {
  const server = spawn(binary, ["workbench", "--port", "0", ...flags], { cwd: folder });
  servers.push(server);
  const [line] = await once(readline.createInterface({ input: server.stdout }), "line");
  return line;
}

const settled = (page) => page.waitForSelector("body[aria-busy=false]");

// A page with nothing remembered. It must throw nothing, and load nothing from elsewhere.
async function withPage(address, use) {
  const context = await browser.newContext({ viewport: { width: 1500, height: 860 } });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("dialog", (dialog) => {
    if (page.listenerCount("dialog") === 1) mishaps.push(dialog.message()) && dialog.dismiss();
  });
  page.on("request", (request) => {
    if (![address, "blob:", "data:"].some((ours) => request.url().startsWith(ours))) {
      mishaps.push(request.url());
    }
  });
  await page.goto(address);
  await settled(page);
  await use(page);
  await context.close();
  assert.deepEqual(mishaps, []);
}

async function fill(page, field, text) {
  await page.fill(field, text);
  await settled(page);
}

async function click(page, target) {
  await page.click(target);
  await settled(page);
}

async function shoot(page, name) {
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
}

const fact = (page, name) => page.textContent(`#inspector dt:text-is("${name}") + dd`);

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return fs.readFileSync(await download.path(), "utf8");
}

const vaults = (count) => `extends: crypt

rules:
  vault_count:
    rooms: {is: vault}
    count: {min: ${count}, max: ${count}}
`;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  browser = await chromium.launch({
    executablePath: executablePath.trim(),
    args: ["--headless=new", "--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--headless=old"],
  });
  url = await serve();
});

after(async () => {
  await browser?.close();
  for (const server of servers) server.kill();
  fs.rmSync(folder, { recursive: true });
});

test("editing a rule changes the map, to the dungeon that the command makes", () =>
  withPage(url, async (page) => {
    await fill(page, "#text", vaults(1));
    assert.equal(await fact(page, "vault"), "1");
    const picture = await page.locator("#view").screenshot();
    await fill(page, "#text", vaults(3));
    assert.equal(await fact(page, "vault"), "3");
    assert.ok(!picture.equals(await page.locator("#view").screenshot()));

    const recipe = await downloaded(page, () => page.click("#download-recipe"));
    assert.equal(recipe, vaults(3));
    fs.writeFileSync(path.join(folder, "draft.yaml"), recipe);
    const generate = (format) =>
      undercroft("generate", "--recipe", "draft.yaml", "--seed", "1", "--format", format);
    assert.ok(generate("digest").startsWith(`1 ${await fact(page, "digest")}`));
    assert.equal(
      await downloaded(page, () => page.selectOption("#download", "svg")),
      generate("svg"),
    );

    await page.click("#overlay-path");
    await page.click("#inspector .arc button:nth-last-child(2)");
    await shoot(page, "workbench");
  }));

test("an error shows at its line, and a reload loses no edit", () =>
  withPage(url, async (page) => {
    const misspelt = vaults(2).replace("count: {", "cout: {");
    await fill(page, "#text", misspelt);
    await page.reload();
    await settled(page);
    assert.equal(await page.inputValue("#text"), misspelt);
    assert.match(await page.textContent("#status"), /^Line 6: .*did you mean "count"/);
    assert.match(await page.textContent("#lines .faulty"), /^ +cout:/);

    await fill(page, "#text", vaults(2));
    assert.equal(await page.locator(".faulty, .failed, .stale").count(), 0);
    await fill(page, "#text", vaults(5));
    assert.match(await page.textContent("#status"), /vault_count/);
    assert.match(await page.textContent("#lines .faulty"), /vault_count:/);
    await shoot(page, "workbench-error");

    page.once("dialog", (dialog) => dialog.accept());
    await click(page, "#revert");
    assert.notEqual(await page.inputValue("#text"), vaults(5));
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await page.inputValue("#text"), vaults(5));
  }));

test("neither a second tab nor a Revert that is called off loses an edit", () =>
  withPage(url, async (page) => {
    const second = await page.context().newPage();
    await second.goto(url);
    await settled(second);
    await fill(page, "#text", vaults(2));
    await second.waitForFunction((text) => document.querySelector("#text").value === text, vaults(2));
    await click(second, "#next-seed");
    await second.close();
    page.once("dialog", (dialog) => dialog.dismiss());
    await click(page, "#revert");
    const third = await page.context().newPage();
    await third.goto(url);
    await settled(third);
    assert.equal(await third.inputValue("#text"), vaults(2));
  }));

test("the starting text's examples work", () =>
  withPage(url, async (page) => {
    await page.locator("#text").evaluate((area) => {
      area.focus();
      area.setSelectionRange(area.value.indexOf("# path"), area.value.length);
    });
    await page.keyboard.press("Control+/");
    await settled(page);
    assert.equal(await page.textContent("#status"), "The recipe is valid.");
    assert.deepEqual([await fact(page, "steps"), await fact(page, "vault")], ["20", "3"]);
  }));

test("the passes can be stepped through, and overlays switched on", () =>
  withPage(url, async (page) => {
    await page.selectOption("#extends", "keep");
    await settled(page);
    const [rooms, steps] = [await fact(page, "rooms"), await fact(page, "steps")].map(Number);
    await page.click("#passes :text-is('critical_path')");
    assert.ok(await page.isHidden("#picture"));
    assert.equal(await page.locator(".box.path").count(), steps + 1);
    assert.equal(await page.locator(".box.branch").count(), 0);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent("#caption"), /^branches /);
    assert.equal(await page.locator(".box.path, .box.branch").count(), rooms);
    await page.keyboard.press("ArrowRight");
    assert.ok((await page.locator(".line.locked").count()) > 0);
    await shoot(page, "workbench-passes");
    await page.click("#passes :text-is('corridors')");
    assert.ok((await page.locator("#drawing path").count()) > 0);
    await page.click("#passes :text-is('verify')");
    assert.ok(await page.isVisible("#picture"));

    const marks = {
      path: ".route",
      tension: ".tension",
      locks: ".tie",
      clusters: ".cluster",
      fog: ".fog",
    };
    for (const [overlay, mark] of Object.entries(marks)) {
      await page.click(`#overlay-${overlay}`);
      assert.ok((await page.locator(mark).count()) > 0, overlay);
      await shoot(page, `overlay-${overlay}`);
      await page.click(`#overlay-${overlay}`);
      assert.equal(await page.locator(mark).count(), 0);
    }
  }));

test("a room can be inspected, and a seed's name stays text", () =>
  withPage(url, async (page) => {
    const seed = `<img src=x onerror=alert(1)>"&'`;
    await fill(page, "#seed", seed);
    assert.equal(await page.textContent("#inspector h2"), `Seed ${seed}`);
    const dungeon = JSON.parse(undercroft("generate", "--seed", seed, "--format", "json"));
    const boss = dungeon.rooms.find((room) => room.role === "boss");
    const map = await page.locator("#stage").boundingBox();
    const tile = map.width / dungeon.width;
    await page.mouse.click(
      map.x + (boss.center.x + 0.5) * tile,
      map.y + (boss.center.y + 0.5) * tile,
    );
    assert.equal(await page.textContent("#inspector h2"), `${boss.id} boss`);
    assert.equal(await fact(page, "tension"), String(boss.tension));
  }));

test("the sheet of seeds and the analysis lead to their maps", () =>
  withPage(url, async (page) => {
    await click(page, "[data-tab=sheet]");
    await click(page, "#later-seeds");
    assert.equal(await page.locator("#sheet img").count(), 12);
    await shoot(page, "workbench-seeds");
    await click(page, "#sheet :text-is('Seed 15')");
    assert.equal(await page.textContent("#inspector h2"), "Seed 15");

    await click(page, "[data-tab=analysis]");
    const outlier = page.frameLocator("#report").locator("[data-seed][style]").first();
    const seed = await outlier.getAttribute("data-seed");
    await shoot(page, "workbench-analysis");
    await outlier.click();
    await settled(page);
    assert.equal(await page.textContent("#inspector h2"), `Seed ${seed}`);
  }));

test("a file keeps what it extends, is never written, and never replaces an edit", async () => {
  const file = path.join(folder, "mine.yaml");
  fs.writeFileSync(path.join(folder, "short.yaml"), "extends: crypt\npath: {steps: 9}\n");
  fs.writeFileSync(file, "\ufeffextends: short.yaml\r\n");
  await withPage(await serve("--recipe", "mine.yaml"), async (page) => {
    assert.equal(await fact(page, "steps"), "9");
    fs.writeFileSync(file, "extends: short.yaml\npath: {steps: 11}\n");
    await page.reload();
    await settled(page);
    assert.equal(await fact(page, "steps"), "11");

    await fill(page, "#text", "extends: short.yaml\npath: {steps: 12}\n");
    assert.match(fs.readFileSync(file, "utf8"), /steps: 11/);
    fs.writeFileSync(file, "extends: short.yaml\n");
    await page.reload();
    await settled(page);
    assert.equal(await fact(page, "steps"), "12");
    assert.match(await page.textContent("#notice"), /file has changed/);
  });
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
    assert.equal(await status("POST", "api/Open", { ...json, Origin: other }), 403);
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

test("a port in use and an unknown recipe are named", () => {
  const start = (...flags) =>
    spawnSync(binary, ["workbench", ...flags], { encoding: "utf8", timeout: 60_000 });
  assert.match(start("--port", new URL(url).port).stderr, /cannot listen .* --port/);
  assert.match(start("--port", "0", "--recipe", "cript").stderr, /cript/);
});
