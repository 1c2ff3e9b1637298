// Draws the hands, and puts them in words for a screen reader.

import { byId, classes, make } from "./dom";
import type { Face, DrawnHand, DrawnTable } from "./protocol";

/** From one new card to the next, and the longest that they may all take. */
const DEAL_MS = 90;
const DEALERS_DRAW_MS = 350;
const LONGEST_MS = 1500;

const nameOf = (card: Face | null): string => card?.name ?? "a card face down";
const all = ({ dealer, players }: DrawnTable): DrawnHand[] => (dealer ? [dealer, ...players] : players);

function drawn(card: Face | null): HTMLElement {
  const className = classes({ card: true, back: !card, red: card?.is_red ?? false });
  const face = card ? [make("b", {}, card.rank), make("i", {}, card.suit), make("span", {}, card.suit)] : [];
  return make("div", { className, role: "img", ariaLabel: nameOf(card) }, ...face);
}

export function spoken(hands: DrawnTable): string {
  const parts = (hand: DrawnHand): string[] => [
    hand.cards.map(nameOf).join(", "),
    hand.score,
    hand.remark,
    hand.is_active ? "playing" : "",
  ];
  return all(hands)
    .map((hand) => `${hand.label}: ${parts(hand).filter(Boolean).join("; ")}.`)
    .join(" ");
}

export class Felt {
  /** Each card that lies on it, with its place. */
  private lying = new Set<string>();

  clear(): void {
    this.lying.clear();
    byId("div", "hands").replaceChildren();
  }

  /** The next cards are new ones, even if they look like these. */
  forget(): void {
    this.lying.clear();
  }

  /** New cards come one at a time, the dealer's last. Gives the time until the last has come. */
  draw(hands: DrawnTable, isOver: boolean): number {
    const before = this.lying;
    this.lying = new Set();
    let delay = 0;
    const appear = (element: HTMLElement): void => {
      element.classList.add("new");
      element.style.animationDelay = `${delay}ms`;
    };
    const row = (hand: DrawnHand, place: number): HTMLElement => {
      const step = isOver && hand === hands.dealer ? DEALERS_DRAW_MS : DEAL_MS;
      const cards = hand.cards.map((card, index) => {
        const [element, key] = [drawn(card), `${place} ${index} ${nameOf(card)}`];
        this.lying.add(key);
        if (!before.has(key)) {
          delay = Math.min(delay + step, LONGEST_MS);
          appear(element);
        }
        return element;
      });
      const score = make("span", { className: "score" }, hand.score);
      if (cards.some((card) => card.classList.contains("new"))) appear(score);
      return make(
        "div",
        {
          className: classes({
            hand: true,
            active: hand.is_active,
            small: hand.is_small || hands.players.length > 2,
          }),
          role: "group",
          ariaLabel: hand.label,
        },
        make("p", {}, make("span", { className: "label" }, hand.label), score),
        make("div", { className: "cards" }, ...cards),
        make("p", { className: "remark" }, hand.remark),
      );
    };
    const players = make("div", { className: "players" }, ...hands.players.map(row));
    byId("div", "hands").replaceChildren(...(hands.dealer ? [row(hands.dealer, -1)] : []), players);
    return delay;
  }
}
