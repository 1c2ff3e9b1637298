// Playwright needs a Firefox of its own making, so Puppeteer drives the ordinary one that is on the path or in FIREFOX.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { address } from "./support.js";

const executablePath =
  process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
const firefox = await launch({ browser: "firefox", executablePath });
after(() => firefox.close());

const shows = (page, selector, text) => page.waitForSelector(`${selector}::-p-text(${JSON.stringify(text)})`);
const press = (page, name) => page.locator(`button::-p-text(${JSON.stringify(name)})`).click();

/** Opens the page for a new visitor, who shares no storage with another. */
async function visit(url, faults) {
  const page = await (await firefox.createBrowserContext()).newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(url);
  await shows(page, "#edge", "edge of");
  return page;
}

test("in Firefox, a round is played, a script is edited, and a link carries the edit", async () => {
  const faults = [];
  const sender = await visit(address, faults);
  await sender.click("#game-editor .cm-content");
  await sender.keyboard.down("Control");
  await sender.keyboard.press("a");
  await sender.keyboard.up("Control");
  await sender.keyboard.type('//! The house wins.\nfn opening(hand, dealer) { lose("house rules") }');
  await shows(sender, "#edge", "the house has an edge of 100.0000%");
  await press(sender, "deal");
  await shows(sender, "#ending", "house rules");
  await press(sender, "Share a link");
  const link = await sender.waitForFunction(() => document.querySelector("#link").value);

  const visitor = await visit(await link.jsonValue(), faults);

  await shows(visitor, "#description", "The house wins.");
  assert.equal(await visitor.$eval("#game-list", (list) => list.value), "shared-vingt-un.rhai");
  assert.deepEqual(faults, []);
});
