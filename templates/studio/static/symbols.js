// The editors of a user's pictures, words and pairs.

import { edit, whenDrawn } from "./editing.js";
import "./framing.js";
import { form, inTurn, pause, settled } from "./live.js";
import { ask } from "./server.js";
import { current, get, set, unfold } from "./state.js";
import { changeFiles } from "./uploads.js";

const SEARCH_PAUSE = 200;
const keyOf = (element) => element.closest("[data-key]").dataset.key;
const choices = () => get("picture-for").flatMap((text) => text.split("\n").map((line) => line.trim()));

async function open(key, button) {
  const { entry } = button.dataset;
  document.getElementById(`${key}-editor-error`).textContent = "";
  await inTurn(() => unfold(button.ariaExpanded === "true" ? "" : `${key}:${entry}`));
  const panel = (await whenDrawn(`#${key}-editor:has([data-entry="${CSS.escape(entry)}"][aria-expanded=true])`))?.querySelector(".panel");
  if (panel && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  panel?.scrollIntoView({ block: "nearest" });
}

/** The focus goes back to the list. */
function leave(key) {
  document.querySelector(`#${key}-editor [aria-expanded=true]`)?.focus();
  inTurn(() => unfold(""));
}

/** Later clicks in the panel then speak of the entry by its new cells. */
async function rewrite(panel, cells) {
  const [key, old] = [keyOf(panel), JSON.parse(panel.dataset.cells)];
  const entry = cells.length ? `${key}:${cells[0]}` : "";
  panel.dataset.cells = JSON.stringify(cells);
  panel.isRewritten = true;
  await edit(key, { old, new: cells }, entry);
  whenDrawn(`#${panel.id}`).then(() => (panel.isRewritten = false));
  if (current().open !== entry || document.getElementById(`${key}-editor-error`)?.textContent) {
    panel.dataset.cells = JSON.stringify(old);
  }
}

async function choosePicture(panel, { picture, emoji }) {
  // The click may have ended the typing of another word.
  if (panel.isRewritten) await settled();
  const { word, cells, choices: own } = panel.dataset;
  if (!word) return rewrite(panel, [emoji, ...JSON.parse(cells).slice(1)]);
  const others = choices().filter((choice) => !JSON.parse(own).includes(choice) && !choice.startsWith(`${word}=`));
  set({ "picture-for": picture ? [...others, `${word}=${picture}`] : others });
}

/** The new picture takes the old one's place and name. */
function replace(file) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic,.heif" });
  chooser.addEventListener("change", async () => {
    const [picked] = chooser.files;
    const ending = /\.[^./]*$/;
    const name = file.replace(ending, "") + (picked.name.match(ending) ?? "");
    await changeFiles("pictures", { files: [[name, picked]], remove: [file] });
    unfold(`pictures:${name}`);
  });
  chooser.click();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest(".understood .editor button");
  if (!button || button.ariaDisabled === "true") return;
  const [key, panel, said] = [keyOf(button), button.closest(".panel"), button.dataset];
  const file = panel?.dataset.pictureFile;
  if ("entry" in said) open(key, button);
  else if ("close" in said) leave(key);
  else if ("picture" in said) choosePicture(panel, said);
  else if ("shape" in said) set({ crop: said.shape });
  else if ("leaveOut" in said) edit(key, { file, "leave-out": said.leaveOut });
  else if ("uncrop" in said) edit(key, { file, crop: "" });
  else if ("replace" in said) replace(file);
  else if ("remove" in said) {
    panel.hidden = true;
    if (file) changeFiles(key, { remove: [file] });
    else rewrite(panel, []);
    leave(key);
  }
});

// A word counts when it is finished: half of one might be another word of the list.
form.addEventListener("change", ({ target }) => {
  const panel = target.closest(".understood .panel");
  if (target.matches("[data-name]")) edit("pictures", { file: panel.dataset.pictureFile, name: target.value });
  if (!target.matches("[data-cell]")) return;
  const cells = JSON.parse(panel.dataset.cells);
  const typed = target.value.trim().replace(/\s+/g, " ").normalize();
  const inputs = [...panel.querySelectorAll("[data-cell]")];
  const place = inputs.length === cells.length ? inputs.indexOf(target) : cells.lastIndexOf(target.dataset.cell);
  rewrite(panel, cells.with(place, typed));
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.closest(".understood .panel")) leave(keyOf(event.target));
  const list = event.target.closest(".symbols, .understood .found");
  if (!list) return;
  const buttons = [...list.querySelectorAll("button")];
  const top = (button) => button.getBoundingClientRect().top;
  const across = buttons.filter((button) => top(button) === top(buttons[0])).length;
  const along = getComputedStyle(list).direction === "rtl" ? -1 : 1;
  const step = { ArrowLeft: -along, ArrowRight: along, ArrowUp: -across, ArrowDown: across }[event.key];
  if (step) event.preventDefault();
  buttons[buttons.indexOf(event.target) + step]?.focus();
  oneTabStop(list);
});

function oneTabStop(list) {
  const stop = list.querySelector(":focus") ?? list.querySelector("[aria-expanded=true]") ?? list.querySelector("button");
  for (const button of list.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

async function search(box, delay = 0) {
  const panel = box.closest(".panel");
  const found = panel.querySelector(".found");
  const words = box.value.trim() ? [box.value] : JSON.parse(box.dataset.search);
  const address = `symbols?${new URLSearchParams(words.map((word) => ["word", word]))}`;
  if (found.dataset.address !== address) {
    found.dataset.address = address;
    await pause(delay);
    if (found.dataset.address !== address) return;
    const html = await ask(address).then((response) => response.text(), () => null);
    if (html === null) delete found.dataset.address;
    if (found.dataset.address === address) found.innerHTML = html;
  }
  const { chosen, taken } = panel.querySelector("[data-chosen]")?.dataset ?? {};
  for (const button of taken ? found.querySelectorAll("button") : []) {
    button.ariaPressed = String(button.dataset.picture === chosen);
    // With one picture for two words, two cards would match twice.
    button.ariaDisabled = String(button.dataset.picture !== chosen && JSON.parse(taken).includes(button.dataset.picture));
  }
  oneTabStop(found);
}

form.addEventListener("input", ({ target }) => target.matches("[data-search]") && search(target, SEARCH_PAUSE));

function catchUp() {
  form.querySelectorAll(".symbols").forEach(oneTabStop);
  form.querySelectorAll("[data-search]").forEach((box) => search(box));
}
document.addEventListener("morphed", catchUp);
catchUp();

// A word that leaves the list takes the choice of its picture along.
document.addEventListener("refreshed", () => {
  const stale = JSON.parse(form.querySelector("[data-stale]")?.dataset.stale ?? "[]");
  const isListEdited = ["words", "pairs"].includes(current().edited.at(-1));
  if (stale.length && isListEdited) set({ "picture-for": choices().filter((c) => !stale.includes(c)) }, { isStep: false });
});
