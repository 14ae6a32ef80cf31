// The fights tab: `fight`'s tables, in which a click on a figure stages that duel and draws it.

import { button, html } from "../../render/html/assets/dom.js";
import { drawPage } from "../../render/html/assets/page.js";
import { address } from "./address.js";
import { Latest, runCommand } from "./api.js";
import { chosenScenario } from "./choice.js";
import { CommandTab } from "./command.js";

/** @import { Page } from "../../render/html/assets/types.js" */
/** @typedef {Record<string, string | number>} Case */

const SHOWN = "fights.shown";
const RUN = "fights.run";
const MOST_TRIES = 6;
const CHOOSERS = ["craft", "fit", "number", "ufo"];
const nameOf = (/** @type {Case} */ staged) => CHOOSERS.map((flag) => staged[flag]).join();

/** @param {Page} page */
function hasShots({ sections }) {
  const tracks = sections.flatMap(({ body }) => (body.kind === "tracks" ? body.data.tracks : []));
  return tracks.some(({ spots }) => spots.some(({ kind }) => kind === "shot"));
}

export class FightsTab extends CommandTab {
  constructor() {
    super("fights", {
      commands: () => ["fight/duel", "fight/overflight", "fight/battle"],
      leading: ["fit", "number", "skill", "ufo", "course", "battery", "category", "interest", "aliens"],
      hidden: ["tell"],
      followsPin: true,
      needsAnswer: true,
    });
    /** @type {Case[]} */
    this.cases = [];
    this.duel = html("div", { class: "page duel" });
    this.stager = new Latest(
      (signal) => this.stage(signal),
      (error) => this.showError(error),
    );
  }

  /** With none chosen, the one whose outcome is least certain. */
  chosen() {
    const doubt = (/** @type {any} */ { totals }) => Math.abs(totals.ufo_down.mean - 0.5);
    const named = this.cases.find((staged) => nameOf(staged) === address.get(SHOWN));
    return named ?? [...this.cases].sort((a, b) => doubt(a) - doubt(b))[0];
  }

  /** @param {Page} page @param {{ cases: Case[] }} [answer] */
  draw(page, answer) {
    this.cases = this.form?.name === "fight/duel" ? (answer?.cases ?? []) : [];
    this.stager.cancel();
    if (this.cases.length === 0) return super.draw(page);
    this.showError();
    // The tables have the heat map's figures, and can be clicked.
    const sections = page.sections.filter(
      ({ title, body }) => body.kind !== "heat_map" && !title.startsWith("One fight"),
    );
    if (this.cases.length > 1)
      sections[0] = { ...sections[0], caption: `Click a figure to see that duel. ${sections[0].caption}` };
    drawPage(this.page, { ...page, sections }, [html("div", { class: "wide" }, this.duel)]);
    for (const table of this.cases.length > 1 ? this.page.querySelectorAll(".card table") : []) {
      if (this.duel.contains(table)) continue;
      table.querySelectorAll("tbody td.number").forEach((cell, at) => {
        const name = nameOf(this.cases[at] ?? {});
        const choose = () => {
          address.set(SHOWN, name);
          this.stager.request();
        };
        const opener = button("", choose, {
          class: "cell",
          "data-case": name,
          title: `Draw this duel: ${name}`,
        });
        opener.append(...cell.childNodes);
        cell.append(opener);
      });
    }
    this.stager.request();
  }

  /** @param {AbortSignal} signal */
  async stage(signal) {
    const staged = this.chosen();
    for (const cell of this.page.querySelectorAll(".cell")) {
      cell.setAttribute("aria-pressed", `${cell.getAttribute("data-case") === nameOf(staged)}`);
    }
    const fields = { ...this.values(), ...Object.fromEntries(CHOOSERS.map((flag) => [flag, staged[flag]])) };
    const tell = (/** @type {number} */ run) =>
      runCommand(
        "fight/duel",
        { scenario: chosenScenario(), fields: { ...fields, runs: 1, tell: run } },
        signal,
      );
    let run = Number(address.get(RUN) ?? 0);
    let { page } = await tell(run);
    // A chase that comes to nothing says little of the two.
    for (let tries = 0; tries < MOST_TRIES && !hasShots(page); tries++) ({ page } = await tell(++run));
    const sections = page.sections.filter(({ title }) => title.startsWith("One fight"));
    drawPage(this.duel, { ...page, sections });
    // The page around it has said these.
    for (const part of this.duel.querySelectorAll("header, footer")) part.remove();
    const next = () => {
      address.set(RUN, `${run + 1}`);
      this.stager.request();
    };
    this.duel
      .querySelector(".tools")
      ?.prepend(button("Another fight", next, { title: `This is fight ${run}` }));
  }
}
