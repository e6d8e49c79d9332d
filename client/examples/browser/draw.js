// Draws what the hero knows, round the hero.

/** @import { Point } from "undercroft" */
/** @import { Game } from "./game.js" */

const CELL = 26; // Pixels.
const TORCH_CELLS = 16; // How far the light takes to fade.
const GOLD = "#f2c14e";
/** @type {Record<string, string>} */
const TILES = {
  "#": "#6b6258", O: "#2b2724", ":": "#0e0b1c", ".": "#2b2724", "~": "#1f4a63",
  "+": "#9a6a35", L: "#2b2724", S: "#8a5cb0", D: "#2b2724",
};
/** A sign and a colour for each category. An enemy shows its initial. @type {Record<string, string[]>} */
const THINGS = {
  enemy: ["", "#ff6b5e"], hazard: ["^", "#ff9d45"], pickup: ["♥", "#7fdc8a"],
  key: ["⚷", GOLD], quest: ["?", "#7cc4ff"], prop: ["▪", "#5d554c"],
};

/** @param {HTMLCanvasElement} canvas @param {Game} game */
export function draw(canvas, game) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { position: hero, view } = game;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(Math.round(width / 2) - hero.x * CELL, Math.round(height / 2) - hero.y * CELL);
  Object.assign(pen, { font: `bold ${CELL - 4}px monospace`, textAlign: "center", textBaseline: "middle" });

  /** @type {(at: Point, color: string, size?: number) => void} */
  const square = ({ x, y }, color, size = CELL - 1) => {
    pen.fillStyle = color;
    pen.fillRect(x * CELL - size / 2, y * CELL - size / 2, size, size);
  };
  /** @type {(at: Point, text: string, color: string) => void} */
  const sign = ({ x, y }, text, color) => {
    pen.fillStyle = color;
    pen.fillText(text, x * CELL, y * CELL + 1);
  };

  const { x: left = 0, y: top = 0 } = view.bounds ?? {};
  const terrains = view.terrainRuns.flatMap((number, i, runs) =>
    i % 2 ? [] : Array(runs[i + 1]).fill(view.terrains[number - 1]),
  );
  view.rows.forEach((row, y) =>
    [...row].forEach((tile, x) => {
      const { name = "", color = "" } = terrains[y * row.length + x] ?? {};
      const glyph = name === "door" ? "+" : name === "scenery" ? "." : tile;
      const at = { x: left + x, y: top + y };
      if (TILES[glyph]) square(at, TILES[glyph], glyph === "#" ? CELL : undefined);
      // Ground is only tinted, so that what stands on it shows.
      if (color && glyph !== "O") square(at, color + (".~".includes(glyph) ? "44" : "cc"));
      if (glyph === "O") sign(at, "●", color || TILES["#"]);
      if (glyph === "D") sign(at, "▼", "#7cc4ff");
    }),
  );
  for (const { tiles, state } of view.exits.flatMap(({ gates }) => gates)) {
    for (const at of tiles.filter((tile) => game.glyphAt(tile) === "L" && state !== "GATE_STATE_OPEN")) {
      square(at, GOLD);
      sign(at, "⚷", "#2b2724");
    }
  }
  if (view.exitPoint) {
    square(view.exitPoint, "#e9e2d4");
    sign(view.exitPoint, ">", "#2b2724");
  }
  for (const { category, name, position, lever } of game.entities) {
    const [text, color] = THINGS[category] ?? THINGS.prop;
    sign(position, lever ? "/" : text || name[0], color);
  }

  const [x, y] = [hero.x * CELL, hero.y * CELL];
  const dark = pen.createRadialGradient(x, y, 2 * CELL, x, y, TORCH_CELLS * CELL);
  dark.addColorStop(0, "#0000");
  dark.addColorStop(1, "#0007");
  pen.fillStyle = dark;
  pen.fillRect(x - width, y - height, 2 * width, 2 * height);
  square(hero, TILES["."]);
  sign(hero, game.health > 0 ? "@" : "†", "#fff");
}
