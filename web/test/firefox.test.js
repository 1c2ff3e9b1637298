import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { firefox } from "playwright-core";
import { button, shows, visit, write } from "./support.js";

const executablePath =
  process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
// This channel drives an ordinary Firefox.
const using = await firefox.launch({ channel: "moz-firefox", executablePath });
after(() => using.close());
// Firefox cannot be told to ask for reduced motion.
const inFirefox = { using, reducedMotion: undefined };

test("in Firefox, a round is played, a script is edited, and a link carries the edit", async (t) => {
  const sender = await visit(t, inFirefox);
  await write(sender, "game", '//! The house wins.\nfn opening(hand, dealer) { lose("house rules") }\n');
  await shows(sender, "#edge", "the house has an edge of 100.0000%");
  await button(sender, "deal").click();
  await shows(sender, "#ending", "house rules");
  await button(sender, "Share a link").click();

  const visitor = await visit(t, { ...inFirefox, url: await sender.inputValue("#link") });

  await shows(visitor, "#description", "The house wins.");
  assert.equal(await visitor.inputValue("#game-list"), "shared-vingt-un.rhai");
});
