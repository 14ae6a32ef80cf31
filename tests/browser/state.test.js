// What the live page shows is what it plays, whatever happens to its files, its server and its history.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  DESKTOP,
  PHONE,
  Sandbox,
  assertFitsItsWindow,
  assertIsAccessible,
  assign,
  downloaded,
  downloadedBytes,
  field,
  launch,
  press,
  settled,
  slider,
  visit,
} from "./harness.js";

const browser = await launch();
const sandbox = new Sandbox();
after(() => browser.close().then(() => sandbox.close()));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

const QUICK = ["--runs", "60", "--months", "4"];
const server = await sandbox.serve(...QUICK);
const save = (name, text) => writeFileSync(sandbox.path(name), text);
const shows = (page, selector, text) =>
  page.locator(`.panel:visible ${selector}`, { hasText: text }).first().waitFor();
const valueBecomes = (page, name, value) =>
  page.waitForFunction(
    ([name, value]) => document.querySelector(`#campaign [name="${name}"]`)?.value === value,
    [name, value],
  );

async function open(url, options) {
  const { page } = await visit(browser, url, options);
  await settled(page);
  return page;
}

test("a pin outlasts an edit and a restart, and follows the number of runs", async () => {
  save("pin.toml", "spawn.max_slots = 20");
  const url = await sandbox.serve("pin.toml", ...QUICK);
  const page = await open(url);
  await press(page, "Pin as baseline");
  await shows(page, ".comparison", "No key differs");

  await sandbox.stop();
  await shows(page, ".error", "does not answer");
  save("pin.toml", "spawn.max_slots = 40");
  await sandbox.serve("pin.toml", ...QUICK, "--port", new URL(url).port);
  await shows(page, ".comparison:not(.stale) tr", /spawn\.max_slots\s*20\s*40/);
  await valueBecomes(page, "spawn.max_slots", "40");

  await assign(page, "runs=90");
  await shows(page, ".card:has(.comparison:not(.stale))", "90 campaigns");
  for (const title of ["Survival", "happiness"]) {
    assert.ok(
      await page
        .locator(".card", { has: page.locator("h2", { hasText: title }) })
        .locator(".baseline")
        .count(),
    );
  }

  save("report.html", await downloaded(page, page.getByTitle("Download report.html").first()));
  const report = (await visit(browser, pathToFileURL(sandbox.path("report.html")).href)).page;
  assert.ok(await report.locator(".baseline").count());
  assert.match(await report.locator("#page").innerText(), /Keys that differ/);
});

test("a file that breaks during play keeps its error on show", async () => {
  save("slow.toml", "runs = 100000");
  const { page } = await visit(browser, await sandbox.serve("slow.toml", "--threads", "1"));
  save("slow.toml", "runs = many");
  await shows(page, ".error", "slow.toml:1");
  await page.waitForTimeout(1500);
  assert.ok(await page.getByRole("alert").isVisible());
});

test("a setting that the file comes to share is dropped, and a file cannot hide its preset", async () => {
  save("named.toml", 'name = "ufoai-2.5"');
  const page = await open(await sandbox.serve("named.toml", "--set", "player.global_radar=true", ...QUICK));
  await slider(page, "spawn.max_slots").fill("33");
  await shows(page, ".changes", "spawn.max_slots=33");
  save("named.toml", 'name = "ufoai-2.5"\nspawn.max_slots = 33');
  await page.locator(".changes li").waitFor({ state: "detached" });
  save("named.toml", 'name = "ufoai-2.5"\nspawn.max_slots = 21');
  await valueBecomes(page, "spawn.max_slots", "21");

  await field(page, "preset").selectOption("ufoai-2.5");
  await field(page, "player").selectOption("idle");
  await shows(page, "footer", /player\.global_radar = true.*run ufoai-2\.5.*idle/s);
  await press(page, /^Reset/);
  await valueBecomes(page, "preset", "ufoai-2.5 (yours)");
});

test("whatever the search box sets shows in the controls, and can be found and undone", async () => {
  const page = await open(server);
  await assign(page, "player=novice");
  await valueBecomes(page, "player", "novice");
  await field(page, "player").selectOption("expert");
  await shows(page, ".subtitle", "player expert");
  await assign(page, "runs=40");
  await valueBecomes(page, "runs", "40");
  await assign(page, "spawn.max_slots*=2");
  await valueBecomes(page, "spawn.max_slots", "50");

  await assign(page, "nokey=");
  await shows(page, ".error", "nokey");
  await press(page, "Undo nokey=");
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await assign(page, "categories.recon.on_success.terror=0.1");
  await page.getByRole("searchbox").fill("recon.on_success.terror");
  await valueBecomes(page, "categories.recon.on_success.terror", "0.1");
});

test("the keyboard goes from field to field, and Back and a reload follow it", async () => {
  const page = await open(server);
  const title = await page.title();
  await field(page, "spawn.min_slots").selectText();
  for (const key of ["1", "0", "Tab", "2", "0", "Enter"]) await page.keyboard.press(key);
  await page.reload();
  await shows(page, "footer", /min_slots=10.*max_slots=20/);
  assert.notEqual(await page.title(), title);
  await page.goBack();
  await valueBecomes(page, "spawn.max_slots", "25");
  assert.equal(await field(page, "spawn.min_slots").inputValue(), "10");

  await settled(page);
  await page.getByRole("img", { name: "Campaigns", exact: true }).focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator("dialog h1").waitFor();
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "hidden" });
});

test("the earliest loss is one click away, and says why", async () => {
  const page = await open(await sandbox.serve("ufoai-2.5", "--player", "idle", "--runs", "150"));
  await press(page, /^Earliest loss/);
  assert.match(await page.locator("dialog .lead").innerText(), /was lost.*under the limit of/s);
  await assertIsAccessible(page);
});

test("a picture and a copied table name the changes that they show", async () => {
  const page = await open(`${server}#set.spawn.cycle_days=4`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const first = (name) => page.getByRole("button", { name, exact: true }).first();
  assert.match(await downloaded(page, first("SVG")), /spawn\.cycle_days = 4/);
  assert.equal((await downloadedBytes(page, first("PNG"))).readUInt32BE(16), 1600);
  for (const [name, table] of Object.entries({
    Markdown: /^\| ending \| campaigns/m,
    BBCode: /^\[tr\]\[td\]\[b\]ending/m,
  })) {
    await page.locator(".card", { hasText: "How campaigns ended" }).getByRole("button", { name }).click();
    const text = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(text, table);
    assert.match(text, /spawn\.cycle_days = 4/);
  }
});

test("a figure of the craft and UFO table opens its duel, and the table follows the pin", async () => {
  const page = await open(`${server}#tab=fights&fights.fit=stock&fights.ufo=scout,fighter&set.runs=20`);
  await page
    .getByTitle(/Draw this duel.*scout/)
    .first()
    .click();
  await shows(page, ".duel h2", /from above.*scout/);
  await press(page, "Pin as baseline");
  await shows(page, ".hint", "Pinned");
  await assign(page, "ufos.scout.speed*=3");
  await shows(page, ".cell .was", "%");
});

for (const options of [{ viewport: DESKTOP }, { viewport: PHONE, colorScheme: "dark" }]) {
  test(`every tab answers, fits ${options.viewport.width} pixels and passes the accessibility check`, async () => {
    const page = await open(`${server}#set.goals=["total(ufos) <= 20"]`, options);
    for (const tab of await page.locator("#tabs button").all()) {
      await tab.click();
      await settled(page);
      assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
      await assertFitsItsWindow(page);
      await assertIsAccessible(page);
    }
  });
}
