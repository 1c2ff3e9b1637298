import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  banks,
  button,
  choose,
  command,
  hold,
  idle,
  inProject,
  press,
  secondTab,
  showMyCards,
  shows,
  stack,
  stake,
  visit,
  visitWith,
  write,
} from "./support.js";

/** At blackjack, the player's 20 beats the dealer's 19. */
const WIN = "KS 9H QS 10D ";

const stored = (name) => JSON.parse(readFileSync(inProject(`tests/compat/page/${name}`), "utf8"));

const standings = (page) =>
  page
    .locator("#fortunes tr")
    .evaluateAll((rows) =>
      rows.slice(1).map((row) => [...row.cells].map((cell) => cell.textContent).join(" ")),
    );

test("the banker and the pot outlast an edit, a copy, a new name and a reload, and another game returns the pot", async (t) => {
  const page = await visit(t);
  await choose(page, "ochko");
  await command(page, "seats @Ann @Ben");
  await command(page, "bank Ben");
  // Ann stakes 5 and busts.
  await stack(page, "10S 9H 10C 10D");
  await press(page, "deal");
  await showMyCards(page);
  await stake(page, 5);
  await press(page, "hit", "hit");
  const hasMoney = () =>
    Promise.all([hold(page, { Ann: 995, Ben: 980 }), shows(page, ".heap", "Pot 25"), banks(page, "Ben")]);
  await hasMoney();

  await command(page, "set PASS_AT 4");
  await shows(page, "#edge", "my-ochko");
  for (const [action, name] of [
    ["copy", "ours"],
    ["rename", "fridays"],
  ]) {
    page.answers = [name];
    await page.click(`#game-${action}`);
    await shows(page, "#edge", name);
    await idle(page);
    await hasMoney();
  }
  await page.reload();
  await hasMoney();

  await choose(page, "pontoon");
  await shows(page, ".notes", "The pot of 25 goes back to Ben.");
  assert.deepEqual(await standings(page), ["Ben (bank) 1000 1005 +5", "Ann 1000 995 -5"]);
});

test("a side bet stays with a game whose rules have been edited", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await command(page, "side perfect-pairs 2");
  await write(page, "game", '//! Two decks.\nconst EXTENDS = "blackjack";\nconst DECKS = 2;');
  await shows(page, "#description", "Two decks.");
  await choose(page, "pontoon");
  await command(page, "bet 3");
  await shows(page, "#said", "The bet is 3");
  assert.equal(await page.getByLabel("perfect-pairs", { exact: true }).inputValue(), "0");
  await page.reload();
  await page.selectOption("#game-list", "blackjack");
  await shows(page, "#description", "Two decks.");
  assert.equal(await page.getByLabel("perfect-pairs", { exact: true }).inputValue(), "2");
});

test("what release 2.0 kept opens whole, and each game's bank is given only once", async (t) => {
  const page = await visitWith(t, stored("table-2.0.json"));
  await hold(page, { Ann: 1010, Ben: 1051, Pip: 1001 });
  assert.ok(await page.isChecked("#coach"));
  await page.click("#seating summary");
  await press(page, "Seat cy again");
  await hold(page, { cy: 975 });
  const values = ["Ann's bet", "cy's bet", "perfect-pairs for Ben"].map((label) =>
    page.getByLabel(label, { exact: true }).inputValue(),
  );
  assert.deepEqual(await Promise.all(values), ["10", "25", "2"]);

  await page.selectOption("#game-list", "ochko");
  await banks(page, "Ben");
  await page.getByLabel("Who holds the bank").selectOption("@Ann");
  await banks(page, "Ann");
  await page.reload();
  await banks(page, "Ann");
});

test("a damaged table is set aside, and can be downloaded", async (t) => {
  const damaged = '{"format": 1, "game": "blackj';
  const page = await visitWith(t, { "vingtun/table/saved": damaged });
  await shows(page, "#notice", "cannot be opened");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#notice a")]);
  assert.equal(readFileSync(await file.path(), "utf8"), damaged);
  await page.reload();
  await button(page, "deal").waitFor();
  assert.equal(await page.innerText("#notice"), "");
  assert.ok((await page.evaluate(() => Object.values(localStorage))).includes(damaged));
});

test("two tabs add up their winnings, and a restarted engine plays no round twice", async (t) => {
  const first = await visit(t);
  await choose(first, "blackjack");
  await stack(first, WIN + WIN);
  await press(first, "deal");
  const second = await secondTab(first);
  await stack(second, WIN + WIN);
  // Opening a tab changes nothing, so the first tab's round goes on.
  await press(first, "stand");
  await shows(second, "#said", "changed in another tab");
  await hold(second, { You: 1001 });

  await press(first, "deal");
  await press(second, "deal", "stand");
  await shows(first, "#said", "The round in this tab is called off.");
  await hold(first, { You: 1002 });

  await press(first, "deal", "stand");
  await command(first, "loop {}");
  await press(first, "Stop", "deal", "stand");
  await hold(first, { You: 1004 });
  await second.reload();
  await hold(second, { You: 1004 });
});

test("a tab that has missed another tab's round does not overwrite it", async (t) => {
  const sleepsThroughNews = (page) =>
    page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  const sleeper = await visit(t, { before: sleepsThroughNews });
  await choose(sleeper, "blackjack");
  await stack(sleeper, WIN);
  await press(sleeper, "deal");
  const other = await secondTab(sleeper);
  await command(other, "bet 50");
  await stack(other, WIN);
  await press(other, "deal", "stand");
  await hold(other, { You: 1050 });

  await press(sleeper, "stand");
  await shows(sleeper, "#said", "changed in another tab");
  await hold(sleeper, { You: 1050 });
  await press(sleeper, "deal", "stand");
  await hold(other, { You: 1100 });
});
