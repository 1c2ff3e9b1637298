// An evening at `vingtun serve`, on three phones and a television. It needs the debug build, and not web/dist.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromium } from "playwright-core";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const TELEVISION = { viewport: { width: 1920, height: 1080 } };

/** A folder that holds only the binary. */
function install(t) {
  const folder = mkdtempSync(join(tmpdir(), "vingtun-"));
  copyFileSync(new URL("../../target/debug/vingtun", import.meta.url), join(folder, "vingtun"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function serve(t, folder, ...words) {
  const options = { cwd: folder, env: { HOME: folder }, stdio: ["pipe", "pipe", "ignore"] };
  const server = spawn("./vingtun", ["serve", ...words, "--listen", "127.0.0.1:0", "--json"], options);
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  // Under any name but localhost, the page is not a secure context.
  return { server, url: JSON.parse(line).url.replace("127.0.0.1", "table.local") };
}

/** Each visitor has a profile of their own. */
async function open(t, browser, url, device) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => /Security Policy/.test(message.text()) && faults.push(message.text()));
  t.after(() => assert.deepEqual(faults, []));
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tap = (page, name) => button(page, name).tap();
const seat = (page, name) => page.getByRole("group", { name, exact: true });
const shows = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();

async function sit(page, name) {
  await page.getByLabel("Your name").fill(name);
  await tap(page, "Sit down");
  await button(page, "Ready").waitFor();
}

test("three phones play home-pontoon through a reload, a double tap, an absence and a crash", async (t) => {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP table.local 127.0.0.1", "--no-proxy-server"],
  });
  t.after(() => browser.close());
  const folder = install(t);
  // Ben has 9 and twists to 11 and 20. Cy has 18, and the banker has 19.
  const { server, url } = await serve(t, folder, "home-pontoon", "--cards", "5S 10H KD 4S 8H 9D 2C 9C");
  const television = await open(t, browser, url, TELEVISION);
  const [ann, ben, cy] = await Promise.all([0, 1, 2].map(() => open(t, browser, url, PHONE)));
  assert.equal(await ann.evaluate(() => isSecureContext), false);
  assert.ok(await television.getByAltText("QR code").evaluate((image) => image.naturalWidth > 0));

  await sit(ann, "Ann");
  await sit(ben, "Ben");
  await sit(cy, "Cy");
  server.stdin.write("bank Ann\n");
  await shows(cy, "The bank goes to Ann");
  for (const phone of [ann, ben, cy]) await tap(phone, "Ready");
  await tap(ben, "stake");
  await tap(cy, "stake");

  await button(ben, "twist").dblclick({ delay: 40 });
  await shows(seat(ben, "Ben"), /^11$/);
  await ben.reload();
  await shows(seat(ben, "Ben"), /^11$/);
  await shows(seat(television, "Ben"), /^2$/);
  assert.doesNotMatch(await seat(television, "Ben").innerText(), /\b[45]\b/);

  await cy.goto("about:blank");
  await tap(ben, "twist");
  await tap(ben, "stick");
  await shows(seat(television, "Cy"), "away");
  server.stdin.write("set MAX_STAKE 5\n");
  await shows(ben, "MAX_STAKE is 5");
  await shows(ann, "Cy is away");
  await tap(ann, "stick");
  await shows(seat(television, "Ben"), /^1001$/);

  // Ben has a pontoon, Cy has 17, and the banker has 19.
  server.kill("SIGKILL");
  await shows(ann, "Looking for the table");
  const resumed = await serve(t, folder, "--resume", "--cards", "AS 10H KD KS 7H 9D");
  assert.equal(resumed.url, url);
  await cy.goto(url);
  await shows(seat(cy, "Cy"), /^999$/);
  for (const phone of [ann, ben]) await phone.locator("#status:empty").waitFor({ state: "attached" });
  for (const phone of [ann, ben, cy]) await tap(phone, "Ready");
  await ben.getByLabel("Your stake", { exact: true }).fill("5");
  await tap(ben, "stake");
  await tap(cy, "stake");
  await tap(cy, "stick");
  await tap(ann, "stick");
  for (const screen of [ann, ben, cy, television]) await shows(screen, "The bank passes to Ben");

  const chips = { Ann: 991, Ben: 1011, Cy: 998 };
  for (const [name, held] of Object.entries(chips))
    await shows(television.getByRole("row", { name }), new RegExp(`^${held}$`));
  const { accounts } = JSON.parse(readFileSync(join(folder, ".local/share/vingtun/tables/table-1.json")));
  assert.deepEqual(Object.fromEntries(accounts.seated.map((each) => [each.name, each.bankroll])), chips);
  assert.equal(accounts.house, 0);
});
