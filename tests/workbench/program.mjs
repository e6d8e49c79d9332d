// Runs `undercroft workbench` in a folder of its own. The program is the script's first argument.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const binary = path.resolve(process.argv[2]);

export const BIG_RECIPE = "extends: crypt\npath: {steps: 140}\nbranches: {rooms: 259}\n";

export class Workbench {
  folder = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "workbench-")), "work");

  static async start(files, ...flags) {
    const bench = new Workbench();
    fs.mkdirSync(bench.folder);
    for (const [name, text] of Object.entries(files)) bench.write(name, text);
    await bench.run(...flags);
    return bench;
  }

  // On any free port the first time, and then on the same one.
  async run(...flags) {
    const port = this.url ? new URL(this.url).port : "0";
    this.process = spawn(binary, ["workbench", "--port", port, ...flags], { cwd: this.folder });
    for await (const line of readline.createInterface({ input: this.process.stdout })) {
      this.url = line;
      return;
    }
    throw new Error("the workbench did not start");
  }

  async stop() {
    if (this.process.kill()) await once(this.process, "exit");
  }

  async close() {
    await this.stop();
    fs.rmSync(path.dirname(this.folder), { recursive: true });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  // All at once, so that the page never sees half of it.
  write(name, text) {
    fs.writeFileSync(this.path("../written"), text);
    fs.renameSync(this.path("../written"), this.path(name));
  }

  command(...flags) {
    return execFileSync(binary, flags, { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 26 });
  }

  dungeon(recipe, seed = "1") {
    return JSON.parse(
      this.command("generate", "--recipe", recipe, "--seed", seed, "--format", "json"),
    );
  }

  // The first reply to one of the page's calls.
  async call(method, request) {
    const response = await fetch(new URL(`api/${method}`, this.url), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    const { reply, error } = JSON.parse((await response.text()).split("\n")[0]);
    if (error) throw new Error(error);
    return reply;
  }
}
