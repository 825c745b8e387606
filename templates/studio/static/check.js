// What is clicked becomes a line of the answers, and the server judges that like any other.
// check.css shows a verdict only while the board shows the answer that it is about.

import "./downloads.js";
import "./uploads.js";
import { aiding } from "./aids.js";
import { answering } from "./board.js";
import { clearOfVerdict, layOut } from "./board-layout.js";
import { form, settled } from "./live.js";
import { set } from "./state.js";

let table, board;
let judging = Promise.resolve();
let waiting = 0;

function judged() {
  return JSON.parse(document.querySelector("#verdicts").dataset.judged);
}

/** Sends the answers that `next` makes of those that are right so far. */
function send(next) {
  waiting++;
  // Whether the answer before it stays is not known until that has been judged.
  judging = judging.then(settled).then(async () => {
    set({ answers: next(judged().found) }, { isStep: false });
    const isDrawn = await settled();
    waiting--;
    if (isDrawn) showJudged();
    if (!waiting && !board.isUnderWay()) clearOfVerdict(table);
  });
}

function submit(values) {
  const { way, splits } = JSON.parse(table.dataset.board);
  const isOverlapped = (old) => splits && old.some((value) => values.includes(value));
  const stays = (old) => String(old.toSorted()) !== String(values.toSorted()) && !isOverlapped(old);
  send((found) => [...found.filter(stays), values].map((answer) => answer.join(way === "spell" ? "" : ",")));
}

function showJudged() {
  const fresh = document.querySelector("[data-board]");
  if (fresh && fresh !== table) setUp(fresh);
  if (!fresh || waiting || board.isUnderWay()) return;
  const { shown, verdict } = judged();
  board.show(shown, verdict);
}

function setUp(fresh) {
  table = fresh;
  board = answering(table, (values, isAnswer) => isAnswer && submit(values));
  aiding(document.querySelector(".aids"));
  layOut(table);
  table.querySelector("[data-do=restart]").addEventListener("click", () => {
    board.show([]);
    send(() => []);
  });
}

form.addEventListener("input", ({ target }) => target.name === "answers" && board?.show([]));
document.addEventListener("refreshed", showJudged);
showJudged();
