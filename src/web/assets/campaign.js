// The campaign tab: plays the chosen scenario, and redraws as more runs arrive.

import { overlayBaseline } from "../../render/html/assets/baseline.js";
import { html, prose } from "../../render/html/assets/dom.js";
import { fixed } from "../../render/html/assets/format.js";
import { drawCard, drawPage, drawWarning, tableTools } from "../../render/html/assets/page.js";
import { sourceOf } from "../../render/html/assets/source.js";
import { drawTable } from "../../render/html/assets/table.js";
import { answersIn, ask, runCommand } from "./api.js";
import { BenchTab, goals } from "./bench.js";
import { chosenScenario } from "./choice.js";
import { pickerCard } from "./picker.js";
import { pinned } from "./pin.js";
import { remembered } from "./server.js";

/** @import { Page } from "../../render/html/assets/types.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Campaign, Notable } from "./picker.js" */
/** @typedef {{ runs: number, of: number, page: Page, campaigns: Campaign[], notable: Notable[] }} Frame */
/** @typedef {{ page?: Page, isStale: boolean }} Companion An answer that follows the charts. */

const playBaseline = remembered(async (/** @type {Choice} */ choice) => {
  let last;
  for await (const { page } of answersIn(await ask("run", choice))) last = page;
  return /** @type {Page} */ (last);
});

export class CampaignTab extends BenchTab {
  constructor() {
    super("campaign");
    /** @type {Frame | undefined} */
    this.frame = undefined;
    /** @type {Page | undefined} */
    this.pinnedPage = undefined;
    /** @type {Companion} */
    this.comparison = { isStale: true };
    /** @type {Companion} */
    this.verdicts = { isStale: true };
    this.showsSketch = false;
    const plain = (/** @type {string} */ label, /** @type {string} */ name) =>
      this.saver(label, name, async () => [`download/${name}`, chosenScenario()]);
    const report = this.saver("Report", "report.html", async () => [
      "report",
      { scenario: chosenScenario(), baseline: await this.baseline(), label: pinned()?.label },
    ]);
    this.own.append(
      html(
        "div",
        { class: "actions" },
        plain("Scenario", "scenario.toml"),
        plain("CSV", "monthly.csv"),
        report,
      ),
    );
  }

  /** @param {Error} [error] */
  showError(error) {
    super.showError(error);
    // Nothing will come to draw over it.
    if (error && this.showsSketch) this.draw();
  }

  /** @type {BenchTab["play"]} */
  async play(choice, signal, shown) {
    this.comparison.isStale = this.verdicts.isStale = true;
    if (this.pinnedPage?.pinned !== pinned()?.label)
      [this.pinnedPage, this.comparison.page] = [undefined, undefined];
    let isFirst = true;
    for await (const frame of answersIn(await ask("run", choice, signal))) {
      signal.throwIfAborted();
      this.frame = frame;
      this.showError();
      this.draw(isFirst && frame.runs < frame.of);
      isFirst = false;
      this.showStatus(
        `${fixed(frame.runs, 0)} of ${fixed(frame.of, 0)} campaigns`,
        (0.99 * frame.runs) / frame.of,
      );
      shown();
    }
    const baseline = await this.baseline();
    const compare = async () => {
      const [page, response] = await Promise.all([
        playBaseline(baseline ?? {}),
        ask("compare", { baseline, scenario: choice }, signal),
      ]);
      const comparison = await response.json();
      signal.throwIfAborted();
      this.pinnedPage = { ...page, pinned: pinned()?.label };
      this.comparison = { page: comparison, isStale: false };
      this.draw();
    };
    const judge = async () => {
      this.verdicts = {
        page: (await runCommand("check", { scenario: choice }, signal)).page,
        isStale: false,
      };
      this.draw();
    };
    await Promise.all([baseline && compare(), goals().length > 0 && judge()]);
    signal.throwIfAborted();
    this.finish(`${fixed(this.frame?.runs ?? 0, 0)} campaigns`);
  }

  draw(isSketch = false) {
    if (!this.frame) return;
    this.showsSketch = isSketch;
    const { page, campaigns, notable } = this.frame;
    overlayBaseline(page, this.pinnedPage);
    const [pin, source] = [pinned(), sourceOf(page)];
    const cards = [
      goals().length > 0 && companionCard("Goals", "verdicts", "", this.verdicts, source),
      pin &&
        companionCard(
          "Against the pinned baseline",
          "comparison",
          `Pinned: ${pin.label}.`,
          this.comparison,
          source,
        ),
      pickerCard(campaigns, notable),
    ];
    drawPage(
      this.page,
      page,
      cards.filter((card) => card instanceof HTMLElement),
      isSketch,
    );
  }
}

/**
 * Another command's answer and tables.
 * @param {string} title @param {string} kind @param {string} opening @param {Companion} companion @param {string[]} source
 */
function companionCard(title, kind, opening, { page, isStale }, source) {
  const tables = (page?.sections ?? []).flatMap(({ title, caption, body }) => {
    if (body.kind !== "table") return [];
    const tools = html("div", { class: "tools" }, ...tableTools(body.data, title, source));
    const heading = html("div", { class: "heading" }, html("h3", {}, ...prose(title)), tools);
    return [
      heading,
      drawTable(body.data, title),
      caption && html("p", { class: "caption" }, ...prose(caption)),
    ];
  });
  const content = html(
    "div",
    { class: `companion ${kind} ${isStale ? "stale" : ""}` },
    opening && html("p", { class: "note" }, opening),
    ...(page?.lead ?? ["Playing…"]).map((text) => html("p", {}, ...prose(text))),
    ...(page?.warnings ?? []).map(drawWarning),
    ...tables,
  );
  return drawCard(
    title,
    [page?.subtitle && `${page.subtitle}.`, page?.notes.at(-1)].filter(Boolean).join(" "),
    content,
    [],
  );
}
