// Between the service worker, which brings the studio's requests, and the worker that answers them.

import { findCodes } from "./codes.js";
import * as pictures from "./pictures.js";
import { language, word } from "./words.js";

const waiting = new Map();
const fresh = [];
let count = 0;
let worker;
let isIdle = false;
let lastBusy = 0;
let fault;

/** What Python may ask for. Each gives values and perhaps bytes. */
const VERBS = {
  ...pictures,
  findCodes,
  language: () => [null, language()],
  requests: () => [fresh.splice(0)],
  body: ({ id }) => [null, waiting.get(id).body],
};

/** Resolves once it can answer. `listener` hears of fetching and of faults. */
export function startEngine(site, root, listener) {
  return new Promise((resolve) => {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => listener({ crash: word("tooOld") });
    worker.onmessage = ({ data }) => {
      if (data.response) return respond(data.response);
      if (!data.isIdle) return listener(data);
      isIdle = true;
      resolve();
      wake();
    };
    worker.postMessage({ site, root });
  });
}

/** From here on, every request is answered with these words. */
export function stopEngine(message) {
  fault = message;
  worker?.terminate();
  for (const id of waiting.keys()) respond({ id, ...refusal() });
}

/** The milliseconds since it last had a request to answer. */
export function idleFor() {
  return waiting.size ? 0 : performance.now() - lastBusy;
}

function refusal() {
  // The studio's scripts read JSON, and a frame must go on showing what it has.
  return { status: 503, headers: { "Content-Type": "application/json" }, body: JSON.stringify({ error: fault }) };
}

function respond({ id, ...response }) {
  const { port, head } = waiting.get(id);
  waiting.delete(id);
  lastBusy = performance.now();
  port.postMessage(fault && head.is_new_page ? { status: 204 } : response);
}

function wake() {
  if (!isIdle || !fresh.length) return;
  isIdle = false;
  worker.postMessage({});
}

async function oblige(verb, body) {
  const end = body.indexOf(10);
  const values = JSON.parse(new TextDecoder().decode(body.subarray(0, end)));
  try {
    const [answer, data] = await VERBS[verb](values, body.subarray(end + 1));
    return { status: 200, headers: { Values: encodeURIComponent(JSON.stringify(answer)) }, body: data };
  } catch (error) {
    return { status: 400, body: String(error) };
  }
}

navigator.serviceWorker?.addEventListener("message", async ({ data: { head, body }, ports: [port] }) => {
  if (head.address.startsWith("-/")) return port.postMessage(await oblige(head.address.slice(2), new Uint8Array(body)));
  const id = ++count;
  waiting.set(id, { port, head, body });
  if (fault) return respond({ id, ...refusal() });
  fresh.push({ id, ...head, headers: { ...head.headers, "accept-language": language() } });
  wake();
});
navigator.serviceWorker?.startMessages();
