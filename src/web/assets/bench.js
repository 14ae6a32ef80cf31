// What the tabs that play the chosen scenario share: its controls, its goals, the pin, and the order of work.

import { button, html } from "../../render/html/assets/dom.js";
import { download } from "../../render/html/assets/save.js";
import { address } from "./address.js";
import { Latest, ask } from "./api.js";
import { BASES, SET } from "./choice.js";
import { control, controlGroup, keepingFocus, showValue } from "./controls.js";
import { Panel } from "./panel.js";
import { baselineChoice, pinned, togglePin } from "./pin.js";
import { Settings } from "./settings.js";

/** @import { Choice } from "./choice.js" */
/** @import { Field } from "./controls.js" */

const GOALS = `${SET}goals`;
const EXAMPLES = "mean(ufos_rate, 4..9) = 8..12\nnovice on easy: chance(lost) <= 30%";

/** @type {BenchTab | undefined} */
let current;
export const settings = new Settings(() => current?.open());
const pin = button(
  "",
  () =>
    togglePin().then(
      () => current?.open(),
      (error) => current?.showError(error),
    ),
  { class: "primary" },
);
const pinLabel = html("p", { class: "hint" });
const goalsBox = controlGroup("Goals", [], false);
const actions = html("div", { class: "actions" }, pin, button("Reset", reset));
const shared = html("div", {}, actions, pinLabel, goalsBox, settings.element);

function reset() {
  address.replaceUnder(SET, {});
  for (const name of BASES) address.set(name, undefined);
  current?.open();
}

/** The goals that are played: the page's own, or else the scenario's. @returns {string[]} */
export function goals() {
  try {
    return [...JSON.parse(address.get(GOALS) ?? "")].map(String);
  } catch {
    return address.get(GOALS)?.match(/(?<=^\[\s*'|,\s*')[^']*/g) ?? settings.outline?.goals ?? [];
  }
}

function drawGoals() {
  const [initial, holder] = [settings.outline?.goals.join("\n") ?? "", goalsBox.lastElementChild];
  const linesOf = (/** @type {string} */ text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const value = address.get(GOALS) === undefined ? undefined : goals().join("\n");
  if (goalsBox.dataset.initial !== initial) {
    const field = { name: "goals", label: "One on each line", initial, placeholder: EXAMPLES };
    const row = control({ ...field, kind: "lines" }, value, (text) => {
      address.set(GOALS, text === undefined ? undefined : JSON.stringify(linesOf(text)));
      current?.open();
    });
    keepingFocus(goalsBox, () => holder?.replaceChildren(row));
    goalsBox.dataset.initial = initial;
    goalsBox.open ||= goals().length > 0;
  }
  // Empty lines are left to whoever is writing.
  const written = linesOf(goalsBox.querySelector("textarea")?.value ?? "").join("\n");
  if (holder?.firstElementChild && written !== (value ?? initial)) showValue(holder.firstElementChild, value);
}

export class BenchTab extends Panel {
  /** @param {string} name */
  constructor(name) {
    super(name);
    /** The controls that only this tab has. */
    this.own = html("div", { class: "own" });
    this.controls.append(this.own);
    this.player = new Latest(
      async (signal, shown) => {
        const choice = await settings.load();
        signal.throwIfAborted();
        drawGoals();
        await this.play(choice, signal, shown);
      },
      (error) => this.showError(error),
    );
  }

  open() {
    current = this;
    if (shared.parentElement !== this.controls) this.controls.append(shared);
    const hasPin = address.get("pin") !== undefined;
    pin.textContent = hasPin ? "Unpin baseline" : "Pin as baseline";
    pinLabel.textContent = hasPin ? `Pinned: ${pinned()?.label ?? "nothing that can be read"}` : "";
    goalsBox.open ||= this.element.id === "goals";
    for (const row of this.own.querySelectorAll(".control")) showValue(row, address.get(this.placeOf(row)));
    this.showStatus(undefined, 0);
    this.player.request();
  }

  close() {
    this.player.cancel();
  }

  /** @type {(choice: Choice, signal: AbortSignal, shown: () => void) => Promise<void>} */
  async play() {}

  /** @param {string} text */
  finish(text) {
    if (!this.player.isStale) this.showStatus(text, 1);
  }

  baseline() {
    return baselineChoice({ runs: settings.playedValue("runs"), seed: settings.playedValue("seed") });
  }

  /** @param {Element} row */
  placeOf(row) {
    return row.getAttribute("data-place") ?? "";
  }

  /**
   * A control of this tab's own.
   * @param {Field} field @param {string} place Its name in the address.
   */
  bind(field, place = `${this.element.id}.${field.name}`) {
    const row = control(field, address.get(place), (value) => {
      address.set(place, value);
      this.open();
    });
    row.dataset.place = place;
    return row;
  }

  /**
   * A button that downloads a file.
   * @param {string} label @param {string} name @param {() => Promise<[string, unknown]>} request The route and the question.
   */
  saver(label, name, request) {
    const save = async () => {
      element.disabled = true;
      await request()
        .then(async ([route, question]) => download(name, await (await ask(route, question)).blob()))
        .catch((error) => this.showError(error));
      element.disabled = false;
    };
    const element = button(`↓ ${label}`, save, { title: `Download ${name}` });
    return element;
  }
}
