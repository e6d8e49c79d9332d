// Bundles the page with its npm packages, which must be installed in the working directory.
//
//   node bundle.mjs PAGE_CC NOTICES
//
// PAGE_CC gets the definition of PageFiles(), and NOTICES the licences of the packages in it.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const [sourceFile, noticesFile] = process.argv.slice(2);
const page = fileURLToPath(new URL("page", import.meta.url));
const packages = path.resolve("node_modules");

/** @type {typeof import("esbuild")} */
const esbuild = createRequire(path.resolve("package.json"))("esbuild");

/** @type {import("esbuild").Plugin} A node_modules of the checkout must not take their place. */
const installedPackages = {
  name: "installed-packages",
  setup(build) {
    build.onResolve({ filter: /^@/ }, ({ path: name, kind, resolveDir }) =>
      resolveDir.startsWith(page) ? build.resolve(name, { kind, resolveDir: packages }) : undefined,
    );
  },
};

/** @param {string} folder a package's */
function noticeOf(folder) {
  const { name, version } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const licence = fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file to ship with the bundle`);
  return `${name} ${version}\n\n${fs.readFileSync(path.join(folder, licence), "utf8").trim()}\n`;
}

const { outputFiles, metafile } = await esbuild.build({
  entryPoints: ["main.js", "style.css", "index.html", "icon.svg"].map((name) => `${page}/${name}`),
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "page",
  write: false,
  metafile: true,
  plugins: [installedPackages],
});

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  ),
);
const notices = [
  "The workbench's page includes these packages.\n",
  ...[...bundled].sort().map(noticeOf),
].join(`\n${"-".repeat(80)}\n`);
fs.writeFileSync(noticesFile, notices);

const entries = [...outputFiles, { path: "licenses.txt", text: notices }].map(
  (file) => `      {"${path.basename(file.path)}", R"page(${file.text})page"},\n`,
);
fs.writeFileSync(
  sourceFile,
  `// Generated from page/ by bundle.mjs.
#include "client/workbench/page.h"

const std::map<std::string, absl::string_view>& undercroft::PageFiles() {
  static const auto& files = *new std::map<std::string, absl::string_view>{
${entries.join("")}  };
  return files;
}
`,
);
