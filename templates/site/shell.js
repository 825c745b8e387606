// The site's one page. It starts the service worker and the engine, and tells how they are doing.

import { idleFor, startEngine, stopEngine } from "./engine.js";
import { routeOf, showStudio } from "./frame.js";

const SITE = new URL(".", location).href;
const STARTING = "Getting deckgen ready…";
const IDLE = 2000;
const UNFIT =
  "deckgen cannot run in this window. Open its https:// address in an up-to-date browser, " +
  "outside a private window, and let the site store data.";
const [status, about, keepButton] = ["#status", "#about", "#keep"].map((id) => document.querySelector(id));
const [words, bar, reload] = status.children;
const workers = navigator.serviceWorker;

/** `share` is of the work that is done; without it, the words are of a fault. */
function say(text, share) {
  const isFault = share === undefined;
  [status.hidden, words.textContent, bar.hidden, reload.hidden] = [!text, text, isFault, !isFault];
  status.classList.toggle("fault", isFault);
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

function order(worker, message, onShare) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      if ("share" in data) onShare?.(data.share);
      else if (data.error) reject(new Error(data.error));
      else resolve(data);
    };
  });
}

function keep(when, onShare) {
  return order(workers.controller, { verb: "keep", when }, onShare);
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function isGallery(route) {
  return /^(#|$)/.test(route);
}

function changeOfWorker() {
  return new Promise((resolve) => workers.addEventListener("controllerchange", resolve, { once: true }));
}

/** Gives this tab's id. A release that is waiting takes over first, unless another tab runs the old. */
async function connect() {
  const found = await workers.getRegistration(SITE).catch(() => {});
  const registration = found?.scope === SITE && found.active ? found : await register();
  if (registration.waiting) {
    const changed = changeOfWorker();
    if ((await order(registration.waiting, { verb: "take over" })).isAlone) {
      // A browser may put the change off. The old release serves meanwhile, but must not outlast it.
      const reloaded = changed.then(() => new Promise(() => location.reload()));
      await Promise.race([reloaded, pause(3000)]);
    }
  }
  registration.update().catch(() => {}); // It may be offline.
  const changed = changeOfWorker();
  const { tab, isSameRelease } = await order(registration.active, { verb: "hello", script: import.meta.url });
  // A forced reload takes this page from the host, which may have a newer one.
  if (!isSameRelease) return new Promise(() => location.reload());
  if (workers.controller?.scriptURL !== registration.active.scriptURL) await changed;
  return tab;
}

async function register() {
  const registration = await workers.register("service-worker.js").catch(() => Promise.reject(new Error(UNFIT)));
  const worker = registration.installing ?? registration.waiting;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("deckgen could not be fetched. Check the connection.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

function hear({ isFetching, fault, crash }) {
  if (crash) stop(`deckgen has stopped. Reload the page; if it stops again, ask for less at a time. (${crash})`);
  else if (fault) say(fault);
  else say(isFetching ? "Fetching a part that this needs…" : "", 0);
}

function stop(message) {
  stopEngine(message);
  say(message);
}

async function keepAll() {
  try {
    await keep(["soon", "later", "needed"], (share) => say("Keeping deckgen on this device…", share));
    navigator.storage?.persist?.();
    Object.assign(keepButton, { disabled: true, textContent: "All of it works offline." });
    say("");
  } catch ({ message }) {
    say(message);
  }
}

async function start() {
  if (!workers || !window.WebAssembly) throw new Error(UNFIT);
  say(STARTING, 0);
  const root = `${SITE}tab/${await connect()}/`;
  let isOver = false;
  // Browsers stop a service worker that hears nothing for half a minute, whatever it is doing.
  setInterval(() => (!idleFor() || !isOver || !status.hidden) && workers.controller?.postMessage({}), 5000);
  const shown = showStudio(SITE, root, (route) => {
    document.querySelector("#welcome").hidden = true;
    about.hidden = !isGallery(route);
  });
  // On a slow line, the engine's megabytes would hold the gallery up.
  if (isGallery(routeOf(location.hash.slice(1)))) await Promise.race([shown, pause(4000)]);
  await keep(["start"], (share) => say(STARTING, 0.85 * share));
  // What these fail to get is told when it is needed.
  const soon = keep(["soon"]).catch(() => {});
  await startEngine(SITE, root, hear);
  say("");
  document.body.dataset.ready = "";
  await soon;
  while (idleFor() < IDLE) await pause(500);
  await keep(["later"]).catch(() => {});
  isOver = true;
  document.body.dataset.kept = "";
}

reload.addEventListener("click", () => location.reload());
keepButton.addEventListener("click", keepAll);
start().catch(({ message }) => stop(message));
