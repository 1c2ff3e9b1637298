// The controls for who sits where, what each person stakes, and who holds the bank. Each gives a command.
import { html, nothing, type TemplateResult } from "lit-html";
import { listField, nameField, unitsField } from "./fields";
import type { Screen, SeatControl } from "./protocol";

const MOST_SEATS = 8;
const YOU = "you";

export interface Commands {
  obey(line: string): void;
  rename(from: string, to: string, line: string): void;
}

/** A name that the command line would split is quoted. */
const quoted = (word: string): string => JSON.stringify(word);
const seatsLine = (entries: string[]): string => `seats ${entries.map(quoted).join(" ")}`;

/** Each person's bet, which stays in view. */
export function bets({ seats, bankroll }: Screen, table: Commands): TemplateResult | typeof nothing {
  const people = seats.filter((seat) => seat.is_person);
  const bet = ({ name, bet }: SeatControl, place: number): TemplateResult => {
    const label = people.length === 1 ? "Bet" : name === YOU ? "Your bet" : `${name}'s bet`;
    const field = unitsField(
      label,
      bet,
      (units) => table.obey(`bet ${name} ${units}`),
      place === 0 ? "bet" : "",
    );
    return html`<label>${label} ${field}</label>`;
  };
  return bankroll === null ? nothing : html`<span id="bankroll">${bankroll}</span>${people.map(bet)}`;
}

export class Seating {
  private readonly entries: string[];

  /** `bots` are the strategies that can be seated. */
  constructor(
    private readonly screen: Screen,
    private readonly bots: string[],
    private readonly table: Commands,
  ) {
    this.entries = screen.seats.map((seat) => seat.entry);
  }

  draw(): TemplateResult {
    const isFull = this.entries.length >= MOST_SEATS;
    let number = 2;
    while (this.entries.includes(`@Player${number}`)) number++;
    const add = (entry: string) => (): void => this.table.obey(seatsLine([...this.entries, entry]));
    const seed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const startAfresh = (): void => {
      if (confirm("Put every bankroll back to its start?")) this.table.obey(`seed ${seed()}`);
    };
    return html`
      <ol class="seats">
        ${this.screen.seats.map((seat, place) => html`<li>${this.seat(seat, place)}</li>`)}
      </ol>
      <div class="row">
        <button ?disabled=${isFull} @click=${add(`@Player${number}`)}>Add a friend</button>
        <button ?disabled=${isFull} @click=${add(this.bots[0] ?? "")}>Add a bot</button>
        <button @click=${startAfresh}>Start afresh</button>
      </div>
      ${this.bank()} ${this.screen.side_bets.map(({ name, summary }) => this.sideBet(name, summary))}
    `;
  }

  private seat({ entry, name, is_person }: SeatControl, place: number): TemplateResult {
    const { entries, table } = this;
    const label = `Seat ${place + 1}`;
    // A person who holds the bank is seated again by that, so the bank goes back to the house first.
    const freeBank = (): void => {
      if (is_person && this.screen.bank === entry) table.obey("bank none");
    };
    const rename = (typed: string): void => {
      const to = typed.replace(/^@/, "").replaceAll(/\s+/g, "-") || name;
      const renamed = to.toLowerCase() === YOU ? YOU : `@${to}`;
      freeBank();
      table.rename(name, to, seatsLine(entries.with(place, renamed)));
      if (this.screen.bank === entry) table.obey(`bank ${renamed}`);
    };
    const remove = (): void => {
      freeBank();
      table.obey(seatsLine(entries.toSpliced(place, 1)));
    };
    const bots = [...new Set([...this.bots, entry])].map((bot): [string, string] => [bot, `Bot: ${bot}`]);
    const isOnlyPerson = is_person && this.screen.seats.filter((seat) => seat.is_person).length === 1;
    return html`
      ${
        is_person
          ? nameField(`${label}: the person's name`, name, rename)
          : listField(`${label}: the bot's strategy`, bots, entry, (bot) =>
              table.obey(seatsLine(entries.with(place, bot))),
            )
      }
      <button ?disabled=${isOnlyPerson} aria-label=${`Remove ${name}`} @click=${remove}>Remove</button>
    `;
  }

  private bank(): TemplateResult | typeof nothing {
    const { bank, seats } = this.screen;
    if (bank === null) return nothing;
    const options = new Map([
      ["none", "The house"],
      ["best", "The best banker"],
    ]);
    for (const { entry, name } of seats.filter((seat) => seat.is_person)) options.set(entry, name);
    if (!options.has(bank)) options.set(bank, bank);
    const give = (who: string): void => {
      // A banker needs someone to play against.
      if (who === this.entries[0] && this.entries.length === 1)
        this.table.obey(seatsLine([this.bots[0] ?? "", who]));
      this.table.obey(`bank ${who}`);
    };
    return html`<p>
      <label>Who holds the bank ${listField("Who holds the bank", [...options], bank, give)}</label>
    </p>`;
  }

  private sideBet(sideBet: string, summary: string): TemplateResult {
    const people = this.screen.seats.filter((seat) => seat.is_person);
    const stake = ({ name, side_stakes }: SeatControl): TemplateResult => {
      const label = people.length > 1 ? `${sideBet} for ${name}` : sideBet;
      const place = (units: string): void => this.table.obey(`side ${sideBet} ${quoted(name)} ${units}`);
      return html`<label>${label} ${unitsField(label, side_stakes[sideBet] ?? 0, place)}</label>`;
    };
    return html`<div class="side-bet">
      <div class="row">${people.map(stake)}</div>
      <small>${summary}</small>
    </div>`;
  }
}
