// It compiles only if the installed package's types allow what is right, and refuse what is wrong.
import { open, type Dungeon, type LinkKind } from "undercroft";

const service = await open();
const dungeon: Dungeon = service.generate({ spec: { seed: "42" } }).dungeon!;
export const kind: LinkKind = dungeon.links[0].kind;
service.verify({ dungeon });
service.analyze({ seeds: { first: 1, last: "10" } }, ({ progress }) => progress?.done);
// @ts-expect-error A seed is text.
service.generate({ spec: { seed: 42 } });
// @ts-expect-error There is no such field.
service.generate({ spek: {} });
// @ts-expect-error There is no such format.
service.export({ format: "GIF" });
