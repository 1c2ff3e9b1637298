import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, choose, command, hold, idle, inProject, shows, stack, visit, write } from "./support.js";

test("it opens on Vingt-Un, and a round is played by keyboard and told to a screen reader", async (t) => {
  const page = await visit(t);
  assert.equal(await page.inputValue("#game-list"), "vingt-un");
  await stack(page, "S9, D5, H4, HQ, C7, S8");
  await page.keyboard.press("Enter");
  await shows(
    page,
    ".spoken",
    "Dealer: 5 of diamonds, a card face down; 5. You: 9 of spades, 4 of hearts; 13.",
  );
  assert.equal(await page.getByRole("img", { name: "queen of hearts" }).count(), 0);
  await page.keyboard.press("h");
  await shows(page, ".score", "20");
  await page.keyboard.press("s");
  await shows(page, ".spoken", "The punter wins: dealer busts.");
  assert.equal(await page.getByRole("img").count(), 6);
});

test("on a phone, touches bet, ask for a hint and hear the coach", async (t) => {
  const page = await visit(t, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await choose(page, "blackjack");
  await stack(page, "6S 6H 5C 10D KS");
  await page.getByLabel("Bet", { exact: true }).fill("10");
  await page.tap("#coach");
  await button(page, "deal").tap();
  await button(page, "Hint").tap();
  await shows(page, ".hint", "It is best to double.");
  await button(page, "stand").tap();
  await shows(page, ".notes", /Coach:.*double/);
  await hold(page, { You: 1010 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("every built-in game plays a round", async (t) => {
  const page = await visit(t);
  const games = readdirSync(inProject("scripts/games")).map((file) => file.replace(".rhai", ""));
  for (const game of games.filter((game) => game !== "twenty-one")) {
    await page.selectOption("#game-list", game);
    const summary = readFileSync(inProject(`scripts/games/${game}.rhai`), "utf8")
      .split("\n")[0]
      .slice(4);
    await shows(page, "#description", summary);
    await button(page, "deal").press("Enter");
    await page.locator(".hand").first().waitFor();
    while ((await page.locator("#ending p").count()) === 0) {
      await page.locator("#choices button.chief").last().press("Enter");
      await idle(page);
    }
    assert.equal(await page.locator("#said .fault").count(), 0, game);
  }
});

test("an endless loop and a trap each give an error, and the round goes on", async (t) => {
  const page = await visit(t, { before: (page) => page.clock.install() });
  await choose(page, "blackjack");
  await command(page, "auto 5");
  await page.locator("#ending p").waitFor();
  do {
    await button(page, "deal").press("Enter");
    await idle(page);
  } while (await button(page, "deal").count());
  const table = () => page.innerText("#hands");
  const before = await table();

  await command(page, "loop {}");
  await button(page, "Stop").waitFor();
  await page.clock.fastForward(30_000);
  await shows(page, "#said", "a loop that never ends");
  await command(page, "loop {}");
  await button(page, "Stop").click();
  await shows(page, "#said", "Stopped.");
  await command(page, "let list = []; for depth in 0..100000 { list = [list]; }");
  await shows(page, "#said", "That stopped the engine");

  await command(page, "");
  await page.locator("#said:empty").waitFor({ state: "attached" });
  assert.deepEqual(await table(), before);
  await button(page, "Auto").click();
  await page.locator("#ending p").waitFor();
});

test("text from a script stays text", async (t) => {
  const page = await visit(t);
  const tag = "<img src=x>";
  await write(
    page,
    "game",
    `//! ${tag}\n// ${tag}\nconst A = "${tag}";\nfn opening(hand, dealer) { print(A); win(A) }`,
  );
  await shows(page, "#description", tag);
  await button(page, "deal").click();
  for (const part of ["#ending", "#said .printed", "#own-settings"]) await shows(page, part, tag);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
