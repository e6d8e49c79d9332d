// What the tests of exports in headless Chromium share. The first argument is the command under
// test. Given a folder too, they save what they saw there.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

export const RECIPES = ["crypt", "caverns", "ruins", "keep", "temple"];
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "exports-"));
export const pictures = process.argv[3] ?? folder;
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const binary = path.resolve(process.argv[2]);
export const undercroft = (...flags) =>
  execFileSync(binary, flags.map(String), { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: executablePath.trim(),
    args: ["--headless=new", "--disable-gpu", "--disable-3d-apis", "--disable-quic"],
    ignoreDefaultArgs: ["--headless=old"],
    timeout: 0,
  });
}
