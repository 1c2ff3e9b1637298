// Serves web/dist, and opens it in Chromium's headless shell, or in the Chromium that CHROMIUM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** What the debug build of the command prints. */
export const vingtun = (...words) =>
  execFileSync(inProject("target/debug/vingtun"), words, { encoding: "utf8" });

const server = createServer(async (request, response) => {
  const name = request.url === "/" ? "/index.html" : request.url;
  const body = await readFile(inProject(`web/dist${name}`)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const address = `http://127.0.0.1:${server.address().port}/`;

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  server.close();
});

/** A new visitor. The test fails if the page throws, breaks its policy, or asks another host for anything. */
export async function visit(test, { url = address, before, ...options } = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const faults = [];
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  // A question is answered with the next of `page.answers`, or else with yes.
  context.on("dialog", (dialog) => {
    const answer = dialog.page()?.answers?.shift();
    return answer === false ? dialog.dismiss() : dialog.accept(answer);
  });
  const page = await context.newPage();
  await before?.(page);
  await page.goto(url);
  await button(page, "deal").waitFor();
  return page;
}

/** A visitor whose browser already holds these entries. */
export async function visitWith(t, entries) {
  const page = await visit(t);
  await page.evaluate((all) => Object.assign(localStorage, all), entries);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await button(page, "deal").waitFor();
  return page;
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await button(tab, "deal").waitFor();
  return tab;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const shows = (page, selector, hasText) =>
  page.locator(selector).filter({ hasText }).first().waitFor();

/** Waits until the table has answered, and has dealt its last card. */
export const idle = (page) => page.locator("#table[aria-busy=false] .controls:not(.waits)").waitFor();

export const seat = (page, name) => page.locator(".felt").getByRole("group", { name, exact: true });

/** Waits until each of these seats shows so many chips. */
export async function hold(page, chips) {
  for (const [name, held] of Object.entries(chips))
    await seat(page, name).locator(".plate").getByText(String(held), { exact: true }).waitFor();
}

export const banks = (page, name) => seat(page, name).locator(".banks").waitFor();

export const cardsOnShow = (page) =>
  page.locator(".card:not(.back):visible").evaluateAll((all) => all.map((card) => card.ariaLabel));

export async function showMyCards(page) {
  const reveal = button(page, "hold to show my cards");
  await reveal.click({ trial: true });
  await reveal.hover();
  await page.mouse.down();
  await reveal.waitFor({ state: "detached" });
  await page.mouse.up();
  await idle(page);
}

export async function stake(page, chips) {
  await page.getByLabel("Your stake", { exact: true }).fill(String(chips));
  await press(page, "stake");
}

/** Types a value into the field with this label, and leaves the field. */
export async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
  await idle(page);
}

export async function seatAnnAndBen(page) {
  await page.click("#seating summary");
  await button(page, "Add a friend").click();
  await enter(page, "Seat 2: the person's name", "Ben");
  await enter(page, "Seat 1: the person's name", "Ann");
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Whether all of an element is on the screen. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, right } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1 && right <= innerWidth;
  });

/** Presses each button in turn, and waits for its answer. */
export async function press(page, ...words) {
  for (const word of words) {
    await button(page, word).click();
    await idle(page);
  }
}

export async function command(page, line) {
  await page.fill("#line", line);
  await page.press("#line", "Enter");
}

export async function write(page, kind, text) {
  await page.click(`#${kind}-editor .cm-content`);
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent("#table", "drop", { dataTransfer });
}

export async function stack(page, cards) {
  await idle(page);
  await drop(page, "deck.txt", cards);
  await shows(page, "#deck", "deck.txt");
  await page.locator("#notice button").click();
  await idle(page);
}

export async function choose(page, game) {
  await page.selectOption("#game-list", game);
  await shows(page, "#edge", `${game}:`);
}

/** The path of the file that the button saves, under the name that the page gave it. */
export async function download(page, kind) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click(`#${kind}-download`)]);
  const path = `${await saved.path()}-${saved.suggestedFilename()}`;
  await saved.saveAs(path);
  return path;
}

export const textOf = async (page, kind) => readFileSync(await download(page, kind), "utf8");

/** Waits until the table plays the game whose opening comment has these words. */
export const tablePlays = (page, words) => shows(page, "#description", words);
