import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  DESKTOP,
  PHONE,
  Sandbox,
  assertFitsItsWindow,
  assertIsAccessible,
  downloaded,
  launch,
  visit,
} from "./harness.js";

const browser = await launch();
const sandbox = new Sandbox();
after(() => browser.close().then(() => sandbox.close()));

const FEW = ["--runs", "100", "--player", "perfect"];
const GOAL = ["--goal", "total(ufos, 1..13) = 100..400"];
const COMMANDS = {
  run: ["run", "--runs", "60"],
  "run of 1,200 months": [
    "run",
    "--runs",
    "30",
    "--months",
    "1200",
    "--player",
    "idle",
    "--set",
    "loss.enabled=false",
  ],
  compare: ["compare", "standard", "--with", "spawn.max_slots=30", ...FEW],
  sweep: ["sweep", "--vary", "spawn.max_slots=15,20,25", ...FEW],
  "sweep of two keys": ["sweep", "--vary", "spawn.max_slots=15,25", "--vary", "spawn.cycle_days=6,8", ...FEW],
  sensitivity: ["sensitivity", "--keys", "spawn", ...FEW],
  tune: ["tune", "--vary", "spawn.empty_chance=0.2..0.8", ...GOAL, ...FEW],
  check: ["check", ...GOAL, ...FEW],
  research: ["research", "--runs", "10"],
  selector: ["selector", "--exponent", "0.8,0.85"],
  odds: ["odds", "warlight", "30", "15"],
};

function report(name, words) {
  sandbox.run(...words, "--out", name);
  return pathToFileURL(sandbox.path(name, "report.html")).href;
}

for (const [name, words] of Object.entries(COMMANDS)) {
  test(`the report of ${name} is small, offline and free of errors at both widths`, async () => {
    const url = report(name, words);
    assert.ok(statSync(new URL(url)).size < 1e6);
    for (const options of [{ viewport: DESKTOP }, { viewport: PHONE, colorScheme: "dark" }]) {
      const { page, errors, requests } = await visit(browser, url, options);
      assert.ok((await page.locator(".figure svg text").count()) > 0, "nothing was drawn");
      assert.doesNotMatch(await page.locator("#page").innerHTML(), /NaN|undefined|Infinity/);
      await assertFitsItsWindow(page);
      if (["run", "tune"].includes(name)) await assertIsAccessible(page);
      assert.deepEqual({ errors, requests }, { errors: [], requests: [url] });
      await page.close();
    }
  });
}

test("a chart tells its values to the pointer and the arrow keys, and saves as CSV and SVG", async () => {
  const { page } = await visit(browser, report("saving", COMMANDS.odds));
  const card = page.locator(".card", { has: page.locator(".figure") }).first();
  const csv = await downloaded(page, card.getByRole("button", { name: "CSV" }));
  const chances = new Map(csv.split("\n").map((line) => line.split(",")));
  assert.ok(Math.abs(chances.get("30") - JSON.parse(sandbox.run(...COMMANDS.odds, "--json")).win) < 1e-6);

  await card.locator("svg").hover();
  const [, army, shown] = /attackers: (\d+).*?([\d.]+)%/s.exec(await card.locator(".tip").innerText());
  assert.equal(shown, (100 * chances.get(army)).toFixed(1));
  await card.locator("svg").press("ArrowRight");
  assert.equal(await card.locator(".tip strong").innerText(), `attackers: ${[...chances.keys()][1]}`);

  const picture = await downloaded(page, card.getByRole("button", { name: "SVG" }));
  assert.doesNotMatch(picture, /var\(/);
  writeFileSync(sandbox.path("chart.svg"), picture);
  await page.goto(pathToFileURL(sandbox.path("chart.svg")).href);
  assert.equal(await page.locator("parsererror").count(), 0);
  assert.equal(await page.locator(".curve").getAttribute("stroke"), "#0072b2");
});

test("a report ends with what reproduces it, and a scenario's name stays text", async () => {
  const name = "</script><img src=x onerror=alert(1)>";
  writeFileSync(sandbox.path("named.toml"), `name = "${name}"\nspawn.max_slots = 30\n`);
  const seed = "9007199254740993";
  const { page, errors } = await visit(
    browser,
    report("named", ["run", "named.toml", "--seed", seed, ...FEW]),
  );
  assert.ok((await page.locator("h1").innerText()).includes(name));
  assert.equal(await page.locator("img").count(), 0);
  const footer = await page.locator("footer").innerText();
  for (const fact of [
    sandbox.run("--version").trim(),
    `Seed\n${seed}`,
    "spawn.max_slots = 30",
    "ufosim run named.toml",
  ]) {
    assert.ok(footer.includes(fact), `${fact} is not in ${footer}`);
  }
  assert.deepEqual(errors, []);
});

test("each link of the research tree runs from one topic's row to another's", async () => {
  const { page } = await visit(browser, report("tree", COMMANDS.research));
  const tree = page.locator(".card", { hasText: "The tree in time" }).locator(".figure > svg");
  const links = await tree.locator("path[d*=C]").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  const height = Number(await tree.getAttribute("height"));
  assert.ok(links.length > 50);
  for (const link of links) assert.ok(Number(/^M\S+ ([\d.]+)C/.exec(link)[1]) < height, link);
});
