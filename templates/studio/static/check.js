// What is clicked becomes a line of the answers field, and the server judges that like any other.

import "./downloads.js";
import "./uploads.js";
import { choosing, fit } from "./board.js";
import { settled } from "./live.js";
import { sliding } from "./slide.js";
import { set } from "./state.js";

let current;
let judging = Promise.resolve();

/** Adds an answer to those that are right so far, and gives the verdict's element. */
async function submit(values, { splits }) {
  // Whether the answer before it stays is not known until that has been judged.
  await (judging = judging.then(settled).then(() => {
    const kept = [...document.querySelectorAll("[data-answer]")].map((item) => item.dataset.answer);
    const apart = (old) => !splits || !old.split(",").some((label) => values.includes(label));
    set({ answers: [...new Set([...kept.filter(apart), values.join(",")])] }, { isStep: false });
    return settled();
  }));
  const verdict = document.querySelector("#verdict");
  verdict?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  return verdict;
}

function chooseOn(element, play) {
  const table = choosing(element, play, async (values) => {
    const verdict = await submit(values, play);
    const pressed = [...element.querySelectorAll("[aria-pressed=true]")].map((card) => card.value);
    // The next answer may be under way already.
    if (!verdict || String(pressed.sort()) !== String(values.toSorted())) return;
    table.mark(values, verdict.matches(".wrong") ? "wrong" : "right");
  });
  element.querySelector("#judge")?.addEventListener("click", table.done);
  const palette = element.querySelector(".palette");
  palette?.style.setProperty("--across", palette.dataset.columns);
}

function setUp() {
  const element = document.querySelector("[data-play]");
  if (!element || element === current) return;
  current = element;
  const play = JSON.parse(element.dataset.play);
  if (element.querySelector(".slider")) sliding(element, play, (moves) => submit(moves, play));
  else chooseOn(element, play);
  const board = element.querySelector(".board");
  new ResizeObserver(() => fit(board)).observe(board);
}

document.addEventListener("refreshed", setUp);
setUp();
