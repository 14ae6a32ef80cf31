// Asking the server, and dropping questions that a newer one has overtaken.

/** @import { Page } from "../../render/html/assets/types.js" */

/** How long a newer question waits for the first answer to the one before it. */
const PATIENCE_MS = 250;

/** @returns {never} */
function silence() {
  throw new Error("The server does not answer.\n  help: start `ufosim serve` again");
}

/** @param {string} route @param {unknown} question @param {AbortSignal} [signal] */
export async function ask(route, question, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  const response = await fetch(`/api/${route}`, { ...request, body: JSON.stringify(question) }).catch(
    silence,
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * The lines of JSON in a response, as they come. Of several that come together, only the last counts.
 * @param {Response} response
 */
export async function* answersIn(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  const next = () => reader?.read().catch(silence);
  for (let chunk = await next(); chunk?.value; chunk = await next()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    if (lines.length === 0) continue;
    const answer = JSON.parse(lines[lines.length - 1]);
    if (answer.error) throw new Error(answer.error);
    yield answer;
  }
}

/** @typedef {{ progress?: number, preview?: Page, page?: Page, answer?: any }} Report */

/**
 * Runs a command of the command line, and gives its last report.
 * @param {string} name
 * @param {{ scenario?: object, fields?: object, json?: boolean }} question
 * @param {AbortSignal} [signal]
 * @param {(report: Report) => void} [hear] Gets the reports before it.
 */
export async function runCommand(name, question, signal, hear) {
  for await (const report of answersIn(await ask(`command/${name}`, question, signal))) {
    signal?.throwIfAborted();
    if (report.page) return /** @type {Report & { page: Page }} */ (report);
    hear?.(report);
  }
  return silence();
}

/**
 * Does one piece of work at a time, for the newest position of the controls. Work is dropped once it has
 * shown something, and not before, or a slider that keeps moving would never show anything.
 */
export class Latest {
  /**
   * @param {(signal: AbortSignal, shown: () => void) => Promise<void>} work
   * @param {(error: Error) => void} fail
   */
  constructor(work, fail) {
    this.work = work;
    this.fail = fail;
    this.current = new AbortController();
    this.isBusy = false;
    this.isStale = false;
  }

  request() {
    this.isStale = true;
    if (!this.isBusy) this.start();
  }

  cancel() {
    this.current.abort();
    [this.isBusy, this.isStale] = [false, false];
  }

  async start() {
    this.current.abort();
    const { signal } = (this.current = new AbortController());
    [this.isBusy, this.isStale] = [true, false];
    const release = () => {
      if (signal.aborted) return;
      this.isBusy = false;
      if (this.isStale) this.start();
    };
    setTimeout(release, PATIENCE_MS);
    await this.work(signal, release).catch((error) => signal.aborted || this.isStale || this.fail(error));
    release();
  }
}
