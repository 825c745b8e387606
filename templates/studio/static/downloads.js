// Downloads that show their progress, and leave the preview free meanwhile.

import { settled } from "./live.js";
import { ask, cancel } from "./server.js";
import { words } from "./words.js";

const underWay = new Set();
let newest;
let cancelled;

function save(blob, disposition) {
  const [, spelled] = disposition.match(/filename\*=UTF-8''([^;]+)/) ?? [];
  const name = spelled ? decodeURIComponent(spelled) : disposition.match(/filename="?([^";]+)/)[1];
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

async function download(address) {
  const meter = document.querySelector("#download-progress");
  const error = document.querySelector("#saving .error");
  const turn = (newest = Symbol());
  error.textContent = "";
  try {
    for (;;) {
      const response = await ask(address);
      const answer = await (response.status === 200 ? response.blob() : response.json());
      if (response.status === 200 && turn !== cancelled) save(answer, response.headers.get("Content-Disposition"));
      if (turn !== newest) return;
      error.textContent = answer.error ?? "";
      if (response.status !== 202) break;
      meter.hidden = false;
      meter.querySelector("span").textContent = `${answer.label}…`;
      const bar = meter.querySelector("progress");
      if (answer.total) bar.value = answer.done / answer.total;
      else bar.removeAttribute("value");
    }
  } catch ({ message }) {
    error.textContent = message;
  }
  meter.hidden = true;
}

document.addEventListener("click", async (event) => {
  if (event.target.matches("#download-progress [data-cancel]")) {
    [cancelled, newest] = [newest, null];
    underWay.clear();
    cancel("download");
    document.querySelector("#download-progress").hidden = true;
    document.querySelector("#saving .error").textContent = words.downloadStopped;
  }
  const link = event.target.closest("a[data-download][href]");
  if (!link) return;
  event.preventDefault();
  if (event.detail > 1) return;
  const what = link.dataset.download;
  // It must get what was last typed or dropped, and not the preview from before that.
  const isSettled = await settled();
  const address = document.querySelector(`a[data-download="${what}"]`)?.getAttribute("href");
  if (!isSettled || !address || underWay.has(address)) return;
  underWay.add(address);
  await download(address);
  underWay.delete(address);
});
