// The table that the browser keeps, which all its tabs share.
//
// A tab stores its table only after a change, and only over the text that the tab itself last read or wrote. So no
// tab overwrites what was won in another. The store has these keys:
//
//   table/saved             The table, in the form of a saved table.
//   table/unreadable/TIME   A table that could not be opened.
//   table/party             What release 2.0 kept for all games.
//   table/extras/NAME       What release 2.0 kept for one game, until that game is next opened.

import { make, notify } from "./dom";
import type { Kept, Screen } from "./protocol";
import { askToLast, read, write } from "./store";

const SAVED = "table/saved";
const PARTY = "table/party";
const extrasOf = (game: string): string => `table/extras/${game}`;

/** What a sitting is opened with, and what the store held at that time. */
interface Opening {
  kept: Kept;
  stored: string | null;
}

export class KeptTable {
  /** Told when this tab's table has been opened, or has changed. */
  onChange: () => void = () => undefined;

  /** What the store held when this tab last read it or wrote to it. */
  private stored = read(SAVED);
  /** This tab's table. A game that has only been looked at is not stored, so this may differ from `stored`. */
  private own = this.stored;

  /** Whether another tab has stored a table that this tab has not taken up. */
  isStale(): boolean {
    return read(SAVED) !== this.stored;
  }

  opening(name: string, formerly: string | null): Opening {
    const stored = read(SAVED);
    const saved = this.isStale() ? stored : this.own;
    return { stored, kept: { name, formerly, saved, party: read(PARTY), extras: read(extrasOf(name)) } };
  }

  /** Notes that a sitting has begun with this screen. */
  opened({ kept, stored }: Opening, { saved, unreadable }: Screen): void {
    this.stored = stored;
    this.own = saved;
    this.onChange();
    if (this.isStale()) return;
    if (unreadable !== null) setAside(kept.saved ?? kept.party ?? "", unreadable);
    // Opening the stored table again would not do these things again.
    if (unreadable !== null || kept.formerly !== null || kept.extras !== null) {
      const isSaved = this.store();
      if (isSaved) write(extrasOf(kept.name), null);
    }
  }

  /** Stores the screen's table if it has changed. The caller has seen that this tab is not stale. */
  keep({ saved }: Screen): void {
    if (saved === this.own) return;
    this.own = saved;
    this.store();
    askToLast();
    this.onChange();
  }

  /** Gives whether the browser took the table. */
  private store(): boolean {
    this.stored = this.own;
    return write(SAVED, this.own);
  }
}

function setAside(text: string, why: string): void {
  write(`table/unreadable/${new Date().toISOString()}`, text);
  const href = URL.createObjectURL(new Blob([text]));
  notify(
    `The table that this browser kept cannot be opened, since ${why}. This is a new table. `,
    "The old one has been set aside, with its money: ",
    make("a", { href, download: "table.json" }, "download it"),
    ".",
  );
}
