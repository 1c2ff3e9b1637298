// The table as a card game: the deal, the stake, the layout and the words.

import assert from "node:assert/strict";
import { test } from "node:test";
import { key, tap, type } from "./person.js";
import {
  banks,
  button,
  choose,
  command,
  enter,
  hold,
  idle,
  isInView,
  PHONE,
  shows,
  stack,
  stake,
  tablePlays,
  visit,
  write,
} from "./support.js";

const MOVING = { ...PHONE, reducedMotion: "no-preference" };

/** Notes each state of the felt from now on: the cards in view, your chips, and whether a result or a control is shown. */
const film = (page) =>
  page.evaluate(() => {
    const inView = (selector) =>
      [...document.querySelectorAll(selector)].filter((each) =>
        each.checkVisibility({ visibilityProperty: true }),
      );
    window.stills = [];
    new MutationObserver(() =>
      window.stills.push({
        time: performance.now(),
        dealer: inView(".dealer .card").map((card) => card.ariaLabel),
        faces: inView(".card:not(.back)").length,
        remarks: inView(".remark").map((remark) => remark.textContent),
        chips: inView(".own .chips")[0]?.textContent,
        isOver: inView("#ending p").length > 0,
        standings: document.querySelector("#fortunes").textContent,
      }),
    ).observe(document.querySelector(".cloth"), { attributes: true, childList: true, subtree: true });
  });

/** You have 20. A bot hits 12 and stands on 19, and the dealer draws to 16 and busts. */
async function sitBesideABot(t, options) {
  const page = await visit(t, options);
  await choose(page, "blackjack");
  await command(page, "seats you stand-at");
  await stack(page, "KS 10H 6C QS 2H 10C 7H KC");
  return page;
}

test("cards come one at a time, a bot takes a moment, and the result and the chips come last", async (t) => {
  const page = await sitBesideABot(t, MOVING);
  await hold(page, { You: 1000, Deuce: 1000 });
  await film(page);
  await tap(button(page, "deal"));
  await tap(button(page, "stand"));
  await hold(page, { You: 1001, Deuce: 1001 });

  const stills = await page.evaluate(() => window.stills);
  assert.deepEqual(
    [...new Set(stills.map((still) => still.faces))].filter(Boolean),
    [1, 2, 3, 4, 5, 6, 7, 8],
  );
  const dealers = [...new Set(stills.map((still) => still.dealer.join(", ")))].slice(-3);
  assert.deepEqual(dealers, [
    "6 of clubs, a card face down",
    "6 of clubs, 10 of clubs",
    "6 of clubs, 10 of clubs, king of clubs",
  ]);
  const first = (holds) => stills.find(holds).time;
  assert.ok(
    first((still) => still.remarks.includes("hit")) - first((still) => still.remarks.includes("stand")) > 500,
  );
  const lastCard = stills.find((still) => still.faces === 8);
  assert.deepEqual(
    [lastCard.chips, lastCard.isOver, lastCard.standings.includes("1001")],
    ["1000", false, false],
  );
});

test("a tap skips the wait, and a wish for less motion has no wait", async (t) => {
  for (const options of [MOVING, PHONE]) {
    const page = await sitBesideABot(t, options);
    await tap(button(page, "deal"));
    await button(page, "stand").waitFor();
    await film(page);
    await tap(button(page, "stand"));
    if (options === MOVING) await tap(page.locator(".cloth"));
    await hold(page, { You: 1001 });
    const stills = await page.evaluate(() => window.stills);
    assert.ok(!stills.some((still) => still.faces === 7), "the dealer's turn is not gone through");
  }
});

test("the pot, the banker and the kitty are on the felt", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "ochko");
  await command(page, "seats you best");
  await command(page, "bank you");
  await Promise.all([banks(page, "You"), shows(page, ".heap", "Pot 20"), hold(page, { You: 980 })]);
  assert.doesNotMatch(await page.innerText(".felt"), /\bbest\b/);

  await write(
    page,
    "game",
    '//! Fines.\nconst BETS = true;\nfn after_round(round) { round.pay("house", "kitty", 3, "a fine"); }',
  );
  await tablePlays(page, "Fines.");
  await command(page, "auto 2");
  await shows(page, ".heap", "Kitty 6");
});

