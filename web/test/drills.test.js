import assert from "node:assert/strict";
import { test } from "node:test";
import { tap } from "./person.js";
import { button, cardsOnShow, choose, command, idle, PHONE, shows, visit } from "./support.js";

async function startDrill(t, name) {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await tap(page.getByText("Practise"));
  await tap(button(page, name));
  await button(page, "End the drill").waitFor();
  return page;
}

test("a drill shows its verdict beside the hand that it is about, and ends by a button", async (t) => {
  const page = await startDrill(t, "Drill close decisions");
  const cards = await cardsOnShow(page);
  await tap(button(page, "stand"));
  await shows(page, "#ending", "of 1");
  assert.deepEqual(await cardsOnShow(page), cards);
  await tap(button(page, "next"));
  await tap(button(page, "End the drill"));
  await shows(page, ".notes", "The drill is over");
});

test("the count drill shows what each card counts, and explains a wrong answer", async (t) => {
  const page = await startDrill(t, "Drill the count");
  await shows(page, "#tags", "Count +1 for 2 3 4 5 6; 0 for 7 8 9; -1 for 10 J Q K A.");
  const tagOf = (rank) => (/^[2-6]$/.test(rank) ? 1 : /^[7-9]$/.test(rank) ? 0 : -1);
  const signed = (count) => (count > 0 ? `+${count}` : String(count));
  let count = 0;
  for (const slip of [0, 1]) {
    await page.locator("#count").waitFor();
    const before = count;
    const tags = (await page.locator(".card b").allTextContents()).map(tagOf);
    count = tags.reduce((sum, tag) => sum + tag, count);
    await page.fill("#count", String(count + slip));
    await tap(button(page, "Check"));
    await shows(
      page,
      "#ending",
      slip ? `The count was ${signed(before)}, and these cards count ${signed(tags[0])}` : "Right",
    );
    await shows(page, "#ending", `The running count is ${signed(count)}`);
    assert.deepEqual(await page.locator(".counted .score").allTextContents(), tags.map(signed));
    await tap(button(page, "next"));
  }
});

test("a drill is offered only at a game that it fits, and changes nothing else", async (t) => {
  const page = await startDrill(t, "Drill the index plays");
  await shows(page, "#hands", "The playing count is");
  await tap(button(page, "End the drill"));
  await tap(button(page, "deal"));
  await command(page, "auto");
  await shows(page, "#ending", /\w/);
  const saved = await page.evaluate(() => JSON.parse(localStorage["vingtun/table/saved"]));
  assert.equal(saved.strategy, null);

  for (const [game, drills] of [
    ["vingt-un", ["Drill close decisions"]],
    ["solo", []],
    ["playground", []],
  ]) {
    await choose(page, game);
    await idle(page);
    await shows(page, "#drills", /^(No drill|Drill)/);
    assert.deepEqual(await page.locator("#drills button").allTextContents(), drills, game);
  }
});
