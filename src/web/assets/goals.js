// The goals tab: the verdicts, a search for settings that meet them, and the mod.

import { button, html, prose } from "../../render/html/assets/dom.js";
import { drawPage } from "../../render/html/assets/page.js";
import { address } from "./address.js";
import { runCommand } from "./api.js";
import { goals } from "./bench.js";
import { assign, chosenScenario } from "./choice.js";
import { CommandTab } from "./command.js";
import { server } from "./server.js";

/** @import { BenchTab } from "./bench.js" */

const REACHES = { "a mod": "mod", "a rebuild": "rebuild" };
const NO_GOALS = {
  title: "No goals yet",
  subtitle: "",
  lead: [
    "Write what the campaign should feel like under Goals, one on each line. The verdicts then follow the sliders.",
  ],
  notes: [],
  warnings: [],
  provenance: null,
};
const EXAMPLES = `mean(ufos_rate, 1..3) <= 9
each(ufos_rate, 4..10) = 8..12
p95(longest_quiet_days) <= 20
novice on veryeasy: chance(lost) <= 30%
expert: chance(lost) rises with difficulty`;

/** What a search's result holds for. */
const question = () => JSON.stringify([server.version, chosenScenario()]);

export class GoalsTab extends CommandTab {
  constructor() {
    super("goals", {
      commands: () => ["check"],
      leading: ["players", "difficulties"],
      followsPin: true,
      hidden: ["goal"],
    });
    this.search = new AbortController();
    this.searchedFor = "";
    this.state = html("p", { role: "status" });
    this.take = button("Take this result", () => {}, { class: "primary", hidden: true });
    this.dismiss = button("Stop", () => this.endSearch());
    this.found = html("div", { class: "page" });
    this.box = html(
      "section",
      { class: "search", "aria-label": "The search", hidden: true },
      html("div", { class: "actions" }, this.state, this.take, this.dismiss),
      this.found,
    );
    this.alert.after(this.box);
    const choices = Object.keys(REACHES);
    const vary = {
      name: "vary",
      label: "keys to search",
      initial: "",
      placeholder: "KEY=LOW..HIGH, or let it choose",
    };
    this.actions.before(
      this.bind({ name: "reach", label: "meet them by", kind: "choice", initial: choices[0], choices }),
      this.bind({ ...vary, kind: "lines" }),
    );
    this.actions.prepend(
      button("Meet my goals", () => this.tune(), { class: "primary whole" }),
      this.saver("Mod", "mod.zip", async () => [
        "file/export",
        { scenario: chosenScenario(), file: "mod.zip" },
      ]),
    );
  }

  open() {
    super.open();
    // A result must not be laid over other settings than it was found for.
    if (this.searchedFor !== question()) this.endSearch();
  }

  /** @type {BenchTab["play"]} */
  async play(choice, signal, shown) {
    if (goals().length > 0) return super.play(choice, signal, shown);
    this.draw({
      ...NO_GOALS,
      sections: [{ title: "Examples", caption: "", body: { kind: "code", data: EXAMPLES } }],
    });
    this.finish("");
  }

  endSearch() {
    this.search.abort();
    this.box.hidden = true;
    this.page.hidden = false;
  }

  async tune() {
    this.endSearch();
    const { signal } = (this.search = new AbortController());
    this.searchedFor = question();
    const [vary, reach] = [address.get("goals.vary") ?? "", address.get("goals.reach") ?? "a mod"];
    const only = vary.trim() ? undefined : REACHES[/** @type {keyof typeof REACHES} */ (reach)];
    const request = { scenario: chosenScenario(), fields: { ...this.values(), vary, only }, json: true };
    [this.box.hidden, this.take.hidden, this.page.hidden] = [false, true, true];
    [this.state.textContent, this.dismiss.textContent] = ["Searching…", "Stop"];
    this.found.replaceChildren();
    const began = performance.now();
    try {
      const { page, answer } = await runCommand("tune", request, signal, ({ preview }) => {
        this.state.textContent = `Searching for ${Math.round((performance.now() - began) / 1000)} s…`;
        if (preview) drawPage(this.found, preview);
      });
      drawPage(this.found, page);
      this.state.textContent = "The search has ended.";
      this.take.hidden = answer.settings.length === 0;
      this.take.onclick = () => {
        answer.settings.forEach(assign);
        this.open();
      };
    } catch (error) {
      if (signal.aborted) return;
      this.state.textContent = "The search failed.";
      this.found.replaceChildren(
        html("pre", { class: "error", role: "alert" }, ...prose(/** @type {Error} */ (error).message)),
      );
    }
    this.dismiss.textContent = "Close";
  }
}
