// Noticing that the served files were saved, or that the server has gone or come back.

import { ask } from "./api.js";

const WATCH_MS = 400;

async function poll() {
  const answer = await ask("revision", {}).then(
    (response) => response.json(),
    () => undefined,
  );
  return answer ? `${answer.instance} ${answer.revision}` : "";
}

export const server = {
  /** Whatever was worked out for another version is out of date. */
  version: await poll(),

  /** @param {() => void} changed */
  async watch(changed) {
    for (;;) {
      await new Promise((wake) => setTimeout(wake, WATCH_MS));
      const before = this.version;
      this.version = await poll();
      if (this.version !== before) changed();
    }
  },
};

/**
 * Asks only when the question or the server's version has changed, or the last try failed.
 * @template Question, Answer
 * @param {(question: Question) => Promise<Answer>} work
 */
export function remembered(work) {
  /** @type {{ key: string, answer: Promise<Answer> } | undefined} */
  let last;
  return (/** @type {Question} */ question) => {
    const key = JSON.stringify([server.version, question]);
    if (last?.key === key) return last.answer;
    const mine = (last = { key, answer: work(question) });
    mine.answer.catch(() => last === mine && (last = undefined));
    return mine.answer;
  };
}
