// Tries a recipe with one seed, and finds out why if that gives no dungeon.

import { messageOf } from "./dom.js";
import { chosenFloor } from "./floor_controls.js";
import { NotRunning, call, stream } from "./service.js";

/** @import {Check, Dungeon, Explanation, Flow, Pass} from "./messages.js" */
/** @import {Problem, Spec, Warning} from "./messages.js" */
/** @import {Packed} from "./recipe_file.js" */

/**
 * @typedef {object} Finding
 * @property {string} message
 * @property {Problem} [problem]
 * @property {Explanation} [explanation]
 * @property {Flow} [flow] the one whose fault is the problem
 */

/**
 * @typedef {object} Trial
 * @property {Spec} spec
 * @property {string} [resolved] the recipe with all that it inherits, if it could be read
 * @property {number} floors of its run; 0 if it has none, or could not be read
 * @property {boolean} usable whether any seed may give a dungeon
 * @property {Pass[]} passes
 * @property {Dungeon} [dungeon]
 * @property {Finding} [finding] why there is no dungeon, here or on a floor below
 * @property {Warning[]} warnings what can never be used
 */

// Enough to tell one unlucky seed from rules that conflict, and few enough to wait for.
const DIAGNOSIS_SEEDS = 10;

/** @param {Problem} problem */
function findingOf(problem) {
  const { file, line, key, message } = problem;
  const place = line > 0 ? `${file}:${line}` : file;
  return { message: [place, key, message].filter(Boolean).join(": "), problem };
}

/** @param {Check} check */
function refusalOf({ problem, summary, explanation, flows }) {
  const flow = flows.find(({ fault }) => fault);
  if (problem && !explanation) return { ...findingOf(problem), flow };
  return { message: `${summary}\n${explanation?.text}`, explanation };
}

/**
 * @param {Packed} packed
 * @param {string} seed
 * @param {AbortSignal} signal
 * @returns {Promise<Trial>}
 */
export async function tryRecipe({ recipeYaml = "", problem }, seed, signal) {
  /** @type {Spec} */
  const spec = { recipeYaml, seed };
  /** @type {Trial} */
  const trial = { spec, floors: 0, usable: false, passes: [], warnings: [] };
  if (problem) return { ...trial, finding: findingOf(problem) };

  /** @type {Check} */
  const reading = await call("CheckRecipe", { recipeYaml, seeds: 0 }, signal);
  if (reading.problem) return { ...trial, finding: refusalOf(reading) };
  trial.floors = reading.floors;
  spec.floor = chosenFloor(trial.floors);
  trial.resolved = (await call("GetRecipe", { recipeYaml }, signal)).text;
  trial.warnings = reading.warnings;

  try {
    for await (const event of stream("GenerateStream", { spec, snapshots: true }, signal)) {
      if (event.pass) trial.passes.push(event.pass);
      trial.dungeon = event.dungeon;
    }
    if (spec.floor < trial.floors) {
      // An edit may break a floor that is not being looked at.
      const below = { ...spec, floor: spec.floor + 1 };
      await call("GenerateRun", { spec: below, withoutPasses: true, digestOnly: true }, signal);
    }
    return { ...trial, usable: true };
  } catch (error) {
    if (signal.aborted || error instanceof NotRunning) throw error;
    /** @type {Check} */
    const check = await call("CheckRecipe", { recipeYaml, seeds: DIAGNOSIS_SEEDS }, signal);
    if (!["RECIPE_VERDICT_SOUND", "RECIPE_VERDICT_HARD"].includes(check.verdict)) {
      return { ...trial, usable: !!trial.dungeon, finding: refusalOf(check) };
    }
    const made = trial.floors > 0 ? "whole run" : "dungeon";
    const message = `This seed gives no ${made}, though others do: ${messageOf(error)}`;
    return { ...trial, usable: true, finding: { message, explanation: check.explanation } };
  }
}
