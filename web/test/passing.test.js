// One phone that is passed from hand to hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { tap } from "./person.js";
import {
  banks,
  button,
  cardsOnShow,
  choose,
  idle,
  PHONE,
  press,
  seat,
  seatAnnAndBen,
  showMyCards,
  shows,
  stack,
  stake,
  visit,
} from "./support.js";

async function centreOf(control) {
  await control.tap({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Taps one spot, with these times from one tap to the next. */
async function tapAgainAndAgain(page, control, ...pauses) {
  const spot = await centreOf(control);
  for (const ms of [...pauses, 0]) await Promise.all([page.touchscreen.tap(...spot), pause(ms)]);
  await idle(page);
}

/** Ann holds a 5 and Ben a 6, face down. Both have staked, and it is Ann's turn. A 7 is the next card. */
async function annsTurn(t) {
  const page = await visit(t, PHONE);
  await choose(page, "siete-y-media");
  await seatAnnAndBen(page);
  await stack(page, "5S 6H 4C 7D");
  await press(page, "deal");
  for (const chips of [2, 1]) {
    await showMyCards(page);
    await stake(page, chips);
  }
  await showMyCards(page);
  await page.check("#coach");
  await idle(page);
  return page;
}

test("a person sees their last card first, and no stray tap shows the next person's card", async (t) => {
  const page = await annsTurn(t);
  await tapAgainAndAgain(page, button(page, "hit"), 300);
  await button(page, "hide my cards").waitFor();
  assert.deepEqual(await cardsOnShow(page), ["5 of spades", "7 of diamonds"]);

  await tapAgainAndAgain(page, button(page, "hide my cards"), 100, 300, 700, 700);
  await page.keyboard.press("Enter");
  await shows(page, "#prompt", "Pass the table to Ben");
  assert.ok(!(await page.content()).includes("6 of hearts"));
  await showMyCards(page);
  assert.ok((await cardsOnShow(page)).includes("6 of hearts"));
});

test("while the coach's note is up, there is no Hint and no Auto for the next person", async (t) => {
  const page = await annsTurn(t);
  await tap(button(page, "hit"));
  await button(page, "hide my cards").waitFor();
  await shows(page, ".notes", "Coach: for Ann");
  assert.equal(await page.getByRole("button", { name: /Hint|Auto/ }).count(), 0);
  await page.keyboard.press("?");
  await idle(page);
  await shows(page, ".notes", "Coach: for Ann");
});

test("a quick second Hit counts, but neither a double tap nor a second Stand does", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await seatAnnAndBen(page);
  await stack(page, "2S 2H 9C 3S 3H 9D 2C 2D 3C 3D");
  await press(page, "deal");
  const cardsOfAnn = () => seat(page, "Ann").locator(".card").count();
  const hit = await centreOf(button(page, "hit"));
  await page.touchscreen.tap(...hit);
  await Promise.all([pause(300), seat(page, "Ann").locator(".card").nth(2).waitFor()]);
  await page.touchscreen.tap(...hit);
  await idle(page);
  assert.equal(await cardsOfAnn(), 4);
  await tapAgainAndAgain(page, button(page, "hit"), 30);
  assert.equal(await cardsOfAnn(), 5);
  await tapAgainAndAgain(page, button(page, "stand"), 300);
  await shows(page, "#prompt", "Ben");
});

test("a person who banks is not shown the punter's hidden card", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "siete-y-media");
  await seatAnnAndBen(page);
  await page.getByLabel("Who holds the bank").selectOption("@Ben");
  await banks(page, "Ben");
  await stack(page, "5S 6H");
  await press(page, "deal");
  assert.deepEqual(await cardsOnShow(page), []);
  await showMyCards(page);
  await stake(page, 1);
  assert.deepEqual(await cardsOnShow(page), ["5 of spades"]);
  await press(page, "stand");
  await shows(page, "#prompt", "Pass the table to Ben");
  await page.keyboard.press("v");
  await shows(page, "#prompt", "for the bank");
  assert.deepEqual(await cardsOnShow(page), ["6 of hearts"]);
});
