// Runs the engine off the page's thread.

import { initSync, Page } from "../bound/engine.js";
import type { FromWorker, ToWorker } from "./protocol";

const PROGRESS_EVERY_MS = 100;

let page: Page | undefined;
let lastTold = 0;

function tell(message: FromWorker): void {
  postMessage(message);
}

function tellProgress(progress: number): void {
  if (performance.now() - lastTold > PROGRESS_EVERY_MS) {
    lastTold = performance.now();
    tell({ progress });
  }
}

function tellResultsSoFar(soFar: string): void {
  tell({ soFar });
}

Object.assign(globalThis, { tellProgress, tellResultsSoFar });

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  try {
    initSync({ module: data.module });
    page ??= Page.open();
    tell({ answer: page.answer(data.request) });
  } catch (trap) {
    tell({ trap: String(trap) });
  }
};
