// A puzzle's hints, one at a time, and its key.

/** Gives the function that shows so many hints, and the key or not. `changed` hears of clicks. */
export function aiding(aids, changed = () => {}) {
  const hints = [...aids.querySelectorAll(".hints > li")];
  const [more, reveal] = aids.querySelectorAll("[data-do]");
  let [count, isOpen] = [0, false];

  function show(shown, isRevealed) {
    [count, isOpen] = [shown, isRevealed];
    hints.forEach((hint, place) => (hint.hidden = place >= count));
    more.setAttribute("aria-disabled", count >= hints.length);
    reveal.hidden = aids.hasAttribute("data-hint-first") && hints.length > 0 && !count;
    reveal.setAttribute("aria-expanded", isOpen);
    aids.querySelector(".key").hidden = !isOpen;
  }

  more.addEventListener("click", () => {
    show(Math.min(count + 1, hints.length), isOpen);
    more.scrollIntoView({ block: "nearest" });
    changed(count, isOpen);
  });
  reveal.addEventListener("click", () => {
    show(count, !isOpen);
    changed(count, isOpen);
  });
  show(0, false);
  return show;
}
