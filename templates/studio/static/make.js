import "./downloads.js";
import "./handout.js";
import "./picker.js";
import "./symbols.js";
import "./uploads.js";
import { settled } from "./live.js";
import { showParts } from "./pages.js";
import { set } from "./state.js";

document.addEventListener("refreshed", showParts);
document.addEventListener("click", ({ target }) => target.closest("#again") && set({ seed: target.closest("#again").value }));
showParts();

// A link to the deck's box must take along what was last typed or dropped.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-onward]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await settled();
  location.assign(link.href);
});
