// The studio's pages are in a frame, so that the engine outlasts each of them. The address bar has
// the frame's address after its #, where the host never sees it.

import release from "./release.js";
import { codes, speakInThisTab, word } from "./words.js";

const PRINTED = /^([A-Z][A-Z0-9-]*)(?:&(.*))?$/;
const IN_TAB = /^tab\/[^/]+\//;
const WATCH_EVERY = 150;

/** The studio's address for a fragment. A printed one is CODE&theme=NAME&lang=xx: see document/links.py. */
export function routeOf(fragment) {
  const [, code, rest] = fragment.match(PRINTED) ?? [];
  if (!code) return /^([a-z][a-z/-]*([?#]|$)|#|$)/.test(fragment) ? fragment : "";
  const isKnown = ([key, value]) => release.settings.includes(key) && (key !== "lang" || codes.includes(value));
  const settings = [...new URLSearchParams(rest)].filter(isKnown);
  return `check?${new URLSearchParams([["code", code], ...settings])}`;
}

/** A printed code opens in its sheet's language. */
export function heedPrintedLanguage() {
  const fragment = location.hash.slice(1);
  if (PRINTED.test(fragment)) speakInThisTab(new URLSearchParams(routeOf(fragment).split("?")[1]).get("lang") ?? "en");
}

/** `onPage` is given the route of each page that is shown. Resolves when the first has loaded. */
export function showStudio(site, root, onPage) {
  const frame = Object.assign(document.createElement("iframe"), { title: word("studio") });
  const wanted = () => root + routeOf(location.hash.slice(1));
  const routeAt = (url) => (url.startsWith(`${site}tab/`) ? url.slice(site.length).replace(IN_TAB, "") : null);
  let page, shown;

  function follow() {
    const now = frame.contentDocument;
    const route = now ? routeAt(now.URL) : null;
    if (route === null) return;
    document.title = now.title || document.title;
    if (now !== page) {
      adopt((page = now));
      onPage(route);
      frame.focus();
    }
    if (route !== shown) history.replaceState(null, "", route ? `#${route}` : location.pathname);
    shown = route;
  }

  function adopt({ defaultView: view }) {
    // A link that is copied must work for whoever gets it.
    view.addEventListener("contextmenu", ({ target }) => {
      const link = target.closest("a[href]");
      const route = link && routeAt(link.href);
      if (route === null || routeOf(route) !== route) return;
      Object.assign(link, { href: `${site}#${route}`, target: "_top" });
    });
    view.addEventListener("click", ({ target, defaultPrevented }) => {
      const link = target.closest("a[href]");
      if (!link || defaultPrevented) return;
      // Browsers send such a download past the service worker. As a plain link it is saved too.
      if (routeAt(link.href) !== null) link.removeAttribute("download");
      else if (link.protocol.startsWith("http")) link.target ||= "_blank";
    });
  }

  addEventListener("hashchange", () => {
    heedPrintedLanguage();
    const now = frame.contentWindow.location;
    if (routeAt(now.href) !== routeAt(wanted())) now.replace(wanted());
  });
  frame.addEventListener("load", follow);
  // No event tells of a frame's `pushState`.
  setInterval(follow, WATCH_EVERY);
  frame.src = wanted();
  document.querySelector("#stage").append(frame);
  return new Promise((resolve) => frame.addEventListener("load", resolve));
}
