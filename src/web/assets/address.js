// The page's state, which lives in the address after `#`, so that a link or a reload restores it.

const SETTLE_MS = 150;

export const address = {
  entries: new URLSearchParams(location.hash.slice(1)),
  timer: 0,

  /** @param {string} name */
  get(name) {
    return this.entries.get(name) ?? undefined;
  },

  /** @param {string} name @param {string | undefined} value Nothing clears it. */
  set(name, value) {
    if (value === undefined) this.entries.delete(name);
    else this.entries.set(name, value);
    // Browsers ration changes of address, and a slider makes many.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => history.replaceState(null, "", `#${this.entries}`), SETTLE_MS);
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
};

addEventListener("hashchange", () => location.reload());
