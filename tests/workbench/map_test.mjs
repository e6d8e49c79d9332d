// The map, its graph and its passes, and the tabs that lead to it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";
import { BIG_RECIPE } from "./program.mjs";

before(openBrowser);
after(closeBrowser);

const heading = (tab) => tab.read("#inspector h2");
const attributes = (tab, target, name) =>
  tab.page.$$eval(target, (all, key) => all.map((each) => each.getAttribute(key)), name);

test("stepping, Random, Back and a bookmark all lead to the map that was there", () =>
  withWorkbench(
    { "mine.yaml": steps(6) },
    async (tab) => {
      const shows = async (seed) => {
        await eventually(() => heading(tab), `Seed ${seed}`);
        assert.equal(new URL(tab.page.url()).searchParams.get("seed"), seed);
        assert.equal(await tab.page.inputValue("#seed"), seed);
      };
      await shows("099");
      await tab.click("#next-seed");
      await shows("100");
      await tab.click("#previous-seed");
      await shows("099");
      await tab.page.fill("#seed", "2025-06-30");
      await tab.click("#next-seed");
      await shows("2025-07-01");
      await tab.click("#previous-seed");
      await shows("2025-06-30");

      // Random picks the same seeds on every run.
      await tab.page.evaluate(() => {
        let draws = 0;
        Math.random = () => (++draws * 0.618034) % 1;
      });
      await tab.click("#random-seed");
      const first = await tab.page.inputValue("#seed");
      await tab.click("#random-seed");
      await tab.page.goBack();
      await shows(first);

      const markup = `<img src=x onerror=alert(1)>"&'`;
      await tab.page.fill("#seed", markup);
      await shows(markup);
      await tab.click("[data-tab=resolved]");
      await tab.reload();
      assert.ok(await tab.page.isVisible("#resolved"));
      await tab.page.goBack();
      await shows(markup);
    },
    "?seed=099",
  ));

test("one of a thing is named in the singular", () =>
  withWorkbench(
    { "mine.yaml": "extends: crypt\nlocks: {count: 1}\nbranches: {rooms: 1}\n" },
    async (tab) => {
      assert.match(await tab.read("#caption"), / links · 1 key · \d+ entities/);
      await tab.page.click('#passes :text-is("landmarks")');
      assert.match(await tab.read("#marks"), / steps, and 1 room off the path/);
    },
  ));

test("each pass shows what it added, and a pick from Seeds shows its map", () =>
  withWorkbench({ "mine.yaml": "extends: keep\n" }, async (tab, bench) => {
    const dungeon = bench.dungeon("mine.yaml");
    const pass = (name) => tab.page.click(`#passes :text-is("${name}")`);
    await pass("landmarks");
    const last = dungeon.criticalPath.length - 1;
    assert.equal(await tab.count("#marks .step"), last + 1);
    assert.ok((await tab.all("#marks text")).includes(`boss, step ${last - 1}`));
    await tab.shoot("landmarks");

    await pass("critical_path");
    assert.ok(await tab.page.isHidden("#picture"));
    assert.equal(await tab.count(".box.path"), last + 1);
    // The side rooms of spliced flows are there already, but no others.
    const placed = await tab.count(".box.path, .box.branch");
    assert.match(await tab.read("#caption"), new RegExp(` ${placed} rooms`));
    assert.ok(placed < dungeon.rooms.length);
    await tab.press("ArrowRight");
    assert.match(await tab.read("#caption"), /^branches /);
    assert.equal(await tab.count(".box.path, .box.branch"), dungeon.rooms.length);
    assert.equal(await tab.count("#marks .badge"), 0);
    await tab.press("ArrowRight");
    assert.ok((await tab.count(".line.locked")) > 0);
    assert.equal(await tab.count("#marks .badge"), dungeon.solution.length);
    await tab.shoot("workbench-passes");

    await tab.click("[data-tab=seeds]");
    await tab.click("#later-seeds");
    assert.equal(await tab.count("#seeds img"), 12);
    await tab.shoot("seeds");
    await tab.click("#seeds :text-is('Seed 15')");
    assert.equal(await heading(tab), "Seed 15");
    assert.ok(await tab.page.isVisible("#picture"));

    const marks = {
      path: "route",
      tension: "tension",
      locks: "tie",
      clusters: "cluster",
      fog: "fog",
    };
    for (const [overlay, mark] of Object.entries(marks)) {
      await tab.page.click(`#overlay-${overlay}`);
      assert.ok((await tab.count(`#marks .${mark}`)) > 0, overlay);
      await tab.page.click(`#overlay-${overlay}`);
      assert.equal(await tab.count(`#marks .${mark}`), 0);
    }
  }));

