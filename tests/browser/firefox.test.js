// The main flows in an ordinary Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { DESKTOP, PHONE, Sandbox, assertFitsItsWindow, findBrowser } from "./harness.js";

const sandbox = new Sandbox();
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("firefox-esr", "FIREFOX"),
  defaultViewport: DESKTOP,
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": sandbox.folder },
});
after(() => browser.close().then(() => sandbox.close()));

const QUICK = ["ufoai-2.5", "--player", "idle", "--runs", "60", "--months", "4"];
const server = await sandbox.serve(...QUICK);
const [page, errors] = [await browser.newPage(), []];
page.on("pageerror", (error) => errors.push(error.message));
page.setDefaultTimeout(120_000);

const shows = (selector, text) =>
  page.waitForFunction(
    (selector, text) =>
      [...document.querySelectorAll(selector)].some(
        (it) => it.checkVisibility() && it.textContent.includes(text),
      ),
    {},
    selector,
    text,
  );
const settled = () => page.waitForSelector('.panel:not([hidden])[aria-busy="false"]');

async function press(name) {
  await settled();
  await page
    .locator(`::-p-xpath(//button[starts-with(., "${name}")][not(ancestor-or-self::*[@hidden])])`)
    .click();
}

async function enter(selector, text) {
  await page.$eval(selector, (field) => (field.focus(), field.select()));
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

test("a report draws offline, and saves a picture", async () => {
  sandbox.run("run", ...QUICK, "--out", "run");
  await page.goto(pathToFileURL(sandbox.path("run", "report.html")).href);
  await page.locator("::-p-text(PNG)").click();
  const picture = sandbox.path("ufos-a-month.png");
  for (let tries = 0; tries < 300 && !(existsSync(picture) && readFileSync(picture).length > 0); tries++)
    await setTimeout(100);
  assert.ok(readFileSync(picture).length > 20_000);
  await page.setViewport(PHONE);
  await setTimeout(300);
  await assertFitsItsWindow(page);
  await page.setViewport(DESKTOP);
});

test("a change is played against the pin, and Back undoes it", async () => {
  await page.goto(server);
  await press("Pin as baseline");
  await shows(".comparison", "No key differs");
  await enter('[name="spawn.max_slots"]', "40");
  await shows(".comparison:not(.stale) td", "spawn.max_slots");
  assert.ok(await page.$(".baseline"));
  await page.evaluate(() => history.back());
  await shows(".comparison:not(.stale)", "No key differs");
});

test("the earliest loss opens, and says why", async () => {
  await press("Earliest loss");
  await shows("dialog .lead", "was lost");
  await page.keyboard.press("Escape");
  await page.waitForSelector("dialog:not([open])");
});

test("a goal is written, searched for and met", async () => {
  await press("Goals");
  await enter('[name="goals"]', "total(ufos) <= 20");
  await shows("#goals td", "MISSED");
  await enter('#goals [name="vary"]', "spawn.empty_chance=0.5..0.95");
  await press("Meet my goals");
  await press("Take this result");
  await shows("#goals .lead", "The goal is met");
  assert.deepEqual(errors, []);
});
