import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, choose, hold, idle, isInView, PHONE, shows, stack, visit } from "./support.js";

/** Presses as a person does, who holds the button down for a moment. */
const SLOWLY = { delay: 150 };

test("a double click at a person's speed deals once and makes no move", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await stack(page, "KS 9H QS 10D 5C");
  const { x, y, width, height } = await button(page, "deal").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.waitForTimeout(80);
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(120);
  }
  await idle(page);
  assert.equal(await page.locator(".card").count(), 4);
  await button(page, "stand").waitFor();
});

for (const [device, options, press] of [
  ["a mouse", {}, (control) => control.click(SLOWLY)],
  ["a finger", PHONE, (control) => control.tap()],
]) {
  test(`with ${device}, the first press after typing acts on what was typed`, async (t) => {
    const page = await visit(t, options);
    await choose(page, "blackjack");
    await stack(page, "AS 9H KS 8D  AH 9C KH 8C");
    await page.getByLabel("Bet", { exact: true }).selectText();
    await page.keyboard.type("10");
    await press(button(page, "deal"));
    await hold(page, { You: 1015 });

    await page.getByLabel("BLACKJACK_PAYS").selectText();
    await page.keyboard.type("2:1");
    const [saved] = await Promise.all([page.waitForEvent("download"), press(page.locator("#game-download"))]);
    assert.match(readFileSync(await saved.path(), "utf8"), /BLACKJACK_PAYS = "2:1"/);

    await page.getByLabel("BLACKJACK_PAYS").selectText();
    await page.keyboard.type("3:1");
    await press(button(page, "deal"));
    await hold(page, { You: 1045 });
  });
}

test("after a click elsewhere, the keys on the felt still do what they show", async (t) => {
  const page = await visit(t);
  await page.focus("#game-list");
  await choose(page, "blackjack");
  await stack(page, "KS 9H QS 10D  KH 9C QH 10C");
  for (const [control, bankroll] of [
    ["Stats", "1001"],
    ["Stats", "1002"],
  ]) {
    await button(page, control).click();
    await page.keyboard.press("Enter");
    await button(page, "stand").waitFor();
    await page.keyboard.press("s");
    await hold(page, { You: bankroll });
  }
  assert.equal(await page.inputValue("#game-list"), "blackjack");
});

test("on a small phone, the buttons stay in view with four hands, and a hint comes into view", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await stack(page, "8S 6H 8H 10D 8C 8D 2S 2H 2C 2D");
  for (const word of ["deal", "split", "split", "split"]) {
    await button(page, word).tap();
    await idle(page);
  }
  assert.equal(await page.locator(".punters .hand").count(), 4);
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(await isInView(button(page, "stand")));
  await button(page, "Hint").tap();
  await shows(page, ".hint", "best");
  assert.ok((await isInView(page.locator(".hint"))) && (await isInView(button(page, "stand"))));
});
