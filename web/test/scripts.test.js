import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  address,
  button,
  choose,
  download,
  drop,
  inProject,
  shows,
  stack,
  textOf,
  vingtun,
  visit,
  write,
} from "./support.js";

const edgeOf = (...words) => JSON.parse(vingtun("solve", ...words, "--json")).results[0].ev;
const points = (share) => Math.abs(100 * share).toFixed(4);

test("a control edits the script, and the edge is the one that `vingtun solve` gives", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await page.getByLabel("H17", { exact: true }).check();
  await page.getByLabel("SURRENDER_RULE").selectOption("late");
  const edge = edgeOf("blackjack", "--set", "H17=true", "--set", "SURRENDER_RULE=late");
  await shows(page, "#edge", `the house has an edge of ${points(edge)}%`);
  await shows(
    page,
    "#edge",
    `${points(edge - edgeOf("blackjack"))} points worse for the player than blackjack`,
  );
  await shows(page, "#chart tr:has(.marked)", /^Hard 11/);
  assert.equal(edgeOf(await download(page, "game")), edge);

  await page.getByLabel("MAX_HANDS").fill("0");
  await page.keyboard.press("Tab");
  await shows(page, "#setting-fault", "from 1 to 64");
  assert.equal(await page.getByLabel("MAX_HANDS").inputValue(), "4");
});

test("an edit is priced, and a fault or a loop is marked on its line while the last good rules play", async (t) => {
  const page = await visit(t);
  const charlie = inProject("scripts/examples/charlie.rhai");
  await write(page, "game", readFileSync(charlie, "utf8"));
  await shows(page, "#edge", `${points(edgeOf(charlie))}%`);

  await write(page, "game", "const DECKS = 2;\nfn dealer_hits(hand, dealer) { dealer.totl < 17 }");
  await shows(page, ".cm-lintRange-error", "totl");
  await shows(page, "#game-faults", "did you mean");
  await write(page, "game", "const DECKS = 2;\nfn dealer_hits(hand, dealer) { loop {} }");
  await shows(page, "#game-faults", "a loop or a recursion that never ends");
  await shows(page, ".cm-line:has(.cm-lintRange-error)", "loop");
  await shows(page, "#last-good:visible", "last good rules");

  await stack(page, "AS 9H KS 8D");
  await button(page, "deal").click();
  await shows(page, "#ending", "wins 1.5: blackjack");
});

test("edits outlast a reload, and a link puts its scripts beside the visitor's own", async (t) => {
  const [sender, visitor] = [await visit(t), await visit(t)];
  for (const [page, total] of [
    [sender, "15"],
    [visitor, "18"],
  ]) {
    await page.getByLabel("STAND_AT", { exact: true }).fill(total);
    await page.keyboard.press("Tab");
    await shows(page, "#edge", "my-vingt-un.rhai");
  }
  await button(sender, "Share a link").click();
  const link = await sender.inputValue("#link");

  await visitor.goto("about:blank");
  await visitor.goto(link);
  await shows(visitor, "#edge", "shared-vingt-un.rhai");
  assert.equal(await textOf(visitor, "game"), await textOf(sender, "game"));
  await visitor.reload();
  await shows(visitor, "#edge", "shared-vingt-un.rhai");
  await visitor.selectOption("#game-list", "vingt-un");
  assert.match(await textOf(visitor, "game"), /const STAND_AT = 18;/);

  await visitor.goto(link.slice(0, -40));
  await shows(visitor, "#notice", "cannot be read");
});

test("a stored link and stored scripts open whole", async (t) => {
  const stored = (name) => readFileSync(inProject(`tests/compat/page/${name}`), "utf8");
  const entries = JSON.parse(stored("storage.json"));
  const before = (page) => page.addInitScript((all) => Object.assign(localStorage, all), entries);
  const page = await visit(t, { url: address + stored("link.txt").trim(), before });
  assert.equal(await textOf(page, "game"), stored("game.rhai"));
  for (const name of ["solo", "kept.rhai"]) {
    await page.selectOption("#game-list", name);
    assert.equal(await textOf(page, "game"), entries[`vingtun/game/text/${name}`]);
  }
  await page.click("#strategy-tab");
  assert.equal(await textOf(page, "strategy"), stored("strategy.rhai"));
});

test("a dropped chart is compared with a plot, and a long run is cancelled without a freeze", async (t) => {
  const page = await visit(t);
  await choose(page, "blackjack");
  await drop(page, "chart.csv", readFileSync(inProject("tests/compat/chart.csv")));
  await page.selectOption("#rival", "random");
  await page.selectOption("#rounds", "100000");
  await button(page, "Compare").click();
  await shows(page, "#results", "chart.csv does best");
  assert.ok(
    await page
      .locator("#results img")
      .first()
      .evaluate((image) => image.decode().then(() => image.naturalWidth > 0)),
  );

  await page.selectOption("#rival", "basic");
  await page.selectOption("#rounds", "1000000000");
  await button(page, "Compare").click();
  await page.waitForFunction(() => document.querySelector("#comparing").value > 0);
  await button(page, "deal").click();
  await page.locator(".card").first().waitFor();
  await button(page, "Cancel").click();
  await shows(page, "#spoken", "Cancelled.");

  await drop(page, "bad.txt", "AS H11");
  await shows(page, "#notice", /H11.? is not a card/);
});
