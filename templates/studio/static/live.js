// Keeps the page in step with its state. The server draws the page; the newest request wins.

import { catchUp, morph } from "./morph.js";
import { ask, cancel, Stopped } from "./server.js";
import { agree, current, onChange, set } from "./state.js";
import { words } from "./words.js";

const TYPING_PAUSE = 180;
export const RETRY_PAUSE = 2000;

const live = document.querySelector("#live");
export const form = document.querySelector("#options");
const [command] = document.querySelector("[rel=canonical]").getAttribute("href").split("?");
let request = new AbortController();
let drawing = Promise.resolve(true); // It tells in the end whether the page was drawn.
let working = Promise.resolve();
let unfinished = 0;
let failures = 0;

export function pause(milliseconds) {
  return new Promise((go) => setTimeout(go, milliseconds));
}

function redraw(delay = 0) {
  request.abort();
  const { signal } = (request = new AbortController());
  count((drawing = pause(delay).then(() => draw(signal))));
}

async function count(promise) {
  live.ariaBusy = String(++unfinished > 0);
  await promise;
  live.ariaBusy = String(--unfinished > 0);
}

async function draw(signal) {
  try {
    do {
      const { query, edited, open = "" } = current();
      const headers = { "Studio-Edited": String(edited), "Studio-Open": encodeURIComponent(open) };
      const response = await ask(`${command}?${query}`, { signal, headers });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (signal.aborted) return false;
      if (page.documentElement.lang !== document.documentElement.lang && response.ok) location.reload(); // Another tab has switched.
      const fresh = page.querySelector("#live");
      if (!fresh) throw new Error(page.querySelector("main p").textContent);
      agree(fresh.dataset.given, page.querySelector("[rel=canonical]").getAttribute("href"));
      document.title = page.title;
      fresh.ariaBusy = "true";
      morph(live, fresh);
      live.dispatchEvent(new CustomEvent("morphed", { bubbles: true }));
    } while (live.hasAttribute("data-waiting"));
    live.dispatchEvent(new CustomEvent("refreshed", { bubbles: true }));
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    complain(error.message);
    if (error instanceof Stopped) setTimeout(() => signal.aborted || redraw(), RETRY_PAUSE);
    return false;
  }
}

/** Runs `work`, such as an upload, after all earlier work. It returns false if it has failed. */
export function inTurn(work) {
  working = working
    .then(work)
    .catch((error) => complain(error.message) ?? false)
    .then((outcome) => (failures += outcome === false));
  return count(working);
}

/** Waits until the page shows all that the user has given. False if some of that fails meanwhile. */
export async function settled() {
  const before = failures;
  if (!unfinished && !(await drawing)) redraw();
  while (unfinished) await Promise.all([working, drawing, pause(0)]);
  return failures === before && drawing;
}

export function complain(message) {
  const refusal = document.querySelector("#refusal");
  if (refusal.hidden || refusal.textContent !== message) {
    refusal.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: message }));
  }
  refusal.hidden = false;
  document.querySelector("#progress").hidden = true;
}

/** The changes that give a field this value: options that spoke of its old one go. */
export function replacing(field, value) {
  const stale = field.dataset.resets?.split(" ") ?? [];
  return { ...Object.fromEntries(stale.map((key) => [key, ""])), [field.dataset.key]: value };
}

function valueOf(input) {
  if (input.role === "switch") return input.checked ? "yes" : input.dataset.off;
  if (input.type !== "checkbox") return input.value;
  return [...input.closest(".control").querySelectorAll(":checked")].map((box) => box.value);
}

form.addEventListener("input", ({ target }) => {
  const field = target.closest("[data-key]");
  if (!target.name || target.name !== field?.dataset.key) return;
  const own = target.matches("select") && target.parentNode.querySelector("input");
  if (own) own.hidden = own.disabled = !target.selectedOptions[0].hasAttribute("data-other");
  if (own && !own.hidden) own.focus();
  set(replacing(field, valueOf(target)), { isTyped: !target.matches("select, [type=checkbox]") });
});

// A field that was emptied, say, then shows the value that is used.
form.addEventListener("focusout", ({ target, relatedTarget }) => {
  const control = target.closest(".control");
  if (control && !control.contains(relatedTarget) && !unfinished && document.hasFocus()) {
    drawing.then((isDrawn) => isDrawn && catchUp(control));
  }
});
form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("click", async ({ target }) => {
  const field = document.getElementById(target.closest("[data-goto]")?.dataset.goto);
  field?.closest("details")?.setAttribute("open", "");
  field?.querySelector("select, textarea, button, input:not([type=hidden])").focus();
  if (target.matches("#progress [data-cancel]")) {
    request.abort();
    cancel("preview");
    complain(words.stopped);
    const again = { type: "button", className: "link", textContent: words.startAgain, onclick: () => redraw() };
    document.querySelector("#refusal p").append(" ", Object.assign(document.createElement("button"), again));
  }
  const copy = target.closest("[data-copy]")?.querySelector("span");
  if (copy) {
    await settled();
    await navigator.clipboard.writeText(document.querySelector("#command code").textContent);
    copy.textContent = words.copied;
  }
});

onChange(({ isTyped }) => redraw(isTyped ? TYPING_PAUSE : 0));
if (live.hasAttribute("data-waiting") || current().query !== live.dataset.given || current().open) redraw();
