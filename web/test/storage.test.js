import assert from "node:assert/strict";
import { test } from "node:test";
import { tap } from "./person.js";
import {
  button,
  choose,
  command,
  drop,
  idle,
  isInView,
  PHONE,
  secondTab,
  shows,
  tablePlays,
  textOf,
  visit,
  write,
} from "./support.js";

const OURS = '//! Our own rules.\nconst EXTENDS = "vingt-un";\nconst POT = 20;\n';

const ownGames = (page) => page.locator("#game-list optgroup[label=Yours] option").allTextContents();
const keptTable = (page) => page.evaluate(() => JSON.parse(localStorage["vingtun/table/saved"]));

/** Fills the browser's storage to its last character, as another page of the same site might. */
const fillStorage = (page) =>
  page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.filler = filler + "x".repeat(size);
        filler = localStorage.filler;
      } catch {
        // The next try is half as large.
      }
    }
  });

async function openOurs(page) {
  await drop(page, "ours.rhai", OURS);
  await shows(page, "#edge[aria-busy=false]", "ours.rhai");
  await tap(button(page, "Close"));
}

async function rename(page, name) {
  page.answers = [name];
  await tap(page.locator("#game-rename"));
}

test("with blocked storage the warning outlasts other messages, and scripts still work", async (t) => {
  const blocksStorage = (page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException("blocked", "SecurityError");
      };
      for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
    });
  const page = await visit(t, { ...PHONE, before: blocksStorage });
  await openOurs(page);
  await rename(page, "fridays");
  await shows(page, "#edge", "fridays.rhai");
  await shows(page, "#unsaved:visible", "full or blocked");
  assert.ok(await isInView(page.locator("#unsaved")));
});

test("with full storage a rename loses nothing, and an edit is stored once there is room", async (t) => {
  const page = await visit(t);
  await openOurs(page);
  await fillStorage(page);
  await rename(page, "a-longer-name");
  await shows(page, "#notice", "ours.rhai keeps its name");
  await page.reload();
  await tablePlays(page, "Our own rules.");
  assert.deepEqual(await ownGames(page), ["ours.rhai"]);

  const edited = `${OURS}// ${"A long remark. ".repeat(100)}`;
  await write(page, "game", edited);
  await shows(page, "#unsaved:visible", "full or blocked");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await choose(page, "vingt-un");
  assert.ok(await page.isHidden("#unsaved"));
  await page.reload();
  await choose(page, "ours.rhai");
  assert.equal(await textOf(page, "game"), edited);
});

test("another tab follows a rename, and the table stays as it was", async (t) => {
  const page = await visit(t);
  await openOurs(page);
  await command(page, "seats @Ann @Ben");
  await command(page, "bank Ben");
  await command(page, "auto 3");
  await idle(page);
  const before = await keptTable(page);
  const other = await secondTab(page);

  await rename(page, "fridays");
  for (const tab of [page, other]) {
    await shows(tab, "#edge", "fridays.rhai");
    await idle(tab);
  }
  assert.equal(await other.inputValue("#game-list"), "fridays.rhai");
  // This makes the other tab store the table as that tab has it.
  await command(other, "coach on");
  await other.waitForFunction(() => JSON.parse(localStorage["vingtun/table/saved"]).coaching !== "off");
  const after = await keptTable(other);
  assert.deepEqual([after.game, after.accounts], ["fridays.rhai", before.accounts]);
});

test("a reload opens the scripts of its own tab", async (t) => {
  const page = await visit(t);
  const other = await secondTab(page);
  await other.selectOption("#game-list", "solo");
  await tap(other.locator("#strategy-tab"));
  await other.selectOption("#strategy-list", "random");
  for (const [tab, scripts] of [
    [page, ["vingt-un", "stand-at"]],
    [other, ["solo", "random"]],
  ]) {
    await tab.reload();
    await idle(tab);
    assert.deepEqual([await tab.inputValue("#game-list"), await tab.inputValue("#strategy-list")], scripts);
  }
});

test("the browser is asked for lasting storage once there is something to lose", async (t) => {
  const countsRequests = (page) =>
    page.addInitScript(() => {
      window.requests = 0;
      navigator.storage.persist = async () => ++window.requests > 0;
    });
  const page = await visit(t, { before: countsRequests });
  assert.equal(await page.evaluate(() => window.requests), 0);
  await write(page, "game", OURS);
  await tablePlays(page, "Our own rules.");
  assert.equal(await page.evaluate(() => window.requests), 1);
});
