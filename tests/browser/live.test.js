import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Sandbox, downloaded, field, launch, settled, slider, visit } from "./harness.js";

const browser = await launch();
const sandbox = new Sandbox();
after(() => browser.close().then(() => sandbox.close()));

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

const FEW = ["--runs", "50", "--months", "8"];
const server = await sandbox.serve(...FEW);

const firstCsv = (page) =>
  downloaded(page, page.locator(".card").getByRole("button", { name: "CSV" }).first());

async function open(url, options) {
  const visited = await visit(browser, url, options);
  await settled(visited.page);
  return visited;
}

/** The answer in words, and the first chart's figures. */
async function figures(page) {
  return { lead: await page.locator(".lead").first().innerText(), chart: await firstCsv(page) };
}

async function figuresOfRun(...words) {
  sandbox.run("run", ...FEW, ...words, "--out", "run");
  return figures((await visit(browser, pathToFileURL(sandbox.path("run", "report.html")).href)).page);
}

test("moving a slider changes the figures to what run gives, and the address keeps them", async () => {
  const { page, errors, requests } = await open(server);
  const before = await figures(page);
  assert.deepEqual(before, await figuresOfRun());

  for (const position of ["31", "34", "37", "40"]) await slider(page, "spawn.max_slots").fill(position);
  await settled(page);
  const expected = await figuresOfRun("--set", "spawn.max_slots=40");
  assert.notDeepEqual(expected, before);
  assert.deepEqual(await figures(page), expected);

  await page.waitForURL(/max_slots=40/);
  const reopened = (await open(page.url())).page;
  assert.equal(await field(reopened, "spawn.max_slots").inputValue(), "40");
  assert.deepEqual(await figures(reopened), expected);
  assert.deepEqual(
    { errors, foreign: requests.filter((url) => !url.startsWith(server)) },
    { errors: [], foreign: [] },
  );
});

test("a slider's first answer redraws only the cards in sight, and the last all of them", async () => {
  const { page } = await open(await sandbox.serve("--runs", "90", "--months", "4"));
  await page.evaluate(() => {
    const root = document.querySelector("#campaign .page");
    const old = [...root.querySelectorAll(".card")];
    globalThis.kept = [];
    const note = () => globalThis.kept.push([old[0], old.at(-1)].map((card) => card.isConnected));
    new MutationObserver(note).observe(root, { childList: true });
  });
  await slider(page, "spawn.max_slots").fill("40");
  await settled(page);
  const kept = await page.evaluate(() => globalThis.kept);
  // A slow browser may get several answers at once, and then draws only the last.
  assert.deepEqual(kept.at(-1), [false, false]);
  if (kept.length > 1) assert.deepEqual(kept[0], [false, true]);
});

test("the preset, player, level, a quirk and a key that was searched for all reach the campaign", async () => {
  const { page } = await open(server);
  for (const [name, value] of Object.entries({ preset: "ufoai-2.5", player: "novice", difficulty: "hard" })) {
    await field(page, name).selectOption(value);
    await settled(page);
  }
  await field(page, "quirks.integer_slot_curve").uncheck();
  await page.getByRole("searchbox").fill("scout speed");
  await field(page, "ufos.scout.speed").fill("3");
  await field(page, "ufos.scout.speed").press("Enter");
  await settled(page);
  const flags =
    "--player novice --difficulty hard --set quirks.integer_slot_curve=false --set ufos.scout.speed=3";
  assert.deepEqual(await figures(page), await figuresOfRun("ufoai-2.5", ...flags.split(" ")));

  const monthly = readFileSync(sandbox.path("run", "monthly.csv"), "utf8");
  assert.equal(await downloaded(page, page.getByTitle("Download monthly.csv")), monthly);
  writeFileSync(
    sandbox.path("saved.toml"),
    await downloaded(page, page.getByTitle("Download scenario.toml")),
  );
  sandbox.run("run", "saved.toml", "--out", "again");
  assert.equal(readFileSync(sandbox.path("again", "monthly.csv"), "utf8"), monthly);
});

test("a bad value shows an error over the last good chart, until it is undone", async () => {
  const { page } = await open(server);
  const good = await figures(page);
  await field(page, "spawn.empty_chance").fill("75");
  assert.match(await page.getByRole("alert").innerText(), /spawn\.empty_chance.*help:/s);
  assert.equal(await field(page, "spawn.empty_chance").getAttribute("aria-invalid"), "true");
  assert.deepEqual(await figures(page), good);
  await page.getByTitle("Back to 0.65").click();
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("saving the file reloads it, a slip in it keeps the chart, and a pin outlasts the edit", async () => {
  const save = (text) => writeFileSync(sandbox.path("mine.toml"), text);
  save('name = "first"\n');
  const { page } = await open(await sandbox.serve("mine.toml", ...FEW));
  const first = await page.locator(".curve").first().getAttribute("d");
  await page.getByRole("button", { name: "Pin as baseline" }).click();

  save('name = "first"\nspawn.max_slots = many\n');
  assert.match(await page.getByRole("alert").innerText(), /mine\.toml:2/);
  assert.equal(await page.locator(".curve").first().getAttribute("d"), first);

  save('name = "<b>second</b>"\nspawn.max_slots = 40\n');
  await page.locator("h1", { hasText: "<b>second</b>" }).waitFor();
  await settled(page);
  assert.equal(await field(page, "spawn.max_slots").inputValue(), "40");
  assert.match(await firstCsv(page), /baseline/);
  const compared = sandbox.run("compare", "standard", "mine.toml", ...FEW).replace(/\s+/g, " ");
  const [difference] = /rises by \S+ ± \S+ from \S+ to \S+/.exec(compared);
  const shown = await page.locator(".comparison").innerText();
  assert.ok(shown.includes(difference), `${difference} is not in ${shown}`);
});

test("clicking a campaign opens its trace", async () => {
  const { page, errors } = await open(server);
  const dot = page.locator(".dot").nth(7);
  await dot.hover();
  const [, run, day] = /Campaign (\d+).*day (\d+)/s.exec(await page.locator(".tip:visible").innerText());
  assert.equal(
    Number(day),
    JSON.parse(sandbox.run("trace", "--months", "8", "--run", run, "--json")).end_day,
  );
  await dot.click();
  assert.match(await page.locator("dialog header").innerText(), new RegExp(`\\b${run}\\b`));
  await page.locator("dialog [name=events]").selectOption("all");
  await page.locator("dialog tr").nth(200).waitFor();
  assert.deepEqual(errors, []);
});

test("goals are judged as the sliders move, and a search's result can be taken", async () => {
  const { page, errors } = await open(
    `${await sandbox.serve("ufoai-2.5", "--player", "idle", "--months", "4", "--runs", "200")}#tab=goals`,
  );
  await field(page, "goals").fill("total(ufos) <= 20");
  await page.locator("#goals td", { hasText: "MISSED" }).waitFor();
  await page.getByRole("button", { name: "Meet my goals" }).click();
  await page.getByRole("button", { name: "Take this result" }).click({ timeout: 120_000 });
  await page.locator("#goals .lead", { hasText: "The goal is met" }).waitFor();

  await page.getByRole("button", { name: "Campaign", exact: true }).click();
  await page.locator(".verdicts:not(.stale) td.good, .verdicts:not(.stale) td.doubtful").waitFor();
  await slider(page, "spawn.max_slots").fill("60");
  await slider(page, "spawn.min_slots").fill("15");
  await page.locator(".verdicts td", { hasText: "MISSED" }).waitFor();
  assert.deepEqual(errors, []);
});
