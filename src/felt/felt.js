// Shows the drawings that `src/felt` makes, and sends back what is pressed. It works out nothing of the game.

/**
 * @typedef {{ felt: string, spoken: string, notes: string, controls: string }} Drawing
 * @typedef {{ x: number, y: number, time: number, again?: string }} Tap
 */

/** A button that has just come under the finger cannot be pressed for this long after the last tap. */
const STRAY_TAP_MS = 600;
/** Two taps that are closer than this are one double tap, even on a button that may be pressed again. */
const DOUBLE_TAP_MS = 220;
/** A tap counts for a button that is within this many pixels. */
const FINGER = 10;
const HOLD_MS = 700;
/** A screen that falls further behind than this many drawings stops dealing card by card. */
const MOST_WAITING = 3;

/** @type {(className: string) => HTMLElement} */
const part = (className) => Object.assign(document.createElement("div"), { className });

/** @type {(within: Element, selector: string) => HTMLElement[]} */
const all = (within, selector) =>
  [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/** @type {(within: Element) => HTMLInputElement[]} */
const fieldsOf = (within) => [...within.querySelectorAll("input")].filter((field) => field.name !== "");

/** @type {(html: string) => string} */
const withoutValues = (html) => html.replaceAll(/ value="[^"]*"/g, "");

/** @type {(target: EventTarget | null, selector: string) => HTMLElement | null} */
const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

export class Felt {
  #cloth = part("cloth");
  #cards = part("");
  #notes = part("notes");
  #controls = part("controls");
  #spoken = part("spoken");
  #send;
  /** @type {Drawing} */
  #shown = { felt: "", spoken: "", notes: "", controls: "" };
  #showing = Promise.resolve();
  #waiting = 0;
  /** Ends the pause that is under way. */
  #endPause = () => {};
  #isHurried = false;
  #unanswered = 0;
  #isPressed = false;
  /** @type {Tap} */
  #tap = { x: 0, y: 0, time: -Infinity };
  /** @type {HTMLElement | null} */
  #touched = null;

  /**
   * @param {HTMLElement} element
   * @param {(press: object) => Promise<void>} send Resolves once the press has been answered.
   */
  constructor(element, send) {
    this.#send = send;
    this.#spoken.role = "status";
    this.#controls.tabIndex = -1;
    this.#cloth.append(this.#cards, this.#notes);
    element.classList.add("felt");
    element.replaceChildren(this.#cloth, this.#controls, this.#spoken);

    element.addEventListener("pointerdown", (event) => this.#touch(event));
    element.addEventListener(
      "contextmenu",
      (event) => closest(event.target, "[data-hold]") && event.preventDefault(),
    );
    this.#controls.addEventListener("click", (event) => this.#click(event));
    this.#controls.addEventListener("submit", (event) => this.#submit(event));
    this.#controls.addEventListener("input", ({ target }) => keepInStep(target));
    this.#controls.addEventListener("change", ({ target }) => this.#enter(target));
    addEventListener("keydown", (event) => this.#pressKey(event, element));
  }

  /**
   * Resolves once the last card has been dealt, and the result and the controls are there.
   * @param {Drawing} drawing
   * @returns {Promise<void>}
   */
  show(drawing) {
    this.#waiting += 1;
    if (this.#waiting > MOST_WAITING) this.hurry();
    this.#showing = this.#showing.then(async () => {
      await this.#draw(drawing);
      this.#waiting -= 1;
      this.#isHurried &&= this.#waiting > 0;
    });
    return this.#showing;
  }

  /** Goes straight to the end of all that is being shown. */
  hurry() {
    this.#isHurried = this.#waiting > 0;
    this.#endPause();
  }

  /** Gives the keys to the table, after a click on something beside it. */
  focus() {
    this.#controls.focus({ preventScroll: true });
  }

  /** @param {Drawing} drawing */
  async #draw(drawing) {
    const before = this.#shown;
    this.#shown = drawing;
    if (drawing.felt !== before.felt) await this.#deal(drawing.felt);
    if (drawing.notes !== before.notes) this.#notes.innerHTML = drawing.notes;
    this.#notes.hidden = false;
    this.#offer(drawing.controls, before.controls);

    const news = [
      drawing.spoken !== before.spoken && drawing.spoken,
      drawing.spoken !== before.spoken && this.#cards.querySelector("#ending")?.textContent,
      drawing.notes !== before.notes && this.#notes.innerText,
      drawing.controls !== before.controls && this.#controls.querySelector("#prompt")?.textContent,
    ].filter(Boolean);
    if (news.length === 0) return;
    this.#spoken.textContent = news.join(" ");
    this.#bringIntoView(
      drawing.notes ? this.#notes : this.#cards.querySelector(".ring, #ending:not(:empty)"),
    );
  }

  /**
   * Goes through the stills of a drawing. An element of the class `when` says in which of them it is shown.
   * @param {string} html
   */
  async #deal(html) {
    // The engine has escaped all the text in a drawing.
    this.#cards.innerHTML = html;
    const pauses = (all(this.#cards, "#hands")[0]?.dataset.pauses?.match(/\d+/g) ?? []).map(Number);
    const timed = all(this.#cards, ".when");
    const wantsMotion = matchMedia("(prefers-reduced-motion: no-preference)").matches;
    for (const [still, pause] of pauses.entries()) {
      if (this.#isHurried || !wantsMotion || document.hidden) break;
      if (pause === 0) continue;
      for (const each of timed)
        each.hidden = still < Number(each.dataset.from ?? 0) || still >= Number(each.dataset.until);
      this.#notes.hidden = true;
      this.#controls.classList.add("waits");
      this.#bringIntoView(all(this.#cards, ".ring").find((ring) => ring.offsetParent !== null));
      await new Promise((resolve) => {
        this.#endPause = () => resolve(undefined);
        setTimeout(resolve, pause);
      });
    }
    for (const each of timed) {
      each.hidden = false;
      if (each.dataset.until !== undefined) each.remove();
    }
  }

  /**
   * Scrolls the cloth alone, and never the page.
   * @param {Element | null | undefined} element
   */
  #bringIntoView(element) {
    if (!element) return;
    const [wanted, cloth] = [element.getBoundingClientRect(), this.#cloth.getBoundingClientRect()];
    this.#cloth.scrollTop += Math.min(wanted.top - cloth.top, Math.max(wanted.bottom - cloth.bottom + 6, 0));
  }

  /**
   * Controls that differ only in their amounts stay in place, so that no typing and no press is lost.
   * @param {string} html
   * @param {string} before
   */
  #offer(html, before) {
    const controls = this.#controls;
    const wasHidden = controls.classList.contains("waits");
    controls.classList.remove("waits");
    if (withoutValues(html) === withoutValues(before)) {
      const fresh = fieldsOf(Object.assign(part(""), { innerHTML: html }));
      for (const [place, field] of fieldsOf(controls).entries()) {
        const isBeingChosen = field === document.activeElement || this.#unanswered > 1 || this.#waiting > 1;
        if (closest(field, "[data-at-once]") && !isBeingChosen) field.value = fresh[place]?.value ?? "";
      }
      if (wasHidden) this.#guardAgainstStrayTap();
      return;
    }
    const hadFocus = controls.contains(document.activeElement);
    controls.innerHTML = html;
    if (hadFocus) this.focus();
    this.#guardAgainstStrayTap();
  }

  /** The first tap often puts another button under the finger, and the person has not yet seen that button. */
  #guardAgainstStrayTap() {
    const { x, y, time, again } = this.#tap;
    for (const button of all(this.#controls, "button")) {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const isUnderFinger =
        x > left - FINGER && x < right + FINGER && y > top - FINGER && y < bottom + FINGER;
      const mayBeMeant = again !== undefined && button.dataset.again === again;
      const rest = time + (mayBeMeant ? DOUBLE_TAP_MS : STRAY_TAP_MS) - performance.now();
      if (!isUnderFinger || rest <= 0) continue;
      button.ariaDisabled = "true";
      setTimeout(() => (button.ariaDisabled = null), rest);
    }
  }

  /** @param {PointerEvent} event */
  #touch({ target, clientX, clientY }) {
    const button = closest(target, "button");
    this.#touched = button?.ariaDisabled ? null : button;
    if (!button && performance.now() - this.#tap.time > DOUBLE_TAP_MS && this.#waiting > 0) {
      this.#tap = { x: clientX, y: clientY, time: performance.now() };
      this.hurry();
    }
    if (this.#touched?.dataset.hold !== undefined) this.#hold(this.#touched, clientX, clientY);
  }

  /** @type {(button: HTMLElement, x: number, y: number) => void} */
  #hold(button, x, y) {
    const held = new AbortController();
    const letGo = () => {
      held.abort();
      clearTimeout(timer);
      button.classList.remove("held");
    };
    const timer = setTimeout(() => {
      letGo();
      this.#tap = { x, y, time: performance.now() };
      void this.#press(button);
    }, HOLD_MS);
    button.classList.add("held");
    for (const type of ["pointerup", "pointercancel", "pointerleave"])
      button.addEventListener(type, letGo, { signal: held.signal });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = closest(event.target, "button");
    if (!button) return;
    // A click that no pointer made comes from the keyboard or from a screen reader.
    if (event.detail > 0) {
      const { again, hold, step } = button.dataset;
      // A browser also counts quick taps on different buttons as one series, so only a mouse is taken at its word.
      const isByMouse = event instanceof PointerEvent && event.pointerType === "mouse";
      const isDoubleClick = isByMouse && event.detail > 1 && again === undefined && step === undefined;
      if (button !== this.#touched || hold !== undefined || isDoubleClick) {
        // The click has given the button the focus, and Enter would then press it.
        this.focus();
        return event.preventDefault();
      }
      this.#tap = {
        x: event.clientX,
        y: event.clientY,
        time: performance.now(),
        again,
      };
    }
    if (button.dataset.step) this.#enter(step(button));
    else if (button.dataset.press) void this.#press(button);
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const form = closest(event.target, "form");
    if (form?.dataset.atOnce !== undefined) this.focus();
    else if (form) void this.#press(form);
  }

  /**
   * Sends an amount that counts as soon as it is chosen, such as a bet.
   * @param {EventTarget | null} field
   */
  #enter(field) {
    const form = closest(field, "[data-at-once]");
    if (!form || !(field instanceof HTMLInputElement)) return;
    const chips = Math.round(Number(field.value));
    field.value = String(Math.min(Math.max(chips, Number(field.min)), Number(field.max)));
    void this.#sendFrom(form);
  }

  /**
   * A second press before the first has been answered would answer a question that has not been seen.
   * @param {HTMLElement} control
   */
  async #press(control) {
    if (this.#isPressed) return;
    // A phone leaves a field in focus when a button is tapped, so what was typed there would not count yet.
    this.focus();
    this.#isPressed = true;
    await this.#sendFrom(control).finally(() => (this.#isPressed = false));
  }

  /** @param {HTMLElement} control */
  async #sendFrom(control) {
    /** @type {unknown} */
    const press = JSON.parse(control.dataset.press ?? "{}");
    const fields = fieldsOf(control).map(({ name, type, value }) => ({
      [name]: type === "number" ? Number(value) : value,
    }));
    this.#unanswered += 1;
    await this.#send(/** @type {object} */ (Object.assign({}, press, ...fields))).finally(
      () => (this.#unanswered -= 1),
    );
  }

  /**
   * Keys count at the table, and wherever the page says so, but not where they type or work a control.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} element
   */
  #pressKey(event, element) {
    const { target, key } = event;
    const isAtTable = target === document.body || closest(target, ".felt, [data-passes-keys]") !== null;
    const takesKeys = `input:not([type=checkbox]), select:not([data-passes-keys])${key === "Enter" ? ", button, summary, a" : ""}`;
    if (
      !isAtTable ||
      closest(target, takesKeys) ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.repeat
    )
      return;
    if (this.#controls.classList.contains("waits")) return this.hurry();

    const field = element.querySelector(".staking input[name]");
    if (field instanceof HTMLInputElement && /^[\d-]$/.test(key)) {
      field.focus({ preventScroll: true });
      return field.select();
    }
    const hasKey = (/** @type {HTMLElement} */ button) =>
      button.ariaKeyShortcuts?.toLowerCase() === key.toLowerCase();
    const button = all(this.#controls, "button").find(hasKey);
    if (!button) return;
    event.preventDefault();
    button.click();
  }
}

/** @type {(field: Element) => number[]} */
const stepsOf = (field) => (closest(field, "[data-steps]")?.dataset.steps?.match(/\d+/g) ?? []).map(Number);

/**
 * Moves a field to the next of its amounts, and gives the field.
 * @param {HTMLElement} button
 * @returns {HTMLInputElement | null}
 */
function step(button) {
  const field = button.parentElement?.querySelector("input") ?? null;
  if (!field) return null;
  const isUp = button.dataset.step === "1";
  const [steps, now] = [stepsOf(field), Number(field.value)];
  if (steps.length === 0) field.stepUp(isUp ? 1 : -1);
  else
    field.value = String(
      (isUp ? steps.find((each) => each > now) : steps.findLast((each) => each < now)) ?? now,
    );
  keepInStep(field);
  return field;
}

/**
 * A stake's slider and its field show the same amount.
 * @param {EventTarget | null} changed
 */
function keepInStep(changed) {
  const [slider, field] = closest(changed, "form")?.querySelectorAll("input") ?? [];
  if (slider?.type !== "range" || !field) return;
  const steps = stepsOf(field);
  if (changed === slider) field.value = String(steps[Number(slider.value)]);
  else slider.value = String(steps.findLastIndex((each) => each <= Number(field.value)));
}