const TWO_KEYS = `extends: crypt

# A new kind of room.
roles:
  library: {tags: [safe]}
productions:
  side_trip:
    study: {weight: 3, rooms: [library]}

rules:
  two_libraries:
    rooms: {is: library}
    count: {min: 2, max: 2}

locks:
  count: 2
  keys: [ruby_key, jade_key]
`;

test("a lock names its key in the key's colour, on the map and in the graph", () =>
  withWorkbench({ "tomb.yaml": TWO_KEYS }, async (tab, bench) => {
    const { rooms, links, rows, solution } = bench.dungeon("tomb.yaml");
    const colors = { ruby_key: "#e0342b", jade_key: "#1fa35c" };
    assert.match(await tab.read(".signs"), /locked door.*enemy/);
    assert.equal(await tab.count("#graph .room"), rooms.length);
    assert.equal(await tab.count("#graph-drawing .line"), links.length);
    assert.deepEqual(
      await attributes(tab, ".held-key rect", "fill"),
      [...solution].sort((a, b) => a.room - b.room).map(({ key }) => colors[key]),
    );
    assert.deepEqual(
      (await attributes(tab, ".gate rect", "fill")).sort(),
      links.flatMap(({ keys }) => keys.map((key) => colors[key])).sort(),
    );

    const link = links.find(({ keys }) => keys.includes("ruby_key"));
    const lock = link.gates.find(({ x, y }) => rows[y][x] === "L");
    await tab.page.mouse.move(...(await tab.pixelOf(lock)));
    await eventually(() => tab.read("#readout"), /locked door · needs .*ruby_key from \d+ /);
    assert.ok((await attributes(tab, "#pointed > g", "stroke")).includes(colors.ruby_key));
    await tab.shoot("workbench");

    const boss = rooms.find(({ role }) => role === "boss");
    await tab.page.mouse.click(...(await tab.pixelOf(boss.center)));
    assert.equal(await heading(tab), `${boss.id} boss`);
    assert.deepEqual(await attributes(tab, "#graph .selected", "data-room"), [`${boss.id}`]);
    assert.match(await tab.read("#readout"), /boss/);

    // The pointer stays where it is, over a map that changes.
    await tab.paste(steps(5).replace("{steps", "{landmarks: {boss: null}, steps"));
    assert.equal(await tab.fact("steps"), "5");
    assert.doesNotMatch(await tab.read("#readout"), /\d boss/);
  }));

test("a report that is out of date looks it, and cannot be saved or followed", () =>
  withWorkbench({ "mine.yaml": steps(6) }, async (tab) => {
    const isLive = async () => [
      await tab.page.isEnabled("#download-report"),
      await tab.page.$eval("#report", (report) => !report.inert),
      (await tab.count("#analysis-tab.stale")) === 0,
    ];
    // Holds each analysis back until the test has looked at the page.
    const held = [];
    await tab.page.route("**/api/Analyze", (route) => held.push(route));
    const release = async () => {
      await eventually(() => held.length, 1);
      assert.deepEqual(await isLive(), [false, false, false]);
      await tab.page.waitForSelector("#working");
      await held.pop().continue();
      await tab.settled();
      assert.deepEqual(await isLive(), [true, true, true]);
      return tab.downloaded(() => tab.page.click("#download-report"));
    };
    await tab.page.$eval("#analysis-seeds", (list) => (list.value = "200"));
    await tab.page.click("[data-tab=analysis]");
    const first = await release();
    assert.match(first, /<html/);

    await tab.paste("extends: cript\n");
    assert.deepEqual(await isLive(), [false, false, false]);
    assert.ok(await tab.page.isVisible("#analysis-tab .stale-note"));
    await tab.startPaste("extends: crypt\n");
    assert.notEqual(await release(), first);
    await tab.shoot("analysis");

    const outlier = tab.page.frameLocator("#report").locator("[data-seed][style]").first();
    const seed = await outlier.getAttribute("data-seed");
    await outlier.click();
    await eventually(() => heading(tab), `Seed ${seed}`);
  }));

