// Settling doubts. Each decision is one value of the option `settle`: "WHO:N=ANSWER".

import "./downloads.js";
import "./uploads.js";
import { get, set } from "./state.js";

const slotOf = (value) => value.match(/^.+?:\s*\d+\s*=/)?.[0];

/** Puts `values` in place of the decisions about these slots. */
function decide(slots, values) {
  set({ settle: [...get("settle").filter((value) => !slots.includes(slotOf(value))), ...values] });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-settles]");
  if (!button) return;
  const values = JSON.parse(button.dataset.settles);
  decide(values.map(slotOf), button.ariaPressed === "true" ? [] : values);
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest(".readings")) return;
  const { slot } = target.dataset;
  if (slot) return decide([slot], target.value.trim() ? [slot + target.value.trim()] : []);
  const values = JSON.parse(target.value || "[]");
  decide(values.map(slotOf), values);
});