test("a stake is chosen in chips, with one control", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "ochko");
  await stack(page, "6S 6H 7S 7H 8S 8H");
  await tap(button(page, "deal"));
  const field = page.getByLabel("Your stake", { exact: true });
  await tap(button(page, "Your stake: more"));
  assert.equal(await field.inputValue(), "2");
  await page.locator("input[type=range]").fill("19");
  assert.equal(await field.inputValue(), "20");
  assert.equal(await page.locator("#choices button").count(), 3);

  await tap(page.locator(".cloth"));
  await type(page, "15");
  await key(page, "Enter");
  await shows(page, ".own .stake", /^15$/);
});

test("a stake that the bet does not divide is refused in a player's words", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "ochko");
  await stack(page, "6S 6H 7S 7H");
  await enter(page, "Bet", "5");
  await tap(button(page, "deal"));
  await stake(page, 7);
  await shows(page, ".notes", "You cannot stake 7 now. Stake 5 to 20 in steps of 5.");
  await stake(page, 10);
  await shows(page, ".own .stake", /^10$/);
});

/** The cards and the result that a control lies over, and the controls that are off the screen. */
const obstructions = (page) =>
  page.evaluate(() => {
    scrollTo(0, 0);
    const cloth = document.querySelector(".cloth");
    const faults = cloth.scrollWidth > cloth.clientWidth ? ["the cloth is too wide"] : [];
    for (const each of document.querySelectorAll(".card, #ending p, .controls button.chief")) {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      const isControl = each.matches("button");
      const spot = isControl ? [(left + right) / 2, bottom - 2] : [left + 3, (top + bottom) / 2];
      const onTop = document.elementFromPoint(...spot);
      if (!(isControl ? each : cloth).contains(onTop)) faults.push(each.ariaLabel ?? each.textContent);
    }
    return faults;
  });

for (const [name, viewport] of [
  ["upright", { width: 360, height: 640 }],
  ["on its side", { width: 640, height: 360 }],
]) {
  test(`on a phone that is ${name}, no control covers a card or the result, with one seat or with eight`, async (t) => {
    const page = await visit(t, { ...PHONE, viewport });
    await choose(page, "blackjack");
    for (const bots of [0, 7]) {
      await command(page, `seats you ${"stand-at ".repeat(bots)}`);
      // Everyone is dealt a pair of nines, and so is the dealer.
      await stack(page, "9S 9H 9C 9D ".repeat(5));
      for (const word of ["deal", "stand"]) {
        await tap(button(page, word));
        await idle(page);
        assert.deepEqual(await obstructions(page), [], `${bots} bots, after ${word}`);
      }
    }
  });
}

test("a hint is a sentence with its figures behind it, and nothing speaks of commands", async (t) => {
  const page = await visit(t, PHONE);
  for (const selector of ["#line", "#open", "#share"])
    assert.ok(!(await isInView(page.locator(selector))), selector);
  await choose(page, "blackjack");
  await stack(page, "6S 6H 5C 10D");
  await tap(button(page, "deal"));
  await tap(button(page, "Hint"));
  await shows(page, ".notes", "It is best to double.");
  assert.doesNotMatch(await page.innerText(".notes"), /\d/);
  await tap(page.locator(".notes summary"));
  await shows(page, ".notes tr", /Double\s*\+6\d\.\d/);

  // The deck runs out in mid-round, and is then spent. A friend sits down at a game whose bank can pass.
  const said = [];
  for (const step of [
    () => tap(button(page, "hit")),
    () => tap(button(page, "deal")),
    () => tap(button(page, "Shuffle instead")).then(() => choose(page, "ochko")),
    () => tap(page.locator("#seating summary")).then(() => tap(button(page, "Add a friend"))),
  ]) {
    await step();
    await idle(page);
    said.push(await page.innerText(".notes"), await page.innerText("#said"));
  }
  assert.match(said.join(" "), /called off.*no cards left.*house holds the bank/s);
  assert.doesNotMatch(said.join(" "), /`|--|\btype\b|\.rhai/i);
});
