// The handout editor. Its fields are the form's own controls, whose values go into the recipe.

import { keeping, sendEdit, whenDrawn } from "./editing.js";
import { form, inTurn, pause } from "./live.js";
import { turnTo } from "./pages.js";
import { current, delegate, get, unfold } from "./state.js";
import { writeFile } from "./uploads.js";

const PREFIX = "part-";
const TYPING_PAUSE = 300;
const DRAFT = "handout";
/** Values on their way to the server, by key. */
const pending = new Map();
let dragged;
let shownPage;

const list = () => document.querySelector(".sections");
const numberOf = (element) => [...list().children].indexOf(element?.closest(".sections > li"));
const opened = (number) => (number < 0 ? "" : `book:${number}`);

async function change(fields, options) {
  const answer = await sendEdit("book", fields, options);
  // The tab keeps the latest, which then outlives a studio that is started again.
  if (answer) sessionStorage.setItem(DRAFT, JSON.stringify([answer.set.book, answer.text]));
  return Boolean(answer);
}

/** The list is rearranged at once, so that the next click counts its sections as the server will. */
function rearrange(fields, open) {
  const work = inTurn(async () => (await change(fields)) && unfold(opened(open)));
  return keeping(list(), work);
}

function move(section, to) {
  const [number, focused, rows] = [numberOf(section), document.activeElement, list()];
  if (to !== undefined && (to < 1 || to >= rows.children.length || to === number)) return;
  if (to === undefined) (section.nextElementSibling ?? section.previousElementSibling).querySelector(".title").focus();
  section.remove();
  if (to !== undefined) rows.insertBefore(section, rows.children[to] ?? null), focused.focus();
  rearrange({ action: "move", number, to: to ?? [] }, numberOf(rows.querySelector(".open")));
}

async function add(content, after) {
  const number = after ? numberOf(after) + 1 : list().children.length;
  list().insertBefore(Object.assign(document.createElement("li"), { hidden: true }), list().children[number] ?? null);
  await rearrange({ action: "add", number, content }, number);
  enter(number, content === "text" ? "input" : ".title");
}

async function enter(number, focus) {
  const section = await whenDrawn(`.sections > .open:nth-child(${number + 1})`);
  if (!section?.contains(document.activeElement)) section?.querySelector(focus).focus({ preventScroll: true });
  section?.scrollIntoView({ block: "nearest" });
}

delegate(PREFIX, {
  get: (key) => pending.get(key) ?? JSON.parse(document.querySelector("#part-panel").dataset.texts)[key] ?? [],
  async set(changes, { isTyped }) {
    const key = Object.keys(changes).at(-1);
    const field = document.getElementById(`field-${key}`);
    if (!field) return;
    const [number, texts, rest] = [numberOf(field), [changes[key]].flat().filter(Boolean), pause(isTyped ? TYPING_PAUSE : 0)];
    const sent = Object.entries(changes).map(([name, value]) => [`.${name.slice(PREFIX.length)}`, value.length ? value : ""]);
    const fields = { action: "set", number, ...Object.fromEntries(sent) };
    Object.assign(texts, { number });
    pending.set(key, texts);
    const work = inTurn(async () => {
      await rest;
      const isOvertaken = isTyped && pending.get(key) !== texts && pending.get(key)?.number === number;
      return isOvertaken || change(fields, { isTyped });
    });
    await keeping(field, work);
  },
});

document.addEventListener("morphed", () => {
  if (!form.querySelector("#handout :is(.sections, .field)[data-keep]")) pending.clear();
});

form.addEventListener("click", async ({ target, detail }) => {
  const button = target.closest("#field-book .editor button");
  // The second half of a double click would meet the section that has taken this one's place.
  if (!button || detail > 1) return;
  const [section, { start, move: way, add: content, unask }] = [button.closest(".sections > li"), button.dataset];
  const number = section && numberOf(section);
  if (start) {
    await inTurn(async () => (await change({ action: start })) && unfold(start === "blank" ? opened(0) : ""));
    (await whenDrawn("#handout"))?.querySelector(".title").focus();
  } else if (way) move(section, { up: number - 1, down: number + 1 }[way]);
  else if (content) add(content, section);
  else if (unask) inTurn(() => change({ action: "set", number, [`.ask-${unask}`]: "", [`.expect-${unask}`]: "" }));
  else if (button.matches("[data-undo]")) inTurn(() => current().edited.includes("book") && history.back());
  else if (button.matches("[data-section]")) {
    const isOpen = section.matches(".open");
    await inTurn(() => unfold(opened(isOpen ? -1 : number)));
    if (!isOpen) enter(number, ".title");
  }
});

document.addEventListener("click", ({ target }) => {
  const number = target.closest("[data-goto-section]")?.dataset.gotoSection;
  if (number) inTurn(() => unfold(opened(number))).then(() => enter(Number(number), ".title"));
});

form.addEventListener("dragstart", (event) => {
  dragged = event.target.matches?.(".sections .line") && event.target.parentNode;
  if (dragged) event.dataTransfer.setData("application/x-section", "");
});
for (const type of ["dragover", "drop", "dragend"]) {
  form.addEventListener(type, (event) => {
    if (!dragged) return;
    const to = numberOf(event.target);
    for (const [number, section] of [...list().children].entries()) {
      section.classList.toggle("target", type === "dragover" && number === Math.max(1, to) && to >= 0);
    }
    if (to >= 0) event.preventDefault();
    if (type === "drop" && to >= 0) move(dragged, Math.max(1, to));
    if (type !== "dragover") dragged = null;
  });
}

function catchUp() {
  const [value, text] = JSON.parse(sessionStorage.getItem(DRAFT)) ?? [];
  if (form.querySelector("#field-book[data-lost]") && value === get("book")[0]) {
    writeFile("book", value.slice(value.indexOf(".") + 1), text, { isStep: false }).then(() =>
      sessionStorage.setItem(DRAFT, JSON.stringify([get("book")[0], text])),
    );
  }
  // The preview follows the open section, but lets the user leaf away from it.
  const page = document.querySelector("#handout")?.dataset.page;
  if (page && shownPage !== current().open + page) turnTo("main", Number(page));
  if (page || !current().open) shownPage = current().open + page;
}
document.addEventListener("refreshed", () => setTimeout(catchUp));
catchUp();
