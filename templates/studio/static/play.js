// The page that stands alone. It follows WORDS and the boards' scripts in one module.

const STORE = `deckgen-${document.body.dataset.page}`;
const puzzles = [...document.querySelectorAll(".puzzle")];
const notes = [...document.querySelectorAll("textarea")];
const saved = { puzzles: {}, notes: [], ...recalled() };

/** A browser may refuse storage. The page then works, and forgets. */
function recalled() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return {};
  }
}

function remember() {
  const solved = document.querySelectorAll(".puzzle.solved").length;
  document.querySelector("#progress").textContent = WORDS.progress[solved] ?? "";
  try {
    localStorage.setItem(STORE, JSON.stringify(saved));
  } catch {}
}

/** Sets a puzzle going, and gives the function that starts it again. */
function start(puzzle) {
  const game = JSON.parse(puzzle.dataset.game);
  const [table, verdict, tally, list, aids] = ["table", "verdict", "tally", "answers", "aids"].map(
    (name) => puzzle.querySelector(`.${name}`),
  );
  const { way, splits } = JSON.parse(table.dataset.board);
  const advice = verdict.lastChild.textContent;
  const fresh = () => ({ chosen: [], status: "", found: [], hints: 0, isRevealed: false });
  // `status` is "" while an answer is under way, then "given" or "again"; "shown" for the key's.
  const state = (saved.puzzles[puzzle.id] ??= fresh());
  const among = (answers, values) => answers.some((other) => sorted(other) === sorted(values));
  const sorted = (values) => JSON.stringify(way === "pick" ? [...values].sort() : values);

  const board = answering(table, (chosen, isAnswer) => {
    let { found } = state;
    const isAgain = game.needed > 1 && among(found, chosen);
    if (isAnswer && !isAgain && judge(game, way, chosen).right) {
      // Where the cards are to be split, a new group takes its cards out of any earlier one.
      const stays = (old) => game.needed > 1 && !(splits && old.some((v) => chosen.includes(v)));
      found = [...found.filter(stays), chosen];
    }
    update({ chosen, found, status: !isAnswer ? "" : isAgain ? "again" : "given" }, !isAnswer);
    if (isAnswer) clearOfVerdict(table);
  });
  const showAids = aiding(aids, (hints, isRevealed) => {
    if (isRevealed === state.isRevealed) return update({ hints }, true);
    const unfound = game.answers.find((answer) => !among(state.found, answer));
    const chosen = isRevealed ? (unfound ?? game.answers[0] ?? ["none"]) : [];
    update({ isRevealed, chosen, status: isRevealed ? "shown" : "" });
  });

  function entry(values, className) {
    const button = document.createElement("button");
    button.textContent = judge(game, way, values).reason;
    button.addEventListener("click", () => {
      Object.assign(state, { chosen: values, status: "shown" });
      drawVerdict();
      remember();
    });
    const item = Object.assign(document.createElement("li"), { className });
    item.append(button);
    return item;
  }

  function drawVerdict(keepsBoard) {
    const { status, chosen } = state;
    const { right, reason = advice, blamed } = status ? judge(game, way, chosen) : {};
    const isSolved = state.found.length >= Math.max(game.needed, 1);
    const mark = !status ? "" : right ? "right" : "wrong";
    const praise = isSolved ? WORDS.solved : WORDS.right;
    const shown = state.isRevealed && game.needed > 1 ? WORDS.revealed : WORDS.shown;
    if (!keepsBoard) board.show(chosen, mark);
    board.blame(blamed);
    puzzle.classList.toggle("solved", isSolved);
    verdict.className = `verdict ${status === "given" ? mark : status}`;
    verdict.firstChild.textContent = { given: right ? praise : WORDS.wrong, again: WORDS.again }[status] ?? "";
    verdict.lastChild.textContent = status === "shown" && state.isRevealed ? shown : reason;
  }

  function update(change, keepsBoard = false) {
    const { found, isRevealed, hints } = Object.assign(state, change);
    const revealed = isRevealed ? game.answers.filter((answer) => !among(found, answer)) : [];
    drawVerdict(keepsBoard);
    showAids(hints, isRevealed);
    tally.textContent = game.tally[found.length] ?? "";
    const items = [...found.map((a) => entry(a, "")), ...revealed.map((a) => entry(a, "revealed"))];
    list.replaceChildren(...(game.needed > 1 ? items : []));
    remember();
  }

  const restart = () => update(fresh());
  puzzle.querySelector("[data-do=restart]").addEventListener("click", restart);
  for (const button of puzzle.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => turn(puzzles.indexOf(puzzle) + Number(button.dataset.step)));
  }
  layOut(table);
  update({});
  return restart;
}

function turn(place) {
  puzzles[place]?.querySelector("[tabindex]").focus({ preventScroll: true });
  puzzles[place]?.scrollIntoView();
}

// A presenter's remote sends the page keys. In a book they scroll, so that no text is skipped.
document.addEventListener("keydown", (event) => {
  const pageKeys = "book" in document.body.dataset ? {} : { PageUp: -1, PageDown: 1 };
  const along = document.dir === "rtl" ? -1 : 1;
  const step = { ArrowLeft: -along, ArrowRight: along, ...pageKeys }[event.key];
  if (!step || event.altKey || event.defaultPrevented || notes.includes(event.target)) return;
  event.preventDefault();
  const isPassed = (puzzle) => puzzle.getBoundingClientRect().top < innerHeight / 2;
  turn(Math.max(0, puzzles.filter(isPassed).length - 1 + step));
});

notes.forEach((note, place) => {
  note.value = saved.notes[place] ?? "";
  note.addEventListener("input", () => {
    saved.notes[place] = note.value;
    remember();
  });
});

for (const figure of document.querySelectorAll(".illustration [data-columns]")) {
  figure.style.setProperty("--columns", figure.dataset.columns);
}

const restarts = puzzles.map(start);
document.querySelector("#forget").addEventListener("click", () => {
  if (!confirm(WORDS.forget_sure)) return;
  saved.notes = notes.map((note) => (note.value = ""));
  restarts.forEach((restart) => restart());
  remember();
  scrollTo(0, 0);
});
