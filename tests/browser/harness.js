// Running the program in a folder of its own, and watching its pages in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PROGRAM = resolve(process.env.UFOSIM ?? join(import.meta.dirname, "../../target/debug/ufosim"));
export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

export function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "ufosim-"));
  servers = [];

  path(...names) {
    return join(this.folder, ...names);
  }

  run(...words) {
    return execFileSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Starts a server, and gives its address. */
  async serve(...words) {
    const stdio = ["ignore", "pipe", "inherit"];
    const server = spawn(PROGRAM, ["serve", ...words, "--port", "0", "--quiet"], { cwd: this.folder, stdio });
    this.servers.push(server);
    const [line] = await once(createInterface(server.stdout), "line");
    return line.match(/http:\S+/)[0];
  }

  close() {
    for (const server of this.servers) server.kill();
    rmSync(this.folder, { recursive: true });
  }
}

/** Opens a page, and keeps its errors and the addresses that it asks for. */
export async function visit(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()),
  );
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  await page.locator("h1").first().waitFor();
  return { page, errors, requests };
}

export async function assertFitsItsWindow(page) {
  const spare = await page.evaluate(() => innerWidth - document.documentElement.scrollWidth);
  assert.ok(spare >= 0, `the page is ${-spare} pixels too wide`);
}

/** The text of the file that clicking `button` downloads. */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
