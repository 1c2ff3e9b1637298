import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, choose, command, idle, inProject, press, shows, stack, visit } from "./support.js";

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
  await idle(page);
}

const cardsOnShow = (page) =>
  page.locator(".card:not(.back)").evaluateAll((all) => all.map((card) => card.ariaLabel));

async function seatAnnAndBen(page) {
  await page.click("#seating summary");
  await button(page, "Add a friend").click();
  await enter(page, "Seat 2: the person's name", "Ben");
  await enter(page, "Seat 1: the person's name", "Ann");
}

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
  await shows(page, "#bankroll", "Ann 1010, Ben 1051");

  await choose(page, "solo");
  await page.reload();
  await choose(page, "blackjack");
  await shows(page, "#bankroll", "Ann 1010, Ben 1051");
  await page.click("#seating summary");
  const values = ["Ann's bet", "perfect-pairs for Ben", "perfect-pairs for Ann"].map((label) =>
    page.getByLabel(label, { exact: true }).inputValue(),
  );
  assert.deepEqual(await Promise.all(values), ["10", "2", "0"]);
  assert.ok(await page.isChecked("#coach"));
});

test("a stored sitting opens whole", async (t) => {
  const entries = JSON.parse(readFileSync(inProject("tests/compat/pots-and-money/storage.json"), "utf8"));
  const page = await visit(t, {
    before: (page) => page.addInitScript((all) => Object.assign(localStorage, all), entries),
  });
  await choose(page, "blackjack");
  await shows(page, "#bankroll", "Ann 1010, Ben 1051");
  assert.equal(await page.getByLabel("Ann's bet", { exact: true }).inputValue(), "10");
  assert.equal(await page.getByLabel("perfect-pairs for Ben", { exact: true }).inputValue(), "2");
});

test("a hidden card waits for a tap from its holder, and a person can take the bank", async (t) => {
  const page = await visit(t);
  await choose(page, "siete-y-media");
  await seatAnnAndBen(page);
  await page.getByLabel("Who holds the bank").selectOption("@Ben");
  await shows(page, "#bankroll", "Bank: Ben");
  await stack(page, "5S 6H");
  await button(page, "deal").click();
  await shows(page, "#prompt", "Pass the table to Ann");
  assert.deepEqual(await cardsOnShow(page), []);
  await button(page, "show my cards").click();
  await button(page, "stake 1").click();
  assert.deepEqual(await cardsOnShow(page), ["5 of spades"]);
  await button(page, "stand").click();
  await shows(page, "#prompt", "Pass the table to Ben");
  assert.deepEqual(await cardsOnShow(page), []);
  await button(page, "show my cards").click();
  await shows(page, "#prompt", "for the bank");
  assert.deepEqual(await cardsOnShow(page), ["6 of hearts"]);
});

test("a person whose turn ends by itself sees their last card before the table is passed on", async (t) => {
  const page = await visit(t);
  await choose(page, "siete-y-media");
  await seatAnnAndBen(page);
  await enter(page, "Ann's bet", "10");
  await stack(page, "5S 6H 4C 7D");
  await press(page, "deal", "show my cards", "stake 20", "show my cards", "stake 1", "show my cards", "hit");
  await button(page, "hide my cards").waitFor();
  assert.deepEqual(await cardsOnShow(page), ["5 of spades", "7 of diamonds"]);
  await button(page, "hide my cards").click();
  await shows(page, "#prompt", "Pass the table to Ben");
  assert.deepEqual(await cardsOnShow(page), []);
});

test("a person who is broke buys in, and keeps their standing under a new name", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await enter(page, "Bet", "1000");
  await stack(page, "KS 10H 9S 10D");
  await press(page, "deal", "stand");
  page.answers = ["300"];
  await page.locator("#money").getByRole("button", { name: "Buy in" }).click();
  await shows(page, "#bankroll", "Bankroll: 300.");
  await page.click("#seating summary");
  await enter(page, "Seat 1: the person's name", "Ann");
  await page.reload();
  await page.click("#standings summary");
  await shows(page, "#fortunes tr", "Ann");
  const rows = await page.locator("#fortunes tr").allInnerTexts();
  assert.deepEqual(rows, ["standings\tbought\tholds\twon", "Ann\t1300\t300\t-1000"]);
});

test("a drill shows its verdict beside the hand that it is about, takes a count, and ends by a button", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await page.getByText("Practise").click();
  await button(page, "Drill close decisions").click();
  await button(page, "stand").waitFor();
  const hand = await page.innerText("#hands");
  await button(page, "stand").click();
  await shows(page, "#ending", "of 1");
  assert.equal(await page.innerText("#hands"), hand);
  await button(page, "next").click();

  await button(page, "Drill the count").click();
  await page.locator("#count").waitFor();
  const ranks = await page.locator(".card b").allTextContents();
  const count = ranks.reduce(
    (sum, rank) => sum + (/^[2-6]$/.test(rank) ? 1 : /^[7-9]$/.test(rank) ? 0 : -1),
    0,
  );
  await page.fill("#count", String(count));
  await button(page, "Check").click();
  await shows(page, "#ending", "Right");
  await button(page, "End the drill").click();
  await button(page, "deal").waitFor();
});

test("many rounds on auto give a summary, and the commands that messages suggest are obeyed", async (t) => {
  const page = await visit(t);
  await command(page, "auto 200");
  await shows(page, "#said", "200 rounds of vingt-un");
  assert.ok((await page.locator("#said").boundingBox()).height < 400);
  await command(page, "set BETS true");
  await shows(page, "#bankroll", "Bankroll");
  await command(page, "game pontoon");
  await shows(page, "#edge", "pontoon:");
});
