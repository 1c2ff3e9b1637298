// Keeps one screen connected to the table, shows what the table sends, and sends back what is pressed.

import { Felt } from "../../felt/felt.js";

/**
 * @typedef {object} Update
 * @property {import("../../felt/felt.js").Drawing} drawing
 * @property {boolean} has_seat
 * @property {boolean} is_asked
 * @property {{ standings: string, rules: string }} [sidebar] It is left out while it stays the same.
 */

/** The table sends something every second, so this much silence means that the connection is lost. */
const SILENCE_MS = 4000;
const RETRY_MS = 1000;
/** How often a phone that has a seat says that it is awake. */
const HERE_MS = 2000;
const REFUSAL_MS = 6000;

/** @type {(path: string) => URL} */
const atTable = (path) => new URL(`../../${path}`, import.meta.url);

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const felt = new Felt(element("table"), send);
/** @type {EventSource | undefined} */
let stream;
let hasSeat = false;
let saidHereAt = -Infinity;
let reconnection = 0;
let endOfRefusal = 0;
/** What there is to say of the connection, and of the last press. */
const status = { connection: "Connecting…", refusal: "" };

/** @param {Partial<typeof status>} change */
function report(change) {
  Object.assign(status, change);
  const text = status.refusal || status.connection;
  if (element("status").textContent !== text) element("status").textContent = text;
}

/** @param {string} sentence */
function refuse(sentence) {
  report({ refusal: sentence });
  clearTimeout(endOfRefusal);
  endOfRefusal = window.setTimeout(() => report({ refusal: "" }), REFUSAL_MS);
}

function connect() {
  stream?.close();
  stream = new EventSource(atTable("events"));
  stream.addEventListener("message", (/** @type {MessageEvent<string>} */ { data }) => {
    /** @type {unknown} */
    const update = JSON.parse(data);
    void show(/** @type {Update} */ (update));
    noteSignOfLife("");
  });
  stream.addEventListener("pulse", ({ data }) => {
    noteSignOfLife(data === "busy" ? "The host's computer is working something out…" : "");
  });
  stream.addEventListener("error", () => void retry());
  reconnectAfter(SILENCE_MS);
}

/** @param {number} wait */
function reconnectAfter(wait) {
  clearTimeout(reconnection);
  reconnection = window.setTimeout(() => {
    report({ connection: "Looking for the table…" });
    connect();
  }, wait);
}

/** A stream does not say why it has failed. If another table now has this port, there is no use in trying again. */
async function retry() {
  const wasRefused = stream?.readyState === EventSource.CLOSED;
  stream?.close();
  reconnectAfter(RETRY_MS);
  const response = wasRefused ? await sayHere() : undefined;
  if (response?.status !== 404) return;
  clearTimeout(reconnection);
  report({ connection: await response.text() });
}

/** @returns {Promise<Response | undefined>} */
function sayHere() {
  saidHereAt = performance.now();
  return fetch(atTable("here"), { method: "POST" }).catch(() => undefined);
}

/**
 * The phone answers the table, and does not keep time itself, since a browser slows the timers of a hidden page.
 * @param {string} connection
 */
function noteSignOfLife(connection) {
  report({ connection });
  reconnectAfter(SILENCE_MS);
  if (hasSeat && performance.now() - saidHereAt > HERE_MS) void sayHere();
}

/**
 * The standings would give the result away, so they wait for the last card.
 * @param {Update} update
 */
async function show({ drawing, has_seat, is_asked, sidebar }) {
  hasSeat = has_seat;
  document.body.classList.toggle("watches", !hasSeat);
  element("leave").hidden = !hasSeat;
  await felt.show(drawing);
  document.title = is_asked ? "Your turn · vingtun" : "vingtun";
  if (!sidebar) return;
  // The table has escaped all the text in these.
  element("standings").innerHTML = sidebar.standings;
  element("rules").innerHTML = sidebar.rules;
}

/** @param {object} press */
async function send(press) {
  try {
    const response = await fetch(atTable("press"), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(press),
    });
    refuse(response.ok ? "" : await response.text());
    // The phone has been given its secret, and the stream that it opened without one is a watcher's.
    if (response.status === 201) connect();
  } catch {
    refuse("That did not reach the table. Try again.");
  }
}

element("leave").addEventListener("click", () => {
  if (!confirm("Leave the table? Your chips are kept for you.")) return;
  scrollTo(0, 0);
  void send({ type: "leave" });
});
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
