// A Worker that is asked one thing at a time, and is replaced when it traps, falls silent or is stopped.

import { pressIsOver } from "./presses";
import type { Asks, Compared, Delivery, FromWorker } from "./protocol";

/** How many seconds a Worker may give no sign of life. */
export const PATIENCE = 20;
/** The same for work that may need the solver, which is silent for longer. */
export const PATIENCE_WITH_A_SOLVE = 120;

interface Options {
  onProgress?: (share: number) => void;
  /** Told the results of a comparison so far. */
  onResults?: (soFar: Compared) => void;
  /** Asked when the request's turn comes. */
  isWanted?: () => boolean;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch("engine_bg.wasm");
  if (!response.ok) throw new Error(`engine_bg.wasm gave ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export function failed(message?: string): Delivery<never> {
  return {
    result: null,
    fault: message ? { message, report: message, place: null } : null,
    more_faults: [],
    warnings: [],
    printed: [],
  };
}

export class Engine {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private callOff?: () => void;
  private stops = 0;
  /** The requests since the last `sit`. A fresh Worker is given them again, and so has the same table. */
  private journal: string[] = [];

  /** `patience` is how many seconds the Worker may give no sign of life. */
  constructor(private readonly patience: number) {}

  ask<Name extends keyof Asks>(
    ask: Name,
    inputs: Asks[Name][0],
    options: Options = {},
  ): Promise<Delivery<Asks[Name][1]>> {
    const request = JSON.stringify({ ask, ...inputs });
    const { stops } = this;
    const answered = this.queue.then(async () => {
      const module = await (compiled ??= compile());
      if (stops !== this.stops || options.isWanted?.() === false) return failed();
      for (const earlier of this.worker ? [] : this.journal) {
        const again = await this.post(module, earlier);
        if (!this.worker && ask !== "sit") return again;
        if (!this.worker) break;
      }
      const answer = await this.post(module, request, options);
      if (answer.result && ask === "sit") this.journal = [request];
      else if (answer.result && this.journal.length > 0) this.journal.push(request);
      return answer;
    });
    const settled = answered.catch((error: unknown) =>
      failed(`The engine did not load (${String(error)}). Load the page again, from a web server.`),
    );
    this.queue = settled;
    // An answer may move the controls, so it waits until any press on one of them is over.
    return settled.then((answer) => pressIsOver().then(() => answer)) as Promise<Delivery<Asks[Name][1]>>;
  }

  /** Calls off what is under way, and what waits. */
  stop(): void {
    this.stops += 1;
    this.callOff?.();
  }

  private post(
    module: WebAssembly.Module,
    request: string,
    options: Options = {},
  ): Promise<Delivery<unknown>> {
    const worker = (this.worker ??= new Worker("worker.js", { type: "module" }));
    return new Promise((resolve) => {
      let watchdog: number | undefined;
      const end = (answer: Delivery<unknown>): void => {
        clearTimeout(watchdog);
        this.callOff = undefined;
        resolve(answer);
      };
      const discard = (why?: string): void => {
        worker.terminate();
        this.worker = undefined;
        end(failed(why && `${why} The engine has been started afresh, and nothing is lost.`));
      };
      const watch = (): void => {
        clearTimeout(watchdog);
        const why = `That gave no answer in ${this.patience} seconds: look for a loop that never ends.`;
        watchdog = setTimeout(() => discard(why), 1000 * this.patience);
      };
      worker.onerror = () => discard("The file worker.js did not load.");
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("answer" in data) {
          end(JSON.parse(data.answer) as Delivery<unknown>);
        } else if ("trap" in data) {
          discard(`That stopped the engine (${data.trap}): look for a deep recursion or an extreme number.`);
        } else if ("soFar" in data) {
          options.onResults?.(JSON.parse(data.soFar) as Compared);
        } else {
          watch();
          options.onProgress?.(data.progress);
        }
      };
      this.callOff = discard;
      watch();
      worker.postMessage({ module, request });
    });
  }
}
