// Cards that are picked by clicking. Each is a line of its option, as if it had been typed.

import { form } from "./live.js";
import { pictureAt } from "./server.js";
import { get, set } from "./state.js";

async function showCards() {
  for (const image of form.querySelectorAll(".picker image:not([href])")) {
    if (!image.closest("details:not([open])")) image.setAttribute("href", await pictureAt(image.dataset.address));
  }
  for (const deck of form.querySelectorAll(".deck")) tabStopAt(deck.querySelector(":focus") ?? deck.firstElementChild);
}

/** The deck is one stop for Tab, and the arrow keys move within it. */
function tabStopAt(card) {
  for (const other of card.parentNode.children) other.tabIndex = other === card ? 0 : -1;
}

form.addEventListener("click", ({ target }) => {
  const key = target.closest(".picker")?.closest("[data-key]").dataset.key;
  if (target.matches("[data-unpick]")) set({ [key]: "" });
  const card = target.closest(".deck button");
  if (!card) return;
  // Another deck's cards may have been set aside, and must not come back with this one.
  const isAfresh = !card.closest(".field").querySelector("textarea").value && !card.matches(".touched *");
  card.parentNode.classList.add("touched");
  const lines = isAfresh ? [] : get(key).flatMap((text) => text.split("\n").map((line) => line.trim()));
  const others = lines.filter((line) => line !== card.value && line !== card.dataset.typed);
  set({ [key]: others.length < lines.length ? others : [...lines, card.value] });
});

form.addEventListener("keydown", (event) => {
  const deck = event.target.closest(".deck");
  if (!deck) return;
  const cards = [...deck.children];
  const across = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  const next = cards[cards.indexOf(event.target) + step];
  if (step) event.preventDefault();
  if (next) tabStopAt(next), next.focus();
});

form.addEventListener("toggle", showCards, true);
document.addEventListener("morphed", showCards);
showCards();
