// Makes the game one page, which needs no server and no network.
//
//   node bundle.mjs PACKAGE_FOLDER PAGE     PACKAGE_FOLDER is the npm package, unpacked

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [folder, page] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

const [script] = buildSync({
  entryPoints: [path.join(here, "main.js")],
  alias: { undercroft: path.resolve(folder, "browser.js") },
  tsconfigRaw: {},
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const wasm = fs.readFileSync(path.join(folder, "undercroft.wasm"), "base64");
const notices = fs.readFileSync(path.join(folder, "NOTICES.txt"), "utf8");

fs.writeFileSync(
  page,
  fs
    .readFileSync(path.join(here, "index.html"), "utf8")
    .replace("<!-- notices -->", () => notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;"))
    .replace(
      "<!-- scripts -->",
      () => `<script id="wasm" type="application/wasm">${wasm}</script>
<script type="module">${script.text}</script>`,
    ),
);
