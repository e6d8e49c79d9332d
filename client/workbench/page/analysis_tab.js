// The analysis tab: the same report that `undercroft analyze --format html` writes.

import { byId, download } from "./dom.js";
import { call, stream } from "./service.js";

/** @import {Trial} from "./trial.js" */

export class AnalysisTab {
  #frame = byId("report", HTMLIFrameElement);
  #shown = ""; // The request that the report answers.

  /**
   * @param {() => void} onRange called when the number of seeds changes
   * @param {(seed: string) => void} onPick
   */
  constructor(onRange, onPick) {
    byId("analysis-seeds").onchange = onRange;
    byId("download-report").onclick = () =>
      download("analysis.html", new Blob([this.#frame.srcdoc], { type: "text/html" }));
    this.#frame.onload = () => {
      /** @type {Iterable<HTMLElement>} */
      const cards = this.#frame.contentDocument?.querySelectorAll("div[data-seed]") ?? [];
      for (const card of cards) {
        card.style.cursor = "pointer";
        card.addEventListener("click", () => onPick(card.dataset.seed ?? ""));
      }
    };
  }

  /**
   * @param {Trial} trial
   * @param {AbortSignal} signal
   */
  async show({ spec: { recipeYaml, floor }, usable }, signal) {
    if (!usable) return false;
    const seeds = { first: 1, last: byId("analysis-seeds", HTMLSelectElement).value };
    const request = { spec: { recipeYaml, floor }, seeds, thumbnails: true };
    if (JSON.stringify(request) === this.#shown) return true;
    const bar = byId("analysis-progress", HTMLProgressElement);
    bar.value = 0;
    for await (const { progress, analysis } of stream("Analyze", request, signal)) {
      if (progress) bar.value = progress.done / progress.total;
      if (!analysis) continue;
      this.#frame.srcdoc = await call("HtmlReport", analysis, signal);
      this.#shown = JSON.stringify(request);
    }
    return true;
  }
}
