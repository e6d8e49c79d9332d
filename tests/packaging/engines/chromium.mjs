// Serves the working directory on loopback, and opens its index.html in Chromium. Prints the page's
// text, and then the digests that the npm package gives there.
//
//   chromium.mjs SEEDS RECIPE...
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { closeBrowser, openBrowser } from "../../workbench/browser.mjs";

const TYPES = { ".html": "text/html", ".wasm": "application/wasm" };
const [seeds, ...recipes] = process.argv.slice(2);
const server = http.createServer((request, response) => {
  const file = `.${new URL(request.url, "http://localhost").pathname}`;
  fs.readFile(file, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "text/javascript" }).end(bytes),
  );
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
try {
  const page = await (await openBrowser()).newPage();
  page.setDefaultTimeout(180_000);
  page.on("pageerror", (error) => console.error(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.waitForSelector("pre:not(:empty)");
  console.log(JSON.stringify(await page.textContent("pre")));
  const lines = await page.evaluate(
    async ([count, names]) => {
      const { open } = await import("./node_modules/undercroft/browser.js");
      const { digests } = await import("./digests.mjs");
      return digests(await open(), count, names, true);
    },
    [Number(seeds), recipes],
  );
  process.stdout.write(lines);
} finally {
  await closeBrowser();
  server.close();
}
