// One tab: controls beside a page, with room for an error that leaves the last good page in place.

import { byId, html, prose } from "../../render/html/assets/dom.js";
import { keepingFocus } from "./controls.js";

export class Panel {
  /** @param {string} name */
  constructor(name) {
    this.controls = html("aside", { "aria-label": "Settings" });
    this.alert = html("pre", { class: "error", role: "alert", hidden: true });
    this.page = html("div", { class: "page" });
    this.element = html(
      "div",
      { id: name, class: "panel", hidden: true },
      this.controls,
      html("main", {}, this.alert, this.page),
    );
    this.status = { text: "", progress: 1 };
    this.controls.addEventListener(
      "retry",
      () => this.alert.hidden || keepingFocus(this.controls, () => this.open()),
    );
  }

  /** Shows what the address and the server now hold. */
  open() {}

  /** Stops work that nobody is looking at. */
  close() {}

  /** @param {Error} [error] Nothing clears the last one. */
  showError(error) {
    this.alert.hidden = !error;
    this.alert.replaceChildren(...prose(error?.message ?? ""));
    this.page.classList.toggle("stale", Boolean(error));
    for (const row of this.controls.querySelectorAll("[data-name]")) {
      const name = row.getAttribute("data-name");
      const isBlamed = [`${name}=`, `${name}:`].some((start) => error?.message.startsWith(start));
      row.querySelector("[name]")?.setAttribute("aria-invalid", `${isBlamed}`);
    }
    if (error) this.showStatus("", 1);
  }

  /** @param {string} text @param {number} progress From 0 to 1. */
  showStatus(text = this.status.text, progress = this.status.progress) {
    this.status = { text, progress };
    this.element.setAttribute("aria-busy", `${progress < 1}`);
    if (this.element.hidden) return;
    byId("status").textContent = text;
    byId("progress").style.width = progress < 1 ? `${100 * progress}%` : "0";
  }
}
