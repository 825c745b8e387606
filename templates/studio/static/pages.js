// Leafing through a preview. Only the page in view is fetched, and only the newest is shown.

import { complain } from "./live.js";
import { pictureAt } from "./server.js";
import { words } from "./words.js";

const paper = document.querySelector("#paper");
const tabs = document.querySelector(".parts");
const pager = document.querySelector(".pager");
const number = pager.querySelector("input");
let parts = [];
let chosen = { part: "main", page: 1 };
let newest;

export function showParts() {
  parts = JSON.parse(document.querySelector("#parts").dataset.parts);
  newest = null;
  if (!parts.length) return;
  const buttons = parts.map(({ name, label }) =>
    Object.assign(document.createElement("button"), { type: "button", value: name, textContent: label }),
  );
  // Replacing a button would take the focus, or half a click, with it.
  const names = (list) => String([...list].map((button) => button.value + button.textContent));
  if (names(buttons) !== names(tabs.children)) tabs.replaceChildren(...buttons);
  tabs.hidden = parts.length < 2;
  turnTo(chosen.part, chosen.page);
}

export function turnTo(name, wanted) {
  const part = parts.find((other) => other.name === name) ?? parts[0];
  if (!part) return;
  const page = Math.max(1, Math.min(part.pages, Math.trunc(wanted) || 1));
  chosen = { part: part.name, page };
  for (const tab of tabs.children) tab.ariaPressed = String(tab.value === part.name);
  pager.hidden = part.pages < 2;
  pager.querySelector("span").textContent = part.pages;
  number.value = page;
  number.max = part.pages;
  const [back, next] = pager.querySelectorAll("button");
  back.ariaDisabled = String(page === 1);
  next.ariaDisabled = String(page === part.pages);
  draw(part, page);
}

async function draw(part, page) {
  const address = (size) => part.address.replace("PAGE", `${page}-${size}`);
  const pixels = paper.clientHeight * devicePixelRatio;
  const image = (newest = new Image());
  image.alt = part.description.replace("PAGE", page);
  const isDrawn = await pictureAt(address(pixels < 620 ? "small" : pixels < 1250 ? "medium" : "large"))
    .then((src) => Object.assign(image, { src }).decode())
    .then(() => true, () => false);
  if (image !== newest) return;
  if (!isDrawn) return complain(words.noPicture);
  const link = Object.assign(document.createElement("a"), { href: address("large"), target: "_blank" });
  link.title = words.enlarge;
  link.append(image);
  paper.replaceChildren(link);
}

tabs.addEventListener("click", ({ target }) => target.value && turnTo(target.value, 1));
number.addEventListener("change", () => turnTo(chosen.part, number.valueAsNumber));
pager.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]")?.dataset.step;
  if (step) turnTo(chosen.part, chosen.page + Number(step));
});
