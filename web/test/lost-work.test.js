import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  choose,
  drop,
  hold,
  inProject,
  secondTab,
  shows,
  stack,
  textOf,
  visit,
  visitWith,
  write,
} from "./support.js";

const HOUSE_RULES = '//! The house wins every round.\nfn opening(hand, dealer) { lose("house rules") }\n';
const TYPO = "const DECKS = ;";

async function linkFrom(page) {
  await button(page, "Share a link").click();
  return page.inputValue("#link");
}

async function dealsHouseRules(page) {
  await shows(page, "#last-good:visible", "last good rules");
  await shows(page, "#description", "The house wins every round.");
  await button(page, "deal").click();
  await shows(page, "#ending", "house rules");
}

test("with a game open in two tabs, every typed character is kept, and only the typing tab saves", async (t) => {
  const typist = await visit(t);
  const watcher = await secondTab(typist);
  await typist.evaluate(() => {
    window.savedElsewhere = [];
    addEventListener("storage", ({ key }) => key.includes("/text/") && window.savedElsewhere.push(key));
  });
  const typed = "//! The quick brown fox jumps over the lazy dog, and then it deals another round.";
  await write(typist, "game", "/");
  await typist.keyboard.type(typed.slice(1));
  await shows(watcher, "#description", typed.slice(4));
  assert.deepEqual([await textOf(typist, "game"), await textOf(watcher, "game")], [typed, typed]);
  assert.deepEqual(await typist.evaluate(() => window.savedElsewhere), []);

  await write(watcher, "game", HOUSE_RULES);
  await shows(typist, "#description", "The house wins every round.");
});

test("a script with Windows line endings is changed neither by another tab nor by undoing edits", async (t) => {
  const text = HOUSE_RULES.replaceAll("\n", "\r\n");
  const page = await visitWith(t, {
    "vingtun/game/text/windows.rhai": text,
    "vingtun/game/first/windows.rhai": text,
    "vingtun/game/chosen": "windows.rhai",
  });
  const other = await secondTab(page);
  await drop(other, "other.rhai", "const DECKS = 2;");
  await page.locator("#game-list option[value='other.rhai']").waitFor({ state: "attached" });
  assert.ok(await page.isDisabled("#game-reset"));

  await write(page, "game", "const DECKS = 3;\n");
  await page.click("#game-reset");
  assert.equal(await textOf(page, "game"), HOUSE_RULES);
  assert.ok(await page.isDisabled("#game-reset"));
});

test("undoing all edits of the scripts from a link gives back the sender's versions", async (t) => {
  const sent = { game: HOUSE_RULES, strategy: "fn decide(hand, table) { STAND }\n" };
  const sender = await visit(t);
  for (const [kind, text] of Object.entries(sent)) {
    await sender.click(`#${kind}-tab`);
    await write(sender, kind, text);
  }
  const visitor = await visit(t, { url: await linkFrom(sender) });
  for (const [kind, text] of Object.entries(sent)) {
    await visitor.click(`#${kind}-tab`);
    assert.ok(await visitor.isDisabled(`#${kind}-reset`));
    await write(visitor, kind, "// My own version.");
    await visitor.reload();
    await button(visitor, "deal").waitFor();
    await visitor.click(`#${kind}-tab`);
    await visitor.click(`#${kind}-reset`);
    assert.equal(await textOf(visitor, kind), text);
  }
});

test("a script that an earlier page took from a link is undone to the text that was stored", async (t) => {
  const page = await visitWith(t, {
    "vingtun/game/text/shared-vingt-un.rhai": HOUSE_RULES,
    "vingtun/game/from/shared-vingt-un.rhai": "vingt-un",
    "vingtun/game/chosen": "shared-vingt-un.rhai",
  });
  await shows(page, "#edge", "worse for the player than vingt-un");
  await write(page, "game", "// My own version.");
  await page.click("#game-reset");
  assert.equal(await textOf(page, "game"), HOUSE_RULES);
});

test("the last good rules are dealt after a typo and a reload, or a visit to another game", async (t) => {
  const page = await visit(t);
  await write(page, "game", HOUSE_RULES);
  await shows(page, "#description", "The house wins every round.");
  await write(page, "game", TYPO);
  await shows(page, "#last-good:visible", "last good rules");

  await page.reload();
  await dealsHouseRules(page);
  assert.equal(await textOf(page, "game"), TYPO);

  await choose(page, "blackjack");
  await page.selectOption("#game-list", "vingt-un");
  await dealsHouseRules(page);
});

test("the page names the game in play when a script has no good rules to go back to", async (t) => {
  const page = await visitWith(t, { "vingtun/game/text/pontoon": TYPO, "vingtun/game/chosen": "pontoon" });
  await shows(page, "#last-good:visible", "the built-in pontoon is in play instead");
  const summary = readFileSync(inProject("scripts/games/pontoon.rhai"), "utf8").split("\n")[0].slice(4);
  await shows(page, "#description", summary);

  await write(page, "game", "const DECKS = nothing;");
  await shows(page, "#game-faults", "nothing");
  await shows(page, "#last-good:visible", "the built-in pontoon is in play instead");
  await write(page, "game", HOUSE_RULES);
  await page.locator("#last-good").waitFor({ state: "hidden" });
});

/** Double-clicks a button, and makes the second click land on the button that the first one brings up. */
async function doubleClick(page, first, second) {
  await button(page, first).click();
  await button(page, second).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

for (const successor of ["double", "Auto"]) {
  test(`a double click on Deal does not press ${successor}`, async (t) => {
    const page = await visit(t);
    await choose(page, "blackjack");
    await stack(page, "KS 9H QS 10D 5C");
    await doubleClick(page, "deal", successor);
    await page.locator("#table[aria-busy=false]").waitFor();
    assert.equal(await page.locator("#ending p").count(), 0);
    await button(page, "stand").click();
    await hold(page, { You: 1001 });
  });
}

test("a double click on Compare does not press Cancel", async (t) => {
  const page = await visit(t);
  await page.click("#strategy-tab");
  await page.selectOption("#rounds", "1000000000");
  await button(page, "Compare").dblclick({ delay: 120 });
  assert.ok(await page.isVisible("#cancel"));
});
