// As digests.c, but it may go through the seeds several times, and prints the time of each round.
// That is the whole process's, with V8's compiler threads.
//
//   node_digests.mjs digest|whole ROUNDS SEEDS RECIPE...
import { open } from "undercroft";
import { digests } from "./digests.mjs";

const [kind, rounds, seeds, ...recipes] = process.argv.slice(2);
const service = await open();
for (let round = 0; round < rounds; ++round) {
  const start = process.cpuUsage();
  const lines = digests(service, Number(seeds), recipes, kind === "digest");
  const { user, system } = process.cpuUsage(start);
  process.stdout.write(lines);
  console.error((user + system) / 1e6);
}
