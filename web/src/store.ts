// What is kept from visit to visit. What the browser refuses to keep lasts as long as the page, and a warning
// stays up until the browser has taken it all.

import { byId } from "./dom";

const PREFIX = "vingtun/";

const unsaved = new Map<string, string | null>();
let hasAskedToLast = false;

/** A browser that blocks storage throws as soon as the storage is named. */
function entries(area: "localStorage" | "sessionStorage"): Record<string, string> {
  try {
    return window[area];
  } catch {
    return {};
  }
}

/** Gives whether the browser took the value. Null removes the key. */
function put(area: "localStorage" | "sessionStorage", key: string, value: string | null): boolean {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

function showWarning(): void {
  byId("p", "unsaved").hidden = unsaved.size === 0;
}

// What another tab has stored is newer than what this tab failed to store.
addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) unsaved.delete(key.slice(PREFIX.length));
  showWarning();
});

export function read(key: string): string | null {
  return (unsaved.has(key) ? unsaved.get(key) : entries("localStorage")[PREFIX + key]) ?? null;
}

/** Gives whether the value will outlast the page. Null removes the key. */
export function write(key: string, value: string | null): boolean {
  const isSaved = put("localStorage", key, value);
  if (isSaved) {
    unsaved.delete(key);
    // There may now be room for what was refused before.
    for (const earlier of unsaved) if (put("localStorage", ...earlier)) unsaved.delete(earlier[0]);
  } else {
    unsaved.set(key, value);
  }
  showWarning();
  return isSaved;
}

/** Whether the browser holds a value for this key that will outlast the page. */
export function isStored(key: string): boolean {
  return entries("localStorage")[PREFIX + key] !== undefined;
}

/** The rest of each key that starts so. */
export function under(start: string): string[] {
  const ours = Object.keys(entries("localStorage")).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start) && read(key) !== null)
    .map((key) => key.slice(start.length))
    .sort();
}

/** Reads what this tab last chose. A new tab starts with what any tab last chose. */
export function readChoice(key: string): string | null {
  return entries("sessionStorage")[PREFIX + key] ?? read(key);
}

export function writeChoice(key: string, value: string): void {
  put("sessionStorage", key, value);
  write(key, value);
}

/**
 * Asks the browser not to clear the store when it is short of room. Some browsers put that question to the visitor,
 * so it is asked only once the visitor has something to lose.
 */
export function askToLast(): void {
  if (hasAskedToLast) return;
  hasAskedToLast = true;
  // A page that is not served securely has no `storage`, and one whose storage is blocked is refused.
  navigator.storage?.persist().catch(() => undefined);
}
