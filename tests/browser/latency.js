// Times the live page from a slider's move to the charts that show it. Run it with `node latency.js [SCENARIO]`.

import { Sandbox, launch, visit } from "./harness.js";

const MOVES = 30;
const [browser, sandbox] = [await launch(), new Sandbox()];
const { page } = await visit(browser, await sandbox.serve(...process.argv.slice(2)));

/** Runs in the page. Gives the milliseconds to the first painted frame with new charts, and to the last. */
async function move(position) {
  const [panel, slider] = ["#campaign", '[aria-label="spawn.max_slots"]'].map((name) =>
    document.querySelector(name),
  );
  const change = (node, options) => new Promise((done) => new MutationObserver(done).observe(node, options));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  slider.value = position;
  slider.dispatchEvent(new Event("input"));
  await change(panel.querySelector(".page"), { childList: true }).then(painted);
  const first = performance.now() - start;
  while (panel.ariaBusy === "true") await change(panel, { attributes: true });
  return [first, performance.now() - start];
}

const times = [];
for (let step = 0; step < MOVES; step++) {
  await page.locator("#campaign[aria-busy=false]").waitFor();
  await page.waitForTimeout(300);
  times.push(await page.evaluate(move, 20 + (step % 10)));
}
for (const [at, name] of ["first charts", "all runs"].entries()) {
  const sorted = times.map((time) => Math.round(time[at])).sort((a, b) => a - b);
  console.log(
    `${name}: median ${sorted[MOVES / 2]} ms, from ${sorted[0]} to ${sorted.at(-1)} ms over ${MOVES} moves`,
  );
}
await browser.close();
sandbox.close();
