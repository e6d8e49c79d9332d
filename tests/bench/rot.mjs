// Times rot.js on maps with about a given number of rooms. Once it is warm, it prints "WIDTH HEIGHT
// ROOMS". It then answers each line "FIRST LAST" with the microseconds of each of those seeds.
//
//   node rot.mjs Uniform|Digger ROOMS SEEDS
import { createInterface } from "node:readline";
import * as ROT from "rot-js";

const [algorithm, ...numbers] = process.argv.slice(2);
const [wantedRooms, seedCount] = numbers.map(Number);
const seeds = Array.from({ length: seedCount }, (_, i) => i + 1);

// The whole job: seeding, generating and filling a grid. Returns the number of rooms.
function make([width, height], seed) {
  ROT.RNG.setSeed(seed);
  const tiles = new Uint8Array(width * height);
  // By default it stops early when a clock runs out. All else is left as it comes.
  const map = new ROT.Map[algorithm](width, height, { timeLimit: Infinity });
  map.create((x, y, tile) => (tiles[y * width + x] = tile));
  return map.getRooms().length;
}

const meanRooms = (size) => seeds.reduce((sum, seed) => sum + make(size, seed), 0) / seeds.length;
const sizeFor = (area) => [Math.round(Math.sqrt((area * 4) / 3)), Math.round(Math.sqrt((area * 3) / 4))];

// Rooms grow in proportion to the area. Finding it also warms up the JIT compiler.
let area = 200 * wantedRooms;
for (let i = 0; i < 2; i++) area *= wantedRooms / meanRooms(sizeFor(area));
const size = sizeFor(area);

console.log([...size, meanRooms(size)].join(" "));

for await (const line of createInterface({ input: process.stdin })) {
  const [first, last] = line.split(" ").map(Number);
  const micros = seeds.slice(first - 1, last).map((seed) => {
    const start = performance.now();
    make(size, seed);
    return 1000 * (performance.now() - start);
  });
  console.log(micros.join(" "));
}
