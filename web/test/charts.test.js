import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tap } from "./person.js";
import { button, choose, drop, inProject, PHONE, shows, visit } from "./support.js";

const CHART = readFileSync(inProject("tests/compat/chart.csv"), "utf8");

test("a chart with a row missing is read at the game on the table, and its fault is shown", async (t) => {
  const page = await visit(t, PHONE);
  await choose(page, "blackjack");
  await drop(page, "gap.csv", CHART.replace(/^12;.*\r?\n/m, ""));
  await shows(page, "#notice", "It is read as a chart for blackjack.");
  await shows(page, "#strategy-faults", "has no row for Hard 12");
  assert.equal(await page.inputValue("#game-list"), "blackjack");
  await tap(button(page, "Close"));
  await tap(button(page, "Compare"));
  await shows(page, "#results", /Nothing was compared.*has no row for Hard 12/);
});

test("a chart for another game changes no game, and the list beside the chart does", async (t) => {
  const page = await visit(t, PHONE);
  await drop(page, "chart.csv", CHART);
  await shows(page, "#notice", "It is read as a chart for vingt-un.");
  await shows(page, "#strategy-faults", "error");
  await tap(button(page, "Close"));
  await page.getByLabel("The game that the strategy plays").selectOption("blackjack");
  await page.locator("#strategy-faults .fault").waitFor({ state: "detached" });
  assert.equal(await page.inputValue("#game-list"), "blackjack");
});

test("a workbook is opened again at the game that is chosen, and a sheet that is passed over is named", async (t) => {
  const page = await visit(t, PHONE);
  await drop(page, "ours.xlsx", readFileSync(inProject("tests/data/charts-with-extras/working-sheet.xlsx")));
  await shows(page, "#notice", "ours.xlsx was not opened at vingt-un");
  await page.getByLabel("If it is for another game").selectOption("blackjack");
  await shows(page, "#notice", /is open under Strategy, as ours.csv.*passed over.*ours.xlsx\[Working\]/s);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
