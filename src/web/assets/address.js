// The page's one state. It lives in the address after `#`, so that a link, a reload or Back restores it.

const SETTLE_MS = 150;
/** Changes to one setting that follow each other this closely are one step for Back. */
const ONE_STEP_MS = 1500;

let timer = 0;
/** The names that have changed since the address was last written. */
const pending = new Set();
let lastStep = { names: "", time: 0 };

export const address = {
  entries: new URLSearchParams(location.hash.slice(1)),
  /** Called whenever the address has been written. */
  written() {},

  /** @param {string} name */
  get(name) {
    return this.entries.get(name) ?? undefined;
  },

  /**
   * A changed entry goes last, since a later setting wins.
   * @param {string} name @param {string | undefined} value Nothing clears it.
   */
  set(name, value) {
    if (value === this.get(name)) return;
    this.entries.delete(name);
    if (value !== undefined) this.entries.append(name, value);
    pending.add(name);
    // Browsers ration changes of address, and a slider makes many.
    clearTimeout(timer);
    timer = setTimeout(write, SETTLE_MS);
  },

  /**
   * The entries whose names start with `prefix`, without it.
   * @param {string} prefix
   * @returns {Record<string, string>}
   */
  under(prefix) {
    const found = [...this.entries].filter(([name]) => name.startsWith(prefix));
    return Object.fromEntries(found.map(([name, value]) => [name.slice(prefix.length), value]));
  },

  /** @param {string} prefix @param {Record<string, string>} values */
  replaceUnder(prefix, values) {
    for (const name of Object.keys(this.under(prefix))) this.set(prefix + name, undefined);
    for (const [name, value] of Object.entries(values)) this.set(prefix + name, value);
  },

  /** @param {() => void} listener Called when Back, Forward or a link has brought another state. */
  onVisit(listener) {
    addEventListener("popstate", () => {
      pending.clear();
      lastStep = { names: "", time: 0 };
      this.entries = new URLSearchParams(location.hash.slice(1));
      listener();
    });
  },
};

function write() {
  const step = { names: [...pending].join(), time: performance.now() };
  pending.clear();
  if (!step.names || `${address.entries}` === location.hash.slice(1)) return;
  const isSameStep = step.names === lastStep.names && step.time - lastStep.time < ONE_STEP_MS;
  const isMove = ["tab", "trace", "pin"].includes(step.names);
  history[isSameStep && !isMove ? "replaceState" : "pushState"](null, "", `#${address.entries}`);
  lastStep = step;
  address.written();
}

// What is done with a key or a click is in the address at once, in case a reload follows.
addEventListener("keydown", (event) => ["Enter", "Escape"].includes(event.key) && write());
addEventListener("click", write);
addEventListener(
  "change",
  (event) => /** @type {HTMLInputElement} */ (event.target).type !== "range" && write(),
);
