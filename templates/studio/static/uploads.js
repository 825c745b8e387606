// Options whose value is a file: chosen, dropped, or written by an editor. The server keeps the
// files, and the state holds the upload's id. An upload never changes, so Back undoes an edit.

import { form, inTurn, pause, replacing, RETRY_PAUSE, settled } from "./live.js";
import { ask } from "./server.js";
import { get, set } from "./state.js";
import { words } from "./words.js";

const WRITING_PAUSE = 350;
const newest = new Map();
/** What editors wrote, by upload, to give it again to a studio that was restarted. */
const written = new Map();

/**
 * Changes an option's upload. `files` are pairs of a name, which may lead through folders, and a
 * Blob; each takes the place of its namesake. `remove` names files in the upload's folder or ZIP.
 */
export function changeFiles(key, { files = [], remove = [] }) {
  const field = fieldOf(key);
  return inTurn(async () => {
    const value = await send(field, files, remove).catch((error) =>
      refuse(field, `${words.notArrived} ${error.message}`),
    );
    if (value) set(replacing(field, value));
    return Boolean(value);
  });
}

/** Makes `text` the file `name` of an option's upload. It may be called at every keystroke. */
export function writeFile(key, name, text, { isTyped = false, isStep = true } = {}) {
  const [field, turn, rest] = [fieldOf(key), Symbol(), pause(isTyped ? WRITING_PAUSE : 0)];
  newest.set(`${key}/${name}`, turn);
  return inTurn(async () => {
    await rest;
    let value = text.trim() || field.dataset.file === "pictures" ? undefined : "";
    while (value === undefined && newest.get(`${key}/${name}`) === turn) {
      value = await send(field, [[name, new Blob([text])]], [], true).catch((error) => {
        refuse(field, error.message);
        return pause(RETRY_PAUSE);
      });
    }
    if (value === undefined) return true;
    if (value === null) return false;
    if (value && field.dataset.file !== "pictures") written.set(value, [name, text]);
    // What was said of another file, such as which column has the names, does not hold for this.
    const isOther = !get(key)[0]?.endsWith(`.${name}`) && field.dataset.file !== "pictures";
    set(isOther ? replacing(field, value) : { [key]: value }, { isTyped, isStep });
    return true;
  });
}

function fieldOf(key) {
  return document.getElementById(`field-${key}`);
}

async function send(field, files, remove, isWritten = false) {
  const { key, file: kind } = field.dataset;
  const body = new FormData();
  body.append("kind", kind);
  body.append("onto", get(key)[0] ?? "");
  if (isWritten) body.append("written", "yes");
  for (const name of remove) body.append("remove", name);
  for (const [name, file] of files) body.append("file", file, name);
  const help = field.querySelector(".help");
  const usual = help.textContent;
  if (files.length && !isWritten) help.textContent = words.reading;
  const answer = await ask("uploads", { method: "POST", body })
    .then((response) => response.json())
    .finally(() => (help.textContent = usual));
  return answer.upload ?? refuse(field, answer.error);
}

function refuse(field, message) {
  (fieldOf(field.dataset.key) ?? field).querySelector(".error").textContent = message;
  return null;
}

async function upload({ dataset: { key } }, files) {
  changeFiles(key, { files });
  await settled();
  fieldOf(key)?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("refreshed", () => {
  for (const { dataset } of form.querySelectorAll("[data-lost]")) {
    const kept = written.get(get(dataset.key)[0]);
    if (kept) writeFile(dataset.key, ...kept, { isStep: false });
  }
});

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...to) => entry.file(...to))]];
  const reader = entry.createReader();
  const found = [];
  // A folder comes a hundred entries at a time.
  for (let batch; (batch = await new Promise((...to) => reader.readEntries(...to))).length; ) {
    for (const child of batch) found.push(...(await filesIn(child)));
  }
  return found;
}

form.addEventListener("click", async ({ target }) => {
  const field = target.closest("[data-file]");
  const pick = target.closest("[data-pick]")?.dataset.pick;
  if (target.closest("[data-clear]")) {
    inTurn(() => set(replacing(field, "")));
    await settled();
    document.querySelector(`#${field.id} [data-pick]`)?.focus();
  } else if (pick) {
    const chooser = document.createElement("input");
    Object.assign(chooser, { type: "file", multiple: true, webkitdirectory: pick === "folder" });
    chooser.addEventListener("change", () =>
      upload(field, [...chooser.files].map((file) => [file.webkitRelativePath || file.name, file])),
    );
    chooser.click();
  }
});

form.addEventListener("input", async ({ target }) => {
  const name = target.dataset.writes;
  if (!name) return;
  // Until the server has this text, its copy of the box is an older one.
  const [control, text] = [target.parentNode, target.value];
  control.toggleAttribute("data-keep", true);
  await writeFile(target.closest("[data-key]").dataset.key, name, text, { isTyped: true });
  if (target.value === text) control.removeAttribute("data-keep");
});

function highlight(field) {
  for (const other of form.querySelectorAll("[data-file]")) other.classList.toggle("over", other === field);
}

// Left to itself, a browser leaves the page to show a file that misses its target.
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const field = event.target.closest("[data-file]");
  event.dataTransfer.dropEffect = field ? "copy" : "none";
  highlight(field);
});
document.addEventListener("dragleave", () => highlight(null));
document.addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const field = event.target.closest("[data-file]");
  highlight(null);
  if (!items.length) return;
  event.preventDefault();
  const reading = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  if (field) upload(field, (await Promise.all(reading)).flat());
});
