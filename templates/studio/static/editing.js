// What the editors share. The server makes each edit, and answers with the options' new values.

import { inTurn, settled } from "./live.js";
import { ask } from "./server.js";
import { current, set, unfold } from "./state.js";

const [command] = document.querySelector("[rel=canonical]").getAttribute("href").split("?");

/** Sends `fields`, in which a list repeats its name. To be called in turn; null if it is refused. */
export async function sendEdit(key, fields, options = {}) {
  const body = new URLSearchParams();
  for (const [name, texts] of Object.entries(fields)) for (const text of [texts].flat()) body.append(name, text);
  const answer = await ask(`${command}/edit/${key}?${current().query}`, { method: "POST", body })
    .then((response) => response.json())
    .catch(({ message }) => ({ error: message }));
  const error = document.getElementById(`${key}-editor-error`);
  if (error) error.textContent = answer.error ?? "";
  if (answer.error) return null;
  set(answer.set, options);
  return answer;
}

/** Makes an edit after all earlier ones, and then opens an entry, if one is given. */
export function edit(key, fields, entry) {
  return inTurn(async () => {
    const answer = await sendEdit(key, fields);
    if (answer && entry !== undefined) unfold(entry);
    return Boolean(answer);
  });
}

/** Until the server has made an edit, its copy of an element is an older one. */
export async function keeping(element, work) {
  const turn = (element.turn = Symbol());
  element.toggleAttribute("data-keep", true);
  await work;
  if (element.turn === turn) element.removeAttribute("data-keep");
}

/** The element, as soon as the page has it. The preview may take much longer. */
export function whenDrawn(selector) {
  return new Promise((resolve) => {
    const look = () => document.querySelector(selector) && resolve(document.querySelector(selector));
    document.addEventListener("morphed", look);
    settled().then(() => {
      document.removeEventListener("morphed", look);
      resolve(document.querySelector(selector));
    });
  });
}
