import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tap } from "./person.js";
import {
  button,
  choose,
  command,
  enter,
  hold,
  idle,
  inProject,
  PHONE,
  press,
  seatAnnAndBen,
  shows,
  stack,
  visit,
} from "./support.js";

test("friends, bets, a side bet and the coach are set by controls, and outlast a reload and another game", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await seatAnnAndBen(page);
  await enter(page, "Ann's bet", "10");
  await enter(page, "perfect-pairs for Ben", "2");
  await page.check("#coach");
  await idle(page);
  // Ann's 20 and Ben's perfect pair both beat the dealer's 19.
  await stack(page, "KS QH 9C QS QH 10C");
  for (const word of ["deal", "stand", "stand"]) {
    await button(page, word).click();
    await idle(page);
  }
  await hold(page, { Ann: 1010, Ben: 1051 });

  await choose(page, "solo");
  await page.reload();
  await choose(page, "blackjack");
  await hold(page, { Ann: 1010, Ben: 1051 });
  await page.click("#seating summary");
  const values = ["Ann's bet", "perfect-pairs for Ben", "perfect-pairs for Ann"].map((label) =>
    page.getByLabel(label, { exact: true }).inputValue(),
  );
  assert.deepEqual(await Promise.all(values), ["10", "2", "0"]);
  assert.ok(await page.isChecked("#coach"));
});

test("a side bet belongs to one person at one game", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await tap(page.locator("#seating summary"));
  await enter(page, "perfect-pairs", "5");
  await choose(page, "pontoon");
  await enter(page, "perfect-pairs", "2");
  await tap(button(page, "Add a friend"));
  const stakes = () =>
    Promise.all(["you", "Player2"].map((name) => page.getByLabel(`perfect-pairs for ${name}`).inputValue()));
  assert.deepEqual(await stakes(), ["2", "0"]);

  await choose(page, "blackjack");
  await idle(page);
  assert.deepEqual(await stakes(), ["5", "0"]);
});

test("a stored sitting opens whole", async (t) => {
  const entries = JSON.parse(readFileSync(inProject("tests/compat/pots-and-money/storage.json"), "utf8"));
  const page = await visit(t, {
    before: (page) => page.addInitScript((all) => Object.assign(localStorage, all), entries),
  });
  await choose(page, "blackjack");
  await hold(page, { Ann: 1010, Ben: 1051 });
  assert.equal(await page.getByLabel("Ann's bet", { exact: true }).inputValue(), "10");
  assert.equal(await page.getByLabel("perfect-pairs for Ben", { exact: true }).inputValue(), "2");
});

test("a person who is broke buys in, and keeps their standing under a new name", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await enter(page, "Bet", "1000");
  await stack(page, "KS 10H 9S 10D");
  await press(page, "deal", "stand");
  await page.getByLabel("Buy in for", { exact: true }).fill("300");
  await page.locator(".felt").getByRole("button", { name: "Buy in", exact: true }).click();
  await hold(page, { You: 300 });
  await page.click("#seating summary");
  await enter(page, "Seat 1: the person's name", "Ann");
  await page.reload();
  await page.click("#standings summary");
  await shows(page, "#fortunes tr", "Ann");
  const rows = await page.locator("#fortunes tr").allInnerTexts();
  assert.deepEqual(rows, ["standings\tbought\tholds\twon", "Ann\t1300\t300\t-1000"]);
});

test("many rounds on auto give a summary, and the commands that messages suggest are obeyed", async (t) => {
  const page = await visit(t);
  await command(page, "auto 200");
  await shows(page, "#said", "200 rounds of vingt-un");
  assert.ok((await page.locator("#said").boundingBox()).height < 400);
  await command(page, "set BETS true");
  await hold(page, { You: 1000 });
  await command(page, "game pontoon");
  await shows(page, "#edge", "pontoon:");
});