test("at 400 rooms every tension bar shows, and a picked room is brought into view", () =>
  withWorkbench({ "big.yaml": BIG_RECIPE }, async (tab, bench) => {
    const { rooms, criticalPath } = bench.dungeon("big.yaml");
    assert.equal(rooms.length, 400);
    const bars = await tab.page.$$eval(".tension-chart rect:last-child", (all) =>
      all
        .map((bar) => bar.getBoundingClientRect())
        .filter((box) => box.width > 1 && box.height > 1),
    );
    assert.equal(bars.length, 141);
    await tab.shoot("big");

    const inFrame = async (frame, [x, y]) => {
      const box = await tab.page.locator(frame).boundingBox();
      return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
    };
    const exit = rooms[criticalPath.at(-1) - 1];
    await tab.page.mouse.move(...(await tab.pixelOf(rooms[0].center)));
    await tab.page.mouse.wheel(0, -1600);
    await eventually(async () => inFrame("#map", await tab.pixelOf(exit.center)), false);
    await tab.page.locator(".tension-chart g").last().dispatchEvent("click");
    assert.equal(await heading(tab), `${exit.id} exit`);
    assert.ok(await inFrame("#map", await tab.pixelOf(exit.center)));
    const node = await tab.page.locator("#graph .selected rect").boundingBox();
    assert.ok(node.height > 10 && (await inFrame("#graph", [node.x, node.y])));
    await tab.settled();
    await tab.shoot("big-zoomed");
  }));

test("spent keys and switches are told apart in the graph and the list of keys", () =>
  withWorkbench(
    {
      "mine.yaml": `${steps(10)}locks: {count: 0}
keys: {small: {kind: spent, doors: 3}, orb: {kind: switch, doors: 2}}
`,
    },
    async (tab) => {
      await eventually(() => tab.count("#graph .held-key"), 4);
      assert.equal(await tab.count("#graph .gate"), 5);
      const signs = await tab.page.$$eval("#graph .gate text", (all) =>
        all.map((each) => each.textContent.replace(/\d+/, "")),
      );
      assert.deepEqual(signs.sort(), ["", "", "", "+", "−"]);
      assert.match(await tab.read("#graph-legend"), /uses up its key.*what it shuts/);
      assert.match(await tab.read("#inspector"), /small \(used up\)/);
      assert.match(await tab.read("#inspector"), /orb \(a lever\)/);
      await tab.shoot("gates");
    },
  ));

test("a temple's keys are listed in the order in which they can be taken", () =>
  withWorkbench({ "mine.yaml": "extends: temple\n" }, async (tab, bench) => {
    const dungeons = bench
      .command("generate", "--recipe", "mine.yaml", "--seeds", "1..12", "--format", "json")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const comesBack = ({ key }, i, steps) =>
      steps[i - 1]?.key !== key && steps.slice(0, i).some((step) => step.key === key);
    const { seed, solution } = dungeons.find((dungeon) => dungeon.solution.some(comesBack));
    await tab.open(`?seed=${seed}`);
    const listed = (await tab.all("#inspector p:has(.key-number)")).map((line) =>
      line.match(/^\d+(\S+).* in (\d+) /).slice(1),
    );
    assert.deepEqual(
      listed.slice(0, solution.length),
      solution.map(({ key, room }) => [key, `${room}`]),
    );
    await tab.shoot("temple");
  }));

test("the legend tells a boss from an enemy, a lever from a key, and a bar from a lock", () => {
  const rooms = ["gate: entry", "den: {role: lair, holds: orb}", "throne: boss", "stairs: exit"];
  const links = [
    "[gate, den]",
    "{from: den, to: throne, keys: orb}",
    "{from: throne, to: gate, opens_from: throne}",
    "[throne, stairs]",
  ];
  const recipe = `extends: crypt
rules: null
roles: {lair: {enemies: {chance: 100}}}
keys: {orb: {kind: switch}}
path: {flow: own}
flows: {own: {rooms: {${rooms.join(", ")}}, links: [${links.join(", ")}]}}
`;
  return withWorkbench({ "mine.yaml": recipe }, async (tab) => {
    const signs = await tab.all(".signs span");
    for (const sign of ["boss", "enemy", "lever", "locked door", "barred door"]) {
      assert.ok(signs.includes(sign), `${sign} in ${signs}`);
    }
    const drawn = await tab.page.$$eval(".signs canvas", (all) => all.map((c) => c.toDataURL()));
    assert.notEqual(drawn[signs.indexOf("boss")], drawn[signs.indexOf("enemy")]);
    await tab.page.locator(".signs").scrollIntoViewIfNeeded();
    await tab.shoot("legend");
  });
});
