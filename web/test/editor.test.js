import assert from "node:assert/strict";
import { test } from "node:test";
import { key, tap, type } from "./person.js";
import { button, choose, command, idle, PHONE, shows, stack, textOf, visit, write } from "./support.js";

const LIST = ".cm-tooltip-autocomplete ul";
const marks = (page, name) =>
  shows(page, `${LIST} [aria-selected] .cm-completionLabel`, new RegExp(`^${name}$`));

/** The texts of the cells that reach past the right edge of their panel. */
const cellsOutOfSight = (page, panel) =>
  page.locator(panel).evaluate((element) => {
    const isOutside = (cell) =>
      cell.getBoundingClientRect().right > element.getBoundingClientRect().right + 1;
    return [...element.querySelectorAll("th, td")].filter(isOutside).map((cell) => cell.textContent);
  });

test("Enter leaves a name as it was typed, and Tab takes a parameter or a variable", async (t) => {
  const page = await visit(t);
  const start = "fn outright(hand, dealer) { let bonus = 2; let mine = ";
  await write(page, "game", start);
  await type(page, "hand");
  await marks(page, "hand");
  await key(page, "Enter");
  await type(page, "+ bon");
  await marks(page, "bonus");
  await key(page, "Tab");
  await type(page, " + dea");
  await marks(page, "dealer");
  await key(page, "Tab");
  assert.equal((await textOf(page, "game")).replace(/\n +/, "\n"), `${start}hand\n+ bonus + dealer`);
});

test("the list opens after `const` and `fn`, and on a phone the help is clear of the list", async (t) => {
  const page = await visit(t, PHONE);
  await write(page, "game", 'const EXTENDS = "vingt-un";\n');
  await type(page, "const ");
  await shows(page, LIST, "DECKS");
  await tap(page.locator(`${LIST} li`).filter({ hasText: /^DECKS$/ }));
  await type(page, " = 2;\nfn ");
  await shows(page, LIST, "dealer_hits");
  await page.locator(".cm-completionInfo .help").waitFor();
  await page.waitForFunction((selector) => {
    const list = document.querySelector(selector).getBoundingClientRect();
    const help = document.querySelector(".cm-completionInfo").getBoundingClientRect();
    return (
      help.top >= list.bottom && help.bottom <= innerHeight && help.right <= innerWidth && list.height > 60
    );
  }, LIST);
  await tap(page.locator(`${LIST} li`).filter({ hasText: /^dealer_hits$/ }));
  assert.match(await textOf(page, "game"), /\nconst DECKS = 2;\nfn dealer_hits\(hand, dealer\)$/);
});

test("the editor stays where it is when an edit adds a control above it", async (t) => {
  const page = await visit(t, PHONE);
  const top = async () => Math.round((await page.locator("#game-editor").boundingBox()).y);
  await write(page, "game", 'const EXTENDS = "vingt-un";\nconst BONUS = 1');
  await shows(page, "#own-settings", "BONUS");
  const before = await top();
  await type(page, "; const PRIZE = 2;");
  await shows(page, "#own-settings", "PRIZE");
  await key(page, "End");
  assert.ok(Math.abs((await top()) - before) <= 2);
});

test("on a phone, no answer of Explain or of a comparison is off to the right", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await stack(page, "2S 9H 3S 10D 2C 4D 5C 6H");
  await command(page, "auto");
  await idle(page);
  await tap(page.locator("#why"));
  await shows(page, "#trace td", /blackjack:\d+/);
  assert.deepEqual(await cellsOutOfSight(page, "#trace"), []);

  await tap(page.locator("#strategy-tab"));
  await page.selectOption("#rival", "hi-lo");
  await page.selectOption("#rounds", "100000");
  await tap(button(page, "Compare"));
  await shows(page, "#results td", "±");
  assert.deepEqual(await cellsOutOfSight(page, "#results"), []);
});

test("Cancel keeps the results so far, and `learnt` can be the rival", async (t) => {
  const page = await visit(t);
  await tap(page.locator("#strategy-tab"));
  await page.selectOption("#rival", "learnt");
  await page.selectOption("#rounds", "1000000000");
  await tap(button(page, "Compare"));
  // Learning has a bar of its own, which fills far sooner than that of a billion rounds.
  await page.waitForFunction(
    () => {
      const { value } = document.querySelector("#comparing");
      window.rises = value > (window.last ?? 0) && value < 0.005 ? (window.rises ?? 0) + 1 : 0;
      window.last = value;
      return window.rises >= 2;
    },
    null,
    { polling: 300 },
  );
  await tap(button(page, "Cancel"));
  await shows(page, "#results", /^Cancelled\. These are the results so far\..*learnt/);
  const [, rounds] = /the same shuffles for (?:up to )?([\d,]+) rounds/.exec(
    await page.innerText("#results"),
  );
  assert.ok(Number(rounds.replaceAll(",", "")) < 1e9);
  await page.locator("#results img").first().waitFor();
});
