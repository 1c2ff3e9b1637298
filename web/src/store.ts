// What is kept from visit to visit. Where the browser refuses, it lasts as long as the page.

import { notify } from "./dom";

const PREFIX = "vingtun/";

const unsaved = new Map<string, string | null>();

function saved(): Record<string, string> {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export function read(key: string): string | null {
  return (unsaved.has(key) ? unsaved.get(key) : saved()[PREFIX + key]) ?? null;
}

/** Null removes it. */
export function write(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0)
      notify("This browser will not keep your edits. Download your scripts before you leave.");
    unsaved.set(key, value);
  }
}

/** The rest of each key that starts so. */
export function under(start: string): string[] {
  const ours = Object.keys(saved()).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start) && read(key) !== null)
    .map((key) => key.slice(start.length))
    .sort();
}
