// The site's one page. It starts the service worker and the engine, and tells how they are doing.

import { idleFor, startEngine, stopEngine } from "./engine.js";
import { heedPrintedLanguage, routeOf, showStudio } from "./frame.js";
import { codes, language, rewordPage, translated, word } from "./words.js";

const SITE = new URL(".", location).href;
const IDLE = 2000;
const [status, about, keepButton] = ["#status", "#about", "#keep"].map((id) => document.querySelector(id));
const [words, bar, reload] = status.children;
const workers = navigator.serviceWorker;

/** `share` is of the work that is done; without it, the words are of a fault. */
function say(text, share) {
  const isFault = share === undefined;
  [status.hidden, words.textContent, bar.hidden, reload.hidden] = [!text, translated(text), isFault, !isFault];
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
  const registration = await workers.register("service-worker.js").catch(() => Promise.reject(new Error(word("unfit"))));
  const worker = registration.installing ?? registration.waiting;
  while (worker && worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error(word("notFetched"));
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

function hear({ isFetching, fault, crash }) {
  if (crash) stop(`${word("crashed")} (${crash})`);
  else if (fault) say(fault);
  else say(isFetching ? word("fetching") : "", 0);
}

function stop(message) {
  stopEngine(translated(message));
  say(message);
}

async function keepAll() {
  try {
    await keep(["soon", "later", "needed", ...codes], (share) => say(word("keeping"), share));
    navigator.storage?.persist?.();
    [keepButton.disabled, keepButton.dataset.word] = [true, "kept"];
    rewordPage();
    say("");
  } catch ({ message }) {
    say(message);
  }
}

async function start() {
  if (!workers || !window.WebAssembly) throw new Error(word("unfit"));
  say(word("starting"), 0);
  const root = `${SITE}tab/${await connect()}/`;
  let isOver = false;
  // Browsers stop a service worker that hears nothing for half a minute, whatever it is doing.
  setInterval(() => (!idleFor() || !isOver || !status.hidden) && workers.controller?.postMessage({}), 5000);
  const shown = showStudio(SITE, root, (route) => {
    document.querySelector("#welcome").hidden = true;
    about.hidden = !isGallery(route);
    rewordPage();
    // After a switch, the new language is to work offline too.
    if ("ready" in document.body.dataset) keep([language()]).catch(() => {});
  });
  // On a slow line, the engine's megabytes would hold the gallery up.
  if (isGallery(routeOf(location.hash.slice(1)))) await Promise.race([shown, pause(4000)]);
  await keep(["start"], (share) => say(word("starting"), 0.85 * share));
  // What these fail to get is told when it is needed.
  const soon = keep(["soon", language()]).catch(() => {});
  await startEngine(SITE, root, hear);
  say("");
  document.body.dataset.ready = "";
  await soon;
  while (idleFor() < IDLE) await pause(500);
  await keep(["later"]).catch(() => {});
  isOver = true;
  document.body.dataset.kept = "";
}

heedPrintedLanguage();
rewordPage();
reload.addEventListener("click", () => location.reload());
keepButton.addEventListener("click", keepAll);
start().catch(({ message }) => stop(message));
