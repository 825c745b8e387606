import "./downloads.js";
import "./uploads.js";
import { showParts } from "./pages.js";
import { set } from "./state.js";

document.addEventListener("refreshed", showParts);
document.addEventListener("click", ({ target }) => target.closest("#again") && set({ seed: "" }));
showParts();
