import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import {
  Sandbox,
  assertFitsItsWindow,
  assertIsAccessible,
  downloaded,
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

const server = await sandbox.serve();
const shows = (page, text) => page.locator(".panel:visible main").getByText(text).first().waitFor();
const isMarked = (page, name) => page.locator(`.panel:visible [name="${name}"][aria-invalid=true]`).waitFor();

test("the selector lab follows its slider, and marks a field in place of naming a flag", async () => {
  const { page } = await visit(browser, `${server}#tab=selector`);
  await slider(page, "exponent").fill("0.7");
  const [{ top }] = JSON.parse(sandbox.run("selector", "--exponent", "0.7", "--json")).selectors;
  await shows(page, `${(100 * top[10]).toFixed(2)}%`);
  await settled(page);
  await assertIsAccessible(page);
  for (const [name, typed, mended] of [
    ["beside", "1,5", "1.5"],
    ["nulls", "20..5", "5..30"],
    ["formula", "CI * sqr(R)", "floor*CI + (1 - floor)*CI * R^exponent"],
  ]) {
    await field(page, name).fill(typed);
    await isMarked(page, name);
    assert.doesNotMatch(await page.locator("#selector .error").innerText(), /--\w/);
    await field(page, name).fill(mended);
    await page.locator("#selector .error").waitFor({ state: "hidden" });
  }
});

test("a file's table is judged by its own selector, mended on the page, and judged again when saved", async () => {
  const file = sandbox.path("mod.toml");
  writeFileSync(file, "selector = { exponent = 2, floor = 0.1 }\nufos.bomber.unlock = 50000\n");
  const { page, errors } = await visit(browser, `${await sandbox.serve("mod.toml")}#tab=selector`);
  await shows(page, "The event tables fail the criteria");
  await shows(page, "locked until overall interest 50,000");
  assert.equal(await field(page, "floor").inputValue(), "0.1");

  const advice = page.locator(".card", { hasText: "Ladders for exponent 0.5" });
  await advice.getByRole("button", { name: "Try it" }).click();
  await shows(page, "meet the designers' criteria with exponent 0.5");
  const toml = await page.locator("pre.tried").innerText();
  await press(page, "Undo");
  await shows(page, "The event tables fail the criteria");
  writeFileSync(file, toml);
  await shows(page, "meet the designers' criteria with exponent 0.5");
  assert.deepEqual(errors, []);
});

test("a scenario with no event tables says why, and can be given them", async () => {
  const { page } = await visit(browser, `${server}#tab=selector&preset=ufoai-2.5`);
  await shows(page, "chooses evenly among the unlocked UFO types");
  await press(page, "Use event tables");
  await shows(page, "tables that pass");
  await field(page, "category").selectOption("terror");
  await shows(page, "The terror events at interest 100");
});

test("the odds of every game fit a window of 360 by 480, with the answer in view", async () => {
  const viewport = { width: 360, height: 480 };
  const { page, errors } = await visit(browser, `${server}#tab=odds`, { viewport });
  await field(page, "attackers").fill("30");
  await field(page, "defenders").fill("15");
  const { win } = JSON.parse(sandbox.run("odds", "warlight", "30", "15", "--json"));
  const answer = await page
    .locator(".facts")
    .getByText(`${(100 * win).toFixed(2)}%`)
    .boundingBox();
  assert.ok(answer.y + answer.height < viewport.height);

  for (const [label, title] of Object.entries({
    "Risk, Risk Legacy: one battle": "Risk: 3 dice",
    "Star Wars Risk: invasion": "invasion",
    "Star Wars Risk: ships to build": "ships to build",
    "Star Wars Risk: Death Star": "Death Star",
  })) {
    await field(page, "game").selectOption({ label });
    await page.locator("h1", { hasText: title }).waitFor();
    await assertFitsItsWindow(page);
  }
  assert.deepEqual(errors, []);
});

test("an invasion is planned through a chain, in full figures and as CSV", async () => {
  const { page } = await visit(browser, `${server}#tab=odds&game=star-wars-invasion`);
  await field(page, "defenders").fill("3");
  await field(page, "through").fill("2,1");
  await field(page, "full").check();
  await shows(page, "81.7050");
  const csv = await downloaded(page, page.getByRole("button", { name: "territories.csv" }));
  assert.equal(csv.trim().split("\n").length, 4);
  await assertIsAccessible(page);

  await field(page, "attack-bombers").fill("4");
  await isMarked(page, "attack-bombers");
  await field(page, "attack-bombers").fill("0");
  await field(page, "find").selectOption("hold");
  await field(page, "attackers").fill("20");
  await shows(page, "It takes 30 defenders");
  assert.equal(await field(page, "defenders").count(), 0);
});
