// The two tabs beside the table.

import { byId } from "./dom";
import type { Kind } from "./protocol";

export class Tabs {
  constructor(private readonly onShow: () => void) {
    for (const [kind, other] of [
      ["game", "strategy"],
      ["strategy", "game"],
    ] as const) {
      const tab = byId("button", `${kind}-tab`);
      tab.onclick = () => this.show(kind);
      tab.onkeydown = ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        this.show(other);
        byId("button", `${other}-tab`).focus();
      };
    }
  }

  show(shown: Kind): void {
    for (const kind of ["game", "strategy"]) {
      Object.assign(byId("button", `${kind}-tab`), {
        ariaSelected: String(kind === shown),
        tabIndex: kind === shown ? 0 : -1,
      });
      byId("div", kind).hidden = kind !== shown;
    }
    this.onShow();
  }
}
