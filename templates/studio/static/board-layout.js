// Sizing a table's cards to the screen, and going among them with the arrow keys.

const FIXED = ".square-form, .fano-form, .grid-form";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function layOut(table) {
  for (const arrow of table.querySelectorAll("[data-area]")) arrow.style.gridArea = arrow.dataset.area;
  table.querySelectorAll("[role=toolbar]").forEach(oneTabStop);
  let fitted;
  const refit = () => {
    // A phone's address bar comes and goes, which must not resize the cards under a finger.
    const room = `${table.clientWidth} ${Math.round(document.documentElement.clientHeight / 100)}`;
    if (room !== fitted && table.clientWidth) fit(table);
    fitted = room;
  };
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(table);
  addEventListener("resize", refit);
  refit();
}

/** Makes the cards as large as fit on one screen, unless they would be too small to read. */
function fit(table) {
  const board = table.querySelector(".board");
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = board.clientWidth;
  const height = innerHeight - 14 * rem - (table.offsetHeight - board.offsetHeight);
  const spreads = [...board.children];
  const isRound = Boolean(board.querySelector(".round"));
  const least = !isRound ? 3.6 : board.querySelector(".card:nth-child(5)") ? 6.6 : 9.5;
  const fixed = board.querySelector(FIXED);
  const fits = (card) => {
    board.style.setProperty("--card", `${card}px`);
    // Loose cards lie beside the figure that they go into, if two abreast have room there.
    const beside = fixed ? width - fixed.offsetWidth - 2.6 * rem : 0;
    const across = Math.max(1, Math.floor((beside > 2.2 * card ? beside : width) / (card * 1.1) + 0.08));
    for (const spread of spreads) {
      const count = spread.querySelectorAll(".card").length;
      spread.style.setProperty("--columns", Math.ceil(count / Math.ceil(count / across)));
    }
    const isLeast = card <= least * rem;
    const isNarrow = spreads.every((spread) => spread.scrollWidth <= width);
    return isNarrow && (isLeast || board.offsetHeight <= height);
  };
  let [small, large] = [16, (isRound ? 22 : 9) * rem];
  while (large - small > 1.5) {
    const middle = (small + large) / 2;
    if (fits(middle)) small = middle;
    else large = middle;
  }
  fits(small);
}

/** On a phone a verdict lies over the foot of the screen. A table that fits above it goes there. */
export function clearOfVerdict(table) {
  const room = innerHeight - parseFloat(getComputedStyle(table).scrollMarginBottom);
  if (room < innerHeight && table.offsetHeight < 0.9 * room) table.scrollIntoView({ block: "nearest" });
}

function oneTabStop(group) {
  const buttons = [...group.querySelectorAll("button")];
  const stopAt = (stop) => buttons.forEach((button) => (button.tabIndex = button === stop ? 0 : -1));
  stopAt(buttons[0]);
  group.addEventListener("focusin", ({ target }) => stopAt(target));
  group.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const ends = { Home: buttons[0], End: buttons.at(-1) };
    if (event.altKey || !(key in ARROWS || key in ends)) return;
    event.preventDefault();
    // Past the end of a row comes the next one.
    const along = getComputedStyle(group).direction === "rtl" ? -1 : 1;
    const inOrder = buttons[buttons.indexOf(target) + along * (ARROWS[key]?.[0] ?? 0)];
    (ends[key] ?? neighbor(target, buttons, ARROWS[key]) ?? inOrder)?.focus();
  });
}

/** The nearest button in a direction. Left and right keep to the row. */
function neighbor(from, buttons, [right, down]) {
  const here = from.getBoundingClientRect();
  let [nearest, least] = [undefined, Infinity];
  for (const button of buttons) {
    const box = button.getBoundingClientRect();
    const x = (box.left + box.right - here.left - here.right) / 2;
    const y = (box.top + box.bottom - here.top - here.bottom) / 2;
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    if (ahead < 8 || (right && aside > 8) || ahead + 3 * aside >= least) continue;
    [nearest, least] = [button, ahead + 3 * aside];
  }
  return nearest;
}
