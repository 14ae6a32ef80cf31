// The campaign tab: plays the chosen scenario, and redraws as more runs arrive.

import { button, html } from "../../render/html/assets/dom.js";
import { fixed } from "../../render/html/assets/format.js";
import { drawPage } from "../../render/html/assets/page.js";
import { download } from "../../render/html/assets/save.js";
import { address } from "./address.js";
import { Latest, answersIn, ask } from "./api.js";
import { comparisonCard, overlayBaseline } from "./baseline.js";
import { Panel } from "./panel.js";
import { openTrace, pickerCard } from "./picker.js";
import { SET, Settings, chosenScenario } from "./settings.js";

/** @import { Page } from "../../render/html/assets/types.js" */
/** @import { Campaign } from "./picker.js" */
/** @import { Choice, Outline } from "./settings.js" */
/** @typedef {{ runs: number, of: number, page: Page, campaigns: Campaign[] }} Frame */

const WATCH_MS = 400;
const DOWNLOADS = { "scenario.toml": "Scenario", "monthly.csv": "CSV", "report.html": "Report" };

export class CampaignTab extends Panel {
  constructor() {
    super("campaign");
    /** @type {{ frame: Frame, choice: Choice } | undefined} */
    this.shown = undefined;
    /** @type {{ choice: Choice, page?: Page } | undefined} */
    this.baseline = undefined;
    /** @type {Page | undefined} */
    this.comparison = undefined;
    /** The version of the scenario's file that the controls show. */
    this.revision = "";
    this.isWatching = false;
    this.showsSketch = false;

    const fail = (/** @type {Error} */ error) => {
      this.showError(error);
      // Nothing will come to draw over it.
      if (this.showsSketch) this.draw(true);
    };
    this.player = new Latest((signal, shown) => this.play(signal, shown), fail);
    this.outliner = new Latest((signal) => this.outline(signal), fail);
    this.settings = new Settings(
      () => this.replay(),
      () => this.outliner.request(),
    );
    this.pin = button("Pin as baseline", () => this.togglePin(), { class: "primary" });
    const saves = Object.entries(DOWNLOADS).map(([name, label]) =>
      button(`↓ ${label}`, () => this.save(name).catch(fail), { title: `Download ${name}` }),
    );
    const actions = html(
      "div",
      { class: "actions" },
      this.pin,
      button("Reset", () => this.reset()),
      ...saves,
    );
    this.controls.append(actions, ...this.settings.elements);
  }

  open() {
    if (this.revision) return;
    this.outliner.request();
    this.restorePin().catch(() => this.setPin(undefined));
    const run = address.get("trace");
    if (run) openTrace(run);
  }

  replay() {
    this.showStatus(undefined, 0);
    this.player.request();
  }

  reset() {
    address.replaceUnder(SET, {});
    for (const name of ["player", "difficulty"]) address.set(name, undefined);
    // With no outline there is no control for a preset that the address has wrong.
    if (!this.revision) address.set("preset", undefined);
    this.outliner.request();
  }

  /** @param {AbortSignal} signal */
  async outline(signal) {
    this.showStatus(undefined, 0);
    /** @type {Outline} */
    const outline = await (
      await ask("outline", { ...chosenScenario(), set: {} }, signal).finally(() => this.watch())
    ).json();
    this.revision = outline.revision;
    this.settings.draw(outline);
    this.replay();
  }

  /** Reloads whenever the scenario's file is saved. */
  async watch() {
    if (this.isWatching) return;
    this.isWatching = true;
    for (let known = undefined; this.isWatching; await new Promise((wake) => setTimeout(wake, WATCH_MS))) {
      const now = await ask("revision", {}).then(
        (response) => response.json(),
        () => ({ revision: "none" }),
      );
      if (now.revision !== (known ?? this.revision)) this.outliner.request();
      known = now.revision;
      if (now.is_watched === false) return;
    }
  }

  /** @param {AbortSignal} signal @param {() => void} shown */
  async play(signal, shown) {
    const choice = chosenScenario();
    const played = { ...choice, revision: this.revision };
    let isFirst = true;
    for await (const frame of answersIn(await ask("run", choice, signal))) {
      if (signal.aborted) return;
      this.shown = { frame, choice: played };
      this.showError();
      this.draw(true, isFirst && frame.runs < frame.of);
      isFirst = false;
      this.showStatus(
        `${fixed(frame.runs, 0)} of ${fixed(frame.of, 0)} campaigns`,
        (0.99 * frame.runs) / frame.of,
      );
      shown();
    }
    if (signal.aborted || !this.shown) return;
    if (this.baseline) {
      const question = { baseline: this.baseline.choice, scenario: choice };
      const isSame = JSON.stringify(question.baseline) === JSON.stringify(played);
      this.comparison = isSame ? undefined : await (await ask("compare", question, signal)).json();
      this.draw(false);
    }
    this.showStatus(`${fixed(this.shown.frame.runs, 0)} campaigns`, 1);
  }

  /** @param {boolean} isComparisonStale @param {boolean} isSketch */
  draw(isComparisonStale, isSketch = false) {
    if (!this.shown) return;
    this.showsSketch = isSketch;
    const { page, campaigns } = this.shown.frame;
    overlayBaseline(page, this.baseline?.page);
    const comparison = this.baseline ? [comparisonCard(this.comparison, isComparisonStale)] : [];
    drawPage(this.page, page, [...comparison, pickerCard(campaigns)], isSketch);
  }

  /** @param {CampaignTab["baseline"]} baseline */
  setPin(baseline) {
    [this.baseline, this.comparison] = [baseline, undefined];
    address.set("pin", baseline && JSON.stringify(baseline.choice));
    this.pin.textContent = baseline ? "Unpin baseline" : "Pin as baseline";
    this.draw(false);
  }

  togglePin() {
    if (this.baseline || !this.shown) return this.setPin(undefined);
    const { frame, choice } = this.shown;
    this.setPin({ choice, page: frame.page });
    if (frame.runs < frame.of) this.restorePin().catch((error) => this.showError(error));
  }

  /** Plays the baseline that the address names. */
  async restorePin() {
    const pinned = address.get("pin");
    if (!pinned) return;
    const baseline = { ...this.baseline, choice: JSON.parse(pinned) };
    this.setPin(baseline);
    for await (const { page } of answersIn(await ask("run", baseline.choice))) baseline.page = page;
    this.draw(false);
  }

  /** @param {string} name */
  async save(name) {
    download(name, await (await ask(`download/${name}`, chosenScenario())).blob());
  }
}
