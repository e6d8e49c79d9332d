// Gives "RECIPE SEED DIGEST" lines for seeds from 1, in Node or in a page.
export function digests(service, seeds, recipes, digestOnly) {
  let lines = "";
  for (const recipe of recipes) {
    for (let seed = 1; seed <= seeds; ++seed) {
      const { dungeon } = service.generate({ spec: { recipe, seed: `${seed}` }, digestOnly });
      lines += `${recipe} ${seed} ${dungeon.digest}\n`;
    }
  }
  return lines;
}
