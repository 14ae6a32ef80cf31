// Running the program in a folder of its own, and watching its pages in a headless browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

const PROGRAM = resolve(process.env.UFOSIM ?? join(import.meta.dirname, "../../target/debug/ufosim"));
export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** The path of a browser, unless the environment's `variable` names one. */
export function findBrowser(name, variable) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? places.find(existsSync);
  assert.ok(path, `install ${name}, or set ${variable} to a browser's path`);
  return path;
}

export function launch() {
  return chromium.launch({
    executablePath: findBrowser("chromium", "CHROMIUM"),
    args: ["--disable-gpu", "--disable-quic"],
  });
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
    const port = words.includes("--port") ? [] : ["--port", "0"];
    const server = spawn(PROGRAM, ["serve", ...words, ...port, "--quiet"], { cwd: this.folder, stdio });
    this.servers.push(server);
    const [line] = await once(createInterface(server.stdout), "line");
    return line.match(/http:\S+/)[0];
  }

  /** Stops the server that was started last. */
  async stop() {
    const server = this.servers.pop();
    server.kill();
    await once(server, "exit");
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
  page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  await page.goto(url);
  await page.locator("h1").first().waitFor();
  return { page, errors, requests };
}

export async function assertFitsItsWindow(page) {
  const spare = await page.evaluate(() => innerWidth - document.documentElement.scrollWidth);
  assert.ok(spare >= 0, `the page is ${-spare} pixels too wide`);
}

export async function assertIsAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
    [],
  );
}

/** The bytes of the file that clicking `button` downloads. */
export async function downloadedBytes(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

export async function downloaded(page, button) {
  return (await downloadedBytes(page, button)).toString();
}

export const settled = (page) => page.locator(".panel:visible[aria-busy=false]").waitFor();
export const field = (page, name) => page.locator(`.panel:visible [name="${name}"]`);
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name }).filter({ visible: true }).click();

/** Types `KEY=VALUE` into the search box. */
export async function assign(page, setting) {
  await page.getByRole("searchbox").fill(setting);
  await page.getByRole("searchbox").press("Enter");
}
