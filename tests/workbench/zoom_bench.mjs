// Times a wheel notch on a map of 400 rooms: from the event until its frame has been drawn.
//
//   node tests/workbench/zoom_bench.mjs build/bin/undercroft

import os from "node:os";
import { closeBrowser, openBrowser, withWorkbench } from "./browser.mjs";
import { BIG_RECIPE } from "./program.mjs";

// From the whole map to a few rooms, and back.
const NOTCHES = [...Array(16).fill(-100), ...Array(16).fill(100)];

// Runs in the page. The second frame after an event cannot begin until the first has been drawn, so
// no time is less than two frames.
async function timeNotches(frame, notches) {
  const { x, y, width, height } = frame.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, cancelable: true };
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [];
  await nextFrame();
  for (const deltaY of notches) {
    const start = performance.now();
    frame.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY }));
    await nextFrame();
    await nextFrame();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

const session = await (await openBrowser()).newBrowserCDPSession();

// Of all the browser's processes. Other work on the machine stretches this less than the clock.
async function cpuMilliseconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function report(tab, label, frame) {
  const before = await cpuMilliseconds();
  const times = await tab.page.$eval(frame, timeNotches, NOTCHES);
  const cpu = ((await cpuMilliseconds()) - before) / times.length;
  const [median, longest, mean] = [times[times.length / 2], times.at(-1), cpu].map(Math.round);
  console.log(`${label}: median ${median} ms, longest ${longest} ms; CPU ${mean} ms a notch`);
  await tab.settled();
}

try {
  await withWorkbench({ "big.yaml": BIG_RECIPE }, async (tab) => {
    console.log(`${os.cpus().length} cores, load ${os.loadavg()[0]}`);
    await report(tab, "the map, while finer pictures load", "#map");
    await report(tab, "the map", "#map");
    await report(tab, "the room graph", "#graph");
    for (const overlay of ["tension", "path", "locks"]) await tab.click(`#overlay-${overlay}`);
    await report(tab, "the map with tension, path and locks", "#map");
    await report(tab, "nothing to redraw", "#caption");
  });
} finally {
  await closeBrowser();
}
