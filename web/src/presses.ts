// Makes every press do what its control showed.

/** A press that lasts longer than this no longer holds the page still. */
const LONGEST_PRESS_MS = 1000;

let press = Promise.resolve();

/** Resolves once no pointer is down, and the click of the last press has been handled. */
export function pressIsOver(): Promise<void> {
  return press;
}

function holdStill(): void {
  press = new Promise((resolve) => {
    const over = new AbortController();
    const end = (): void => {
      over.abort();
      resolve();
    };
    for (const type of ["click", "pointercancel"])
      addEventListener(type, () => setTimeout(end), { capture: true, signal: over.signal });
    // The click of a tap comes a moment after the finger lifts, and a drag has no click.
    addEventListener("pointerup", () => setTimeout(end, 100), { capture: true, signal: over.signal });
    setTimeout(end, LONGEST_PRESS_MS);
  });
}

/** A phone leaves a field in focus when a button is tapped, so what was typed there would not count yet. */
function endTyping({ target }: PointerEvent): void {
  const field = document.activeElement;
  const isOnButton = target instanceof Element && target.closest("button:not([type=submit])");
  if (field instanceof HTMLInputElement && isOnButton) field.blur();
}

/** The felt guards its own buttons. Elsewhere, the first click often puts another button under the pointer, and the visitor has not yet seen that button. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1 || !(event.target instanceof Element && event.target.closest("button:not(.felt *)")))
    return;
  event.preventDefault();
  event.stopPropagation();
}

export function watchPresses(): void {
  addEventListener("pointerdown", holdStill, { capture: true });
  addEventListener("pointerdown", endTyping, { capture: true });
  addEventListener("click", ignoreRepeatedClick, { capture: true });
}
