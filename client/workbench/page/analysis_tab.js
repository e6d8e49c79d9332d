// The analysis tab: the same report that `undercroft analyze --format html` writes.

import { download, part } from "./dom.js";
import { call, stream } from "./service.js";

/** @import {Spec} from "./messages.js" */

export class AnalysisTab {
  #frame = part("report", HTMLIFrameElement);
  #shown = ""; // The request that the report answers.

  /**
   * @param {() => void} onRange called when the number of seeds changes
   * @param {(seed: string) => void} onOpen
   */
  constructor(onRange, onOpen) {
    part("analysis-seeds").onchange = onRange;
    part("download-report").onclick = () =>
      download("analysis.html", new Blob([this.#frame.srcdoc], { type: "text/html" }));
    this.#frame.onload = () => {
      /** @type {Iterable<HTMLElement>} */
      const cards = this.#frame.contentDocument?.querySelectorAll("div[data-seed]") ?? [];
      for (const card of cards) {
        card.style.cursor = "pointer";
        card.addEventListener("click", () => onOpen(card.dataset.seed ?? ""));
      }
    };
  }

  /**
   * @param {Spec} spec
   * @param {AbortSignal} signal
   */
  async show({ recipeYaml }, signal) {
    const seeds = { first: 1, last: part("analysis-seeds", HTMLSelectElement).value };
    const request = { spec: { recipeYaml }, seeds, thumbnails: true };
    if (JSON.stringify(request) === this.#shown) return;
    const bar = part("analysis-progress", HTMLProgressElement);
    try {
      for await (const { progress, analysis } of stream("Analyze", request, signal)) {
        bar.hidden = false;
        if (progress) bar.value = progress.done / progress.total;
        if (analysis) this.#frame.srcdoc = await call("HtmlReport", analysis, signal);
      }
      this.#shown = JSON.stringify(request);
    } finally {
      bar.hidden = true;
    }
  }
}
