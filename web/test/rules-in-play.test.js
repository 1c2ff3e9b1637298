import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, tap } from "./person.js";
import { button, choose, command, idle, PHONE, shows, tablePlays, textOf, visit, write } from "./support.js";

const setting = (page, name) => page.getByLabel(name, { exact: true });
const keptSeats = (page) => page.evaluate(() => JSON.parse(localStorage["vingtun/table/saved"]).seats);

/** Words that belong to the command line: a command, an option, or a setting with its owner or its value. */
const OF_A_TERMINAL = /vingtun (sim|solve|run|list|show)|--\w|\bsim\b|\bgame\.[A-Z]|[A-Z]=\d|\bset [A-Z]+=/;

const FRIENDS = ["@Ann", "@Ben", "@Cy", "@Di"];

async function fourFriends(t) {
  const page = await visit(t, PHONE);
  await command(page, `seats ${FRIENDS.join(" ")}`);
  await idle(page);
  return page;
}

test("a control refuses a value that the table cannot play, and later edits get through", async (t) => {
  const page = await fourFriends(t);
  await tap(page.getByText("Decks, hands, limits and words"));
  await enter(setting(page, "HANDS"), "3");
  await shows(page, "#setting-fault", /HANDS is not changed: 12 hands.*set DECKS to 2/);
  assert.doesNotMatch(await page.innerText("#scripts"), OF_A_TERMINAL);
  assert.equal(await setting(page, "HANDS").inputValue(), "1");
  assert.doesNotMatch(await textOf(page, "game"), /HANDS/);

  await enter(setting(page, "DECKS"), "0.5");
  await shows(page, "#setting-fault", "DECKS is not changed");
  await enter(setting(page, "MAX_BET"), "0");
  await shows(page, "#setting-fault", "MAX_BET is not changed");
  assert.doesNotMatch(await page.innerText("#scripts"), OF_A_TERMINAL);

  await enter(setting(page, "DECKS"), "2");
  await enter(setting(page, "HANDS"), "3");
  await shows(page, "#game-editor", "const HANDS = 3;");
  await command(page, "coach on");
  await idle(page);
  assert.match(await textOf(page, "game"), /const HANDS = 3;/);
  assert.ok(await page.isHidden("#last-good"));
  assert.equal(await page.innerText("#setting-fault"), "");
});

test("a script that the table refuses is not shown as in play, until the seats allow it", async (t) => {
  const page = await fourFriends(t);
  await write(page, "game", '//! Three hands each.\nconst EXTENDS = "vingt-un";\nconst HANDS = 3;\n');
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await shows(page, "#last-good:visible", /This table cannot play the script.*12 hands/);
    await shows(page, ".cm-line:has(.cm-lintRange-error)", "Three hands");
    await shows(page, "#edge.stale[aria-busy=false]", /^vingt-un:/);
    assert.equal(await setting(page, "HANDS").inputValue(), "1");
    assert.deepEqual(await keptSeats(page), FRIENDS);
  }

  await command(page, "seats @Ann @Ben");
  await tablePlays(page, "Three hands each.");
  await page.locator("#edge:not(.stale)").waitFor();
  assert.equal(await setting(page, "HANDS").inputValue(), "3");
  assert.ok(await page.isHidden("#last-good"));
});

test("a fault that only the solver finds is marked, and the last good rules stay", async (t) => {
  const page = await visit(t);
  const rules = (title, card) => `//! ${title}
const EXTENDS = "vingt-un";
fn outright(hand, dealer) {
    if hand.len == 8 { hand.cards[${card}].value; }
    base::outright(hand, dealer)
}`;
  await write(page, "game", rules("Sound rules.", 4));
  await shows(page, "#edge[aria-busy=false]", "my-vingt-un.rhai:");
  await write(page, "game", rules("Unsound rules.", 40));
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await shows(page, ".cm-lintRange-error", "40");
    await shows(page, "#game-faults", "there is no item 40");
    await shows(page, "#last-good:visible", "has a fault, so the last good rules stay in play");
    await tablePlays(page, /^Sound rules/);
    await shows(page, "#edge[aria-busy=false]", "the house has an edge");
  }
  await write(page, "game", rules("Mended rules.", 7));
  await tablePlays(page, "Mended rules.");
  await page.locator("#last-good").waitFor({ state: "hidden" });
});

test("an example that fails is marked on its line, in a game and in a strategy", async (t) => {
  const page = await visit(t);
  const examples = (example) => `const EXAMPLES = [\n    #{ name: "a wrong guess", ${example} },\n];`;
  // The player's 20 beats the dealer's 19, and does not lose.
  const twenty = 'cards: "KS 9H QS 10D 2C"';
  const game = `//! With examples.\nconst EXTENDS = "blackjack";\n${examples(`${twenty}, moves: "stand", net: -1`)}`;
  await write(page, "game", game);
  await shows(page, "#game-faults .warning", "a wrong guess");
  await shows(page, "#game-editor .cm-line:has(.cm-lintRange-warning)", "a wrong guess");
  await tablePlays(page, "With examples.");

  await tap(page.locator("#strategy-tab"));
  await write(page, "strategy", `fn decide(hand, table) { STAND }\n${examples(`${twenty}, moves: "hit"`)}`);
  await shows(page, "#strategy-editor .cm-line:has(.cm-lintRange-warning)", "a wrong guess");
  assert.doesNotMatch(await page.textContent("#scripts"), OF_A_TERMINAL);
});

test("a new game is priced against the game that it extends", async (t) => {
  const page = await visit(t);
  page.answers = ["ours"];
  await tap(page.locator("#game-new"));
  await write(page, "game", 'const EXTENDS = "blackjack";\nconst H17 = true;\nconst HANDS = 2;\n');
  // Published tables give about 0.2 points for the dealer's hitting soft 17.
  await shows(page, "#edge", /That is 0\.2\d+ points worse for the player than blackjack\./);
  assert.doesNotMatch(await page.innerText("#edge"), OF_A_TERMINAL);
});

test("blackjack with a box ticked is still the game that `basic` was written for", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await tap(setting(page, "H17"));
  await tap(page.locator("#strategy-tab"));
  await page.selectOption("#rival", "basic");
  await page.selectOption("#rounds", "100000");
  await tap(button(page, "Compare"));
  await shows(page, "#results", /my-blackjack.rhai: basic does best/);
  assert.doesNotMatch(await page.innerText("#results"), /another game/);
});
