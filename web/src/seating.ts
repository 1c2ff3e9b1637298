// The controls for who sits where, what each person stakes on the side, and who holds the bank. Each gives a command.
import { html, nothing, type TemplateResult } from "lit-html";
import { listField, nameField, unitsField } from "./fields";
import type { Screen, SeatControl } from "./protocol";

const MOST_SEATS = 8;
const YOU = "you";
const USUAL_BUY_IN = "1000";

export interface Commands {
  adjust(line: string): Promise<void>;
}

/** A name that the command line would split is quoted. */
const quoted = (word: string): string => JSON.stringify(word);
const seatsLine = (entries: string[]): string => `seats ${entries.map(quoted).join(" ")}`;

/** What the lists call the strategies that have no script. */
const PLAYS = new Map([
  ["best", "the best play"],
  ["learnt", "a learnt play"],
]);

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
    while ([...this.entries, ...this.screen.absent].includes(`@Player${number}`)) number++;
    const add = (entry: string) => (): void => this.adjust(seatsLine([...this.entries, entry]));
    const seatAgain = (entry: string): TemplateResult =>
      html`<button ?disabled=${isFull} @click=${add(entry)}>Seat ${entry.replace("@", "")} again</button>`;
    const seed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const startAfresh = (): void => {
      if (confirm("Put every bankroll back to its start?")) this.adjust(`seed ${seed()}`);
    };
    return html`
      <ol class="seats">
        ${this.screen.seats.map((seat, place) => html`<li>${this.seat(seat, place)}</li>`)}
      </ol>
      <div class="row">
        <button ?disabled=${isFull} @click=${add(`@Player${number}`)}>Add a friend</button>
        <button ?disabled=${isFull} @click=${add(this.bots[0] ?? "")}>Add a bot</button>
        ${this.screen.absent.map(seatAgain)}
        <button @click=${startAfresh}>Start afresh</button>
      </div>
      ${this.bank()} ${this.screen.side_bets.map(({ name, summary }) => this.sideBet(name, summary))}
    `;
  }

  private adjust(line: string): void {
    void this.table.adjust(line);
  }

  private seat({ entry, name, nickname, is_person }: SeatControl, place: number): TemplateResult {
    const { entries } = this;
    const label = `Seat ${place + 1}`;
    const rename = (typed: string): void =>
      this.adjust(`rename ${quoted(name)} ${quoted(typed.replaceAll(/\s+/g, "-") || name)}`);
    const remove = (): void => this.adjust(seatsLine(entries.toSpliced(place, 1)));
    const bots = [...new Set([...this.bots, entry])].map((bot): [string, string] => [
      bot,
      `${nickname}: ${PLAYS.get(bot) ?? bot}`,
    ]);
    const isOnlyPerson = is_person && this.screen.seats.filter((seat) => seat.is_person).length === 1;
    return html`
      ${
        is_person
          ? nameField(`${label}: the person's name`, name, rename)
          : listField(`${label}: the bot's strategy`, bots, entry, (bot) =>
              this.adjust(seatsLine(entries.with(place, bot))),
            )
      }
      ${this.screen.has_bets ? this.buyIn(name, nickname) : nothing}
      <button ?disabled=${isOnlyPerson} aria-label=${`Remove ${nickname}`} @click=${remove}>Remove</button>
    `;
  }

  private buyIn(name: string, nickname: string): TemplateResult {
    const ask = (): void => {
      const question = name === YOU ? "How much do you buy in for?" : `How much does ${nickname} buy in for?`;
      const units = prompt(question, USUAL_BUY_IN)?.trim();
      if (units) this.adjust(`buy-in ${quoted(name)} ${quoted(units)}`);
    };
    return html`<button aria-label=${name === YOU ? "Buy in" : `Buy ${nickname} in`} @click=${ask}>
      Buy in
    </button>`;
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
        this.adjust(seatsLine([this.bots[0] ?? "", who]));
      this.adjust(`bank ${who}`);
    };
    return html`<p>
      <label>Who holds the bank ${listField("Who holds the bank", [...options], bank, give)}</label>
    </p>`;
  }

  private sideBet(sideBet: string, summary: string): TemplateResult {
    const people = this.screen.seats.filter((seat) => seat.is_person);
    const stake = ({ name, side_stakes }: SeatControl): TemplateResult => {
      const label = people.length > 1 ? `${sideBet} for ${name}` : sideBet;
      const place = (units: string): void => this.adjust(`side ${sideBet} ${quoted(name)} ${units}`);
      return html`<label>${label} ${unitsField(label, side_stakes[sideBet] ?? 0, place)}</label>`;
    };
    return html`<div class="side-bet">
      <div class="row">${people.map(stake)}</div>
      <small>${summary}</small>
    </div>`;
  }
}
