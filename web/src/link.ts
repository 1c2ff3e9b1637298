// A link that carries scripts. Its fragment is `#1.` and then JSON, deflated and in base64url.

import type { Kind } from "./protocol";
import type { Parcel } from "./shelf";

export type Shared = Record<Kind, Parcel>;

const MARK = "#1.";
/** Of the JSON. A short link could otherwise unpack to gigabytes. */
const MOST_BYTES = 1 << 21;

export async function linkTo(shared: Shared): Promise<string> {
  const deflated = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href)
    .href;
}

function parcel(found: unknown): Parcel {
  const { name, text, from } = found as Record<string, unknown>;
  const isText = (part: unknown): part is string | undefined =>
    part === undefined || typeof part === "string";
  if (typeof name !== "string" || !isText(text) || !isText(from)) throw new Error("not a script");
  return { name, text, from };
}

/** Throws if the fragment is not a whole one of ours. */
export async function sharedIn(fragment: string): Promise<Shared> {
  if (!fragment.startsWith(MARK)) throw new Error("not a link to scripts");
  const binary = atob(fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error("too large");
      next.enqueue(chunk);
    },
  });
  const deflated = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  const json = new Response(deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit));
  const { game, strategy } = (await json.json()) as Record<string, unknown>;
  return { game: parcel(game), strategy: parcel(strategy) };
}
