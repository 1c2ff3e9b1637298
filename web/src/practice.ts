// The buttons that start drills. Finding the drills that fit means solving the game, so that waits until they are wanted.
import { byId, make } from "./dom";
import type { DrillOffer } from "./protocol";
import type { Table } from "./table";

export class Practice {
  private readonly panel = byId("details", "practise");
  private readonly drills = byId("div", "drills");

  constructor(private readonly table: Table) {
    this.panel.ontoggle = () => void this.refresh();
  }

  /** Offers the drills of the game that is now on the table. */
  async refresh(): Promise<void> {
    this.drills.replaceChildren("Looking for drills…");
    if (!this.panel.open) return;
    const offers = (await this.table.drills()).result ?? [];
    this.drills.replaceChildren(...offers.map((offer) => this.button(offer)));
    if (offers.length === 0) this.drills.append("No drill fits this game.");
  }

  private button({ words, line }: DrillOffer): HTMLElement {
    const start = async (): Promise<void> => {
      await this.table.adjust(line);
      byId("div", "felt").scrollIntoView({ block: "nearest" });
    };
    return make("button", { onclick: start }, words);
  }
}
