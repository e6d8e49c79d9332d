// Recipes with flows, for the tests that draw, complete and mark them.

const lines = (items) => items.map((item) => `\n      ${item}`).join("");

export const drawn = (rooms, links, keys = "{}") => `extends: []
roles: {entry: {}, exit: {}, hall: {}}
keys: ${keys}
path: {flow: den}
flows:
  den:
    rooms:${lines(rooms)}
    links:${lines(links.map((link) => `- ${link}`))}
`;

const ROOMS = ["gate: entry", "hub: {role: hall, holds: [coin]}", "stairs: exit"];
const CELLAR = "{from: hub, to: cellar, keys: coin}";
const LINKS = ["[gate, hub]", CELLAR, "{from: hub, to: stairs, keys: coin}"];
const COINS = "{coin: {kind: spent}}";

// With its second coin in the cellar, any order of play gets out.
export const SOUND = drawn([...ROOMS, "cellar: {role: hall, holds: [coin]}"], LINKS, COINS);

// With that coin beyond the stairs, a party that opens the cellar first has none left.
export const STUCK = drawn(
  [...ROOMS, "cellar: hall", "attic: {role: hall, holds: [coin]}"],
  [...LINKS, "[stairs, attic]"],
  COINS,
);

export const UNREACHED = drawn(
  ["gate: entry", "stairs: exit", "vault: hall", "<img src=x>: {role: hall, holds: [gem]}"],
  ["[gate, stairs]", "{from: gate, to: vault, keys: gem}", "[vault, <img src=x>]"],
  "{gem: {}}",
);

// A lattice of rooms from the entry to the exit, and three wells that each join three houses.
export function tangled(columns, rows) {
  const name = (i) => `r${i}`;
  const count = columns * rows;
  const rooms = Array.from({ length: count }, (_, i) => i);
  const roleOf = (i) => (i === 0 ? "entry" : i === count - 1 ? "exit" : "hall");
  const across = rooms.filter((i) => (i + 1) % columns).map((i) => [i, i + 1]);
  const down = rooms.filter((i) => i + columns < count && i % 3 === 0).map((i) => [i, i + columns]);
  const wells = ["well1", "well2", "well3"];
  const houses = ["house1", "house2", "house3"];
  return drawn(
    [
      ...rooms.map((i) => `${name(i)}: ${roleOf(i)}`),
      ...[...wells, ...houses].map((room) => `${room}: hall`),
    ],
    [
      ...[...across, ...down].map((pair) => `[${pair.map(name).join(", ")}]`),
      "[r1, well1]",
      ...wells.flatMap((well) => houses.map((house) => `[${well}, ${house}]`)),
    ],
  );
}
