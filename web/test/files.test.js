import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  choose,
  drop,
  idle,
  inProject,
  PHONE,
  shows,
  stack,
  textOf,
  visit,
  write,
} from "./support.js";

const own = (page) => page.locator("#game-list optgroup[label=Yours] option").allTextContents();

test("a script is made, copied, renamed and removed, and nothing is thrown away without a yes", async (t) => {
  const page = await visit(t);
  page.answers = ["first", "second.rhai", "third", false, false];
  await page.click("#game-new");
  await write(page, "game", "const DECKS = 2;");
  await page.click("#game-copy");
  await page.click("#game-rename");
  await write(page, "game", "const DECKS = 3;");
  await page.click("#game-reset");
  await page.click("#game-remove");
  assert.deepEqual(
    [await own(page), await textOf(page, "game")],
    [["first.rhai", "third.rhai"], "const DECKS = 3;"],
  );
  await page.click("#game-remove");
  await page.selectOption("#game-list", "first.rhai");
  assert.deepEqual([await own(page), await textOf(page, "game")], [["first.rhai"], "const DECKS = 2;"]);
});

test("each file that is opened gets a line, a bad one stops no other, and a long name does not widen the page", async (t) => {
  const page = await visit(t, PHONE);
  const long = `${"x".repeat(120)}.rhai`;
  const files = {
    "bad.txt": "AS H11",
    "typo.rhai": "const DECKS = ;",
    [long]: "fn decide(hand, table) { STAND }",
  };
  await page.setInputFiles(
    "#files",
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await shows(
    page,
    "#notice",
    /bad.txt was not opened.*typo.rhai is open under Rules.*is open under Strategy/s,
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator("#notice button").tap();
  await page.tap("#game-tab");
  await shows(page, "#game-editor", "const DECKS = ;");
  await shows(page, "#last-good:visible", "has a fault");
});

test("each sample chart opens at blackjack", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  const folder = inProject("tests/data/layouts");
  for (const { name } of readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile())) {
    await drop(page, name, readFileSync(`${folder}/${name}`));
    await shows(page, "#notice", `${name} `);
    assert.match(await page.innerText("#notice"), /is open under Strategy.*a chart for blackjack/s, name);
  }
  await page.selectOption("#rounds", "100000");
  await button(page, "Compare").click();
  await shows(page, "#results", "The exact edge under Rules is for the first round of a fresh shoe");
  assert.equal(await page.locator(".fault:visible").count(), 0);
});

test("a random deck file is dealt in its order, or refused with its fault", async (t) => {
  const page = await visit(t);
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const pack = [..."SHCD"].flatMap((suit) =>
    "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) => ({ rank, suit })),
  );
  for (let file = 0; file < 12; file++) {
    const left = [...pack];
    const cards = Array.from({ length: 20 }, () => left.splice(below(left.length), 1)[0]);
    const words = cards.map(({ rank, suit }) => (file % 2 ? suit + rank : rank + suit));
    const isSpoilt = file % 3 === 2;
    if (isSpoilt) words[below(20)] = ["Z9", "H11", "1"][below(3)];
    await drop(page, `deck-${file}.txt`, words.join([", ", "\r\n", " ", ";"][below(4)]));
    await shows(page, "#notice", `deck-${file}.txt ${isSpoilt ? "was not opened" : "is now the deck"}`);
    if (isSpoilt) continue;
    await button(page, "deal").click();
    await idle(page);
    const dealt = await page.locator(".punters .card b").allTextContents();
    assert.deepEqual(dealt, [cards[0].rank, cards[2].rank]);
  }
});

test("the editor completes, explains, tells why, and marks what `check` reports", async (t) => {
  const page = await visit(t);
  await stack(page, "S9, D5, HK, HQ, C7");
  await button(page, "deal").click();
  await button(page, "stand").click();
  await page.click("#why");
  await shows(page, "#trace", /dealer_hits.*vingt-un:\d+/);
  await shows(page, ".cm-lintRange-info", /dealer_hits|showdown|outright/);

  await write(page, "game", 'const EXTENDS = "vingt-un";\nconst STAND_AT = "17";\n');
  await shows(page, "#game-faults", "error");
  await page.keyboard.type("fn outright(hand, dealer) { hand.bus", { delay: 30 });
  await shows(page, ".cm-tooltip-autocomplete", "busted");
  await page.keyboard.press("Escape");
  await page
    .locator("#game-editor .cm-line")
    .nth(1)
    .hover({ position: { x: 80, y: 8 } });
  await shows(page, ".cm-tooltip .help", "STAND_AT");
});

test("figures are dimmed when they are stale, a fault is told, and a game with no exact edge is simulated", async (t) => {
  const page = await visit(t);
  await choose(page, "switch");
  await shows(page, "#edge", /the house has an edge of [\d.]+% ± [\d.]+%, in a simulation/);
  await choose(page, "vingt-un");
  await page.click("#strategy-tab");
  await page.selectOption("#rounds", "100000");
  await button(page, "Compare").click();
  await page.locator("#results:not(.stale) .lead").waitFor();
  await page.click("#game-tab");
  await write(page, "game", "const DECKS = ;");
  await button(page, "Share a link").click();
  await shows(page, "#notice", "The game has a fault");
  await page.locator("#edge.stale").waitFor();
  await page.locator("#notice button").click();
  await page.click("#strategy-tab");
  await page.locator("#results.stale").waitFor();
  await button(page, "Compare").click();
  await shows(page, "#results", "The game's script is not in play");
});
