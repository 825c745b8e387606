// An answer being put together by clicks. All that the table shows follows from `chosen`.
// The page to play inlines this, board-layout.js and aids.js, so they import nothing.

/**
 * `changed(values, isAnswer)` is called after each click; `isAnswer` asks for a verdict.
 * A place or digit that is still open is null among the values.
 */
export function answering(table, changed) {
  const { way, size } = JSON.parse(table.dataset.board);
  const all = (selector) => [...table.querySelectorAll(selector)];
  const [offers, slots, moves] = ["[aria-pressed]", "[data-slot]", "[data-cycle]"].map(all);
  const square = all(".with-moves .card");
  const dealt = new Map([...slots, ...square].map((card) => [card, appearance(card)]));
  const hasPlaces = way === "place" || way === "spell";
  const nothing = () => (hasPlaces ? Array(size).fill(null) : []);
  const isFull = () => chosen.length >= size && !chosen.includes(null);
  let chosen = nothing();
  let isJudged = false;
  let target = 0;
  let filled = [];

  function draw() {
    for (const offer of offers) {
      const row = way === "spell" && offer.parentNode.dataset.row;
      const isChosen = row ? chosen[row] === offer.value : chosen.includes(offer.value);
      offer.setAttribute("aria-pressed", isChosen);
    }
    slots.forEach((slot, place) => {
      const card = offers.find((offer) => offer.value === chosen[place]);
      dress(slot, dealt.get(slot), card ? appearance(card) : dealt.get(slot));
      slot.classList.toggle("filled", Boolean(card));
      if (way === "place") slot.setAttribute("aria-current", !card && place === target);
    });
    if (way === "move") drawMoves();
    table.querySelector("[data-do=undo]")?.setAttribute("aria-disabled", !chosen.some(Boolean));
    table.querySelector("[data-do=check]")?.setAttribute("aria-disabled", !chosen.length);
  }

  function drawMoves() {
    const cards = square.map((card) => dealt.get(card));
    for (const value of chosen) {
      const cycle = JSON.parse(moves.find((move) => move.value === value).dataset.cycle);
      const moved = cycle.map((place) => cards[place]);
      cycle.forEach((place, step) => (cards[place] = moved.at(step - 1)));
    }
    square.forEach((card, place) => dress(card, dealt.get(card), cards[place]));
    for (const move of moves) move.setAttribute("aria-disabled", isFull());
    table.querySelector(".trail").textContent = chosen.join(", ");
  }

  /** After a verdict, a click on any card starts another answer. Undo mends the last one. */
  function choose(button) {
    const { value } = button;
    if (way === "move") return chosen.push(value);
    if (way === "spell") return fill(Number(button.parentNode.dataset.row), value);
    if (isJudged || button.matches("[data-whole]")) show([]);
    const place = chosen.indexOf(value);
    if (way === "place") return fill(place < 0 ? target : place, place < 0 ? value : null);
    if (place < 0) chosen.push(value);
    else chosen.splice(place, 1);
  }

  function fill(place, value) {
    chosen[place] = value;
    filled = [...filled.filter((other) => other !== place), ...(value ? [place] : [])];
    const next = chosen.indexOf(null, place);
    target = next < 0 ? chosen.indexOf(null) : next;
  }

  /** With a verdict, the values stand as an answer that has been given. */
  function show(values, verdict = "") {
    chosen = hasPlaces ? nothing().map((_, place) => values[place] ?? null) : [...values];
    filled = [...chosen.keys()].filter((place) => chosen[place]);
    target = chosen.indexOf(null);
    isJudged = Boolean(verdict) || Boolean(size && isFull());
    table.dataset.verdict = verdict;
    draw();
  }

  table.addEventListener("click", (event) => {
    const button = event.target.closest("button:not([aria-disabled=true])");
    if (!button || button.dataset.do === "restart") return;
    const isUndo = button.dataset.do === "undo";
    if (button.value) choose(button);
    else if (slots.includes(button)) fill(slots.indexOf(button), null);
    else if (isUndo && hasPlaces) fill(filled.at(-1), null);
    else if (isUndo) chosen.pop();
    isJudged = button.matches("[data-do=check], [data-whole]") || Boolean(size && isFull());
    table.dataset.verdict = "";
    if (isJudged && way === "pick") {
      const order = offers.map((offer) => offer.value);
      changed(order.filter((value) => chosen.includes(value)), true);
    } else changed([...chosen], isJudged);
    draw();
  });
  draw();

  /** Shades the places or cells that a reason is about. */
  function blame(places = []) {
    const figure = table.querySelector(".grid-form, .square-form, .fano-form");
    const cells = [...(figure?.querySelectorAll(".card, .cell") ?? [])];
    cells.forEach((cell, place) => cell.classList.toggle("blamed", places.includes(place)));
  }

  return { show, blame, isUnderWay: () => !isJudged && chosen.some(Boolean) };
}

function appearance(card) {
  const label = card.getAttribute("aria-label");
  const name = card.dataset.empty ?? card.dataset.name ?? label;
  return { picture: card.querySelector("use").getAttribute("href"), name, label };
}

/** Puts a card into a place, whose own name keeps its number and position. */
function dress(place, own, { picture, name }) {
  place.querySelector("use").setAttribute("href", picture);
  place.setAttribute("aria-label", own.label.replace(own.name, () => name));
}
