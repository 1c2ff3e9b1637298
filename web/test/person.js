// Works the page at a person's speed.

import { setTimeout as pause } from "node:timers/promises";

const LOOKING_MS = 250;
const PRESSING_MS = 80;
const KEY_MS = 90;

/** Finds a control, and then presses it for as long as a finger does. */
export async function tap(locator) {
  await pause(LOOKING_MS);
  await locator.click({ delay: PRESSING_MS });
}

export const type = (page, text) => page.keyboard.type(text, { delay: KEY_MS });

/** Looks at what has come up, and then presses a key. */
export async function key(page, name) {
  await pause(LOOKING_MS);
  await page.keyboard.press(name);
}

/** Types a value into a field, and leaves the field. */
export async function enter(field, value) {
  await tap(field);
  await field.selectText();
  await type(field.page(), value);
  await key(field.page(), "Tab");
}
